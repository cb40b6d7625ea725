// What the tests of the measuring side share.
#pragma once

#include <algorithm>

#include "commands/sweep.hpp"
#include "support/sandbox.hpp"
#include "system/locations.hpp"

namespace fftune::tool {

using Flags = std::map<std::string_view, std::string>;

/// Succeeds if the action throws an error with this exit code, in one line that holds all of the words.
template <class Action>
testing::AssertionResult fails_with(ExitCode code, const std::vector<std::string>& words, Action action) {
  try {
    action();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const auto has = [&](const std::string& word) { return message.find(word) != std::string_view::npos; };
    if (error.code() == code && std::ranges::all_of(words, has) && !has("\n")) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "exit code " << static_cast<int>(error.code()) << ": " << message;
  }
  return testing::AssertionFailure() << "it succeeded";
}

inline WorkerOptions fake_workers(std::vector<std::string> quirks = {}) {
  quirks.insert(quirks.begin(), executable_folder() / "fake-worker");
  return {.command = quirks, .jobs = 2};
}

inline size_t count_status(const std::vector<Measurement>& measurements, Status status) {
  return std::ranges::count(measurements, status, &Measurement::status);
}

/// Keeps what the tests compile out of the user's own cache.
class TestCache : public testing::Environment {
  void SetUp() override { setenv("XDG_CACHE_HOME", (executable_folder() / "test-cache").c_str(), 1); }
};

inline const testing::Environment* const kTestCache = testing::AddGlobalTestEnvironment(new TestCache);

/// Sweeps into a database that starts out missing.
class SweepSandbox : public test::Sandbox {
 protected:
  fs::path written_file(const fs::path& file, std::string_view text) const {
    write(file, text);
    return path(file);
  }

  Settings settings(Flags flags) const {
    flags.insert({{"db", path("test.db")}, {"no_shipped", "true"}});
    return read_settings(std::nullopt, flags);
  }

  /// Of its one problem.
  ProblemSummary sweep(const Flags& flags, const WorkerOptions& workers = fake_workers()) const {
    return run_sweep(settings(flags), workers).problems.at(0);
  }

  std::vector<Measurement> stored() const {
    const Store store(path("test.db"), Access::read);
    std::vector<Measurement> all;
    for (const SizeGroup& size_group : store.size_groups())
      std::ranges::copy(store.read(size_group), std::back_inserter(all));
    return all;
  }
};

}  // namespace fftune::tool
