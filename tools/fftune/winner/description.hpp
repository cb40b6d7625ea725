// A winner's variants as JSON, which is how Python keeps and shows them.
#pragma once

#include "winner/survey.hpp"
#include "winner/winner.hpp"

namespace fftune::tool {

Json survey_json(const Survey& survey);

/// Takes the `variants` of that. Saved winners hold them, so their keys are a stored format. Throws bad input.
std::vector<SweptVariant> read_swept_variants(const Json& list);

/// Of the variant for that SM, which it compiles.
Json describe_winner(Winner& winner, unsigned sm);

}  // namespace fftune::tool
