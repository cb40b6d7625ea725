#include "user_kernel/kernel_arguments.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/cpp_text.hpp"
#include "system/files.hpp"
#include "user_kernel/data_file.hpp"

namespace fftune::tool {

const Vocabulary& vocabulary(Fill) {
  static const Vocabulary words{"fill", {"poison", "zeros", "random"}, {{"zero", "zeros"}}};
  return words;
}

namespace {

ElementType parse_element_type(std::string_view word) {
  static const Vocabulary complex_types{"type", {"complex32", "complex64", "complex128"}, {}};
  constexpr NumberType kParts[] = {NumberType::fp16, NumberType::fp32, NumberType::fp64};
  if (const std::optional<size_t> index = complex_types.find(word)) return {kParts[*index], 2};
  if (const auto type = find_name<NumberType>(word)) return {*type};
  throw bad_input("unknown number type {}; use one of {}, {}", in_quotes(word),
                  fmt::join(vocabulary(NumberType{}).names, ", "), fmt::join(complex_types.names, ", "));
}

void assign_count(BufferArgument& buffer, std::uint64_t count) {
  if (count == 0) throw bad_input("the buffer is empty; give it a count or a file");
  if (count > kLargestBuffer / byte_size(buffer.type)) {
    throw bad_input("a buffer may have {} bytes at most", kLargestBuffer);
  }
  buffer.count = count;
  for (const std::optional<DataFile>& file : {buffer.file, buffer.expected}) {
    if (!file || file->count == count) continue;
    throw bad_input("{} gives {}, and the buffer has {}; a complex value is two", file->path,
                    counted(file->count, "number"), count);
  }
}

/// In two's complement. A double would round 64 bits.
std::uint64_t integer_bits(NumberType type, long double value) {
  static_assert(std::numeric_limits<long double>::digits >= 64);
  const bool is_signed = type < NumberType::uint8;
  const long double limit = std::ldexp(1.0L, 8 * static_cast<int>(byte_size(type)) - (is_signed ? 1 : 0));
  if (value != std::trunc(value) || value >= limit || value < (is_signed ? -limit : 0)) {
    throw bad_input("{} is not a value of {}", static_cast<double>(value), name(type));
  }
  return value < 0 ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
}

/// Reads one element of the list.
class ArgumentReader {
 public:
  ArgumentReader(const JsonFile& file, const ArgumentContext& context, const JsonField& field, size_t position)
      : file_(file), context_(context), object_(field), position_(position) {}

  void add_to(ArgumentList& list) {
    list.arguments.push_back(read());
    object_.refuse_other_keys();
    if (computed_) list.computed[position_] = *computed_;
  }

 private:
  Argument read() {
    const auto label = object_.field("name").as_optional<std::string>();
    if (!object_.field("buffer").is_null())
      return read_buffer(label.value_or(fmt::format("argument {}", position_ + 1)));
    if (!object_.field("scalar").is_null()) return read_scalar();
    if (const auto fft = object_.field("workspace").as_optional<std::string>()) return workspace_of(*fft);
    throw bad_input("an argument needs one of the keys buffer, scalar and workspace");
  }

  /// Returns whether the key has an expression.
  bool take_expression(const char* key) {
    if (!object_.field(key).is_text()) return false;
    computed_ = read_expression(object_.field(key), key, file_.line(fmt::format("/arguments/{}/{}", position_, key)));
    return true;
  }

  std::optional<DataFile> read_data_file(const char* key, ElementType type) {
    JsonField field = object_.field(key);
    if (field.is_null()) return std::nullopt;
    if (field.is_list()) {
      if (field.length() != context_.size_count)
        throw bad_input("{} lists {}, for {}", key, counted(field.length(), "file"),
                        counted(context_.size_count, "size"));
      field = field[context_.size_index];
    }
    return describe_data_file(file_.folder() / field.as<std::string>(), type);
  }

  BufferArgument read_buffer(std::string label) {
    const ElementType element = parse_element_type(object_.field("buffer").as<std::string>());
    const auto [type, numbers] = element;
    BufferArgument buffer{.name = std::move(label),
                          .type = type,
                          .file = read_data_file("file", element),
                          .is_output = object_.field("output").as_optional<bool>().value_or(false),
                          .expected = read_data_file("expected", element),
                          .is_complex = numbers == 2};
    const auto fill = object_.field("fill").as_optional<Fill>();
    if (fill && buffer.file) throw bad_input("give fill or file, not both");
    if (buffer.expected && !buffer.is_output) throw bad_input("a buffer with expected needs \"output\": true");
    buffer.fill = buffer.file ? Fill::file : fill.value_or(buffer.is_output ? Fill::poison : Fill::random);
    if (take_expression("count")) {
      computed_->text = fmt::format("{} * workloads::whole_number(({}))", numbers, computed_->text);
    } else if (const auto count = object_.field("count").as_optional<std::uint64_t>()) {
      assign_count(buffer, std::min(*count, kLargestBuffer + 1) * numbers);
    } else {
      const DataFile data = buffer.file.value_or(buffer.expected.value_or(DataFile{}));
      if (data.count % numbers != 0)
        throw bad_input("{} has {}, and a complex value takes two", data.path, counted(data.count, "number"));
      assign_count(buffer, data.count);
    }
    return buffer;
  }

  ScalarArgument read_scalar() {
    const ScalarArgument scalar{.type = object_.field("scalar").as<NumberType>()};
    if (is_integral(scalar.type) && take_expression("value")) return scalar;
    return scalar_of(scalar.type, object_.field("value").as<long double>());
  }

  WorkspaceArgument workspace_of(std::string_view fft) const {
    const std::vector<std::string>& known = context_.ffts;
    auto found = std::ranges::find(known, fft);
    if (found == known.end()) found = std::ranges::find(known, lowercase(trimmed(fft)), lowercase);
    if (found != known.end()) return {static_cast<size_t>(found - known.begin())};
    throw bad_input("unknown workspace {}; use one of {}", in_quotes(fft), fmt::join(known, ", "));
  }

  const JsonFile& file_;
  const ArgumentContext& context_;
  JsonObject object_;
  size_t position_;
  std::optional<Expression> computed_;
};

}  // namespace

ArgumentList read_arguments(const JsonFile& file, const JsonField& list, const ArgumentContext& context) {
  if (list.length() > kMostArguments) throw bad_input("a kernel may have {} arguments at most", kMostArguments);
  ArgumentList found;
  for (size_t index = 0; index < list.length(); ++index) {
    file.at(fmt::format("/arguments/{}", index), [&] {
      at_place(fmt::format("argument {}", index + 1),
               [&] { ArgumentReader(file, context, list[index], index).add_to(found); });
    });
  }
  const auto is_output = [](const Argument& argument) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    return buffer != nullptr && buffer->is_output;
  };
  if (context.use == FileUse::tuning && std::ranges::none_of(found.arguments, is_output)) {
    throw bad_input("no buffer has \"output\": true, so there would be nothing to check");
  }
  return found;
}

ScalarArgument scalar_of(NumberType type, long double value) {
  return {type, static_cast<double>(value), is_integral(type) ? integer_bits(type, value) : 0};
}

void assign_computed(Argument& argument, std::int64_t value) {
  if (auto* buffer = std::get_if<BufferArgument>(&argument))
    return assign_count(*buffer, std::max<std::int64_t>(value, 0));
  auto& scalar = std::get<ScalarArgument>(argument);
  scalar.integer = integer_bits(scalar.type, value);
}

Expression read_expression(const JsonField& field, std::string_view key, size_t line) {
  constexpr size_t kLongestExpression = 1024;
  std::string text = field.is_number() ? fmt::to_string(field.as<std::uint32_t>()) : field.as<std::string>();
  if (text.size() > kLongestExpression) throw bad_input("{} may have {} characters at most", key, kLongestExpression);
  if (is_one_expression(text)) return {std::move(text), line};
  throw bad_input("{} must be one expression, with matching brackets and no comment, not {}", key, in_quotes(text));
}

}  // namespace fftune::tool
