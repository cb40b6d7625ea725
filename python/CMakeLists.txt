# The wheel's part that is not Python: an ordinary install, inside the package's folder, with its libraries beside it.
cmake_minimum_required(VERSION 3.22)
project(fftune_wheel LANGUAGES CXX)

if(DEFINED ENV{FFTUNE_FINISHED_BUILD})
  install(SCRIPT "$ENV{FFTUNE_FINISHED_BUILD}/cmake_install.cmake")
  set(tool_build $ENV{FFTUNE_FINISHED_BUILD})
  install(PROGRAMS ${tool_build}/extension/_runtime.abi3.so DESTINATION .)
  load_cache(${tool_build} READ_WITH_PREFIX "" benchmark_DIR CLI11_DIR fmt_DIR nlohmann_json_DIR SQLite3_LIBRARY
             XXHASH_INCLUDE_DIR FFTUNE_CHART_JS FFTUNE_JEMALLOC FFTUNE_VKFFT_INCLUDE)
  set(if_licence_is_missing SEND_ERROR) # this wheel is for passing on
else()
  include(cmake/pip_toolkit.cmake)
  set(FFTUNE_BUILD_TOOL ON CACHE BOOL "")
  set(FFTUNE_BUILD_PYTHON ON CACHE BOOL "")
  set(FFTUNE_INSTALL ON CACHE BOOL "")
  add_subdirectory(.. tool)
  install(TARGETS fftune_python DESTINATION .)
  set(tool_build ${PROJECT_SOURCE_DIR}/../build)
  set(if_licence_is_missing WARNING)
endif()

find_program(FFTUNE_PATCHELF patchelf REQUIRED)
install(CODE "set(patchelf [[${FFTUNE_PATCHELF}]])")
install(CODE "set(licence_folder [[${SKBUILD_METADATA_DIR}/licenses]])
              set(own_licences [[${tool_build}/licenses]])
              set(if_licence_is_missing ${if_licence_is_missing})")
install(SCRIPT cmake/licences.cmake)
install(SCRIPT cmake/bundle.cmake)

# What is compiled in, or may be linked statically. The bundled libraries have their licences by now.
function(fftune_license name file)
  install(CODE "fftune_add_licence(${name} [[${file}]])")
endfunction()

fftune_license(Chart.js ${FFTUNE_CHART_JS})
fftune_license(CLI11 ${CLI11_DIR})
fftune_license(libbenchmark ${benchmark_DIR})
fftune_license(libfmt ${fmt_DIR})
fftune_license(libsqlite3 ${SQLite3_LIBRARY})
execute_process(COMMAND ${Python_EXECUTABLE} -c "import importlib.metadata as m
print(*(file.locate() for file in m.files('nanobind') if file.name == 'LICENSE' and 'dist-info' in str(file)), end='')"
                OUTPUT_VARIABLE nanobind_licence COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${nanobind_licence} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/nanobind)
fftune_license(nlohmann_json ${nlohmann_json_DIR})
fftune_license(xxHash ${XXHASH_INCLUDE_DIR}/xxhash.h)
if(FFTUNE_JEMALLOC)
  fftune_license(libjemalloc ${FFTUNE_JEMALLOC})
endif()
if(FFTUNE_VKFFT_INCLUDE)
  fftune_license(VkFFT ${FFTUNE_VKFFT_INCLUDE}/vkFFT.h)
endif()
