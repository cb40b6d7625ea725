#include "fused.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "fused/loaded_job.hpp"
#include "model/config_parser.hpp"
#include "model/json.hpp"

namespace fftune::tool::python {
namespace {

namespace nb = nanobind;

fused::Job job_of(nb::handle described) {
  fused::Job job;
  const auto read = [&](const char* name, auto& member) {
    member = nb::cast<std::remove_reference_t<decltype(member)>>(described.attr(name));
  };
  job.problem = parse_config(nb::cast<std::string>(described.attr("config"))).config.problem;
  read("load", job.steps.load);
  read("multiply", job.steps.multiply);
  read("store", job.steps.store);
  read("multiply_stores", job.steps.multiply_stores);
  read("headers", job.steps.headers);
  read("batch", job.batch);
  read("numbers", job.numbers);
  read("alignments", job.alignments);
  read("element_stride", job.element_stride);
  read("stores_densely", job.stores_densely);
  std::vector<std::tuple<std::int64_t, std::vector<std::int64_t>, bool>> offsets;
  read("offsets", offsets);
  for (const auto& [start, strides, is_address] : offsets) job.offsets.push_back({start, strides, is_address});
  return job;
}

}  // namespace

void bind_fused_jobs(nb::module_& module) {
  using fused::LoadedJob;
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.attr("LARGEST_SIZE") = plan::kLargestGridSize;
  module.def("padded_length", nb::overload_cast<unsigned>(plan::grid::padded_length));
  module.def("use_database", fused::use_database, without_gil);
  nb::class_<LoadedJob>(module, "LoadedJob")
      .def("__init__",
           [](LoadedJob* self, nb::handle described, unsigned gpu) {
             fused::Job job = job_of(described);
             const nb::gil_scoped_release released;
             new (self) LoadedJob(std::move(job), gpu);
           })
      .def_prop_ro("problem", [](const LoadedJob& job) { return compact_text(problem_json(job.problem())); })
      .def_prop_ro("source", &LoadedJob::source)
      .def_prop_ro("temp_bytes", &LoadedJob::temp_bytes)
      .def(
          "launch",
          [](const LoadedJob& job, const std::vector<CUdeviceptr>& arrays, CUdeviceptr temp, std::uintptr_t stream) {
            job.launch(arrays, temp, std::bit_cast<CUstream>(stream));
          },
          without_gil);
}

}  // namespace fftune::tool::python
