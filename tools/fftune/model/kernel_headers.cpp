#include "model/kernel_headers.hpp"

#include "system/files.hpp"
#include "system/files_read.hpp"
#include "system/hash.hpp"

namespace fftune::tool {

std::optional<fs::path> find_header(const std::string& name, const SearchFolders& folders) {
  for (const fs::path& folder : folders) {
    if (std::error_code unreachable; is_regular_file(folder / name, unreachable)) return folder / name;
  }
  return std::nullopt;
}

std::string header_name(const fs::path& file, const SearchFolders& folders) {
  std::string shortest = absolute(file);
  for (const fs::path& folder : folders) {
    // Links stay in the name, so that it follows them to a new target. Only ".." after a link needs them resolved.
    for (const std::string name :
         {file.lexically_normal().lexically_relative(folder.lexically_normal()), fs::proximate(file, folder)}) {
      const std::optional<fs::path> found = find_header(name, folders);
      if (!found || !equivalent(*found, file)) continue;
      if (name.size() < shortest.size()) shortest = name;
      break;
    }
  }
  return shortest;
}

HeaderHashes as_they_are_now(HeaderHashes headers, const SearchFolders& folders) {
  for (auto& [name, hash] : headers) {
    const std::optional<fs::path> file = find_header(name, folders);
    const std::optional<std::uint64_t> now = file ? hash_of_file(*file) : std::nullopt;
    hash = now ? hex(*now) : "";
  }
  return headers;
}

std::string version_hash(const std::string& file_hash, const HeaderHashes& headers) {
  std::string hashes = file_hash;
  for (const auto& [name, hash] : headers) hashes += ' ' + hash;
  return headers.empty() ? file_hash : hex(hash_of(hashes));
}

}  // namespace fftune::tool
