#include "cases.hpp"

namespace fftune::test {
namespace {

template <class Enum, std::size_t Count>
std::string name(Enum value, const char* const (&names)[Count]) {
  return names[static_cast<std::size_t>(value)];
}

template <class T>
std::string optional_operator(const std::string& name, const plan::Optional<T>& value) {
  return value ? " + " + name + "<" + std::to_string(*value) + ">()" : "";
}

}  // namespace

std::string description(const Case& test_case) {
  const plan::Config& config = test_case.config;
  const plan::Problem& problem = config.problem;
  std::string text = "Size<" + std::to_string(problem.size) + ">()";
  text += " + Precision<" + name(problem.precision, {"__half", "float", "double"}) + ">()";
  text += " + Type<fft_type::" + name(problem.type, {"c2c", "c2r", "r2c"}) + ">()";
  text += " + Direction<fft_direction::" + name(problem.direction, {"forward", "inverse"}) + ">()";
  if (plan::is_real(problem)) {
    text += " + RealFFTOptions<complex_layout::" + name(problem.layout, {"natural", "packed", "full"});
    text += ", real_mode::" + name(problem.mode, {"normal", "folded"}) + ">()";
  }
  if (test_case.form == Form::thread) return text + " + Thread()";
  text += optional_operator("ElementsPerThread", config.elements_per_thread);
  text += optional_operator("FFTsPerBlock", config.ffts_per_block);
  text += optional_operator("MaxSharedMemory", config.cap);
  text += optional_operator("Implementation", config.id);
  if (const auto& block = config.block_dim) {
    text += " + BlockDim<" + std::to_string(block->x) + ", " + std::to_string(block->y) + ", " +
            std::to_string(block->z) + ">()";
  }
  if (config.exchange != transposition::any) {
    text += " + experimental::Transposition<experimental::transposition::" +
            name(config.exchange, {"any", "none", "by_component", "by_complex", "by_component_padded"}) + ">()";
  }
  if (test_case.transposed) text += " + experimental::ThreadLayout<experimental::thread_layout::transposed>()";
  if (test_case.linearized) text += " + experimental::ThreadLinearization()";
  return text + " + SM<" + std::to_string(problem.sm) + ">() + Block()";
}

void PrintTo(const Case& test_case, std::ostream* out) {
  *out << description(test_case);
}

std::string template_arguments(const Case& test_case) {
  return "decltype(" + description(test_case) +
         "), transform_kernel::Form::" + name(test_case.form, {"thread", "registers", "shared"});
}

std::string test_name(std::size_t index, const Case& test_case) {
  const plan::Problem& problem = test_case.config.problem;
  return "Case" + std::to_string(index) + "Size" + std::to_string(problem.size) +
         name(problem.direction, {"Forward", "Inverse"});
}

Case inverse_of(Case test_case) {
  test_case.config.problem = plan::inverse_of(test_case.config.problem);
  return test_case;
}

}  // namespace fftune::test
