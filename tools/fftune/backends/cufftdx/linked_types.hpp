// libmathdx has functions and numbers, and kernels are written against types. These stand in for its descriptions.
#pragma once

#include "backends/cufftdx/libmathdx.hpp"

namespace fftune::tool::cufftdx {

/// What stands in for <cufftdx.hpp>: value types, traits, and the template of the types below.
std::string linked_interface(const Release& version);

/// The qualified name of the candidate's type.
std::string linked_type(const Problem& problem, const Candidate& candidate);

/// Defines that type in the program if it is new, and asks for the function behind each form of `execute` that it
/// offers.
void define_linked_type(const Problem& problem, const Candidate& candidate, const Traits& traits,
                        const std::vector<DataPlace>& places, Program& program);

}  // namespace fftune::tool::cufftdx
