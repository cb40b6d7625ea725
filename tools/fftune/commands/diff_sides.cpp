#include "commands/diff_sides.hpp"

#include <fmt/ranges.h>

#include "backends/backend.hpp"
#include "records/tuned_results.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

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

std::unique_ptr<Store> open_tuned_headers(const fs::path& folder) {
  const std::vector<Measurement> winners = read_tuned_results(folder);
  if (winners.empty()) return nullptr;
  auto store = std::make_unique<Store>(":memory:", Access::write);
  store->add(winners);
  return store;
}

std::unique_ptr<Selector> measured_side(std::unique_ptr<Store> store, Side side, RankOptions options,
                                        const CatalogOptions& catalog) {
  name_only_kernel(*store, options);
  if (const std::optional<std::string> other = describe_other_version(*store, options)) {
    if (side == Side::after) throw answer_is_no("{}", *other);
    options.kernel_version.reset();
  }
  return backend_of(options.backend)
      .make_records(Catalog(std::move(store), open_shipped(catalog), catalog.gpus), options);
}

}  // namespace fftune::tool
