#include "arguments.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>

#include <unordered_map>

#include "dlpack.hpp"

namespace fftune::tool::python {
namespace {

nb::object helper(const char* name) {
  return nb::module_::import_("fftune._arrays").attr(name);
}

/// Looking an attribute up by a C string would make and hash a Python string each time.
nb::handle interned(const char* name) {
  return PyUnicode_InternFromString(name);
}

CUstream as_stream(const nb::object& address) {
  return std::bit_cast<CUstream>(nb::cast<std::uintptr_t>(address));
}

/// Reads the objects of one Python type.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual CallArgument read(nb::handle object) const = 0;

  virtual CUstream current_stream(unsigned /*gpu*/) const { return nullptr; }
};

class NumberReader final : public Reader {
 public:
  CallArgument read(nb::handle object) const override {
    if (PyFloat_Check(object.ptr())) return static_cast<long double>(PyFloat_AsDouble(object.ptr()));
    if (!PyLong_Check(object.ptr())) return read(object.attr("item")());
    if (std::int64_t value = 0; nb::try_cast(nb::int_(object), value)) return static_cast<long double>(value);
    if (std::uint64_t value = 0; nb::try_cast(object, value)) return static_cast<long double>(value);
    throw bad_input("it has more than 64 bits");
  }
};

/// CuPy has no exchange API, and its `__dlpack__` takes several times as long as these attributes.
class CupyReader final : public Reader {
 public:
  CallArgument read(nb::handle object) const override {
    const nb::object memory = nb::getattr(object, data_);
    Array array{.address = nb::cast<std::uintptr_t>(nb::getattr(memory, ptr_)),
                .gpu = nb::cast<unsigned>(nb::getattr(memory, device_id_)),
                .length = nb::cast<std::uint64_t>(nb::getattr(object, size_)),
                .is_contiguous = nb::getattr(object, c_contiguous_).is(nb::handle(Py_True))};
    set_element_type(array, element_type(nb::getattr(object, dtype_)));
    return array;
  }

  CUstream current_stream(unsigned gpu) const override { return as_stream(nb::getattr(stream_on_(gpu), ptr_)); }

 private:
  /// NumPy has one object for each usual type, so few are ever known.
  dlpack::dtype element_type(nb::object dtype) const {
    constexpr size_t kMostKnown = 32;
    for (const auto& [known, type] : types_) {
      if (known.is(dtype)) return type;
    }
    const auto [code, bits] = nb::cast<std::pair<std::uint8_t, std::uint8_t>>(helper("dlpack_type")(dtype));
    if (types_.size() == kMostKnown) types_.clear();
    return types_.emplace_back(std::move(dtype), dlpack::dtype{code, bits, 1}).second;
  }

  nb::object stream_on_ = nb::module_::import_("cupy").attr("cuda").attr("get_current_stream");
  mutable std::vector<std::pair<nb::object, dlpack::dtype>> types_;
  nb::handle data_ = interned("data");
  nb::handle ptr_ = interned("ptr");
  nb::handle device_id_ = interned("device_id");
  nb::handle size_ = interned("size");
  nb::handle dtype_ = interned("dtype");
  nb::handle c_contiguous_ = interned("_c_contiguous");
};

/// PyTorch may only have noted that a tensor is conjugated or negated, which DLPack cannot say. The second is the
/// imaginary part of the first, and so is strided unless it has one element.
Array without_pending_operation(const Array& array, nb::handle tensor) {
  static const nb::handle is_conj = interned("is_conj");
  static const nb::handle is_neg = interned("is_neg");
  if (array.is_complex && nb::cast<bool>(tensor.attr(is_conj)()))
    throw bad_input("it is a conjugated view; call resolve_conj()");
  if (array.length == 1 && nb::cast<bool>(tensor.attr(is_neg)()))
    throw bad_input("it is a negated view; call resolve_neg()");
  return array;
}

class TensorReader final : public Reader {
 public:
  explicit TensorReader(const ExchangeApi& api) : api_(api) {}

  CallArgument read(nb::handle object) const override {
    dlpack::dltensor tensor;
    if (api_.describe(object.ptr(), &tensor) != 0) {
      const std::string cause = nb::str(nb::python_error().value()).c_str();
      throw bad_input("it is no dense array in memory ({})", cause.substr(0, cause.find('\n')));
    }
    return without_pending_operation(array_of(tensor), object);
  }

  CUstream current_stream(unsigned gpu) const override {
    void* stream = nullptr;
    if (api_.current_stream(kCudaDevice, static_cast<std::int32_t>(gpu), &stream) != 0) throw nb::python_error();
    return static_cast<CUstream>(stream);
  }

 private:
  const ExchangeApi& api_;
};

/// For a PyTorch from before the exchange API.
class CapsuleReader final : public Reader {
 public:
  CallArgument read(nb::handle object) const override {
    const nb::object capsule = capsule_of_(object);
    // A managed tensor starts with its description. The capsule stays unused, and so frees it.
    const auto* tensor = static_cast<const dlpack::dltensor*>(PyCapsule_GetPointer(capsule.ptr(), "dltensor"));
    if (tensor == nullptr) throw nb::python_error();
    return without_pending_operation(array_of(*tensor), object);
  }

  CUstream current_stream(unsigned gpu) const override {
    return as_stream(torch_.attr("cuda").attr("current_stream")(gpu).attr("cuda_stream"));
  }

 private:
  nb::object torch_ = nb::module_::import_("torch");
  nb::object capsule_of_ = torch_.attr("utils").attr("dlpack").attr("to_dlpack");
};

const ExchangeApi* exchange_api_of(nb::handle type) {
  const nb::object capsule = nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
  if (PyCapsule_IsValid(capsule.ptr(), ExchangeApi::kCapsuleName) == 0) return nullptr;
  const auto* api = static_cast<const ExchangeApi*>(PyCapsule_GetPointer(capsule.ptr(), ExchangeApi::kCapsuleName));
  while (api != nullptr && api->major_version != 1) api = api->older;
  return api != nullptr && api->describe != nullptr ? api : nullptr;
}

std::unique_ptr<Reader> make_reader(nb::handle type) {
  const auto kind = nb::cast<std::optional<std::string>>(helper("kind_of")(type));
  if (kind == "number") return std::make_unique<NumberReader>();
  if (kind == "cupy") return std::make_unique<CupyReader>();
  if (kind != "torch") {
    throw bad_input("it must be a CuPy array, a PyTorch tensor or a real number, not {}", nb::type_name(type).c_str());
  }
  if (const ExchangeApi* api = exchange_api_of(type)) return std::make_unique<TensorReader>(*api);
  return std::make_unique<CapsuleReader>();
}

const Reader& reader_of(nb::handle object) {
  // The GIL guards it. It is never destroyed, since the interpreter is gone by then.
  static auto& readers = *new std::unordered_map<PyObject*, std::unique_ptr<Reader>>;
  const nb::handle type = object.type();
  if (const auto found = readers.find(type.ptr()); found != readers.end()) return *found->second;
  std::unique_ptr<Reader> reader = make_reader(type);
  // Another type must not take its address.
  return *readers.emplace(type.inc_ref().ptr(), std::move(reader)).first->second;
}

}  // namespace

Call read_call(const nb::tuple& arguments) {
  Call call;
  call.arguments.reserve(arguments.size());
  const Reader* first = nullptr;
  std::vector<const Reader*> others;
  for (const nb::handle object : arguments) {
    try {
      const Reader& reader = reader_of(object);
      const bool is_array = std::holds_alternative<Array>(call.arguments.emplace_back(reader.read(object)));
      if (is_array && first == nullptr) first = &reader;
      if (is_array && first != &reader) others.push_back(&reader);
    } catch (const Error& error) {
      throw bad_input("argument {}: {}", call.arguments.size() + 1, error.what());
    }
  }
  call.gpu = gpu_of(call.arguments);
  call.stream = first->current_stream(call.gpu);
  for (const Reader* other : others) {
    if (other->current_stream(call.gpu) != call.stream)
      throw bad_input("the arrays are of CuPy and of PyTorch, whose current streams differ");
  }
  return call;
}

std::optional<WantedGrid> read_grid(nb::handle grid) {
  if (grid.is_none()) return std::nullopt;
  WantedGrid wanted{1, 1, 1};
  const auto read = [](nb::handle number, std::int64_t& value) {
    return PyIndex_Check(number.ptr()) != 0 && nb::try_cast(number, value);
  };
  const bool is_list = PyTuple_Check(grid.ptr()) || PyList_Check(grid.ptr());
  bool is_read = is_list ? nb::len(grid) >= 1 && nb::len(grid) <= wanted.size() : read(grid, wanted[0]);
  for (size_t axis = 0; is_list && is_read && axis < nb::len(grid); ++axis) is_read = read(grid[axis], wanted[axis]);
  if (!is_read) throw bad_input("grid must be a whole number, or up to three, not {}", nb::repr(grid).c_str());
  return wanted;
}

}  // namespace fftune::tool::python
