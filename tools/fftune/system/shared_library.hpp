// A library that is loaded on first use. Linking it would keep a program from starting where it is missing, and would
// tie the program to one release of it.
#pragma once

#include <filesystem>
#include <vector>

namespace fftune::tool {

/// It stays loaded for good.
class SharedLibrary {
 public:
  /// The first that loads. A name with no folder is left to the loader's search. Throws with the first one's cause.
  explicit SharedLibrary(const std::vector<std::filesystem::path>& candidates);

  /// With no links in it.
  std::filesystem::path file() const;

  /// Throws if it has no such symbol.
  void* address(const char* symbol) const;

 private:
  void* handle_ = nullptr;
};

/// Declares a member that stands for the function of its name. `library` must come before it.
#define FFTUNE_FUNCTION_OF(library, name) \
  decltype(::name)* name = reinterpret_cast<decltype(::name)*>((library).address(#name))

}  // namespace fftune::tool
