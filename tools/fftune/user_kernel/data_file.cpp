#include "user_kernel/data_file.hpp"

#include <algorithm>
#include <map>

#include "model/quantities.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

std::uint64_t plain_file_bytes(const fs::path& path) {
  if (exists(path) && !is_regular_file(path)) throw bad_input("{} is not a plain file", path.string());
  open_input(path);
  return file_size(path);
}

std::uint64_t file_bytes(const DataFile& file) {
  return file.offset + file.count * byte_size(file.type);
}

/// A header is the magic string, a version, its own length, and a Python dict. Returns the dict, without its spaces.
std::string read_npy_header(std::istream& stream) {
  constexpr std::uint32_t kLongestHeader = 1 << 16;
  std::string start(kNpyMagic.size() + 2, '\0');
  stream.read(start.data(), std::ssize(start));
  const char major = start[kNpyMagic.size()];
  if (!start.starts_with(kNpyMagic) || major < 1 || major > 3) throw bad_input("numpy.save did not write this");
  std::uint32_t length = 0;
  stream.read(reinterpret_cast<char*>(&length), major == 1 ? 2 : 4);
  std::string header(std::min(length, kLongestHeader), '\0');
  if (length > kLongestHeader || !stream.read(header.data(), length)) throw bad_input("its header is damaged");
  std::erase(header, ' ');
  std::ranges::replace(header, '"', '\'');
  return header;
}

/// The text between two marks.
std::string_view header_part(std::string_view header, std::string_view opening, char closing) {
  const size_t start = header.find(opening);
  if (start == std::string_view::npos) throw bad_input("it holds no plain array of numbers");
  const std::string_view rest = header.substr(start + opening.size());
  return rest.substr(0, rest.find(closing));
}

struct NpyElement {
  NumberType type;
  unsigned numbers = 1;
};

NpyElement npy_element(std::string_view descriptor, NumberType wanted) {
  using enum NumberType;
  // NumPy has no bf16. Other libraries save its bits, as two bytes of no type or as an integer.
  static const std::map<std::string_view, NpyElement> known{
      {"f2", {fp16}},  {"f4", {fp32}},  {"f8", {fp64}},   {"c8", {fp32, 2}}, {"c16", {fp64, 2}},
      {"V2", {bf16}},  {"i1", {int8}},  {"i2", {int16}},  {"i4", {int32}},   {"i8", {int64}},
      {"u1", {uint8}}, {"b1", {uint8}}, {"u2", {uint16}}, {"u4", {uint32}},  {"u8", {uint64}}};
  if (descriptor.starts_with('>')) throw bad_input("it is big-endian; save it with a little-endian dtype");
  const auto found = known.find(descriptor.substr(std::min<size_t>(1, descriptor.size())));
  if (found == known.end()) throw bad_input("its dtype {} is not a number type", in_quotes(descriptor));
  const NumberType type = found->second.type;
  if (wanted == bf16 && (type == int16 || type == uint16)) return {bf16};
  if (type == wanted || (!is_integral(type) && !is_integral(wanted))) return found->second;
  throw bad_input("it holds {}, and the buffer {}", name(type), name(wanted));
}

std::uint64_t npy_elements(std::string_view header) {
  constexpr std::uint64_t kMostElements = std::uint64_t{1} << 31;
  std::uint64_t elements = 1;
  unsigned long_axes = 0;
  for (const std::string_view axis : split(header_part(header, "'shape':(", ')'), ',')) {
    const std::uint64_t length = axis.empty() ? 1 : parse_whole(axis, kMostElements);
    elements *= length;
    if (elements > kMostElements) throw bad_input("it has more than {} elements", kMostElements);
    if (length > 1) ++long_axes;
  }
  if (long_axes > 1 && header.find("'fortran_order':True") != std::string_view::npos) {
    throw bad_input("it is in Fortran order; save numpy.ascontiguousarray of it");
  }
  return elements;
}

}  // namespace

DataFile describe_raw_file(const fs::path& path, NumberType type) {
  const std::uint64_t bytes = plain_file_bytes(path);
  if (bytes % byte_size(type) == 0) return {path, type, 0, bytes / byte_size(type)};
  throw bad_input("{} has {} bytes, which is no whole count of {} numbers", path.string(), bytes, name(type));
}

DataFile describe_npy_file(const fs::path& path, NumberType type) {
  const std::uint64_t bytes = plain_file_bytes(path);
  return at_place(path.string(), [&] {
    std::ifstream stream = open_input(path);
    const std::string header = read_npy_header(stream);
    const NpyElement element = npy_element(header_part(header, "'descr':'", '\''), type);
    DataFile file{path, element.type, static_cast<std::uint64_t>(stream.tellg()),
                  npy_elements(header) * element.numbers};
    if (bytes != file_bytes(file)) throw bad_input("it has {} bytes, and its shape takes {}", bytes, file_bytes(file));
    return file;
  });
}

DataFile describe_data_file(const fs::path& path, NumberType type) {
  if (lowercase(path.extension().string()) == ".npy") return describe_npy_file(path, type);
  std::string start(std::min<std::uint64_t>(plain_file_bytes(path), kNpyMagic.size()), '\0');
  open_input(path).read(start.data(), std::ssize(start));
  if (start == kNpyMagic) throw bad_input("{} is from numpy.save, so its name must end in .npy", path.string());
  if (start.starts_with("PK\3\4"))
    throw bad_input("{} is an archive, as from numpy.savez or torch.save; use numpy.save", path.string());
  return describe_raw_file(path, type);
}

std::string read_numbers(const DataFile& file, NumberType type) {
  std::string stored = read_file(file.path, file_bytes(file));
  if (stored.size() != file_bytes(file)) throw bad_input("{} has changed during the sweep", file.path);
  stored.erase(0, file.offset);
  if (file.type == type) return stored;
  // Piece by piece, since all of it as doubles could be four times its size.
  constexpr size_t kPieceBytes = 1 << 18;
  std::string converted;
  converted.reserve(file.count * byte_size(type));
  for (size_t first = 0; first < stored.size(); first += kPieceBytes)
    converted += to_bytes(type, to_numbers(file.type, std::string_view(stored).substr(first, kPieceBytes)));
  return converted;
}

std::uint64_t hash_of(const DataFile& file) {
  return hash_of(read_file(file.path, file_bytes(file)));
}

}  // namespace fftune::tool
