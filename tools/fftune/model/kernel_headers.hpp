// The headers of a user's kernel that only the compiler can find: those that a macro names, and the records.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fftune::tool {

/// The hash of each header, by a name that holds wherever the kernel's files are moved together.
using HeaderHashes = std::map<std::string, std::string>;

/// Where such names are looked up, in order.
using SearchFolders = std::vector<std::filesystem::path>;

std::optional<std::filesystem::path> find_header(const std::string& name, const SearchFolders& folders);

/// The shortest name by which `find_header` finds this file.
std::string header_name(const std::filesystem::path& file, const SearchFolders& folders);

/// The same names, with the hashes of the files that they find now. That of a missing one is empty.
HeaderHashes as_they_are_now(HeaderHashes headers, const SearchFolders& folders);

/// What a kernel's results are stored under. With no such headers it is the hash of its file.
std::string version_hash(const std::string& file_hash, const HeaderHashes& headers);

}  // namespace fftune::tool
