// The files that fill a user's buffers: NumPy's .npy, or raw numbers.
#pragma once

#include <filesystem>

#include "model/arguments.hpp"

namespace fftune::tool {

/// Both read no more than a header, and throw bad input unless the file can fill a buffer of this type.
DataFile describe_raw_file(const std::filesystem::path& path, NumberType type);
DataFile describe_npy_file(const std::filesystem::path& path, NumberType type);

/// Either, by its name. Throws for what looks like no raw numbers and would be read as such.
DataFile describe_data_file(const std::filesystem::path& path, NumberType type);

/// Its numbers, as the GPU stores that type.
std::string read_numbers(const DataFile& file, NumberType type);

/// Of all its bytes.
std::uint64_t hash_of(const DataFile& file);

}  // namespace fftune::tool
