#include "runtime/nvcc.hpp"

#include <sstream>

#include "system/build_settings.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "system/process.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLargestOutput = size_t{1} << 30;

/// nvcc fails in the same way whether the source or the machine is at fault.
void check_nvcc_had_its_chance(const Ending& ending, const fs::path& folder) {
  constexpr std::uintmax_t kLeastFreeBytes = 64 << 20;
  if (ending.signal) throw bad_environment("nvcc was ended: {}", describe(ending));
  if (fs::space(folder).available < kLeastFreeBytes) {
    throw bad_environment("nvcc has no room in {}; free some, or set TMPDIR", folder.parent_path().string());
  }
}

/// nvcc's rule for make has the source on its first line, and then a header on each: "    /a/b\ c.h \".
Inputs inputs_in_rule(const std::string& rule) {
  std::vector<std::string> paths;
  std::istringstream lines(rule.substr(rule.find('\n') + 1));
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (line.ends_with(" \\")) line.resize(line.size() - 2);
    std::erase(line, '\\');
    // The links to the include folders do not last.
    std::error_code gone;
    paths.push_back(fs::canonical(line, gone));
  }
  return {hash_files(std::move(paths))};
}

}  // namespace

HostLibrary build_library(const Unit& unit) {
  const TemporaryFolder folder;
  const fs::path source = folder.path() / "workspace_maker.cu";
  const fs::path built = folder.path() / "workspace_maker.so";
  const fs::path rule = folder.path() / "workspace_maker.d";
  const fs::path log = folder.path() / "log";
  replace_file(source, unit.source);
  std::vector<std::string> command{
      find_nvcc().value_or(kBuiltNvcc), "-shared", "-Xcompiler=-fPIC", "-MD", "-MF", rule, "-o", built, source};
  for (const std::string& option : unit.options) {
    if (!option.starts_with("-I")) {
      command.push_back(option);
      continue;
    }
    // nvcc hands its arguments to a shell, so it gets a link of our naming in place of the user's path.
    const fs::path link = folder.path() / fmt::format("include{}", command.size());
    create_directory_symlink(fs::path(option.substr(2)), link);
    command.push_back("-I" + link.string());
  }
  const Ending ending = Process({.command = command, .log = log, .group = ProcessGroup::ours}).wait();
  if (ending.succeeded())
    return {read_file(built, kLargestOutput), "", inputs_in_rule(read_file(rule, kLargestOutput))};
  check_nvcc_had_its_chance(ending, folder.path());
  return {std::nullopt, read_file(log, kLargestOutput)};
}

}  // namespace fftune::tool
