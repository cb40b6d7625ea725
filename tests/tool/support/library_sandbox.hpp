#pragma once

#include "support/sandbox.hpp"

namespace fftune::tool::test {

/// Builds stand-ins for the shared libraries that fftune loads by name.
class LibrarySandbox : public Sandbox {
 protected:
  void build_library(const fs::path& file, const std::string& code, const std::string& flag = "-w") const {
    write("library.cpp", "extern \"C\" {" + code + "}");
    create_directories(path(file).parent_path());
    ASSERT_THAT(run({HOST_COMPILER, "-shared", "-fPIC", "library.cpp", "-o", file, flag}), ExitsWith(0));
  }
};

}  // namespace fftune::tool::test
