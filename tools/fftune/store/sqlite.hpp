// Owners of SQLite's handles. Every failure becomes an Error that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

struct sqlite3;
struct sqlite3_stmt;

namespace fftune::tool::sqlite {

class Statement {
 public:
  Statement(sqlite3* database, std::string_view sql);

  /// Starts over with these parameters. Text must outlive the steps.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Whether there is another row.
  bool step();

  /// The row's next column.
  template <class T>
  T next() {
    if constexpr (std::is_integral_v<T>) return static_cast<T>(next_integer());
    if constexpr (std::is_floating_point_v<T>) return next_real();
    if constexpr (!std::is_arithmetic_v<T>) return T(next_text());
  }

  template <class T>
  std::optional<T> next_optional() {
    if (!next_is_null()) return next<T>();
    ++column_;
    return std::nullopt;
  }

 private:
  template <class T>
  void bind(int index, const T& value) {
    if constexpr (std::is_integral_v<T>) bind_integer(index, static_cast<std::int64_t>(value));
    if constexpr (std::is_floating_point_v<T>) bind_real(index, value);
    if constexpr (!std::is_arithmetic_v<T>) bind_text(index, value);
  }

  template <class T>
  void bind(int index, const std::optional<T>& value) {
    if (value) bind(index, *value);
  }

  void reset();
  void bind_integer(int index, std::int64_t value);
  void bind_real(int index, double value);
  void bind_text(int index, std::string_view value);
  bool next_is_null() const;
  std::int64_t next_integer();
  double next_real();
  std::string_view next_text();

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  int column_ = 0;
};

class Connection {
 public:
  /// `flags` are those of sqlite3_open_v2.
  Connection(const std::filesystem::path& path, int flags);

  Connection copy_in_memory() const;

  void execute(const char* sql);

  Statement prepare(std::string_view sql) const { return {handle_.get(), sql}; }

  /// The first column of the first row.
  std::int64_t integer(std::string_view sql) const;
  /// Rows that the last statement added.
  int changes() const;
  /// Inside another transaction, the action simply joins it.
  void in_transaction(const std::function<void()>& action);

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace fftune::tool::sqlite
