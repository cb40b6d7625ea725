#include "model/config_parser.hpp"

#include "model/description.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

std::string canonical(std::string_view text) {
  ParsedConfig parsed = parse_config(text);
  parsed.config.problem.sm = parsed.sm.value_or(0);
  return describe(parsed.config);
}

TEST(ConfigParser, OrderCaseSpacesAndNamespacesDoNotMatter) {
  for (const char* text : {
           "8192,fp32,r2c,ept=32,fpb=1,sm=700",
           " SM_70 , FPB = 1,R2C\r\nFloat ept= 32, 8192,",
           "7.0,size=8192,type=cufftdx::fft_type::r2c,elements_per_thread=32,ffts-per-block=1",
           "using FFT = decltype(Size<8192>() + Precision<float>() + Type<fft_type::r2c>() + "
           "ElementsPerThread<32>() + FFTsPerBlock<1>() + SM<700>() + Block());",
           "cufftdx::block() + ::cufftdx::SM< 700u >()  // a V100\r\n + TYPE<cufftdx::fft_type::R2C>{} /* real */"
           "+ size<8 * 1024>() + ElementsPerThread<32>()",
           "using namespace cufftdx; using Base = decltype(Size<8192>() + Type<fft_type::r2c>() + SM<700>());\n"
           "using FFT = decltype(Base() + ElementsPerThread<32>() + Block());",
       }) {
    EXPECT_EQ(canonical(text), "8192,fp32,r2c,sm=700,ept=32,fpb=1") << text;
  }
}

TEST(ConfigParser, OnlyAPastedDescriptionFixesTheFftsPerBlock) {
  EXPECT_EQ(canonical("64,half"), "64,fp16,c2c,sm=0");
  EXPECT_EQ(canonical("Size<64>() + Precision<__half>()"), "64,fp16,c2c,sm=0,fpb=2");
}

TEST(ConfigParser, BothSpellingsOfAConfigReadBackAsItself) {
  const Problem problem{
      1024, Precision::fp64, fft_type::c2r, fft_direction::inverse, complex_layout::packed, real_mode::folded, 1200};
  const plan::Config config{problem, 16, 3, 32768, 123456789012345};
  EXPECT_EQ(canonical(describe(config)), describe(config));
  EXPECT_EQ(canonical(cpp_description(config)), describe(config));
}

TEST(ConfigParser, ACapMayHaveAUnit) {
  EXPECT_EQ(*parse_config("8192, cap = 32 KiB").config.cap, 32768);
}

TEST(ConfigParser, WhatCannotBeReadIsNamed) {
  const std::pair<std::string, const char*> cases[] = {
      {"fp32", "no size"},
      {"8192,fp128", "unknown word 'fp128'"},
      {"8192,epts=3", "unknown key 'epts'"},
      {"8192,900", "second size"},
      {"8192,fp32,fp64", "two values for the precision"},
      {"8192,ept=", "expected a whole number"},
      {"99999999999", "too large"},
      {"Size<N>()", "Size: expected a number, not 'N'"},
      {"Size<64() + Block()", "do not end with '>'"},
      {"Base() + Size<64>()", "Base: not an operator"},
      {std::string(5000, '('), "at most"},
  };
  for (const auto& bad : cases) EXPECT_THAT([&] { parse_config(bad.first); }, ThrowsError(bad.second));
}

}  // namespace
}  // namespace fftune::tool::test
