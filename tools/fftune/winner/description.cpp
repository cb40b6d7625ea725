#include "winner/description.hpp"

#include "backends/tuned_kernel.hpp"
#include "model/description.hpp"
#include "user_kernel/program.hpp"

namespace fftune::tool {
namespace {

/// Those that the source names by an absolute path, and that so did not travel with it.
std::vector<std::string> headers_outside(const VariantWriter& writer) {
  const std::string folder = writer.file().source.parent_path() / "";
  std::vector<std::string> outside;
  for (const std::filesystem::path& header : own_headers(writer)) {
    if (!header.lexically_normal().native().starts_with(std::filesystem::path(folder).lexically_normal().native()))
      outside.push_back(header);
  }
  return outside;
}

/// The library's header, and then the FFTs and the parameters as global names.
std::string global_declarations(const Variant& variant, const Library& library) {
  const ChosenFft& first = variant.ffts.front();
  const bool has_half =
      std::ranges::count(variant.ffts, Precision::fp16, [](const ChosenFft& fft) { return fft.problem.precision; }) > 0;
  return fmt::format(
      "{}{}namespace fftune_operators {{\nusing namespace ::{};\nnamespace variant {{\n{}}}\n}}\n"
      "using namespace fftune_operators::variant;\n",
      has_half ? "#include <cuda_fp16.h>\n" : "",
      library.inclusion(first.problem, first.candidate).value_or(Inclusion{}).lines,
      library.backend.traits.cpp_namespace, variant_declarations(variant, library));
}

}  // namespace

Json survey_json(const Survey& survey) {
  Json variants = Json::array();
  for (const auto& [variant, time_ns] : survey.variants)
    variants.push_back({{"time_ns", or_null(time_ns)}, {"variant", parse_json(variant_text(variant))}});
  Json counts = Json::array();
  for (const Argument& argument : survey.arguments) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    counts.push_back(buffer != nullptr ? Json(buffer->count / (buffer->is_complex ? 2 : 1)) : Json());
  }
  return {{"backend", name(survey.backend)},
          {"sm", survey.winner.sm()},
          {"time_ns", or_null(survey.winner.time_ns)},
          {"gpu", survey.gpu ? Json(describe(*survey.gpu)) : Json()},
          {"variants", variants},
          {"headers", survey.headers},
          {"counts", counts}};
}

std::vector<SweptVariant> read_swept_variants(const Json& list) {
  std::vector<SweptVariant> variants;
  for (const Json& entry : list) {
    JsonObject object(JsonField("a variant", &entry));
    variants.push_back(
        {parse_variant(compact_text(object.field("variant").object())), object.field("time_ns").as_optional<double>()});
  }
  return variants;
}

Json describe_winner(Winner& winner, unsigned sm) {
  const auto& [build, origin] = winner.built_for(sm);
  const VariantWriter& writer = winner.writer();
  Json json = parse_json(variant_text(build.variant));
  for (const ChosenFft& fft : build.variant.ffts) {
    json["ffts"][fft.name].update({{"config", describe(fft.described())},
                                   {"shared_memory_size", fft.candidate.shared_memory_size()},
                                   {"blocks_per_fft", fft.candidate.implementation.blocks_per_fft(fft.problem)}});
  }
  if (!writer.file().tuning.has_grid) json["grid"] = nullptr;
  json.update({{"swept_sm", origin.sm()},
               {"time_ns", origin.sm() == sm ? or_null(origin.time_ns) : Json()},
               {"declarations", global_declarations(build.variant, writer.library())},
               {"defines", macro_definitions(writer.file())},
               {"headers_outside", headers_outside(writer)}});
  return json;
}

}  // namespace fftune::tool
