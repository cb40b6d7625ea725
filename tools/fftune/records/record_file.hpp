// Reads a database_*.hpp.inc, ours or cuFFTDx's.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/candidate.hpp"

namespace fftune::tool {

// In a folder that `emit` wrote.
constexpr const char* kIndexName = "fftune_database.hpp.inc";
constexpr const char* kRecordsFolder = "records";

// interface/record.hpp has what these stand for, and their units. Only our own files have them, from format 4.

struct FileSource {
  std::string gpu;
  unsigned sm_count;
  std::string problem;
  std::string workloads;
};

struct FileTiming {
  unsigned ffts_per_block;
  std::vector<std::uint64_t> times;
};

struct FileEntry {
  Candidate candidate;  ///< with the suggested FFTs per block
  size_t line;
  /// Where `block_fft_implementation<...>` is in the text.
  size_t offset;
  size_t length;
  unsigned source = 0;
  std::uint64_t score = 0;
  std::vector<FileTiming> timings = {};
};

struct FileRecord {
  Problem key;
  std::vector<FileEntry> entries;  ///< at least one
  /// Ours of formats 2 and 3, for their times. Of an implementation they give only the id.
  std::vector<FileEntry> candidates;
  std::vector<FileSource> sources = {};
};

struct RecordFile {
  std::filesystem::path path;
  std::string text;
  std::vector<FileRecord> records;
};

/// Knows entries of 6, 7 and 8 fields. Throws bad input, with the file and line, for anything else.
RecordFile read_record_file(const std::filesystem::path& path);

/// "900/database_fp32_fwd.hpp.inc".
std::filesystem::path record_file_name(const Problem& key);

/// The files `<SM>/database_*.hpp.inc` in a records folder, sorted.
std::vector<std::filesystem::path> list_record_files(const std::filesystem::path& folder);

}  // namespace fftune::tool
