#include "worker/gpu/workbench.hpp"

#include <algorithm>

#include "system/hash.hpp"
#include "worker/gpu/cufft_plan.hpp"
#include "worker/gpu/rows.hpp"
#include "worker/grid.hpp"

namespace fftune::tool::gpu {
namespace {

constexpr size_t kMiB = size_t{1} << 20;
/// Ten times the largest L2 cache. With much less, the times rise and the order of the candidates changes.
constexpr size_t kWantedBytes = 512 * kMiB;
constexpr size_t kLeastBytes = 32 * kMiB;
constexpr size_t kGuardBytes = 4096;

cudaDeviceProp open_device(unsigned ordinal) {
  if (ordinal >= count_visible_gpus()) throw bad_environment("GPU {} is gone", ordinal);
  check(cudaSetDevice(static_cast<int>(ordinal)));
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, static_cast<int>(ordinal)));
  return properties;
}

/// Leaves half of the free memory to cuFFT, the user's buffers and other programs.
size_t affordable_bytes() {
  size_t free = 0;
  size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  const size_t bytes = std::min(kWantedBytes, free / 4 / kMiB * kMiB);
  if (bytes < kLeastBytes) throw bad_environment("the GPU has only {} MiB of free memory", free / kMiB);
  return bytes;
}

}  // namespace

unsigned count_visible_gpus() {
  int count = 0;
  if (const cudaError_t result = cudaGetDeviceCount(&count); result != cudaSuccess) {
    const bool no_driver = result == cudaErrorInsufficientDriver || result == cudaErrorStubLibrary;
    throw bad_environment("there is no usable GPU ({})",
                          no_driver ? "the driver is missing, or older than the toolkit" : cudaGetErrorString(result));
  }
  return count;
}

Workbench::Workbench(unsigned ordinal)
    : properties_(open_device(ordinal)), input_(affordable_bytes() + kGuardBytes), output_(input_.size()) {
  // Zeros would draw less power than the data that the copy is compared on.
  input_.repeat(to_bytes(NumberType::fp32, random_numbers(NumberType::fp32, 1 << 16, 0)));
}

Device Workbench::describe() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver));
  // The first copies wake the GPU from its idle clocks.
  constexpr int kWarmingCopies = 10;
  for (int i = 0; i < kWarmingCopies; ++i) output_.copy_from(input_);
  Device device{
      {properties_.name, sm(), sm_count()}, fmt::format("{}.{}", driver / 1000, driver % 1000 / 10), copy_bandwidth()};
  if (usable_bytes() < kWantedBytes) {
    device.warnings.push_back(fmt::format("the GPU is short of memory: batches have {} MiB, not {}, so times run high",
                                          usable_bytes() / kMiB, kWantedBytes / kMiB));
  }
  return device;
}

std::string Workbench::pci_bus_id() const {
  return fmt::format("{:08x}:{:02x}:{:02x}.0", properties_.pciDomainID, properties_.pciBusID, properties_.pciDeviceID);
}

std::uint64_t Workbench::identity() const {
  return hash_of({properties_.uuid.bytes, sizeof properties_.uuid.bytes});
}

std::shared_ptr<const Exercise> Workbench::exercise(const Problem& problem, Workload workload) {
  // A sweep has only a few problems open at a time.
  constexpr size_t kMostKept = 48;
  if (exercises_.size() > kMostKept) exercises_.clear();
  auto& kept = exercises_[{problem, workload}];
  if (!kept) kept = std::make_shared<Exercise>(problem, workload, cufft_dft);
  return kept;
}

const Buffer& Workbench::input_for(const std::shared_ptr<const Exercise>& exercise) {
  if (!loaded_ || (loaded_ != exercise && loaded_->input() != exercise->input())) input_.repeat(exercise->input());
  loaded_ = exercise;
  return input_;
}

Timing Workbench::verify_output(const Exercise& exercise, std::uint64_t blocks, unsigned rows_per_block) {
  const size_t block_bytes = exercise.output_row_bytes() * rows_per_block;
  const std::string beyond = output_.download(blocks * block_bytes, kGuardBytes);
  if (beyond != std::string(kGuardBytes, static_cast<char>(kPoison))) {
    return {.status = Status::wrong, .message = "it writes past the end of its output"};
  }
  Deviation deviation;
  for (const std::uint64_t block : checked_blocks(blocks, random_)) {
    exercise.compare(block * rows_per_block, download_rows(output_, exercise, {blocks, rows_per_block}, block),
                     deviation);
  }
  return judge(deviation, exercise.tolerance());
}

double Workbench::copy_bandwidth() const {
  return 2.0 * static_cast<double>(input_.size()) / median_time_ns({[this] { output_.copy_from(input_); }});
}

size_t Workbench::usable_bytes() const {
  return input_.size() - kGuardBytes;
}

}  // namespace fftune::tool::gpu
