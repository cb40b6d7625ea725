# What `cmake --install` and CPack write. share/fftune is laid out like the checkout, and every path between the parts
# is relative, so an install can be moved.
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/fftune)
# The packages mathdx and cufftdx are under kernels/mathdx, where find_package looks only if it is told to.
install(DIRECTORY kernels db generated DESTINATION ${data})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The headers stay beside the shipped records, which they include by a relative path.
file(RELATIVE_PATH data_from_header ${CMAKE_INSTALL_FULL_INCLUDEDIR}/fftune ${CMAKE_INSTALL_FULL_DATADIR}/fftune)
file(CONFIGURE OUTPUT forward/fft.hpp CONTENT "#include \"${data_from_header}/kernels/include/fftune/fft.hpp\"\n")
install(FILES ${PROJECT_BINARY_DIR}/forward/fft.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fftune)

install(TARGETS fftune_kernels fftune_compat EXPORT fftune-targets)
install(EXPORT fftune-targets NAMESPACE fftune:: DESTINATION ${data}/cmake)
write_basic_package_version_file(fftune-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/fftune-config.cmake cmake/emit_database.cmake ${PROJECT_BINARY_DIR}/fftune-config-version.cmake
        DESTINATION ${data}/cmake)

if(FFTUNE_BUILD_TOOL)
  install(TARGETS fftune EXPORT fftune-targets)
  install(TARGETS fftune-worker)
  install(FILES scripts/sweep.sbatch DESTINATION ${data}/scripts)
  install(FILES ${PROJECT_BINARY_DIR}/fftune.bash RENAME fftune
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

  # A toolkit that scripts/build put in the build folder would go with it, so the install gets a copy. A wheel
  # leaves that component out.
  file(REAL_PATH ${CUDAToolkit_BIN_DIR}/.. toolkit)
  file(REAL_PATH ${PROJECT_BINARY_DIR} build_folder)
  cmake_path(IS_PREFIX build_folder ${toolkit} toolkit_is_ours)
  if(toolkit_is_ours)
    install(DIRECTORY ${toolkit}/ DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/fftune/cuda USE_SOURCE_PERMISSIONS
            COMPONENT toolkit)
    file(RELATIVE_PATH libexec_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
    file(RELATIVE_PATH toolkit_from_build ${build_folder} ${toolkit})
    set_target_properties(fftune-worker PROPERTIES
      INSTALL_RPATH "$ORIGIN/${libexec_from_bin}/fftune/cuda/lib;$ORIGIN/${toolkit_from_build}/lib")
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(FFTUNE_SHLIBDEPS dpkg-shlibdeps DOC "Names the dependencies of the Debian package")
  if(FFTUNE_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT fftune)
  set(CPACK_PACKAGE_VENDOR fftune)
  set(CPACK_PACKAGE_DESCRIPTION "Times block FFTs on your GPU, and writes ranked records under a shared-memory budget.")
  set(CPACK_PACKAGE_FILE_NAME fftune-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ${FFTUNE_BUILD_TOOL})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*/|dist/|out/|[.]git|fftune[.]db)")
  include(CPack)
endif()
