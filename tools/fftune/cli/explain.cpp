#include "commands/explain.hpp"

#include "cli/flags.hpp"
#include "cli/output/output.hpp"

namespace fftune::tool {
namespace {

struct ExplainFlags {
  std::vector<std::string> config;
  CatalogOptions catalog;
  ExplainOptions options;
  bool source = false;
};

/// The database knows a user's kernel only by name, so its source has to come from its file.
std::optional<KernelFile> kernel_file_in(const CLI::Option& kernel) {
  if (kernel.empty()) return std::nullopt;
  const auto text = kernel.as<std::string>();
  if (!lowercase(text).ends_with(".json")) throw bad_input("--source needs the kernel's file: --kernel FILE.json");
  return read_kernel_file(text);
}

ExitCode run_explain(const CLI::App& parser, ExplainFlags& flags, const CLI::Option& kernel) {
  ExplainOptions& options = flags.options;
  if (options.install) check_backend_flag("--cufftdx", options.ranking.backend);
  if (options.compat) check_backend_flag("--compat", options.ranking.backend);
  // An installed library's records are its install.
  if (options.records && backend_of(options.ranking.backend).takes("--cufftdx")) {
    options.install = std::exchange(options.records, {});
  }
  const Catalog catalog(flags.catalog);
  const std::string config = fmt::to_string(fmt::join(flags.config, " "));
  const Explanation explanation =
      explain(flags.config.empty() ? std::nullopt : std::optional(config), catalog, options);
  for (const std::string& warning : explanation.warnings) warn(warning);
  std::optional<TimedProgram> program;
  if (flags.source && explanation.selected) {
    program = timed_program(explanation, catalog, options, kernel_file_in(kernel));
  }
  Json json = explanation_json(explanation);
  if (program) json["program"] = program_json(*program);
  print_answer(parser, json, program ? program_text(*program) : explanation_text(explanation));
  return explanation.selected ? ExitCode::done : ExitCode::no;
}

}  // namespace

Action declare_explain(CLI::App& parser) {
  const auto flags = std::make_shared<ExplainFlags>();
  parser.add_option("config", flags->config, "A size with optional words, or a description pasted from C++");
  add_ranking_flags(parser, flags->options.ranking, flags->catalog);
  CLI::Option* kernel = add_kernel_name_flag(parser, flags->options.ranking);
  CLI::Option* install = add_cufftdx_flag(parser, flags->options.install);
  add_parsed(parser, "--records", flags->options.records, parse_path, "Read emitted records, as the compiler does")
      ->type_name("DIR")
      ->excludes(kernel)
      ->excludes(install);
  parser.add_flag("--compat", flags->options.compat, "Answer for the drop-in header, <cufftdx.hpp>")->excludes(kernel);
  parser.add_flag("--source", flags->source, "Print the timed kernels instead, with their options and launches");
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser);
  parser.footer(R"(Examples:
  fftune explain 8192,fp32,r2c,ept=32,fpb=1,sm=700 --smem-cap 32K
  fftune explain 64,for=resident
  fftune explain 256x256,convolution,in=128x128,cluster
  fftune explain 1024,columns
  fftune explain 1080x1920,r2c,convolution,grid
  fftune explain 'Size<1024>() + Precision<double>() + SM<800>() + Block()'
  fftune explain 8192,ept=32,sm=700 --backend cufftdx
  fftune explain 8192,ept=32 --workload stream --source > timed.cu
  fftune explain --kernel spectrogram.json

The words of a plan, as in "32x8x32, whole in 4 rounds, swizzled, squared twiddles":
  32x8x32           the radix of each stage; between stages the threads exchange their values
  (64,1)(2,16)      with several axes, each stage has a radix for each axis
  whole, parts      complex values go through shared memory, or the real and then the imaginary parts, in half as much
  in 4 rounds       a quarter goes at a time, in a quarter of the memory and with more barriers
  in place, split   the values stay in shared memory; a split plan leaves a convolution's bins out of order
  shuffles          the values move within a warp, with no shared memory
  padded, transposed, swizzled, dense
                    against bank conflicts: gaps, a row for each output, an XOR on the address, or nothing
  squared, levels, table, computed twiddles
                    few are loaded and squared, one for each level is loaded, all are loaded, or none
  claims 128 registers
                    the kernel is made to take so many, with which the compiler starts your own loads earlier
  loaded twiddles   of several axes: they come from a table, and are not computed
  halved            a real transform in the normal mode runs as a complex one of half the size
  Bluestein, Rader  a size with a large prime factor runs as a convolution of these radices
  factored Rader    the same, where the radices are coprime and need no twiddles

Those of a grid, as in "64*64 x 4096, reach 8192 KiB, distance 20 MiB; tile 2: EPT 16, parts":
  64*64 x 4096      the digits of each axis; each is a tile, with a pass in each direction
  padded to         the axis runs as Bluestein's convolution of that length
  in a block        the whole transform, or each plane, is one tile; or in a cluster
  reach, apart      passes are chained through L2 as far as they share at most so much, or not at all
  distance          how far a chained pass follows the one before, in the data that all passes take meanwhile
  read once         what a chained pass has read leaves the cache first
  tile 2            where it has not the default shape: at most so many EPT, its threads, and an exchange by parts)");
  return [&parser, flags, kernel] { return run_explain(parser, *flags, *kernel); };
}

}  // namespace fftune::tool
