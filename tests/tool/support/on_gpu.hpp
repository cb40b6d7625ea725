// A fixture for sweeps on a real GPU. Without one its tests are skipped.
#pragma once

#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"

namespace fftune::tool {

class OnGpu : public SweepSandbox {
 protected:
  void SetUp() override {
    try {
      Workers(default_worker_options()).call(GpuCountRequest{});
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  /// The flags that sweep the power kernel, with a statement before its FFT.
  Flags power_kernel_with(const std::string& statement) const {
    std::string source = kPowerSource;
    write("power.cu", source.insert(source.find("  FFT().execute"), statement));
    return {{"kernel", written_file("power.json", power_kernel_json().dump())},
            {"ept", "4,8"},
            {"ffts_per_block", "16"},
            {"exhaustive", "true"}};
  }
};

}  // namespace fftune::tool
