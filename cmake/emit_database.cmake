include_guard(GLOBAL)

# fftune_emit_database(<name> [SMEM_CAP <bytes>] [STRICT] [NO_SHIPPED] [MEASUREMENTS <file>...] [OPTIONS <flag>...])
#
# Defines the library <name>: fftune::kernels with records that `fftune emit` writes at build time, with no GPU.
# MEASUREMENTS are databases or dumps, and OPTIONS go to `fftune emit` as they are.
function(fftune_emit_database name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "STRICT;NO_SHIPPED" "SMEM_CAP" "MEASUREMENTS;OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "fftune_emit_database: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  if(ARG_KEYWORDS_MISSING_VALUES OR ("SMEM_CAP" IN_LIST ARGN AND "${ARG_SMEM_CAP}" STREQUAL ""))
    message(FATAL_ERROR "fftune_emit_database: SMEM_CAP, MEASUREMENTS and OPTIONS each need a value")
  endif()

  if(TARGET fftune::fftune)
    set(fftune $<TARGET_FILE:fftune::fftune>)
  else()
    find_program(FFTUNE_EXECUTABLE fftune DOC "The fftune command, for fftune_emit_database")
    if(NOT FFTUNE_EXECUTABLE)
      message(FATAL_ERROR "fftune_emit_database needs the fftune command: put it on PATH, name it with "
                          "FFTUNE_EXECUTABLE, or have it built with FFTUNE_BUILD_TOOL=ON")
    endif()
    set(fftune ${FFTUNE_EXECUTABLE})
  endif()

  set(flags ${ARG_OPTIONS})
  set(shipped "")
  if(DEFINED ARG_SMEM_CAP)
    list(APPEND flags --smem-cap ${ARG_SMEM_CAP})
  endif()
  if(ARG_STRICT)
    list(APPEND flags --strict)
  endif()
  if(ARG_NO_SHIPPED)
    list(APPEND flags --no-shipped)
  else()
    file(GLOB shipped ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../db/measurements/*.jsonl)
  endif()

  set(measurements "")
  foreach(file IN LISTS ARG_MEASUREMENTS)
    get_filename_component(file ${file} ABSOLUTE)
    list(APPEND measurements ${file})
  endforeach()
  set(merge "")
  if(measurements)
    set(merge COMMAND ${fftune} merge ${measurements})
  endif()

  # It runs in a folder of its own, so the only fftune.db that it sees is the one merged here.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/fftune-databases/${name})
  set(index ${folder}/include/fftune_database.hpp.inc)
  file(MAKE_DIRECTORY ${folder}/include)
  add_custom_command(OUTPUT ${index}
    COMMAND ${CMAKE_COMMAND} -E rm -f fftune.db fftune.db-wal fftune.db-shm fftune.db-journal
    ${merge}
    COMMAND ${fftune} emit --out include ${flags}
    COMMAND ${CMAKE_COMMAND} -E touch ${index}
    DEPENDS ${fftune} ${measurements} ${shipped}
    WORKING_DIRECTORY ${folder}
    COMMENT "Emitting the fftune database ${name}"
    VERBATIM)
  add_custom_target(${name}_records DEPENDS ${index})

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_records)
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${folder}/include>)
  target_link_libraries(${name} INTERFACE fftune::kernels)
endfunction()
