find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# With no build type the tool is optimised and the tests are not, which is the quickest way through both.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  add_compile_options(-O1)
endif()
# Each folder compiles as one translation unit, so the templates that its files share are instantiated once.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# An installed program still finds libraries outside the system's folders. It is linked so from the start, since CMake
# would otherwise pad the path with empty entries, which stand for the working directory.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# Every folder compiles with these flags and no others, or it could not use the one precompiled header.
add_library(fftune_common STATIC precompiled.cpp)
target_include_directories(fftune_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fftune_common PUBLIC fftune::kernels fftune_warnings fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(fftune_common PROPERTIES UNITY_BUILD OFF)
target_compile_features(fftune_common PUBLIC cxx_std_20)
target_precompile_headers(fftune_common PRIVATE precompiled.hpp)

# fftune_library(<folder> SOURCES ... [LINKS ...]) defines the static library fftune_<folder>.
function(fftune_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINKS")
  add_library(fftune_${folder} STATIC ${ARG_SOURCES})
  target_link_libraries(fftune_${folder} PUBLIC fftune_common ${ARG_LINKS})
  target_precompile_headers(fftune_${folder} REUSE_FROM fftune_common)
endfunction()

add_subdirectory(model)
add_subdirectory(system)
add_subdirectory(store)
add_subdirectory(rank)
add_subdirectory(records)
add_subdirectory(cufftdx)
add_subdirectory(diff)
add_subdirectory(report)
add_subdirectory(explain)
add_subdirectory(emit)
add_subdirectory(export)
add_subdirectory(worker)
add_subdirectory(backend)
add_subdirectory(sweep)
add_subdirectory(bench)
add_subdirectory(doctor)
add_subdirectory(cli)
