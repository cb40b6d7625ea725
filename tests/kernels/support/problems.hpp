// Shorthand for the tests of plan/.
#pragma once

#include <vector>

#include <fftune/plan/select.hpp>

namespace fftune::test {

constexpr unsigned kSms[] = {700, 720, 750, 800, 860, 870, 890, 900, 1000, 1010, 1030, 1100, 1200, 1210};
constexpr plan::Precision kPrecisions[] = {plan::Precision::fp16, plan::Precision::fp32, plan::Precision::fp64};

inline plan::Config c2c(unsigned size, unsigned sm = 900, plan::Precision precision = plan::Precision::fp32) {
  plan::Config config;
  config.problem.size = size;
  config.problem.sm = sm;
  config.problem.precision = precision;
  return config;
}

inline plan::Config r2c(unsigned size, real_mode mode, unsigned sm = 900,
                        plan::Precision precision = plan::Precision::fp32) {
  plan::Config config = c2c(size, sm, precision);
  config.problem.type = fft_type::r2c;
  config.problem.mode = mode;
  return config;
}

/// A direct plan that gives each thread `elements`.
inline plan::Plan direct_plan(unsigned elements, const std::vector<unsigned>& radices,
                              plan::Transfer transfer = plan::Transfer::whole,
                              plan::Banking banking = plan::Banking::padded) {
  plan::Plan plan;
  for (const unsigned radix : radices) plan.length *= plan.radices[plan.stage_count++] = radix;
  plan.elements = elements;
  plan.threads = plan::ceil_div(plan.length, elements);
  plan.transfer = transfer;
  plan.banking = banking;
  return plan;
}

inline unsigned block_bytes(const plan::Config& config, const plan::Plan& plan) {
  return plan::shared_bytes_per_fft(config.problem, plan) * plan::ffts_per_block(config);
}

}  // namespace fftune::test
