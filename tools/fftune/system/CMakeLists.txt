fftune_library(system
  SOURCES console.cpp environment.cpp files.cpp hash.cpp interrupts.cpp local_gpu.cpp locations.cpp process.cpp
  LINKS fftune_model ${CMAKE_DL_LIBS})
target_include_directories(fftune_system SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

file(RELATIVE_PATH checkout_from_build ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fftune)
configure_file(build_settings.hpp.in ${PROJECT_BINARY_DIR}/configured/system/build_settings.hpp @ONLY)
target_include_directories(fftune_system PUBLIC ${PROJECT_BINARY_DIR}/configured)
