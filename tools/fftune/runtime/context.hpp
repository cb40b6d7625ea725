// The GPUs, each with its primary context, which fftune shares with the CUDA runtime, PyTorch and CuPy.
#pragma once

#include <functional>

#include "model/measurement.hpp"
#include "runtime/driver.hpp"

namespace fftune::tool::gpu {

/// Throws if there is none.
unsigned count_visible_gpus();

/// Of the GPU of this thread's context, or else of the first. Empty if there is no usable one.
std::optional<unsigned> current_sm();

/// "13.0": the newest CUDA that the driver knows.
std::string driver_version();

/// One of the visible GPUs. Asking about it makes no context.
class VisibleGpu {
 public:
  explicit VisibleGpu(unsigned ordinal);

  CUdevice handle() const { return handle_; }

  unsigned attribute(CUdevice_attribute which) const;
  unsigned sm() const;
  Gpu model() const;

  /// Its primary context, which is never released. Throws if the driver cannot run what this NVRTC compiles.
  CUcontext retain_context() const;

 private:
  CUdevice handle_ = 0;
};

/// Makes a context this thread's for as long as it lives.
class CurrentContext {
 public:
  explicit CurrentContext(CUcontext context);
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext();

 private:
  CUcontext previous_ = nullptr;
  bool has_switched_ = false;
};

/// Lets this thread load and allocate while a stream is being captured into a graph. None of that enters the graph.
class OutsideCapture {
 public:
  OutsideCapture() { check(driver().cuThreadExchangeStreamCaptureMode(&mode_)); }

  OutsideCapture(const OutsideCapture&) = delete;
  OutsideCapture& operator=(const OutsideCapture&) = delete;

  ~OutsideCapture() { driver().cuThreadExchangeStreamCaptureMode(&mode_); }

 private:
  CUstreamCaptureMode mode_ = CU_STREAM_CAPTURE_MODE_RELAXED;
};

/// Gives the work a stream of its own, and waits for that alone. The default stream would wait for the caller's too,
/// and so break a capture.
void run_aside(const std::function<void(CUstream)>& work);

}  // namespace fftune::tool::gpu
