#include "store/new_database.hpp"

#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

/// Unlike renaming, linking never replaces a file, on NFS too.
bool take_name(const fs::path& file, const fs::path& name) {
  // SQLite would apply what a deleted database left behind to this one.
  if (fs::exists(name.string() + "-journal") || fs::exists(name.string() + "-wal")) return false;
  std::error_code error;
  create_hard_link(file, name, error);
  return !error;
}

}  // namespace

void create_database(const fs::path& path, const std::function<void(Store&)>& fill,
                     const std::function<void(const fs::path&)>& add_to_other) {
  const TemporaryName hidden(path);
  try {
    Store store(hidden.path(), Access::write);
    fill(store);
  } catch (const Error& error) {
    std::string message = error.what();
    const std::string hidden_name = hidden.path().filename();
    if (const size_t start = message.find(hidden_name); start != std::string::npos) {
      message.replace(start, hidden_name.size(), path.filename());
    }
    throw Error(error.code(), message);
  }
  if (!take_name(hidden.path(), path)) add_to_other(hidden.path());
}

}  // namespace fftune::tool
