// The list `arguments` in the JSON file of a user's kernel.
#pragma once

#include "user_kernel/json_file.hpp"
#include "user_kernel/tuning.hpp"

namespace fftune::tool {

/// What the rest of the file says.
struct ArgumentContext {
  std::vector<std::string> ffts;  ///< their names
  size_t size_index = 0;
  size_t size_count = 1;
  FileUse use = FileUse::tuning;
};

/// For tuning, it throws bad input unless at least one buffer is an output.
ArgumentList read_arguments(const JsonFile& file, const JsonField& list, const ArgumentContext& context);

/// Throws bad input if a whole type has no such value.
ScalarArgument scalar_of(NumberType type, long double value);

/// Gives a buffer its count of numbers, or a scalar its value. Throws bad input if it cannot take it.
void assign_computed(Argument& argument, std::int64_t value);

/// A number or a text. Throws bad input, which names the key.
Expression read_expression(const JsonField& field, std::string_view key, size_t line);

}  // namespace fftune::tool
