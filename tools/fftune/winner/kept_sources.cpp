#include "winner/kept_sources.hpp"

#include <algorithm>

#include "pool/cache_folder.hpp"
#include "runtime/cache.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/text.hpp"

namespace fftune::tool {

fs::path keep_sources(const Sources& sources) {
  std::string hashes;
  for (const auto& [name, bytes] : sources) {
    const fs::path path = name;
    if (path.is_absolute() || !path.has_filename() || std::ranges::count(path, "..") > 0)
      throw bad_input("{} is not a path within the kernel's folder", in_quotes(name));
    hashes += hex(hash_of(name)) + hex(hash_of(bytes));
  }
  fs::path folder = default_cache_folder() / (hex(hash_of(hashes)) + ".sources");
  mark_used(folder);
  for (const auto& [name, bytes] : sources) {
    if (hash_of_file(folder / name) != hash_of(bytes)) put_into_cache(folder / name, bytes);
  }
  return folder;
}

}  // namespace fftune::tool
