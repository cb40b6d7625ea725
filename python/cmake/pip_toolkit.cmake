# Points CMake at the CUDA Toolkit that pip installed for this build, whatever other the machine has.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import nvidia.cu13; print(nvidia.cu13.__path__[0], end='')"
                OUTPUT_VARIABLE CUDAToolkit_ROOT COMMAND_ERROR_IS_FATAL ANY)

# The packages leave out the names that CMake looks for.
set(links ${PROJECT_BINARY_DIR}/cuda-libraries)
file(MAKE_DIRECTORY ${links})
file(GLOB libraries ${CUDAToolkit_ROOT}/lib/*.so.*)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME versioned)
  string(REGEX REPLACE "[.]so[.].*" .so plain ${versioned})
  file(CREATE_LINK ${library} ${links}/${plain} SYMBOLIC)
  file(CREATE_LINK ${library} ${links}/${versioned} SYMBOLIC)
endforeach()
list(PREPEND CMAKE_LIBRARY_PATH ${links})
