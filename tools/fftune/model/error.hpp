// How a command ends.
#pragma once

#include <fmt/format.h>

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
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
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
    throw Error(error.code(), fmt::format("{}: {}", place, error.what()));
  }
}

}  // namespace fftune::tool
