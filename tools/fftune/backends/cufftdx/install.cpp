#include "backends/cufftdx/install.hpp"

#include <set>

#include "model/program.hpp"
#include "model/quantities.hpp"
#include "model/tokens.hpp"
#include "records/record_file.hpp"
#include "system/environment.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace fftune::tool::cufftdx {
namespace {

constexpr size_t kLargestHeader = 1 << 20;

/// CUFFTDX_VERSION itself changed its scale between releases, so the three parts are read.
Release read_version(const fs::path& header) {
  const std::string text = read_file(header, kLargestHeader);
  const std::vector<Token> tokens = tokenize(text);
  const auto part = [&](std::string_view macro) {
    for (size_t i = 1; i + 1 < tokens.size(); ++i) {
      if (tokens[i - 1].text == "define" && tokens[i].text == macro) return parse_unsigned(tokens[i + 1].text);
    }
    throw bad_input("{} is not defined", macro);
  };
  return at_place(header.string(), [&] {
    return Release{part("CUFFTDX_VERSION_MAJOR"), part("CUFFTDX_VERSION_MINOR"), part("CUFFTDX_VERSION_PATCH")};
  });
}

/// From macros such as CUFFTDX_DETAIL_SM750_FP32_MAX, which early releases keep among their checks.
std::map<std::pair<unsigned, Precision>, unsigned> read_largest_sizes(const fs::path& library) {
  std::map<std::pair<unsigned, Precision>, unsigned> sizes;
  const fs::path own_file = library / "detail/fft_sizes.hpp";
  const fs::path header = exists(own_file) ? own_file : library / "detail/fft_checks.hpp";
  if (!exists(header)) return sizes;
  const std::string text = read_file(header, kLargestHeader);
  const std::vector<Token> tokens = tokenize(text);
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    const std::vector<std::string_view> words = split(tokens[i].text, '_');
    if (tokens[i - 1].text != "define" || words.size() != 5 || !words[2].starts_with("SM") || words[4] != "MAX")
      continue;
    // What is not understood leaves the usual limit in force.
    failure_of(ExitCode::bad_input, [&] {
      sizes.emplace(std::pair(parse_unsigned(words[2].substr(2)), parse<Precision>(lowercase(words[3]))),
                    parse_unsigned(tokens[i + 1].text));
    });
  }
  return sizes;
}

/// The records are in include/cufftdx/database, or before 1.3 in include/cufftdx/include/database.
std::optional<Headers> headers_around(const fs::path& records) {
  const fs::path library = records.parent_path().parent_path();
  const fs::path version_header = library / "cufftdx_version.hpp";
  if (!exists(version_header)) return std::nullopt;
  const fs::path include = (library.filename() == "include" ? library.parent_path() : library).parent_path();
  return Headers{include, version_header.lexically_relative(include), read_version(version_header),
                 read_largest_sizes(library)};
}

/// The folder, and where pip and NVIDIA's archive put a MathDx root below it. The archive's is named by its release.
std::vector<fs::path> possible_roots(const fs::path& folder) {
  std::vector<fs::path> roots{folder};
  for (const fs::path& mathdx : {folder / "nvidia/mathdx", folder / "mathdx"}) {
    if (!is_directory(mathdx)) continue;
    roots.push_back(mathdx);
    const std::set<fs::path> releases(fs::directory_iterator(mathdx), fs::directory_iterator{});
    roots.insert(roots.end(), releases.rbegin(), releases.rend());
  }
  return roots;
}

/// pip puts it in nvidia/cu13/lib, and NVIDIA's archive in lib.
std::optional<fs::path> libmathdx_at(const fs::path& folder) {
  for (const fs::path& root : {folder, folder / "nvidia"}) {
    for (const char* below : {".", "lib", "lib64", "cu13/lib", "cu12/lib"}) {
      const fs::path file = root / below / "libmathdx.so.0";
      std::error_code unreadable;
      if (is_regular_file(file, unreadable)) return absolute(file).lexically_normal();
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Release> Install::version() const {
  if (libmathdx) return libmathdx->version();
  return headers ? std::optional(headers->version) : std::nullopt;
}

unsigned Install::largest_size(unsigned sm, Precision precision) const {
  if (headers && headers->largest_sizes.contains({sm, precision})) return headers->largest_sizes.at({sm, precision});
  const plan::Architecture newest = plan::architecture(sm);
  return precision == Precision::fp64 ? newest.largest_fp64_size : newest.largest_size;
}

const Headers& Install::require_headers() const {
  if (headers) return *headers;
  throw bad_input("{} has records but no cuFFTDx headers; give --cufftdx a MathDx root", records.string());
}

std::string label(const Install& install) {
  const std::optional<Release> version = install.version();
  return version ? "cuFFTDx " + label(*version) : "cuFFTDx";
}

std::optional<Install> Found::preferred() const {
  if (with_records || !libmathdx) return with_records;
  return Install{.libmathdx = Libmathdx(*libmathdx)};
}

std::optional<Install> install_at(const std::filesystem::path& folder) {
  for (const fs::path& root : possible_roots(folder)) {
    for (const char* library :
         {".", "cufftdx", "cufftdx/include", "include", "include/cufftdx", "include/cufftdx/include"}) {
      for (const char* below : {".", "records", "database/records"}) {
        if (list_record_files(root / library / below).empty()) continue;
        const fs::path records = canonical(root / library / below);
        return Install{records, headers_around(records)};
      }
    }
  }
  return std::nullopt;
}

Found search_installs(const std::optional<std::filesystem::path>& folder) {
  if (folder) return {install_at(*folder), libmathdx_at(*folder)};
  Found found;
  for (const fs::path& packages : python_folders()) {
    if (!found.with_records) found.with_records = install_at(packages / "nvidia/mathdx");
    if (!found.libmathdx) found.libmathdx = libmathdx_at(packages / "nvidia");
  }
  return found;
}

Install find_install(const std::optional<std::filesystem::path>& folder) {
  if (std::optional<Install> install = search_installs(folder).preferred()) return *install;
  if (!folder) {
    throw bad_environment("cuFFTDx was not found; pip install nvidia-mathdx or {}, or name it with --cufftdx DIR",
                          libmathdx_package());
  }
  throw bad_input(
      "{} holds no cuFFTDx records and no libmathdx; name a MathDx root, its include folder, a records folder or the "
      "folder of libmathdx.so.0",
      folder->string());
}

std::string libmathdx_package() {
  return fmt::format("nvidia-libmathdx-cu{}", kLinkingCudaMajor);
}

}  // namespace fftune::tool::cufftdx
