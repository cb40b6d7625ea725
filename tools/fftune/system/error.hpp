// How a command ends.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace fftune::tool {

enum class ExitCode {
  done = 0,
  no = 1,  ///< a check failed, the config is unsupported, or a problem has no working candidate
  bad_input = 2,
  environment = 3,
  interrupted = 130,
};

/// The message is one line: the cause and, where there is one, what to do next.
class Error : public std::runtime_error {
 public:
  /// `log` is what another program said of it, such as a compiler.
  Error(ExitCode code, const std::string& message, std::string log = {})
      : std::runtime_error(message), code_(code), log_(std::move(log)) {}

  ExitCode code() const { return code_; }

  const std::string& log() const { return log_; }

 private:
  ExitCode code_;
  std::string log_;
};

/// A kernel failed on the GPU. That ruins the process's CUDA context.
class KernelFault : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
Error answer_is_no(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::no, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error bad_environment(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::environment, fmt::format(format, std::forward<Args>(args)...)};
}

/// Calls `action`, and puts `place` (a flag, or a file and line) before the message of an error that it throws.
template <class Action>
auto at_place(std::string_view place, Action&& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", place, error.what()), error.log());
  }
}

/// The message of the error that the action throws, if it throws one with this code. Others pass.
template <class Action>
std::optional<std::string> failure_of(ExitCode code, Action&& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() != code) throw;
    return error.what();
  }
}

}  // namespace fftune::tool
