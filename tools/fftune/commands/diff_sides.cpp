#include "commands/diff_sides.hpp"

#include <fmt/ranges.h>

#include "backends/backend.hpp"
#include "records/tuned_results.hpp"
#include "store/dump.hpp"
#include "store/dump_line.hpp"
#include "store/schema.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

std::unique_ptr<Store> store_in_memory() {
  return std::make_unique<Store>(":memory:", Access::write);
}

void name_only_kernel(const Store& store, RankOptions& options) {
  std::set<std::string> kernels;
  std::set<BackendId> backends;
  for (const Run& run : store.runs()) {
    if (!run.kernel && !options.kernel) return;
    if (!run.kernel || options.kernel.value_or(run.kernel->name) != run.kernel->name) continue;
    kernels.insert(printable(run.kernel->name));
    backends.insert(run.backend);
  }
  if (kernels.size() > 1)
    throw bad_input("name the kernel to compare with --kernel, one of: {}", fmt::join(kernels, " "));
  if (!options.kernel && !kernels.empty()) options.kernel = store.runs().front().kernel->name;
  if (backends.size() == 1 && options.backend == kOwnBackend) options.backend = *backends.begin();
}

}  // namespace

std::unique_ptr<Store> open_measurements(const fs::path& file) {
  if (is_sqlite_file(file) || lowercase(file.extension().string()) == ".db")
    return std::make_unique<Store>(file, Access::read);
  std::unique_ptr<Store> store = store_in_memory();
  for_each_dump_line(file, [&](std::string_view line, DumpPosition) { store->add(parse_dump_line(line)); });
  return store;
}

std::unique_ptr<Store> open_tuned_headers(const fs::path& folder) {
  const std::vector<Measurement> winners = read_tuned_results(folder);
  if (winners.empty()) return nullptr;
  std::unique_ptr<Store> store = store_in_memory();
  store->add(winners);
  return store;
}

std::unique_ptr<Selector> measured_side(std::unique_ptr<Store> store, RankOptions options,
                                        const std::vector<std::string>& gpu_names) {
  name_only_kernel(*store, options);
  if (describe_other_version(*store, options)) options.kernel_version.reset();
  return backend_of(options.backend).make_records(Catalog(std::move(store), nullptr, gpu_names), options);
}

}  // namespace fftune::tool
