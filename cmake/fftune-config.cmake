# Read by find_package(fftune). Gives fftune::kernels, fftune::compat and fftune_emit_database(), and the command as
# fftune::fftune if it was installed.
include(${CMAKE_CURRENT_LIST_DIR}/fftune-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/emit_database.cmake)
