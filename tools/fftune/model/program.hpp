// What is handed to a compiler, and what comes back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/candidate.hpp"
#include "model/names.hpp"
#include "system/files_read.hpp"

namespace fftune::tool {

/// Stands in for the file that #include lines name so.
struct Header {
  std::string name;
  std::string text;
};

struct Unit {
  std::string source;
  std::vector<std::string> options;
  std::vector<Header> headers;
};

/// Where the values are when a transform starts and ends.
enum class DataPlace { registers, shared_memory };

/// An `extern "C"` function that transforms in place.
struct DeviceFunction {
  std::string symbol;
  Problem problem;
  Candidate candidate;
  DataPlace place = DataPlace::registers;
};

/// The only CUDA that code is linked with. No libmathdx for CUDA 12 has a cuFFTDx that fftune can drive.
constexpr int kLinkingCudaMajor = 13;

/// Functions that the device code only declares. The worker has their back end generate them, and links them in.
struct LinkedCode {
  BackendId backend = kOwnBackend;
  std::string generator;  ///< the file of the library that does it
  std::vector<DeviceFunction> functions;
};

/// As a request to a worker, it asks for a `Binary` or a `CompileFailure`.
struct Program {
  Unit device;
  std::vector<std::string> kernels;  ///< as C++ names them
  /// Host code that makes the library's workspaces, which only nvcc can build.
  std::optional<Unit> workspace_maker;
  /// For what the compiler does not report having read, such as a library that generates code.
  std::uint64_t headers_hash = 0;
  std::optional<LinkedCode> linked;
};

struct Compiler {
  std::string version;
  std::vector<unsigned> sms;                 ///< that it can target
  std::vector<std::string> include_folders;  ///< the toolkit's, which it searches after a program's own
};

struct CompiledKernel {
  std::string symbol;
  unsigned registers = 0;
  unsigned spill_bytes = 0;
  unsigned static_shared_bytes = 0;
};

struct Binary {
  std::string cubin;  ///< its path
  std::uint64_t hash = 0;
  std::vector<CompiledKernel> kernels;         ///< in the program's order
  std::optional<std::string> workspace_maker;  ///< the path of a shared library
  std::vector<FileRead> files;                 ///< all that NVRTC read from the disk, sorted by path
};

struct CompileFailure {
  std::string log;
  std::vector<FileRead> files;  ///< as in a `Binary`, up to where the compiler gave up
};

/// The bytes of each module of LTO-IR.
using LtoModules = std::vector<std::string>;

using Generated = std::variant<LtoModules, CompileFailure>;

}  // namespace fftune::tool
