fftune_library(doctor
  SOURCES data.cpp finding.cpp installs.cpp machine.cpp openshmem.cpp pairing.cpp probe.cpp release.cpp
  LINKS fftune_sweep)
configure_file(peers_built.hpp.in ${PROJECT_BINARY_DIR}/configured/doctor/peers_built.hpp @ONLY)
