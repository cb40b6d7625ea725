# Runs after the install. Copies in each library that is neither glibc's nor NVIDIA's, and has the programs look there
# and in NVIDIA's packages, which pip puts beside ours.
set(programs ${CMAKE_INSTALL_PREFIX}/bin/fftune ${CMAKE_INSTALL_PREFIX}/bin/fftune-worker)

execute_process(COMMAND ${patchelf} --print-needed ${programs} OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
if(NOT needed MATCHES "libnvrtc[.]so[.]13\n")
  message(FATAL_ERROR "The wheel depends on CUDA 13, but the tool was built with another toolkit.")
endif()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)[.]so" "^lib(cudart|cufft|nvJitLink|nvrtc)[.]so")
file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/lib)
foreach(library IN LISTS libraries)
  # A wheel holds no links, so the file itself takes the name that the programs ask for.
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/lib/${name})
  string(REGEX REPLACE "[.]so.*" "" project ${name})
  fftune_add_licence(${project} ${library})
endforeach()

# An RPATH, unlike a RUNPATH, also serves the libraries' own needs.
execute_process(COMMAND ${patchelf} --force-rpath --set-rpath "$ORIGIN/../lib:$ORIGIN/../../nvidia/cu13/lib" ${programs}
                COMMAND_ERROR_IS_FATAL ANY)
