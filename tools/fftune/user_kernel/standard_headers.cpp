#include "user_kernel/program.hpp"

namespace fftune::tool {
namespace {

/// By their names in C, which C++ turns from `math.h` into `cmath`.
constexpr std::string_view kCHeaders[] = {"assert", "float", "limits", "math", "stddef", "stdint"};
constexpr std::string_view kCppHeaders[] = {"array", "limits", "type_traits", "utility"};

/// Not standard C++, but every host's <cmath> has them.
constexpr std::string_view kMathConstants = R"(#ifndef M_PI
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#endif
)";

/// Under NVRTC, libcu++ leaves these out.
constexpr std::string_view kFloatLimits = R"(#ifndef FLT_MIN
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define FLT_EPSILON 0x1p-23F
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
#endif
)";

std::string_view missing_macros(std::string_view header) {
  if (header == "cmath") return kMathConstants;
  return header == "cfloat" ? kFloatLimits : "";
}

std::string from_libcudacxx(std::string_view header) {
  // Not every header opens the namespace.
  return fmt::format(
      "#include <cuda/std/{}>\nnamespace cuda::std {{}}\nnamespace std {{ using namespace ::cuda::std; }}\n{}", header,
      missing_macros(header));
}

}  // namespace

std::vector<Header> standard_headers() {
  // printf is built in.
  std::vector<Header> headers{{"stdio.h", "\n"}, {"cstdio", "namespace std { using ::printf; }\n"}};
  for (const std::string_view stem : kCHeaders) {
    const std::string header = fmt::format("c{}", stem);
    headers.push_back({header, from_libcudacxx(header)});
    headers.push_back({fmt::format("{}.h", stem), from_libcudacxx(header)});
  }
  for (const std::string_view header : kCppHeaders) headers.push_back({std::string(header), from_libcudacxx(header)});
  return headers;
}

}  // namespace fftune::tool
