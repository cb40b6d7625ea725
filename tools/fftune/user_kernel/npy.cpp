#include "user_kernel/npy.hpp"

#include <algorithm>
#include <map>

#include "model/quantities.hpp"
#include "system/error.hpp"

namespace fftune::tool {
namespace {

/// A header is the magic string, a version, its own length, and a Python dict. Returns the dict, without its spaces.
std::string read_dict(std::istream& stream) {
  constexpr std::uint32_t kLongestHeader = 1 << 16;
  std::string start(kNpyMagic.size() + 2, '\0');
  stream.read(start.data(), std::ssize(start));
  const char major = start[kNpyMagic.size()];
  if (!start.starts_with(kNpyMagic) || major < 1 || major > 3) throw bad_input("numpy.save did not write this");
  std::uint32_t length = 0;
  stream.read(reinterpret_cast<char*>(&length), major == 1 ? 2 : 4);
  std::string dict(std::min(length, kLongestHeader), '\0');
  if (length > kLongestHeader || !stream.read(dict.data(), length)) throw bad_input("its header is damaged");
  std::erase(dict, ' ');
  std::ranges::replace(dict, '"', '\'');
  return dict;
}

std::string_view text_between(std::string_view dict, std::string_view opening, char closing) {
  const size_t start = dict.find(opening);
  if (start == std::string_view::npos) throw bad_input("it holds no plain array of numbers");
  const std::string_view rest = dict.substr(start + opening.size());
  return rest.substr(0, rest.find(closing));
}

}  // namespace

NpyHeader read_npy_header(std::istream& stream) {
  using enum NumberType;
  constexpr std::uint64_t kMostElements = std::uint64_t{1} << 31;
  // NumPy has no bf16. Other libraries save its bits as two bytes of no type.
  static const std::map<std::string_view, ElementType> known{
      {"f2", {fp16}},  {"f4", {fp32}},  {"f8", {fp64}},   {"c8", {fp32, 2}}, {"c16", {fp64, 2}},
      {"V2", {bf16}},  {"i1", {int8}},  {"i2", {int16}},  {"i4", {int32}},   {"i8", {int64}},
      {"u1", {uint8}}, {"b1", {uint8}}, {"u2", {uint16}}, {"u4", {uint32}},  {"u8", {uint64}}};
  const std::string dict = read_dict(stream);
  const std::string_view dtype = text_between(dict, "'descr':'", '\'');
  const auto found = known.find(dtype.substr(std::min<size_t>(1, dtype.size())));
  if (found == known.end()) throw bad_input("its dtype {} is not a number type that a GPU has", in_quotes(dtype));
  NpyHeader header{found->second, dtype.starts_with('>'), dict.find("'fortran_order':True") != std::string::npos};
  for (const std::string_view axis : split(text_between(dict, "'shape':(", ')'), ',')) {
    if (!axis.empty()) header.elements *= header.shape.emplace_back(parse_whole(axis, kMostElements));
    if (header.elements > kMostElements) throw bad_input("it has more than {} elements", kMostElements);
  }
  return header;
}

}  // namespace fftune::tool
