// The real fftune command, with the fake worker beside it.
#pragma once

#include <thread>

#include "support/sweep_sandbox.hpp"
#include "system/build_settings.hpp"
#include "system/process.hpp"

namespace fftune::tool {

/// A timing request, as the fake worker logs it.
struct LoggedTiming {
  unsigned gpu;
  unsigned size;
  pid_t worker;
};

/// Waits for something that other processes bring about. The limit only keeps a broken test from hanging.
template <class Condition>
bool eventually(Condition condition) {
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(60);
  while (!condition() && Clock::now() < deadline) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return condition();
}

class FakeInstall : public SweepSandbox {
 protected:
  void SetUp() override {
    const fs::path data = (path("bin") / kInstalledDataFolder).lexically_normal();
    create_directories(data.parent_path());
    create_directory_symlink(data_folder(), data);
    set_quirks("");
    copy_file(executable_folder() / "fftune", program());
  }

  fs::path program() const { return path("bin/fftune"); }

  void set_quirks(std::string_view quirks) const {
    write("bin/fftune-worker",
          fmt::format("#!/bin/sh\nexec '{}' 'log={}' {} \"$@\"\n", (executable_folder() / "fake-worker").string(),
                      path("log").string(), quirks));
    permissions(path("bin/fftune-worker"), fs::perms::owner_all);
  }

  /// Runs in the sandbox, where `fftune` is the installed one.
  std::vector<std::string> shell_command(const std::string& script) const {
    return {"/bin/sh", "-c", R"(cd "$0" && export PATH="$0/bin:$PATH" && )" + script, path("")};
  }

  test::Outcome shell(const std::string& script) const { return run(shell_command(script)); }

  std::vector<LoggedTiming> timings() const {
    std::vector<LoggedTiming> all;
    std::ifstream log(path("log"));
    for (LoggedTiming timing{}; log >> timing.gpu >> timing.size >> timing.worker;) all.push_back(timing);
    return all;
  }

  /// What was measured, whichever run did so.
  std::multiset<std::string> results(const fs::path& database) const {
    std::multiset<std::string> all;
    if (!exists(path(database))) return all;
    const Store store(path(database), Access::read);
    for (const SizeGroup& size_group : store.size_groups()) {
      for (const Measurement& row : store.read(size_group)) {
        all.insert(fmt::format("{} {} {} {} {} {} {}", describe(row.problem), row.candidate.implementation.id,
                               row.candidate.ffts_per_block, name(row.workload), name(row.status), row.repeat,
                               row.time_ns.value_or(0)));
      }
    }
    return all;
  }

  /// Those that have not ended, and that work in the sandbox.
  size_t live_processes() const {
    const fs::path sandbox = canonical(path(""));
    return std::ranges::count_if(fs::directory_iterator("/proc"), [&](const fs::path& process) {
      std::error_code not_ours;
      return read_symlink(process / "cwd", not_ours) == sandbox;
    });
  }
};

}  // namespace fftune::tool
