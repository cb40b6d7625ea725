// A user's kernel with the variants that won, which compiles itself for any SM and loads itself on any GPU.
#pragma once

#include <mutex>

#include "backends/inheritance.hpp"
#include "winner/kept_sources.hpp"
#include "winner/loaded_variant.hpp"

namespace fftune::tool {

/// Any thread may use it.
class Winner {
 public:
  static constexpr const char* kKernelFile = "kernel.json";

  /// The sources hold `kKernelFile`, and all that it names.
  Winner(Sources sources, std::unique_ptr<Library> library, std::vector<SweptVariant> swept);

  struct ForSm {
    VariantBuild build;
    const SweptVariant& origin;  ///< of another SM, if it is inherited
  };

  /// The answer is no if no variant fits.
  const ForSm& built_for(unsigned sm);

  /// It stays loaded when the winner goes, since a CUDA graph may still launch it.
  const LoadedVariant& loaded_on(unsigned ordinal);

  const VariantWriter& writer() const { return writer_; }

 private:
  Sources sources_;
  std::unique_ptr<Library> library_;
  std::vector<SweptVariant> swept_;
  VariantWriter writer_;
  std::recursive_mutex mutex_;
  std::map<unsigned, ForSm> by_sm_;
};

}  // namespace fftune::tool
