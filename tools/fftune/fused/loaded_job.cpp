#include "fused/loaded_job.hpp"

#include <mutex>

#include "backends/backend.hpp"
#include "fused/job_program.hpp"
#include "model/description.hpp"
#include "runtime/context.hpp"
#include "runtime/nvrtc.hpp"
#include "sweep/current_defaults.hpp"
#include "winner/build.hpp"

namespace fftune::tool::fused {
namespace {

Binary compiled(const Program& program, unsigned sm) {
  const Reply reply = compile_here(program);
  const auto* failure = std::get_if<CompileFailure>(&reply);
  if (failure == nullptr) return std::get<Binary>(reply);
  if (std::ranges::count(nvrtc_sms(), sm) == 0)
    throw bad_environment("NVRTC {} cannot compile for SM {}", nvrtc_release(), sm);
  throw Error(ExitCode::environment, "NVRTC cannot compile a transform's program", failure->log);
}

std::vector<std::string> symbols_of(const Binary& binary) {
  std::vector<std::string> symbols;
  std::ranges::transform(binary.kernels, std::back_inserter(symbols), &CompiledKernel::symbol);
  return symbols;
}

}  // namespace

struct LoadedProgram {
  /// In the current context.
  LoadedProgram(const Program& program, const Binary& binary, const PinnedSchedule& schedule, CUcontext current)
      : source(program.device.source),
        context(current),
        module(binary.cubin),
        kernels(module, symbols_of(binary), schedule) {
    constexpr size_t kSmallTables = 1 << 20;
    kernels.keep_tables_within(kSmallTables);
  }

  std::string source;
  CUcontext context;
  gpu::Module module;
  gpu::GridKernels kernels;
};

namespace {

/// What one GPU has selected and loaded.
class Programs {
 public:
  explicit Programs(const gpu::VisibleGpu& gpu) : model_(gpu.model()), context_(gpu.retain_context()) {}

  unsigned sm() const { return model_.sm; }

  void forget_selections() {
    schedules_.clear();
    defaults_.reset();
  }

  const LoadedProgram& loaded(const Job& job, const std::filesystem::path& database) {
    if (!defaults_) defaults_.emplace(RankOptions{}, true, database, *library_, model_);
    // One program serves every batch, and the time of a call on the host hides most of a single transform's.
    auto found = schedules_.find(job.problem);
    if (found == schedules_.end())
      found =
          schedules_.emplace(job.problem, pinned(defaults_->grids().select_for_steps(job.problem), job.problem)).first;
    PinnedSchedule& schedule = found->second;
    try {
      return loaded(job, schedule);
    } catch (const Error& error) {
      if (error.code() != ExitCode::no || !plan::grid::decode(schedule.id)->cluster) throw;
      return loaded(job, schedule = pinned(defaults_->grids().select_without_clusters({job.problem}), job.problem));
    }
  }

 private:
  static PinnedSchedule pinned(const SelectedGrid& grid, const Problem& problem) {
    return grid.refusal ? throw answer_is_no("{}", describe(*grid.refusal, {problem})) : grid.pinned();
  }

  const LoadedProgram& loaded(const Job& job, const PinnedSchedule& schedule) {
    const Program program = job_program(job, schedule);
    if (const auto found = by_source_.find(program.device.source); found != by_source_.end()) return found->second;
    const Binary binary = compiled(program, sm());
    const gpu::CurrentContext current(context_);
    return by_source_.try_emplace(program.device.source, program, binary, schedule, context_).first->second;
  }

  Gpu model_;
  CUcontext context_;
  std::unique_ptr<Library> library_ = open_for_timing(kOwnBackend);
  std::optional<CurrentDefaults> defaults_;
  std::map<Problem, PinnedSchedule> schedules_;
  std::map<std::string, LoadedProgram> by_source_;
};

struct AllGpus {
  std::mutex mutex;
  std::filesystem::path database = kDefaultDatabase;
  std::map<unsigned, Programs> by_ordinal;
};

/// Never destroyed: at exit the driver may be gone first.
AllGpus& all_gpus() {
  static auto& all = *new AllGpus;
  return all;
}

}  // namespace

void use_database(const std::filesystem::path& database) {
  const std::lock_guard lock(all_gpus().mutex);
  all_gpus().database = database;
  for (auto& [ordinal, programs] : all_gpus().by_ordinal) programs.forget_selections();
}

LoadedJob::LoadedJob(Job job, unsigned gpu) {
  job = arranged(std::move(job));
  transforms_ = count_transforms(job);
  if (transforms_ == 0) throw bad_input("a job needs a transform");
  words_ = parameter_words(job);
  alignments_ = job.alignments;
  works_in_output_ = can_work_in_output(job);

  AllGpus& all = all_gpus();
  const std::lock_guard lock(all.mutex);
  const gpu::VisibleGpu visible(gpu);
  const gpu::OutsideCapture outside;
  Programs& programs = all.by_ordinal.try_emplace(gpu, visible).first->second;
  job.problem.sm = programs.sm();
  problem_ = job.problem;
  program_ = &programs.loaded(job, all.database);
  temp_bytes_ = program_->kernels.temp_bytes(transforms_);
}

const std::string& LoadedJob::source() const {
  return program_->source;
}

void LoadedJob::launch(std::span<const CUdeviceptr> arrays, CUdeviceptr temp, CUstream stream) const {
  if (arrays.size() != alignments_.size())
    throw bad_input("the job has {} arrays, not {}", alignments_.size(), arrays.size());
  if (!std::ranges::equal(arrays, alignments_,
                          [](CUdeviceptr address, unsigned bytes) { return address % bytes == 0; }))
    throw bad_input("an array is not aligned to the size of its elements; copy it first");
  std::array<std::uint64_t, kMostWords> parameter;
  std::ranges::copy(arrays, std::ranges::copy(words_, parameter.begin()).out);
  void* const parameters[] = {parameter.data()};
  const gpu::CurrentContext current(program_->context);
  program_->kernels.launch({transforms_, temp, temp_bytes_, works_in_output_ ? arrays[0] : 0, stream}, parameters);
}

}  // namespace fftune::tool::fused
