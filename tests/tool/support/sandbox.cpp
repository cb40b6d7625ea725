#include "support/sandbox.hpp"

#include "store/store.hpp"
#include "system/locations.hpp"
#include "system/process.hpp"

namespace fftune::tool::test {
namespace {

constexpr size_t kLargestOutput = 64 << 20;

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit status " << outcome.exit_status << "\nstdout:\n" << outcome.out << "stderr:\n" << outcome.err;
}

Outcome Sandbox::run(const std::vector<std::string>& command) const {
  const TemporaryFolder logs;
  ProcessOptions options{
      {"/bin/sh", "-c", R"(cd "$1" && shift && exec "$@" >"$0/out" 2>"$0/err")", logs.path(), path("")}};
  options.command.insert(options.command.end(), command.begin(), command.end());
  const Ending ending = Process(options).wait();
  return {ending.signal ? 128 + *ending.signal : ending.exit_status, read_file(logs.path() / "out", kLargestOutput),
          read_file(logs.path() / "err", kLargestOutput)};
}

Outcome Sandbox::fftune(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), executable_folder() / "fftune");
  return run(arguments);
}

Outcome Sandbox::fftune_alone(std::string_view arguments) const {
  const std::vector<std::string_view> pieces = split(arguments, ' ');
  std::vector<std::string> words(pieces.begin(), pieces.end());
  if (words.front() != "merge") words.emplace_back("--no-shipped");
  return fftune(words);
}

void Sandbox::write(const fs::path& relative, std::string_view text) const {
  create_directories(path(relative).parent_path());
  replace_file(path(relative), text);
}

std::string Sandbox::read(const fs::path& relative) const {
  return read_file(path(relative), kLargestOutput);
}

void Sandbox::store(const std::vector<Measurement>& rows, const fs::path& database) const {
  Store(path(database), Access::write).add(rows);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_saved_on_windows(const std::string& text) {
  return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
}

}  // namespace fftune::tool::test
