#include "user_kernel/data.hpp"

#include <algorithm>
#include <bit>

#include "system/error.hpp"
#include "system/includes.hpp"
#include "system/locations.hpp"
#include "user_kernel/data_file.hpp"

namespace fftune::tool {

std::string initial_pattern(const BufferArgument& buffer, size_t position) {
  // A prime, so that a kernel which mixes up rows by any usual stride is still caught.
  constexpr std::uint64_t kPeriod = 1'000'003;
  const size_t count = std::min(buffer.count, kPeriod);
  if (buffer.fill == Fill::random) return to_bytes(buffer.type, random_numbers(buffer.type, count, position));
  if (buffer.fill == Fill::file) return read_numbers(*buffer.file, buffer.type);
  return std::string(count * byte_size(buffer.type), static_cast<char>(buffer.fill == Fill::poison ? kPoison : 0));
}

std::string scalar_bytes(const ScalarArgument& scalar) {
  static_assert(std::endian::native == std::endian::little, "a shorter integer is the first bytes of a longer one");
  if (!is_integral(scalar.type)) return to_bytes(scalar.type, Numbers{scalar.real});
  return {reinterpret_cast<const char*>(&scalar.integer), byte_size(scalar.type)};
}

Program comparison_program(NumberType type, unsigned sm) {
  constexpr std::string_view kTypes[] = {"__half",        "__nv_bfloat16",  "float",    "double",
                                         "signed char",   "short",          "int",      "long long",
                                         "unsigned char", "unsigned short", "unsigned", "unsigned long long"};
  const std::filesystem::path folder = data_folder() / "kernels";
  // Each of these headers takes longer to parse than all the rest.
  const std::string header = type <= NumberType::bf16 ? fmt::format("#include <cuda_{}.h>\n", name(type)) : "";
  return {.device = {header + "#include <workloads/compare.cuh>\n",
                     {"-std=c++17", fmt::format("-arch=sm_{}", sm / 10), "-I" + folder.string()}},
          .kernels = {fmt::format("workloads::compare<{}>", kTypes[static_cast<size_t>(type)])},
          .headers_hash = hash_of_sources(read_with_includes({folder / "workloads/compare.cuh"}, {}))};
}

void check_reference(const BufferArgument& buffer, const OutputComparison& with_initial,
                     const OutputComparison& with_itself) {
  const std::string subject = buffer.expected ? "the expected output" : "the kernel's output";
  if (with_initial.is_identical && !buffer.expected) {
    throw bad_input("the kernel leaves its output {} untouched; check its launch and the order of the arguments",
                    in_quotes(buffer.name));
  }
  if (!with_itself.deviation.relative_error()) {
    throw bad_input("{} {} is all zero or not finite, so it cannot serve as a reference", subject,
                    in_quotes(buffer.name));
  }
}

}  // namespace fftune::tool
