// Includes the index of records: the first on the include path, else the one shipped beside these headers.
// With FFTUNE_NO_DATABASE, or where there is neither, the planner chooses every implementation.
//
// The index names an inline namespace after its content. Everything that depends on the records lives in it, so
// translation units that see different databases can be linked together.
#pragma once

#include "record.hpp"

// An index opens a namespace fftune. Nested here, it takes none of the caller's names.
namespace fftune_impl::emitted {
#if defined(FFTUNE_NO_DATABASE)
#include "empty_database.hpp"
#elif __has_include(<fftune_database.hpp.inc>)
#include <fftune_database.hpp.inc>
#elif __has_include("../../../../generated/fftune_database.hpp.inc")
#include "../../../../generated/fftune_database.hpp.inc"
#else
#include "empty_database.hpp"
#endif
}  // namespace fftune_impl::emitted

namespace fftune_impl {
namespace database = emitted::fftune::database;
}

static_assert(FFTUNE_DATABASE_FORMAT <= 4,
              "fftune: fftune_database.hpp.inc was written by a newer fftune; use that release's headers");

// What an index leaves out has its default.
#if !defined(FFTUNE_DATABASE_TIE)
#define FFTUNE_DATABASE_TIE plan::Terms{}.tie
#endif
#if !defined(FFTUNE_DATABASE_MEMORY_PRICE)
#define FFTUNE_DATABASE_MEMORY_PRICE plan::Terms{}.memory_price
#endif
#if !defined(FFTUNE_DATABASE_CAP)
#define FFTUNE_DATABASE_CAP plan::Terms{}.cap
#endif
