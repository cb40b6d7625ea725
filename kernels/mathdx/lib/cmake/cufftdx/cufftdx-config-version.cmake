# The drop-in offers the interface of every cuFFTDx up to this one.
set(PACKAGE_VERSION 1.8.0)
include("${CMAKE_CURRENT_LIST_DIR}/../accept_older_versions.cmake")
