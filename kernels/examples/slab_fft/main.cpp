// Transforms an array that the ranks share, checks each step against cuFFT on one GPU, and times both.
//
//   NVSHMEM_BOOTSTRAP=MPI mpirun -np 2 slab_fft_nvshmem 256
//   oshrun -np 4 slab_fft_openshmem 60x64x256 ffiiif

#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "reference.hpp"
#include "slab_fft.hpp"

namespace slab {
namespace {

std::vector<fft_direction> parse_steps(const std::string& letters) {
  if (letters.empty() || letters.find_first_not_of("fi") != std::string::npos) {
    throw std::invalid_argument("the steps are a word of f for forward and i for inverse, not '" + letters + "'");
  }
  std::vector<fft_direction> steps;
  for (const char letter : letters) steps.push_back(letter == 'f' ? fft_direction::forward : fft_direction::inverse);
  return steps;
}

bool run(const std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments.size() > 2) {
    throw std::invalid_argument("give a size such as 256 or 60x64x256, and optionally steps such as fi");
  }
  const Extent extent = parse_extent(arguments[0]);
  // By default each direction runs from each layout.
  const std::vector<fft_direction> steps = parse_steps(arguments.size() > 1 ? arguments[1] : "fiif");
  for (const unsigned length : {extent.x, extent.y, extent.z}) block_shapes(length);

  const std::unique_ptr<Transport> transport = join_ranks();
  const unsigned rank = transport->rank();
  const Decomposition decomposition(extent, transport->ranks());
  SlabFft fft(decomposition, *transport);
  Reference reference(extent);
  const auto refill = [&] {
    fill_with_input(fft.data(), decomposition.view(Layout::xyz, rank));
    fft.set_layout(Layout::xyz);
  };

  refill();
  // It keeps the values' norm, so any number of steps stays finite.
  const auto scale = static_cast<float>(1 / std::sqrt(extent.points()));
  double worst = 0;
  for (const fft_direction direction : steps) {
    fft.transform(direction, scale);
    reference.transform(direction, scale);
    const double error = reference.error(fft.data(), decomposition.view(fft.layout(), rank));
    if (std::isnan(error) || error > worst) worst = error;
  }
  const bool right = verdict("rank " + std::to_string(rank), worst, steps.size());

  const double time = median_milliseconds(kReportedRuns, refill, [&] { fft.transform(fft_direction::forward); });
  if (rank != 0) return right;
  std::printf("%s%s on %u ranks: %.3f ms; cuFFT on one GPU: %.3f ms\n", fft.plan(Layout::xyz).survey().c_str(),
              describe(extent).c_str(), transport->ranks(), time, reference.milliseconds());
  return right;
}

}  // namespace
}  // namespace slab

int main(int argc, char** argv) {
  return slab::run_program(argc, argv, slab::run);
}
