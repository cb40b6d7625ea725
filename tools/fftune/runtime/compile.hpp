// From a program to a cubin in the cache. It needs no GPU and no driver, and any thread may call it.
#pragma once

#include "model/program.hpp"

namespace fftune::tool {

using Compiled = std::variant<Binary, CompileFailure>;

Compiler describe_compiler();

/// From the cache, if it was compiled before and all that the compiler read then is unchanged.
Compiled compile(const Program& program);

/// What `compile` would take from the cache. Empty for a program with a workspace maker.
std::optional<Binary> find_compiled(const Program& program);

}  // namespace fftune::tool
