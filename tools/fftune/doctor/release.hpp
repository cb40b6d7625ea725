// The version of a library.
#pragma once

#include <compare>
#include <optional>
#include <string>

namespace fftune::tool {

struct Release {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned patch = 0;

  auto operator<=>(const Release&) const = default;
};

std::string label(const Release& release);

/// The first three numbers with dots between them.
std::optional<Release> find_release(const std::string& text);

}  // namespace fftune::tool
