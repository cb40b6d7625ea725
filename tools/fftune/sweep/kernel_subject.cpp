#include <algorithm>

#include "sweep/subject.hpp"
#include "sweep/user_checks.hpp"
#include "sweep/variants.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

void refuse_endless_search(const std::vector<KernelSpace>& spaces) {
  constexpr size_t kMostInExhaustiveSearch = 100'000;
  for (const KernelSpace& kernel : spaces) {
    if (kernel.allowed.size() <= kMostInExhaustiveSearch) continue;
    throw bad_input("{} has {} variants, and --exhaustive takes {} at most", describe(kernel.problem),
                    kernel.allowed.size(), kMostInExhaustiveSearch);
  }
}

class KernelSubject final : public Subject {
 public:
  KernelSubject(const Library& library, KernelFile file, SubjectOptions options)
      : writer_(library, std::move(file)), options_(std::move(options)) {}

  std::vector<Workload> workloads() const override { return {Workload::user}; }

  Scopes scopes(const std::vector<unsigned>& sms) const override {
    if (sms.size() > 1) throw bad_input("--kernel takes one --sm at a time");
    Scopes scopes;
    for (const SizedKernel& sized : writer_.file().tuning.sizes) {
      for (const NamedFft& fft : sized.ffts) fft_scopes(writer_, fft, options_.pattern, sms.front());
      scopes.supported.emplace_back(Scope{sized.problem()}).problem.sm = sms.front();
    }
    return scopes;
  }

  /// The candidates of each FFT.
  std::vector<Opening> openings(std::vector<Scope> scopes, const CurrentDefaults& defaults,
                                const SweepListener& listener) const override {
    std::vector<Opening> openings;
    for (const KernelSpace& kernel : lay_out_spaces(writer_, scopes, options_.pattern, defaults)) {
      listener.inform(fmt::format("{} has {} before the requirements", describe(kernel.problem),
                                  counted(kernel.space.size(), "variant")));
      for (const std::vector<FftOption>& axis : kernel.space.fft_axes()) {
        const size_t first = openings.size();
        for (const FftOption& option : axis) {
          if (openings.size() == first || openings.back().problem != option.problem)
            openings.push_back({option.problem});
          openings.back().candidates.push_back(option.candidate);
        }
      }
    }
    return openings;
  }

  void prepare(const std::vector<Scope>& scopes, const CurrentDefaults& defaults, const Compiler& compiler,
               Workers& workers, SourceWatch& sources) override {
    spaces_ = lay_out_spaces(writer_, scopes, options_.pattern, defaults);
    apply_requirements(spaces_, writer_, [&](const auto& programs) { return compile_all(workers, programs); });
    if (options_.pattern.effort == Effort::exhaustive) refuse_endless_search(spaces_);
    compile_starting_variants(compiler, workers);
    for (const SourceFile& source : writer_.file().sources) sources.see({{source.path, hash_of(source.text)}});
    if (options_.purpose == Purpose::timing) make_workspace_makers(spaces_, writer_, workers);
  }

  void complete(Run& run, const std::filesystem::path& database) const override {
    run.kernel = declared_kernel(writer_.file());
    run.origin = stored_origin(writer_.file(), database);
    run.origin->lists_headers = true;
  }

  std::unique_ptr<SweepSpace> space(Scope scope, const CurrentDefaults&) const override {
    VariantOptions options{options_.ranking, options_.pattern.effort, options_.purpose, options_.budget.has_value(),
                           options_.jobs};
    options.ranking.kernel = writer_.file().kernel;
    options.ranking.kernel_version = {declared_kernel(writer_.file()).source_hash, writer_.file().origin};
    return std::make_unique<Variants>(writer_, *std::ranges::find(spaces_, scope.problem, &KernelSpace::problem),
                                      options);
  }

  bool fills_gpu() const override { return true; }

 private:
  /// Until they show no more headers. Throws for a mistake in the source or in an expression, at any size.
  void compile_starting_variants(const Compiler& compiler, Workers& workers) {
    std::vector<Variant> starts;
    for (const KernelSpace& kernel : spaces_)
      starts.push_back(kernel.space.variant(starting_variant(kernel.space, kernel.allowed)));
    std::vector<Reply> replies;
    for (bool has_new_headers = true; std::exchange(has_new_headers, false);) {
      std::vector<Program> programs;
      for (size_t i = 0; i < starts.size(); ++i) programs.push_back(writer_.timed(spaces_[i].sized, starts[i]));
      replies = compile_all(workers, programs);
      for (size_t i = 0; i < starts.size(); ++i) {
        const auto* failure = std::get_if<CompileFailure>(&replies[i]);
        const std::vector<FileRead>& files = failure != nullptr ? failure->files : own_binary(replies[i]).files;
        has_new_headers |= writer_.learn_headers(starts[i], files, compiler.include_folders);
      }
    }
    for (size_t i = 0; i < starts.size(); ++i) {
      if (const auto* failure = std::get_if<CompileFailure>(&replies[i]))
        throw compile_error(writer_.file(), *failure, starts[i]);
      writer_.evaluation(spaces_[i].sized, own_binary(replies[i]), spaces_[i].problem.sm);
    }
  }

  VariantWriter writer_;
  SubjectOptions options_;
  std::vector<KernelSpace> spaces_;
};

}  // namespace

std::unique_ptr<Subject> kernel_subject(const Library& library, KernelFile file, SubjectOptions options) {
  return std::make_unique<KernelSubject>(library, std::move(file), std::move(options));
}

}  // namespace fftune::tool
