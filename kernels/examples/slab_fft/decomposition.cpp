#include "decomposition.hpp"

#include <regex>
#include <stdexcept>

namespace slab {

Extent parse_extent(const std::string& text) {
  static const std::regex form("([1-9][0-9]{0,4})(?:x([1-9][0-9]{0,4})x([1-9][0-9]{0,4}))?", std::regex::icase);
  std::smatch match;
  if (!std::regex_match(text, match, form)) {
    throw std::invalid_argument("expected a size such as 256 or 60x64x256, not '" + text + "'");
  }
  const auto length = [&](int axis) {
    return static_cast<unsigned>(std::stoul(match[match[axis].matched ? axis : 1]));
  };
  return {length(1), length(2), length(3)};
}

std::string describe(const Extent& extent) {
  return std::to_string(extent.x) + "x" + std::to_string(extent.y) + "x" + std::to_string(extent.z);
}

Decomposition::Decomposition(Extent extent, unsigned ranks) : extent_(extent), ranks_(ranks) {
  for (const auto& [axis, length] : {std::pair("x", extent.x), std::pair("z", extent.z)}) {
    if (length % ranks == 0) continue;
    throw std::invalid_argument(std::to_string(ranks) + " ranks do not divide the " + std::to_string(length) +
                                " points along " + axis + "; they must divide both x and z");
  }
}

Passes Decomposition::passes(Layout from) const {
  const unsigned a = from == Layout::xyz ? extent_.x : extent_.z;
  const unsigned b = extent_.y;
  const unsigned c = from == Layout::xyz ? extent_.z : extent_.x;
  const unsigned c_share = c / ranks_;
  return {{a / ranks_, b, c, c_share, std::size_t{b} * c, c},
          {c_share, a, b, b, b, std::size_t{c_share} * b},
          {c_share, b, a, a, std::size_t{b} * a, a}};
}

View Decomposition::view(Layout layout, unsigned rank) const {
  const auto [x, y, z] = extent_;
  const std::size_t plane = std::size_t{y} * z;
  if (layout == Layout::xyz) return {slab_points(), y, z, rank * slab_points(), plane, z, 1};
  return {slab_points(), y, x, std::size_t{rank} * (z / ranks_), 1, z, plane};
}

}  // namespace slab
