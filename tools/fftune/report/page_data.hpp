// What the HTML report shows, as the JSON that its script reads.
#pragma once

#include "model/json.hpp"
#include "rank/record.hpp"

namespace fftune::tool {

/// One entry of `views` for each timed problem, alone and in each user's kernel, with the ranking of each back end.
/// Only times that compare with the winner's are given: no estimate, and none from another GPU model or revision.
/// With `options.kernel`, only that kernel's. The back end of `options` comes first in a view.
Json page_data(const Catalog& catalog, const RankOptions& options);

}  // namespace fftune::tool
