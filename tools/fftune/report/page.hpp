#pragma once

#include <string>

#include "model/json.hpp"

namespace fftune::tool {

/// One HTML page that needs no other file and no network, for the result of page_data.
std::string html_page(const Json& data);

}  // namespace fftune::tool
