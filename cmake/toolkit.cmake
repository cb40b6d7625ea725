# Finds the CUDA Toolkit for the folder that includes this.
find_package(CUDAToolkit 12 REQUIRED)

# NVRTC opens its builtins by name, and pip's does not look beside itself. The program's RPATH serves for that, where a
# RUNPATH would not.
set_property(TARGET CUDA::nvrtc PROPERTY INTERFACE_LINK_OPTIONS LINKER:--disable-new-dtags)
