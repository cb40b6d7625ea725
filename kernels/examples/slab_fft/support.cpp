#include "support.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "../example.hpp"

namespace slab {
namespace {

Owned<CUevent_st> new_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return {event, cudaEventDestroy};
}

[[noreturn]] void report_and_exit() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "slab_fft: %s\n", error.what());
  }
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

void check(cudaError_t result) {
  if (result != cudaSuccess) throw std::runtime_error(std::string("CUDA failed: ") + cudaGetErrorString(result));
}

void check(cufftResult result) {
  if (result != CUFFT_SUCCESS) throw std::runtime_error("cuFFT failed with error " + std::to_string(result));
}

Owned<cufftHandle> cufft_handle() {
  cufftHandle handle = 0;
  check(cufftCreate(&handle));
  return {new cufftHandle(handle), [](const cufftHandle* owned) {
            cufftDestroy(*owned);
            delete owned;
          }};
}

void take_local_gpu() {
  example::require_gpu();
  int devices = 0;
  check(cudaGetDeviceCount(&devices));
  int local_rank = 0;
  // A batch job has Slurm's variable under any launcher, so the others go over it.
  for (const char* name : {"SLURM_LOCALID", "PALS_LOCAL_RANKID", "MPI_LOCALRANKID", "OMPI_COMM_WORLD_LOCAL_RANK"}) {
    if (const char* value = std::getenv(name)) local_rank = std::atoi(value);
  }
  check(cudaSetDevice(local_rank % devices));
}

double median_milliseconds(unsigned runs, const std::function<void()>& before, const std::function<void()>& timed) {
  std::vector<std::pair<Owned<CUevent_st>, Owned<CUevent_st>>> events;
  for (unsigned run = 0; run < runs; ++run) events.emplace_back(new_event(), new_event());
  before();
  timed();
  for (const auto& [start, stop] : events) {
    before();
    check(cudaEventRecord(start.get()));
    timed();
    check(cudaEventRecord(stop.get()));
  }
  check(cudaDeviceSynchronize());
  std::vector<float> times;
  for (const auto& [start, stop] : events) check(cudaEventElapsedTime(&times.emplace_back(), start.get(), stop.get()));
  std::sort(times.begin(), times.end());
  return times[runs / 2];
}

bool verdict(const std::string& subject, double error, unsigned transforms) {
  // The errors of the twiddles are the same in each transform, so they can add up in step.
  const bool right = error < 1e-6 * transforms;
  std::printf("%s: %s, relative error %.1e\n", subject.c_str(), right ? "right" : "WRONG", error);
  return right;
}

int run_program(int argc, char** argv, bool (*program)(const std::vector<std::string>& arguments)) {
  std::set_terminate(report_and_exit);
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  return program({argv + 1, argv + argc}) ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace slab
