#include "worker/gpu/workbench.hpp"

#include <algorithm>

#include "system/hash.hpp"
#include "system/memory.hpp"
#include "worker/gpu/cufft_plan.hpp"
#include "worker/gpu/timer.hpp"
#include "workloads/grid.hpp"

namespace fftune::tool::gpu {
namespace {

constexpr size_t kGuardBytes = 4096;

DeviceMemory read_memory(const VisibleGpu& gpu) {
  size_t free = 0;
  size_t total = 0;
  check(driver().cuMemGetInfo(&free, &total));
  const bool is_integrated = gpu.attribute(CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0;
  return {.l2_bytes = gpu.attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
          .sm_count = gpu.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
          .free_bytes = free,
          .host_available_bytes = is_integrated ? host_memory("MemAvailable") : std::nullopt};
}

/// A block's output as rows, wherever its workload put them.
std::string download_rows(const Buffer& output, const WorkloadData& data, const Grid& grid, std::uint64_t block) {
  const size_t block_bytes = data.output_row_bytes() * grid.rows_per_block;
  if (row_of(data.workload()).layout == OutputLayout::rows) return output.download(block * block_bytes, block_bytes);

  const size_t length = data.output_length();
  const size_t value_bytes = data.output_row_bytes() / length;
  const size_t run_bytes = grid.rows_per_block * value_bytes;
  const Runs runs = transposed_runs(grid, block, length);
  std::string values(block_bytes, '\0');
  const CUDA_MEMCPY2D copy{.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                           .srcDevice = output.address() + runs.first * value_bytes,
                           .srcPitch = runs.pitch * value_bytes,
                           .dstMemoryType = CU_MEMORYTYPE_HOST,
                           .dstHost = values.data(),
                           .dstPitch = run_bytes,
                           .WidthInBytes = run_bytes,
                           .Height = length};
  check(driver().cuMemcpy2DUnaligned(&copy));
  return transposed(values, length, value_bytes);
}

}  // namespace

Workbench::Workbench(unsigned ordinal)
    : gpu_(ordinal),
      model_(gpu_.model()),
      context_(gpu_.retain_context()),
      buffer_size_(choose_buffer_size(read_memory(gpu_))),
      input_(buffer_size_.bytes + kGuardBytes),
      output_(input_.size()) {
  // Zeros would draw less power than the data that the copy is compared on.
  input_.repeat(to_bytes(NumberType::fp32, random_numbers(NumberType::fp32, 1 << 16, 0)));
}

Device Workbench::describe() {
  // The first copies wake the GPU from its idle clocks.
  constexpr int kWarmingCopies = 10;
  for (int i = 0; i < kWarmingCopies; ++i) output_.copy_from(input_);
  Device device{model_, driver_version(), copy_bandwidth()};
  if (buffer_size_.warning) device.warnings.push_back(*buffer_size_.warning);
  return device;
}

std::string Workbench::pci_bus_id() const {
  return fmt::format("{:08x}:{:02x}:{:02x}.0", gpu_.attribute(CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
                     gpu_.attribute(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID), gpu_.attribute(CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID));
}

std::uint64_t Workbench::identity() const {
  CUuuid uuid{};
  check(driver().cuDeviceGetUuid(&uuid, gpu_.handle()));
  return hash_of({uuid.bytes, sizeof uuid.bytes});
}

std::shared_ptr<const WorkloadData> Workbench::data(const Problem& problem, Workload workload) {
  // A sweep has only a few problems open at a time.
  constexpr size_t kMostKept = 48;
  if (data_.size() > kMostKept) data_.clear();
  auto& kept = data_[{problem, workload}];
  if (!kept) kept = std::make_shared<WorkloadData>(problem, workload, cufft_dft);
  return kept;
}

const Buffer& Workbench::input_for(const std::shared_ptr<const WorkloadData>& data) {
  if (!loaded_ || (loaded_ != data && loaded_->input() != data->input())) input_.repeat(data->input());
  loaded_ = data;
  return input_;
}

Timing Workbench::verify_output(const WorkloadData& data, std::uint64_t blocks, unsigned rows_per_block) {
  const size_t block_bytes = data.output_row_bytes() * rows_per_block;
  const std::string beyond = output_.download(blocks * block_bytes, kGuardBytes);
  if (beyond != std::string(kGuardBytes, static_cast<char>(kPoison))) {
    return {.status = Status::wrong, .message = "it writes past the end of its output"};
  }
  Deviation deviation;
  for (const std::uint64_t block : checked_blocks(blocks, random_)) {
    data.compare(block * rows_per_block, download_rows(output_, data, {blocks, rows_per_block}, block), deviation);
  }
  return judge(deviation, data.tolerance());
}

double Workbench::copy_bandwidth() const {
  return 2.0 * static_cast<double>(input_.size()) / median_time_ns({[this] { output_.copy_from(input_); }});
}

size_t Workbench::usable_bytes() const {
  return input_.size() - kGuardBytes;
}

}  // namespace fftune::tool::gpu
