#include "user_kernel/data_file.hpp"

#include <algorithm>
#include <set>

#include "system/error.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/text.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {
namespace {

/// A buffer's gibibyte of bytes, saved as int64.
constexpr size_t kLargestDataFile = (size_t{8} << 30) + (1 << 17);

std::uint64_t plain_file_bytes(const fs::path& path) {
  if (exists(path) && !is_regular_file(path)) throw bad_input("{} is not a plain file", path.string());
  open_input(path);
  return file_size(path);
}

/// Any bytes are raw numbers, so only its name or its start can tell that a file is something else.
void refuse_other_formats(const fs::path& path, std::uint64_t bytes) {
  static const std::set<std::string> endings{".csv", ".tsv", ".txt", ".json", ".xlsx", ".npz", ".pt",
                                             ".pth", ".pkl", ".mat", ".h5",   ".hdf5", ".wav", ".flac",
                                             ".png", ".jpg", ".tif", ".tiff", ".gz",   ".zip", ".safetensors"};
  std::string start(std::min<std::uint64_t>(bytes, 256), '\0');
  open_input(path).read(start.data(), std::ssize(start));
  if (start.starts_with(kNpyMagic))
    throw bad_input("{} is from numpy.save, so its name must end in .npy", path.string());
  const bool is_text = start.find_first_not_of("0123456789+-.eEj(),; \t\r\n") == std::string::npos &&
                       start.find_first_of(",; \t\n") != std::string::npos &&
                       start.find_first_of("0123456789") != std::string::npos;
  if (is_text || start.starts_with("PK\3\4") || endings.contains(lowercase(path.extension().string())))
    throw bad_input("{} does not hold raw numbers; save the array with numpy.save, as a .npy file", path.string());
}

DataFile describe_npy_file(const fs::path& path, std::uint64_t bytes, ElementType buffer) {
  std::ifstream stream = open_input(path);
  const NpyHeader header = read_npy_header(stream);
  const auto [type, numbers] = header.element;
  const auto offset = static_cast<std::uint64_t>(stream.tellg());
  if (const std::uint64_t due = offset + header.elements * numbers * byte_size(type); bytes != due)
    throw bad_input("it has {} bytes, and its shape takes {}", bytes, due);
  if (numbers < buffer.numbers && header.shape.size() > 1 && header.shape.back() == 2)
    throw bad_input("its last axis of 2 may hold real values or the parts of complex ones; save it as complex");
  // Without NumPy's help, bf16 is saved as the integers that have its bits.
  const bool holds_bits = buffer.type == NumberType::bf16 && is_integral(type) && byte_size(type) == 2;
  return {path, holds_bits ? NumberType::bf16 : type, offset, header.elements * std::max(numbers, buffer.numbers)};
}

/// In Fortran order it is the first axis that is contiguous.
std::string in_c_order(std::string_view stored, const std::vector<std::uint64_t>& shape, size_t element_bytes) {
  std::string ordered;
  ordered.reserve(stored.size());
  std::vector<size_t> strides{element_bytes};
  for (const std::uint64_t length : shape) strides.push_back(strides.back() * length);
  std::vector<std::uint64_t> index(shape.size());
  for (size_t at = 0; ordered.size() < stored.size();) {
    ordered += stored.substr(at, element_bytes);
    for (size_t axis = shape.size(); axis-- > 0;) {
      at += strides[axis];
      if (++index[axis] < shape[axis]) break;
      at -= strides[axis + 1];
      index[axis] = 0;
    }
  }
  return ordered;
}

std::string with_zero_imaginary_parts(std::string_view reals, size_t number_bytes) {
  std::string values(2 * reals.size(), '\0');
  for (size_t at = 0; at < reals.size(); at += number_bytes) reals.copy(&values[2 * at], number_bytes, at);
  return values;
}

std::string read_npy_numbers(const DataFile& file, NumberType type) {
  std::ifstream stream = open_input(file.path);
  const NpyHeader header = read_npy_header(stream);
  const size_t width = byte_size(file.type);
  std::string numbers = read_file(file.path, kLargestDataFile).erase(0, file.offset);
  if (numbers.size() != header.elements * header.element.numbers * width) return "";
  for (size_t at = 0; header.is_big_endian && at < numbers.size(); at += width)
    std::reverse(&numbers[at], &numbers[at + width]);
  if (header.is_fortran_order) numbers = in_c_order(numbers, header.shape, header.element.numbers * width);
  if (file.type != type) numbers = converted(file.type, numbers, type);
  const bool lacks_imaginary_parts = file.count == 2 * header.elements && header.element.numbers == 1;
  return lacks_imaginary_parts ? with_zero_imaginary_parts(numbers, byte_size(type)) : numbers;
}

}  // namespace

DataFile describe_data_file(const fs::path& path, ElementType buffer) {
  const std::uint64_t bytes = plain_file_bytes(path);
  if (lowercase(path.extension().string()) == ".npy") {
    const DataFile file = at_place(path.string(), [&] { return describe_npy_file(path, bytes, buffer); });
    if (file.type != buffer.type && file.count * byte_size(buffer.type) <= kLargestBuffer)
      read_numbers(file, buffer.type);
    return file;
  }
  refuse_other_formats(path, bytes);
  if (bytes % byte_size(buffer.type) == 0) return {path, buffer.type, 0, bytes / byte_size(buffer.type)};
  throw bad_input("{} has {} bytes, which is no whole count of {} numbers", path.string(), bytes, name(buffer.type));
}

std::string read_numbers(const DataFile& file, NumberType type) {
  std::string numbers = file.offset == 0 ? read_file(file.path, kLargestDataFile)
                                         : at_place(file.path, [&] { return read_npy_numbers(file, type); });
  if (numbers.size() != file.count * byte_size(type)) throw bad_input("{} has changed during the sweep", file.path);
  return numbers;
}

std::uint64_t hash_of(const DataFile& file) {
  return hash_of(read_file(file.path, kLargestDataFile));
}

}  // namespace fftune::tool
