// An index with no records. One that `fftune emit` writes also lists its measured SMs and includes its record files.
#pragma once

#include "record.hpp"

#define FFTUNE_DATABASE_FORMAT 4
#define FFTUNE_DATABASE_NAMESPACE no_database

namespace fftune {
inline namespace FFTUNE_DATABASE_NAMESPACE {
namespace database {

template <unsigned Size, class Precision, fft_type Type, fft_direction Direction, unsigned Sm,
          real_mode Mode = real_mode::normal>
struct block_fft_record : no_record {};

using measured_sms = sm_list<>;

}  // namespace database
}  // namespace FFTUNE_DATABASE_NAMESPACE
}  // namespace fftune
