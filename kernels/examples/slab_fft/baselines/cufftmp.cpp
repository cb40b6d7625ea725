// The slab FFT's transform by cuFFTMp:
//
//   NVSHMEM_BOOTSTRAP=MPI mpirun -np 2 slab_fft_cufftmp 256

#include <cufftMp.h>

#include <cstdio>
#include <stdexcept>

#include "../reference.hpp"
#include "../transport.hpp"
#include "descriptor.hpp"

namespace slab {
namespace {

/// A transform leaves each rank with [x][its share of y][z].
View shuffled_view(Extent extent, unsigned rank, unsigned ranks) {
  if (extent.y % ranks != 0) throw std::invalid_argument("for this baseline the ranks must divide y too");
  const unsigned share = extent.y / ranks;
  return {extent.points() / ranks,          share,    extent.z, std::size_t{rank} * share * extent.z,
          std::size_t{extent.y} * extent.z, extent.z, 1};
}

bool run(const std::vector<std::string>& arguments) {
  if (arguments.size() != 1) throw std::invalid_argument("give a size such as 256 or 60x64x256");
  const Extent extent = parse_extent(arguments[0]);

  // cuFFTMp takes its ranks from the NVSHMEM that this starts.
  const std::unique_ptr<Transport> transport = join_ranks();
  const unsigned rank = transport->rank();
  const View natural = Decomposition(extent, transport->ranks()).view(Layout::xyz, rank);
  const View shuffled = shuffled_view(extent, rank, transport->ranks());
  const Owned<cufftHandle> plan = cufft_handle();
  std::size_t work_bytes = 0;
  check(cufftMpMakePlan3d(*plan, extent.x, extent.y, extent.z, CUFFT_C2C, nullptr, CUFFT_COMM_NONE, &work_bytes));
  const Owned<cudaLibXtDesc> data = new_descriptor(*plan);
  auto* const values = static_cast<float2*>(data->descriptor->data[0]);
  const auto transform = [&](fft_direction direction) {
    check(cufftXtExecDescriptor(*plan, data.get(), data.get(), cufft_sign(direction)));
  };

  Reference reference(extent);
  fill_with_input(values, natural);
  bool right = true;
  for (const auto& [name, direction, view] : {std::tuple("forward", fft_direction::forward, shuffled),
                                              std::tuple("inverse", fft_direction::inverse, natural)}) {
    transform(direction);
    reference.transform(direction);
    right &= verdict("rank " + std::to_string(rank) + ", " + name, reference.error(values, view), 2);
  }

  const auto refill = [&] {
    if (data->subFormat != CUFFT_XT_FORMAT_INPLACE) transform(fft_direction::inverse);
    fill_with_input(values, natural);
  };
  const double time = median_milliseconds(kReportedRuns, refill, [&] { transform(fft_direction::forward); });
  if (rank != 0) return right;
  std::printf("%s by cuFFTMp on %u ranks: %.3f ms; cuFFT on one GPU: %.3f ms\n", describe(extent).c_str(),
              transport->ranks(), time, reference.milliseconds());
  return right;
}

}  // namespace
}  // namespace slab

int main(int argc, char** argv) {
  return slab::run_program(argc, argv, slab::run);
}
