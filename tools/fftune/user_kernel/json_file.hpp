// A JSON file whose errors name their line.
#pragma once

#include <filesystem>
#include <map>

#include "model/json.hpp"
#include "system/error.hpp"

namespace fftune::tool {

class JsonFile {
 public:
  /// Throws bad input.
  JsonFile(std::filesystem::path path, size_t most_bytes);

  const Json& values() const { return values_; }

  /// Absolute.
  std::filesystem::path folder() const { return absolute(path_).parent_path(); }

  /// Of the value at a place such as "/arguments/2", or else of the nearest one that holds it. From 1.
  size_t line(std::string place) const;

  /// Calls `action`, and puts the file and the line before an error that has none yet.
  template <class Action>
  auto at(const std::string& place, Action&& action) const {
    try {
      return action();
    } catch (const ErrorWithLine&) {
      throw;
    } catch (const Error& error) {
      throw ErrorWithLine(error.code(), fmt::format("{}:{}: {}", path_.string(), line(place), error.what()));
    }
  }

  /// Hands `parse` a field of the object at `place`, with its errors at the field's line.
  template <class Parse>
  auto read(JsonObject& object, const std::string& place, const char* key, Parse&& parse) const {
    return at(place + '/' + key, [&] { return parse(object.field(key)); });
  }

  void refuse_other_keys(const JsonObject& object, const std::string& place) const;

 private:
  struct ErrorWithLine : Error {
    using Error::Error;
  };

  std::filesystem::path path_;
  Json values_;
  std::map<std::string, size_t> lines_;
};

}  // namespace fftune::tool
