// write_portable_cases FILE SM: writes the entries of the array in portable_transforms.cu.
#include <fstream>
#include <iostream>

#include "../support/cases.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: write_portable_cases FILE SM\n";
    return 2;
  }
  std::ofstream file(argv[1]);
  for (const auto& test_case : fftune::test::cufftdx_cases(std::stoi(argv[2]))) {
    file << "portable<" << template_arguments(test_case) << ">(),\n";
  }
  return file.flush() ? 0 : 1;
}
