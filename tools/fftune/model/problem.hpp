// The library's problems, made comparable and printable.
#pragma once

#include <compare>
#include <fftune/plan/problem.hpp>
#include <string>

namespace fftune::plan {

std::strong_ordering operator<=>(const Problem& a, const Problem& b);
bool operator==(const Problem& a, const Problem& b);

}  // namespace fftune::plan

namespace fftune::tool {

using plan::Precision;
using plan::Problem;

/// The direction that a type has unless another is named.
fft_direction default_direction(fft_type type);

/// As `explain` takes it, without the words that are defaults: "8192,fp32,r2c,folded,sm=900".
std::string describe(const Problem& problem);

/// What names the problem's own record: forward and natural, with r2c standing for c2r too.
Problem record_key(Problem problem);

/// What names the c2c record of the size that the problem executes.
Problem complex_record_key(const Problem& problem);

}  // namespace fftune::tool
