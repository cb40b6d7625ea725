// cuFFTDx as libmathdx has it: a kernel calls functions that the worker has it generate, and the linker inlines them.

#include "backends/cufftdx/backend.hpp"
#include "backends/cufftdx/linked_types.hpp"
#include "backends/cufftdx/space.hpp"
#include "backends/cufftdx/version_guard.hpp"
#include "system/error.hpp"
#include "system/hash.hpp"
#include "system/locations.hpp"

namespace fftune::tool::cufftdx {
namespace {

class LinkedKernels final : public Library {
 public:
  explicit LinkedKernels(const Libmathdx& libmathdx)
      : Library(cufftdx::backend()), libmathdx_(libmathdx), database_({.libmathdx = libmathdx}) {}

  std::string version() const override { return tool::label(libmathdx_.version()); }

  void check_can_be_timed() const override {
    if (libmathdx_.cuda_major() == kLinkingCudaMajor) return;
    throw bad_environment("this libmathdx is for CUDA {}, and timing needs one for {}; pip install {}",
                          libmathdx_.cuda_major(), kLinkingCudaMajor, libmathdx_package());
  }

  unsigned revision() const override { return libmathdx_.version().revision(); }

  std::unique_ptr<Space> space(const Scope& scope) const override {
    return std::make_unique<EntrySpace>(scope, database_.lookup(scope.problem).entries);
  }

  std::optional<Inclusion> inclusion(const Problem& problem, const Candidate& candidate) const override {
    return Inclusion{.lines = "#include <cufftdx.hpp>\n\n" + version_guard(libmathdx_.version()),
                     .operators = database_.lookup(problem).entry_for(candidate).operators()};
  }

  Unit preamble(const Problem&, const Implementation&) const override {
    return {linked_interface(libmathdx_.version()), {"-I" + (data_folder() / "kernels/include").string()}};
  }

  std::string type_in_program(const Problem& problem, const Candidate& candidate) const override {
    return linked_type(problem, candidate);
  }

  void link(Program& program, const Problem& problem, const std::vector<Candidate>& candidates,
            bool for_user) const override {
    std::vector places{DataPlace::registers};
    if (for_user) places.push_back(DataPlace::shared_memory);
    if (for_user && !program.linked)
      program.device.headers.push_back({"cufftdx.hpp", "// The program starts with what stands in for this.\n"});
    if (!program.linked) program.linked = LinkedCode{backend.id(), libmathdx_.file()};
    for (const Candidate& candidate : candidates) {
      for (const Problem& each : {problem, plan::inverse_of(problem)})
        define_linked_type(each, candidate, libmathdx_.traits(each, candidate), places, program);
    }
  }

  /// The value types are fftune's.
  std::uint64_t headers_hash() const override {
    return hash_of(libmathdx_.commit()) ^ backend_of(kOwnBackend).open(std::nullopt)->headers_hash();
  }

  unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const override {
    return launch_bound(problem, candidate, database_.lookup(problem));
  }

  bool shares_programs() const override { return true; }

 private:
  Libmathdx libmathdx_;
  Database database_;
};

}  // namespace

std::unique_ptr<Library> open_linked_library(const Libmathdx& libmathdx) {
  return std::make_unique<LinkedKernels>(libmathdx);
}

}  // namespace fftune::tool::cufftdx
