// What a kernel's JSON file of version 2 leaves to the tuner and to the compiler.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/arguments.hpp"
#include "model/variant.hpp"

namespace fftune::tool {

/// A constant expression in C++, and where the JSON file has it.
struct Expression {
  std::string text;
  size_t line = 1;
};

struct NamedFft {
  std::string name;
  Problem problem;                            ///< without its SM
  std::vector<unsigned> elements_per_thread;  ///< any, if empty
  std::vector<unsigned> ffts_per_block;       ///< likewise
  std::optional<size_t> inverse_of;           ///< an earlier FFT, whose candidate it shares
  size_t line = 1;
  std::vector<unsigned> blocks_per_fft;  ///< of a cluster; any, if empty
};

struct TunedParameter {
  std::string name;
  std::vector<ParameterValue> values;
  size_t line = 1;
};

struct ArgumentList {
  std::vector<Argument> arguments;
  /// By position: a buffer's count of numbers, or a scalar's value.
  std::map<size_t, Expression> computed;
};

/// The kernel at one place in the lists of sizes.
struct SizedKernel {
  std::vector<NamedFft> ffts;
  size_t leading = 0;  ///< the FFT whose problem the results are stored and looked up under
  ArgumentList arguments;
};

struct Tuning {
  Expression kernel;
  std::vector<SizedKernel> sizes;
  std::vector<TunedParameter> parameters;
  std::vector<Expression> requirements;
  /// Each one expression, or one for each axis.
  std::vector<Expression> grid;
  std::vector<Expression> block;
  std::vector<Expression> cluster;
  Expression shared_bytes;
};

}  // namespace fftune::tool
