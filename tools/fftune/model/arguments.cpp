#include "model/arguments.hpp"

namespace fftune::tool {

const Vocabulary& vocabulary(NumberType) {
  static const Vocabulary words{
      "number type",
      {"fp16", "bf16", "fp32", "fp64", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"},
      {{"half", "fp16"},
       {"__half", "fp16"},
       {"float16", "fp16"},
       {"bfloat16", "bf16"},
       {"__nv_bfloat16", "bf16"},
       {"float", "fp32"},
       {"float32", "fp32"},
       {"double", "fp64"},
       {"float64", "fp64"},
       {"short", "int16"},
       {"int", "int32"},
       {"unsigned", "uint32"},
       {"size_t", "uint64"}}};
  return words;
}

unsigned byte_size(NumberType type) {
  constexpr unsigned kBytes[] = {2, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8};
  return kBytes[static_cast<size_t>(type)];
}

bool is_integral(NumberType type) {
  return type >= NumberType::int8;
}

NumberType number_type(Precision precision) {
  constexpr NumberType kTypes[] = {NumberType::fp16, NumberType::fp32, NumberType::fp64};
  return kTypes[static_cast<size_t>(precision)];
}

}  // namespace fftune::tool
