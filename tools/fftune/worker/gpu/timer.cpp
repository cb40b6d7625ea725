#include "worker/gpu/timer.hpp"

#include <algorithm>
#include <array>

#include "runtime/driver.hpp"

namespace fftune::tool::gpu {
namespace {

class Event {
 public:
  Event() { check(driver().cuEventCreate(&handle_, CU_EVENT_DEFAULT)); }

  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  ~Event() { driver().cuEventDestroy(handle_); }

  void record() const { check(driver().cuEventRecord(handle_, nullptr)); }

  double nanoseconds_since(const Event& start) const {
    check(driver().cuEventSynchronize(handle_));
    float milliseconds = 0;
    check(driver().cuEventElapsedTime(&milliseconds, start.handle_, handle_));
    return 1e6 * milliseconds;
  }

 private:
  CUevent handle_ = nullptr;
};

}  // namespace

double median_time_ns(const Work& work) {
  constexpr size_t kRuns = 3;
  const std::array<Event, kRuns> starts;
  const std::array<Event, kRuns> stops;
  work.before();
  work.timed();
  for (size_t run = 0; run < kRuns; ++run) {
    work.before();
    starts[run].record();
    work.timed();
    stops[run].record();
  }
  std::array<double, kRuns> times{};
  for (size_t run = 0; run < kRuns; ++run) times[run] = stops[run].nanoseconds_since(starts[run]);
  std::ranges::sort(times);
  return times[kRuns / 2];
}

}  // namespace fftune::tool::gpu
