# Runs after the install. Copies in each library that is not glibc's, and has the programs and the extension look there.
set(programs ${CMAKE_INSTALL_PREFIX}/bin/fftune ${CMAKE_INSTALL_PREFIX}/bin/fftune-worker)
set(extension ${CMAKE_INSTALL_PREFIX}/_runtime.abi3.so)

function(fftune_patch)
  execute_process(COMMAND ${patchelf} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)[.]so")
file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/lib)
foreach(library IN LISTS libraries)
  # A wheel holds no links, so the file itself takes the name that the programs ask for.
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/lib/${name})
  # The extension shares a process. It takes the C++ run-time libraries that the others there use, and its copies of
  # the rest get names of their own, so that Python's sqlite3 is not given ours.
  if(name MATCHES "^lib(fmt|sqlite3)")
    fftune_patch(--set-soname fftune-${name} ${CMAKE_INSTALL_PREFIX}/lib/${name})
    fftune_patch(--replace-needed ${name} "$ORIGIN/lib/${name}" ${extension})
  endif()
  string(REGEX REPLACE "[.]so.*" "" project ${name})
  fftune_add_licence(${project} ${library})
endforeach()

# An RPATH, unlike a RUNPATH, also serves the libraries' own needs. pip puts NVIDIA's packages beside ours.
set(nvidia $ORIGIN/../../nvidia)
fftune_patch(--force-rpath --set-rpath "$ORIGIN/../lib:${nvidia}/cu13/lib:${nvidia}/cuda_nvrtc/lib" ${programs})
fftune_patch(--remove-rpath ${extension})
