// A child process, started without a shell.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace fftune::tool {

constexpr int kChannelDescriptor = 3;

enum class ProcessGroup {
  own,   ///< Ctrl-C at the terminal does not reach it, and its own children end with it
  ours,  ///< whatever ends our group ends it and its children too
};

struct ProcessOptions {
  std::vector<std::string> command;
  /// Takes its standard output and error. Without one, the output is dropped and errors go where ours do.
  std::optional<std::string> log;
  /// Becomes its `kChannelDescriptor`.
  std::optional<int> channel;
  ProcessGroup group = ProcessGroup::own;
};

struct Ending {
  std::optional<int> signal;
  int exit_status = 0;

  bool succeeded() const { return !signal && exit_status == 0; }
};

/// "exit status 1" or "Segmentation fault".
std::string describe(const Ending& ending);

/// Killed when it goes, unless it was waited for.
class Process {
 public:
  explicit Process(const ProcessOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Until it is waited for.
  pid_t id() const { return *id_; }

  /// May be called once.
  Ending wait();

 private:
  std::optional<pid_t> id_;
};

}  // namespace fftune::tool
