// The members of a description that follow from its candidate. The compiler takes a tenth of a second for each
// description, so a requirement that reads only these is evaluated on plain structs.
#pragma once

#include "model/variant.hpp"

namespace fftune::tool {

bool is_plain_member(std::string_view word);

/// The body of a struct that has them all.
std::string plain_members(const ChosenFft& fft);

/// A condition that holds if the type's members agree with the struct's.
std::string has_plain_members(std::string_view type, const ChosenFft& fft);

}  // namespace fftune::tool
