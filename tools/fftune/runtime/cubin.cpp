#include "runtime/cache.hpp"

#include <elf.h>

#include <cstring>

#include "system/error.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

std::string_view slice(std::string_view cubin, size_t offset, size_t size) {
  if (offset > cubin.size() || size > cubin.size() - offset) throw bad_environment("a cubin is cut short");
  return cubin.substr(offset, size);
}

template <class Record>
Record header_at(std::string_view cubin, size_t offset) {
  Record header;
  std::memcpy(&header, slice(cubin, offset, sizeof header).data(), sizeof header);
  return header;
}

}  // namespace

std::uint64_t code_hash(std::string_view cubin) {
  const auto file = header_at<Elf64_Ehdr>(cubin, 0);
  std::string loaded;
  for (size_t index = 0; index < file.e_shnum; ++index) {
    const auto section = header_at<Elf64_Shdr>(cubin, file.e_shoff + index * sizeof(Elf64_Shdr));
    if ((section.sh_flags & SHF_ALLOC) == 0) continue;
    loaded += std::to_string(section.sh_size);
    if (section.sh_type == SHT_PROGBITS) loaded += slice(cubin, section.sh_offset, section.sh_size);
  }
  return hash_of(loaded);
}

}  // namespace fftune::tool
