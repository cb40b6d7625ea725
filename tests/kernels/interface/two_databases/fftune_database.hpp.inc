// A synthetic index whose only entry is one that the planner would never choose: 64 = 2·16·2 on 32 threads.
#define FFTUNE_DATABASE_FORMAT 1
#define FFTUNE_DATABASE_NAMESPACE db_synthetic

namespace fftune {
inline namespace db_synthetic {
namespace database {

template <unsigned Size, class Precision, fft_type Type, fft_direction Direction, unsigned Sm,
          real_mode Mode = real_mode::normal>
struct block_fft_record : no_record {};

using measured_sms = sm_list<700>;

template <>
struct block_fft_record<64, float, fft_type::c2c, fft_direction::forward, 700> {
  static constexpr bool defined = true;
  using blobs = type_list<block_fft_implementation<2, 2, 32, 1, 512, 128985366529>>;
};

}  // namespace database
}  // namespace db_synthetic
}  // namespace fftune
