// NVRTC's functions, of whichever release this process uses.
#pragma once

#include <nvrtc.h>

#include "system/toolkit.hpp"

namespace fftune::tool {

struct Nvrtc {
  const SharedLibrary& library = nvrtc_library();
  FFTUNE_FUNCTION_OF(library, nvrtcAddNameExpression);
  FFTUNE_FUNCTION_OF(library, nvrtcCompileProgram);
  FFTUNE_FUNCTION_OF(library, nvrtcCreateProgram);
  FFTUNE_FUNCTION_OF(library, nvrtcDestroyProgram);
  FFTUNE_FUNCTION_OF(library, nvrtcGetCUBIN);
  FFTUNE_FUNCTION_OF(library, nvrtcGetCUBINSize);
  FFTUNE_FUNCTION_OF(library, nvrtcGetErrorString);
  FFTUNE_FUNCTION_OF(library, nvrtcGetLTOIR);
  FFTUNE_FUNCTION_OF(library, nvrtcGetLTOIRSize);
  FFTUNE_FUNCTION_OF(library, nvrtcGetLoweredName);
  FFTUNE_FUNCTION_OF(library, nvrtcGetNumSupportedArchs);
  FFTUNE_FUNCTION_OF(library, nvrtcGetPTX);
  FFTUNE_FUNCTION_OF(library, nvrtcGetPTXSize);
  FFTUNE_FUNCTION_OF(library, nvrtcGetProgramLog);
  FFTUNE_FUNCTION_OF(library, nvrtcGetProgramLogSize);
  FFTUNE_FUNCTION_OF(library, nvrtcGetSupportedArchs);
  FFTUNE_FUNCTION_OF(library, nvrtcVersion);
};

inline const Nvrtc& nvrtc() {
  static const Nvrtc functions;
  return functions;
}

}  // namespace fftune::tool
