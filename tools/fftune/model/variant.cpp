#include "model/variant.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "model/config_parser.hpp"
#include "model/cpp_text.hpp"
#include "system/error.hpp"

namespace fftune::tool {
namespace {

const std::string& checked_name(const std::string& text) {
  return is_identifier(text) ? text : throw bad_input("{} is not a name in C++", in_quotes(text));
}

ChosenFft read_chosen_fft(const std::string& fft_name, const Json& json) {
  JsonObject object(JsonField("an FFT", &json));
  const ParsedConfig parsed = parse_config(object.field("config").as<std::string>());
  ChosenFft fft{checked_name(fft_name),
                parsed.config.problem,
                {{object.field("id").as<plan::Id>(), object.field("elements_per_thread").as<unsigned>(),
                  object.field("threads_per_fft").as<unsigned>(), object.field("shared_bytes_per_fft").as<unsigned>()},
                 object.field("ffts_per_block").as<unsigned>()},
                object.field("is_inverse").as_optional<bool>().value_or(false)};
  fft.problem.sm = parsed.sm.value_or(0);
  object.refuse_other_keys();
  return fft;
}

Extent read_extent(const JsonField& list) {
  if (list.length() != 3) throw bad_input("a grid, a block and a cluster each have three numbers");
  return {list[0].as<unsigned>(), list[1].as<unsigned>(), list[2].as<unsigned>()};
}

}  // namespace

unsigned KernelOrigin::dynamic_shared_bytes(const Candidate& candidate) const {
  const unsigned own = shared_bytes + shared_bytes_per_fft * candidate.ffts_per_block;
  return own == 0 ? candidate.shared_memory_size() : plan::round_up(candidate.shared_memory_size(), 16) + own;
}

std::string literal(const ParameterValue& value) {
  return compact_text(parameter_json(value));
}

Json parameter_json(const ParameterValue& value) {
  return std::visit([](auto held) { return Json(held); }, value);
}

ParameterValue read_parameter_value(const Json& value) {
  constexpr double kLargestExact = 0x1p53;
  if (value.is_boolean()) return value.get<bool>();
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (number == std::trunc(number) && std::abs(number) < kLargestExact) return static_cast<std::int64_t>(number);
  throw bad_input("a value must be a whole number, true or false, not {}", in_quotes(compact_text(value)));
}

std::map<std::string, std::string> read_defines(const JsonField& field) {
  std::map<std::string, std::string> defines;
  if (field.is_null()) return defines;
  for (const auto& [macro, value] : field.object().items()) {
    if (!is_identifier(macro)) throw bad_input("defines: {} is not the name of a macro", in_quotes(macro));
    const std::string text = value.is_string() ? value.get<std::string>() : compact_text(value);
    if (value.is_structured() || value.is_null() || !is_macro_text(text)) {
      throw bad_input("defines: {} must be a number or one line of text, with no comment", macro);
    }
    defines[macro] = text;
  }
  return defines;
}

std::string describe(const Variant& variant) {
  std::vector<std::string> parts;
  for (const auto& [parameter, value] : variant.parameters) parts.push_back(parameter + '=' + literal(value));
  for (const ChosenFft& fft : variant.ffts) {
    if (fft.is_inverse) continue;
    parts.push_back(fmt::format("{}: EPT {}, {} per block, id {} of {}", fft.name,
                                fft.candidate.implementation.elements_per_thread, fft.candidate.ffts_per_block,
                                fft.candidate.implementation.id, describe(fft.problem)));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string describe(const LaunchShape& launch) {
  const bool has_cluster = launch.cluster != Extent{1, 1, 1};
  return fmt::format("grid {}, block {}, {}{} bytes of dynamic shared memory", fmt::join(launch.grid, " x "),
                     fmt::join(launch.block, " x "),
                     has_cluster ? fmt::format("cluster {}, ", fmt::join(launch.cluster, " x ")) : "",
                     launch.shared_bytes);
}

std::string variant_text(const Variant& variant) {
  Json json{{"parameters", Json::object()}, {"ffts", Json::object()}};
  for (const auto& [parameter, value] : variant.parameters) json["parameters"][parameter] = parameter_json(value);
  for (const ChosenFft& fft : variant.ffts) {
    const auto& [id, ept, threads, bytes] = fft.candidate.implementation;
    Json& entry = json["ffts"][fft.name];
    entry = {{"config", describe(fft.problem)}, {"id", id},
             {"elements_per_thread", ept},      {"threads_per_fft", threads},
             {"shared_bytes_per_fft", bytes},   {"ffts_per_block", fft.candidate.ffts_per_block}};
    if (fft.is_inverse) entry["is_inverse"] = true;
  }
  if (const auto& launch = variant.launch) {
    json.update({{"grid", launch->grid},
                 {"block", launch->block},
                 {"cluster", launch->cluster},
                 {"shared_bytes", launch->shared_bytes},
                 {"static_shared_bytes", launch->static_shared_bytes}});
  }
  return compact_text(json);
}

Variant parse_variant(std::string_view text) {
  const Json json = at_place("variant", [&] { return parse_json(text); });
  JsonObject object(JsonField("variant", &json));
  Variant variant;
  for (const auto& item : object.field("parameters").object().items())
    variant.parameters.push_back({checked_name(item.key()), read_parameter_value(item.value())});
  for (const auto& item : object.field("ffts").object().items())
    variant.ffts.push_back(read_chosen_fft(item.key(), item.value()));
  if (const JsonField grid = object.field("grid"); !grid.is_null()) {
    variant.launch = {read_extent(grid), read_extent(object.field("block")), read_extent(object.field("cluster")),
                      object.field("shared_bytes").as<unsigned>(), object.field("static_shared_bytes").as<unsigned>()};
  }
  object.refuse_other_keys();
  return variant;
}

std::string origin_text(const KernelOrigin& origin) {
  Json json{{"expression", origin.expression},
            {"defines", origin.defines},
            {"shared_bytes", origin.shared_bytes},
            {"shared_bytes_per_fft", origin.shared_bytes_per_fft}};
  // The text is part of a run's fingerprint, so that of a run that lists none must not change.
  if (origin.lists_headers) json["headers"] = origin.headers;
  return compact_text(json);
}

KernelOrigin parse_origin(std::string file, std::string_view text) {
  const Json json = at_place("kernel_origin", [&] { return parse_json(text); });
  JsonObject object(JsonField("kernel_origin", &json));
  KernelOrigin origin{std::move(file), object.field("expression").as<std::string>(),
                      read_defines(object.field("defines")), object.field("shared_bytes").as<unsigned>(),
                      object.field("shared_bytes_per_fft").as<unsigned>()};
  if (const JsonField headers = object.field("headers"); !headers.is_null()) {
    origin.lists_headers = true;
    for (const auto& item : headers.object().items())
      origin.headers[item.key()] = JsonField("a header's hash", &item.value()).as<std::string>();
  }
  object.refuse_other_keys();
  if (origin.has_variants() && !is_one_expression(origin.expression))
    throw bad_input("{} does not name a kernel", in_quotes(origin.expression));
  return origin;
}

}  // namespace fftune::tool
