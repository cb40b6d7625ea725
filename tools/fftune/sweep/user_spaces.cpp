#include "sweep/user_spaces.hpp"

#include <algorithm>
#include <deque>
#include <future>

#include "backends/backend.hpp"
#include "model/quantities.hpp"
#include "pool/compiler_log.hpp"
#include "sweep/user_checks.hpp"
#include "user_kernel/fft_options.hpp"
#include "user_kernel/requirement.hpp"

namespace fftune::tool {
namespace {

/// Of each FFT. The space grows with their product.
size_t most_implementations(size_t tuned_ffts, const Settings& settings) {
  constexpr size_t kByFfts[] = {64, 24, 10, 1};
  return kByFfts[std::min(tuned_ffts, std::size(kByFfts)) - 1] * (settings.thorough && tuned_ffts <= 2 ? 2 : 1);
}

/// The compiler writes "file(7): error: what". Empty unless that file is the JSON file, for the first error.
std::optional<std::string> mistake_in_json(const KernelFile& file, std::string_view log) {
  const std::string line = first_error(log);
  const std::string start = printable(file.origin.file) + '(';
  const size_t end = line.find("): error");
  if (!line.starts_with(start) || end == std::string::npos) return std::nullopt;
  return fmt::format("{}: {}", file.place(parse_unsigned(line.substr(start.size(), end - start.size()))),
                     printable(line.substr(end + 3)));
}

struct RequirementJob {
  Requirement* requirement;
  size_t line;
  std::vector<size_t> cells;
};

void take_verdicts(const RequirementJob& job, const Reply& reply, const KernelFile& file) {
  if (const auto* failure = std::get_if<CompileFailure>(&reply)) {
    const std::string fallback = fmt::format("{}: {}", file.place(job.line), printable(first_error(failure->log)));
    throw bad_input("{}; a requirement sees the FFTs, the parameters and the defines",
                    mistake_in_json(file, failure->log).value_or(fallback));
  }
  const std::vector<std::int64_t> constants = constants_in(own_binary(reply).kernels.back().symbol);
  for (size_t index = 0; index < job.cells.size(); ++index) {
    if (VariantWriter::is_met(constants, index)) job.requirement->mark_as_met(job.cells[index]);
  }
}

void keep_allowed(KernelSpace& kernel, const std::deque<Requirement>& requirements, const KernelFile& file) {
  for (VariantNumber number = 0; number < kernel.space.size(); ++number) {
    if (kernel.space.agrees_on_macro(number)) kernel.allowed.push_back(number);
  }
  if (kernel.allowed.empty()) throw answer_is_no("{}: its FFTs need different macros", describe(kernel.problem()));
  for (size_t index = 0; index < requirements.size(); ++index) {
    const size_t before = kernel.allowed.size();
    std::erase_if(kernel.allowed, [&](VariantNumber number) { return !requirements[index].is_met_by(number); });
    if (!kernel.allowed.empty()) continue;
    throw bad_input("{}: none of the {} of {} meets this requirement{}; an FFT's ept and ffts_per_block add to them",
                    file.place(file.tuning->requirements[index].line), counted(before, "variant"),
                    describe(kernel.problem()), index > 0 ? " and those before it" : "");
  }
}

}  // namespace

std::vector<Scope> fft_scopes(const KernelFile& file, const SizedKernel& sized, const Settings& settings, unsigned sm,
                              const Library& library) {
  std::vector<Scope> scopes;
  for (const NamedFft& fft : sized.ffts) {
    if (fft.inverse_of) continue;
    Scope scope{
        .problem = fft.problem,
        .elements_per_thread = fft.elements_per_thread.empty() ? settings.elements_per_thread : fft.elements_per_thread,
        .ffts_per_block = fft.ffts_per_block.empty() ? settings.ffts_per_block : fft.ffts_per_block,
        .cap = settings.ranking.cap,
        .effort = settings.thorough ? Effort::thorough : Effort::standard,
        .kernel = declared_kernel(file)};
    scope.problem.sm = sm;
    if (fft.problem.cluster)
      scope.blocks_per_fft = fft.blocks_per_fft.empty() ? settings.blocks_per_fft : fft.blocks_per_fft;
    at_place(fmt::format("{}: {}, {}", file.place(fft.line), fft.name, describe(scope.problem)), [&] {
      if (const auto lack = library.backend.lacks(scope.problem)) throw answer_is_no("{}", *lack);
      library.check(scope);
    });
    scopes.push_back(std::move(scope));
  }
  return scopes;
}

std::vector<KernelSpace> lay_out_spaces(const SpaceContext& context, const std::vector<size_t>& places) {
  const KernelFile& file = context.file;
  const Library& library = context.library;
  std::vector<std::vector<std::future<std::vector<FftOption>>>> pending;
  for (const size_t place : places) {
    std::vector<Scope> scopes = fft_scopes(file, file.tuning->sizes[place], context.settings, context.sm, library);
    pending.emplace_back();
    for (Scope& scope : scopes) {
      scope.incumbents = context.incumbents.of(scope);
      pending.back().push_back(std::async(library.lists_slowly() ? std::launch::async : std::launch::deferred,
                                          fft_options, std::cref(library), scope,
                                          most_implementations(scopes.size(), context.settings)));
    }
  }
  std::vector<KernelSpace> spaces;
  for (size_t index = 0; index < places.size(); ++index) {
    SizedKernel sized = file.tuning->sizes[places[index]];
    std::vector<std::vector<FftOption>> options;
    for (NamedFft& fft : sized.ffts) {
      fft.problem.sm = context.sm;
      if (fft.inverse_of || !options.emplace_back(pending[index][options.size()].get()).empty()) continue;
      throw answer_is_no("{}: no candidate of {} fits a block", file.place(fft.line), fft.name);
    }
    const auto make = [&] { return VariantSpace(sized.ffts, std::move(options), file.tuning->parameters); };
    VariantSpace space = at_place(file.place(sized.ffts.front().line), make);
    spaces.push_back({std::move(sized), std::move(space)});
  }
  return spaces;
}

void apply_requirements(std::vector<KernelSpace>& spaces, const KernelFile& file, const VariantWriter& writer,
                        Workers& workers) {
  std::vector<std::deque<Requirement>> tables(spaces.size());
  std::vector<RequirementJob> jobs;
  std::vector<Program> programs;
  for (size_t index = 0; index < spaces.size(); ++index) {
    const VariantSpace& space = spaces[index].space;
    for (const Expression& expression : file.tuning->requirements) {
      at_place(file.place(expression.line),
               [&] { tables[index].emplace_back(space, expression, file.origin.defines); });
      const bool needs_library = tables[index].back().needs_library();
      for (Requirement::Batch& batch : tables[index].back().batches()) {
        programs.push_back(needs_library
                               ? writer.requirement(expression, batch.variants, space.variant(0).ffts.front())
                               : writer.requirement_of_numbers(expression, batch.variants, spaces[index].problem().sm));
        jobs.push_back({&tables[index].back(), expression.line, std::move(batch.cells)});
      }
    }
  }
  const std::vector<Reply> replies = compile_all(workers, programs);
  for (size_t index = 0; index < jobs.size(); ++index) take_verdicts(jobs[index], replies[index], file);
  for (size_t index = 0; index < spaces.size(); ++index) keep_allowed(spaces[index], tables[index], file);
}

void make_workspace_makers(std::vector<KernelSpace>& spaces, const VariantWriter& writer, Workers& workers) {
  std::vector<Program> programs;
  std::vector<std::string*> makers;
  for (KernelSpace& kernel : spaces) {
    for (const Argument& argument : kernel.sized.arguments.arguments) {
      const auto* workspace = std::get_if<WorkspaceArgument>(&argument);
      if (workspace == nullptr) continue;
      const Problem& problem = kernel.sized.ffts[workspace->fft].problem;
      std::optional<Program> program = writer.workspace_maker(problem);
      if (!program || kernel.workspace_makers.contains(problem)) continue;
      programs.push_back(std::move(*program));
      makers.push_back(&kernel.workspace_makers[problem]);
    }
  }
  const std::vector<Reply> replies = compile_all(workers, programs);
  for (size_t index = 0; index < replies.size(); ++index)
    *makers[index] = own_binary(replies[index]).workspace_maker.value();
}

Error compile_error(const KernelFile& file, const CompileFailure& failure, const Variant& variant) {
  if (const auto mistake = mistake_in_json(file, failure.log)) return bad_input("{}", *mistake);
  return {ExitCode::bad_input, fmt::format("{} does not compile with {}", file.source.string(), describe(variant)),
          failure.log};
}

}  // namespace fftune::tool
