include_guard(GLOBAL)

# Finds the file that `fftune emit` writes with these flags. Makes the path of a kernel's JSON file among them absolute.
function(fftune_emitted_file flags_variable emitted_variable)
  string(REGEX REPLACE "(^|;)--kernel=" "\\1--kernel;" flags "${${flags_variable}}")
  list(FIND flags --kernel at)
  set(emitted fftune_database.hpp.inc)
  if(at GREATER_EQUAL 0)
    math(EXPR at "${at} + 1")
    list(GET flags ${at} kernel)
    if(kernel MATCHES "[.][Jj][Ss][Oo][Nn]$")
      get_filename_component(kernel_file ${kernel} ABSOLUTE)
      list(REMOVE_AT flags ${at})
      list(INSERT flags ${at} ${kernel_file})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_file})
      file(READ ${kernel_file} json)
      string(REGEX MATCH "{.*" json "${json}") # without a byte-order mark
      string(JSON kernel GET "${json}" kernel)
      string(REGEX REPLACE "<.*" "" kernel "${kernel}")
      string(STRIP "${kernel}" kernel)
    endif()
    string(REGEX REPLACE "[^A-Za-z0-9]+" "_" emitted "tuned_${kernel}")
    string(APPEND emitted .hpp)
  endif()
  set(${flags_variable} "${flags}" PARENT_SCOPE)
  set(${emitted_variable} ${emitted} PARENT_SCOPE)
endfunction()

# fftune_emit_database(<name> [SMEM_CAP <bytes>] [STRICT] [NO_SHIPPED] [MEASUREMENTS <file>...] [OPTIONS <flag>...])
#
# Defines the library <name>: fftune::kernels with records that `fftune emit` writes at build time, with no GPU.
# MEASUREMENTS are databases or dumps, and OPTIONS go to `fftune emit` as they are. With `--kernel` among them, the
# library has that kernel's tuned header in place of records.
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

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/fftune-databases/${name})
  fftune_emitted_file(flags emitted)
  set(emitted ${folder}/include/${emitted})
  if(NOT emitted MATCHES "[.]inc$")
    # An index from an earlier configuration would hide the shipped records.
    file(REMOVE ${folder}/include/fftune_database.hpp.inc)
  endif()

  # It runs in a folder of its own, so the only fftune.db that it sees is the one merged here.
  file(MAKE_DIRECTORY ${folder}/include)
  set(steps
    COMMAND ${CMAKE_COMMAND} -E rm -f fftune.db fftune.db-wal fftune.db-shm fftune.db-journal
    ${merge}
    COMMAND ${fftune} emit --out include ${flags})
  set(how WORKING_DIRECTORY ${folder} COMMENT "Emitting the fftune database ${name}" VERBATIM)
  if(emitted MATCHES "[.]inc$")
    add_custom_command(OUTPUT ${emitted} ${steps} COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${emitted}
                       DEPENDS ${fftune} ${measurements} ${shipped} ${how})
    add_custom_target(${name}_records DEPENDS ${emitted})
  else()
    # Only fftune knows which files a kernel's results rest on, so each build asks it. An unchanged header keeps its time.
    add_custom_target(${name}_records ${steps} BYPRODUCTS ${emitted} DEPENDS ${fftune} ${measurements} ${how})
  endif()

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_records)
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${folder}/include>)
  target_link_libraries(${name} INTERFACE fftune::kernels)
endfunction()
