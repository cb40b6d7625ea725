#include "backends/native/selection.hpp"

#include <list>

namespace fftune::tool::native {
namespace {

/// The records that can serve a problem, from every SM, in the library's types.
class LibraryRecords {
 public:
  LibraryRecords(const Problem& problem, const RecordSet& set) : set_(set) {
    for (const auto& [key, record] : set.records) {
      if (!can_serve(key, problem)) continue;
      keys_.push_back(key);
      records_.push_back({key.sm, key == complex_record_key(key) ? plan::RecordKind::complex : plan::RecordKind::real,
                          set.measured_sms.contains(key.sm), keep(record),
                          set.candidates.contains(key) ? keep(set.candidates.at(key)) : plan::Entries{}});
    }
  }

  plan::Records view() const {
    return {records_.data(), static_cast<unsigned>(records_.size()), set_.cap ? *set_.cap : plan::Optional<unsigned>(),
            set_.prices_memory};
  }

  const Problem& key(unsigned index) const { return keys_[index]; }

 private:
  plan::Entries keep(const std::vector<Ranked>& listed) {
    std::vector<plan::Entry>& entries = entries_.emplace_back();
    for (const Ranked& ranked : listed)
      entries.push_back({ranked.candidate.implementation.id, ranked.candidate.ffts_per_block});
    return {entries.data(), static_cast<unsigned>(entries.size())};
  }

  const RecordSet& set_;
  std::vector<Problem> keys_;
  std::list<std::vector<plan::Entry>> entries_;
  std::vector<plan::Record> records_;
};

}  // namespace

Selected select(const plan::Config& described, const RecordSet& records) {
  const plan::Config config =
      described.defaults == plan::Defaults::cufftdx ? plan::cufftdx_config(described) : described;
  const LibraryRecords library(config.problem, records);
  const plan::Selection selection = plan::select(config, library.view());
  if (selection.refusal || !selection.place) return {selection};
  const Problem& key = library.key(selection.place->record);
  return {selection,
          &(selection.place->is_candidate ? records.candidates : records.records).at(key)[selection.place->index], key};
}

std::vector<Problem> serving_records(const Problem& problem, const RecordSet& records) {
  std::vector<Problem> keys = record_keys(problem, problem.sm);
  if (const auto nearest = plan::inherited_sm(problem.sm, LibraryRecords(problem, records).view())) {
    for (const Problem& key : record_keys(problem, *nearest)) keys.push_back(key);
  }
  std::erase_if(keys, [&](const Problem& key) { return !records.records.contains(key); });
  return keys;
}

RecordSet records_for(const Problem& problem, const Catalog& catalog, const RankOptions& options) {
  return make_records(catalog.read(family_of(problem)), measured_sms(catalog), for_catalog(options, catalog));
}

}  // namespace fftune::tool::native
