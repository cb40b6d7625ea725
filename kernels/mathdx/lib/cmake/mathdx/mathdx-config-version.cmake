# The MathDx release that has the newest cuFFTDx whose interface the drop-in offers.
set(PACKAGE_VERSION 26.10.0)
include("${CMAKE_CURRENT_LIST_DIR}/../accept_older_versions.cmake")
