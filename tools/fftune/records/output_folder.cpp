#include "records/output_folder.hpp"

#include <list>
#include <set>

#include "system/error.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

/// A symlink cannot carry the mark, so this file lists ours.
constexpr const char* kLinkList = ".fftune-links";
constexpr size_t kLargestLinkList = 16 << 20;

void check_plain_folder(const fs::path& path) {
  if (is_symlink(path)) throw bad_input("{} is a symlink, and emit does not write through one", path.string());
  if (exists(path) && !is_directory(path)) throw bad_input("{} is not a folder", path.string());
}

class OutputFolder {
 public:
  OutputFolder(fs::path folder, Outputs outputs) : folder_(std::move(folder)), outputs_(std::move(outputs)) {
    if (is_generated(folder_ / kLinkList)) {
      const std::string list = read_file(folder_ / kLinkList, kLargestLinkList);
      for (const std::string_view line : split(list, '\n')) own_links_.emplace(line);
    }
    if (outputs_.links.empty()) return;
    std::string list = fmt::format("{}\n", kGeneratedMark);
    for (const auto& [link, target] : outputs_.links) list += link.string() + '\n';
    outputs_.files.emplace(outputs_.files.begin(), kLinkList, list);
  }

  std::vector<fs::path> differing() const {
    std::vector<fs::path> paths;
    for (const auto& [path, text] : outputs_.files) {
      if (!has_text(path, text)) paths.push_back(path);
    }
    for (const auto& [link, target] : outputs_.links) {
      if (!has_link(link, target)) paths.push_back(link);
    }
    for (const fs::path& path : stale()) paths.push_back(path);
    return paths;
  }

  void check(const fs::path& relative) const {
    fs::path path = folder_;
    // With a slash or a dot at its end, a symlink passes for the folder that it leads to.
    while (path.has_relative_path() && (!path.has_filename() || path.filename() == ".")) path = path.parent_path();
    check_plain_folder(path);
    for (const fs::path& part : relative.parent_path()) check_plain_folder(path /= part);
    path /= relative.filename();
    if (!exists(symlink_status(path)) || is_ours(relative)) return;
    throw bad_input("{} {}; move it, or choose another folder", path.string(),
                    is_symlink(path) ? "is a symlink, and emit does not write through one" : "was not written by emit");
  }

  void write() const {
    const std::set<fs::path> obsolete = stale();
    // Once the first file has taken its place, the rest follow.
    const HeldInterrupts interrupts;
    // Every file is on the disk before the first takes its place, so a full disk leaves the old set whole.
    std::list<Replacement> replacements;
    for (const auto& [path, text] : outputs_.files) {
      remove_abandoned_files((folder_ / path).parent_path());
      if (has_text(path, text)) continue;
      create_directories((folder_ / path).parent_path());
      replacements.emplace_back(folder_ / path).write(text);
    }
    for (Replacement& replacement : replacements) replacement.flush();
    for (Replacement& replacement : replacements) replacement.commit();
    for (const auto& [link, target] : outputs_.links) {
      if (has_link(link, target)) continue;
      create_directories((folder_ / link).parent_path());
      remove(folder_ / link);
      create_symlink(target, folder_ / link);
    }
    for (const fs::path& path : obsolete) remove_with_empty_folders(path);
  }

 private:
  bool has_text(const fs::path& relative, const std::string& text) const {
    const fs::path path = folder_ / relative;
    return is_regular_file(symlink_status(path)) && file_size(path) == text.size() &&
           read_file(path, text.size()) == text;
  }

  bool has_link(const fs::path& link, const fs::path& target) const {
    return is_symlink(folder_ / link) && read_symlink(folder_ / link) == target;
  }

  bool is_ours(const fs::path& relative) const {
    return is_symlink(folder_ / relative) ? own_links_.contains(relative) : is_generated(folder_ / relative);
  }

  std::set<fs::path> stale() const {
    std::set<fs::path> paths;
    for (const fs::path& area : outputs_.territory) {
      paths.insert(area);
      if (!is_directory(symlink_status(folder_ / area))) continue;
      for (const fs::path& path : fs::recursive_directory_iterator(folder_ / area)) {
        paths.insert(area / path.lexically_relative(folder_ / area));
      }
    }
    for (const auto& [path, text] : outputs_.files) paths.erase(path);
    for (const auto& [link, target] : outputs_.links) paths.erase(link);
    std::erase_if(paths, [&](const fs::path& path) { return !is_ours(path); });
    return paths;
  }

  void remove_with_empty_folders(fs::path relative) const {
    do {
      remove(folder_ / relative);
      relative = relative.parent_path();
    } while (!relative.empty() && fs::is_empty(folder_ / relative));
  }

  fs::path folder_;
  Outputs outputs_;
  std::set<fs::path> own_links_;
};

}  // namespace

bool is_generated(const std::filesystem::path& file) {
  if (!is_regular_file(symlink_status(file))) return false;
  // An editor may have put a byte-order mark first.
  std::string start(kGeneratedMark.size() + 3, '\0');
  open_input(file).read(start.data(), std::ssize(start));
  return start.find(kGeneratedMark) != std::string::npos;
}

std::vector<std::filesystem::path> differing_outputs(const std::filesystem::path& folder, const Outputs& outputs) {
  return OutputFolder(folder, outputs).differing();
}

void check_replaceable(const std::filesystem::path& folder, const std::filesystem::path& relative) {
  OutputFolder(folder, {}).check(relative);
}

std::vector<std::filesystem::path> write_outputs(const std::filesystem::path& folder, const Outputs& outputs) {
  const OutputFolder output(folder, outputs);
  for (const auto& [path, text] : outputs.files) output.check(path);
  std::vector<fs::path> changed = output.differing();
  for (const fs::path& path : changed) output.check(path);
  output.write();
  return changed;
}

}  // namespace fftune::tool
