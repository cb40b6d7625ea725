#pragma once

#include <map>
#include <string>
#include <vector>

namespace trait_table {

/// By the trait's name.
using Traits = std::map<std::string, unsigned>;

struct Row {
  Traits given;      ///< the description's operators
  Traits described;  ///< what does not depend on the implementation
  Traits executed;   ///< empty if the description is unsupported
};

struct Table {
  Traits facts;  ///< enumerators, and answers about incomplete and replaced descriptions
  std::vector<Row> rows;
};

// trait_table.cpp defines each, with the one <cufftdx.hpp> or the other.
Table of_drop_in();
Table of_cufftdx();

}  // namespace trait_table
