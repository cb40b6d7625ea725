// The files that fill a user's buffers: NumPy's .npy, or raw numbers.
#pragma once

#include <filesystem>

#include "user_kernel/npy.hpp"

namespace fftune::tool {

/// Either kind, by its name. Throws bad input unless a buffer of this type can hold the file's values, and for what
/// looks like no raw numbers and would be read as such.
DataFile describe_data_file(const std::filesystem::path& path, ElementType buffer);

/// Its numbers in C order, as the GPU stores that type.
std::string read_numbers(const DataFile& file, NumberType type);

/// Of all its bytes.
std::uint64_t hash_of(const DataFile& file);

}  // namespace fftune::tool
