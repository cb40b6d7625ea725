#include "xt_fft.hpp"

namespace slab {

XtFft::XtFft(Extent extent, std::vector<int> devices) : devices_(std::move(devices)), plan_(cufft_handle()) {
  check(cufftXtSetGPUs(*plan_, static_cast<int>(devices_.size()), devices_.data()));
  std::vector<std::size_t> work_bytes(devices_.size());
  const auto [x, y, z] = extent;
  check(x == 1 && y == 1 ? cufftMakePlan1d(*plan_, z, CUFFT_C2C, 1, work_bytes.data())
                         : cufftMakePlan3d(*plan_, x, y, z, CUFFT_C2C, work_bytes.data()));
  data_ = new_descriptor(*plan_);
}

void XtFft::upload(const float2* values) {
  if (data_->subFormat != CUFFT_XT_FORMAT_INPLACE) data_ = new_descriptor(*plan_);
  check(cufftXtMemcpy(*plan_, data_.get(), const_cast<float2*>(values), CUFFT_COPY_HOST_TO_DEVICE));
  wait();
}

void XtFft::download(float2* values) const {
  check(cufftXtMemcpy(*plan_, values, data_.get(), CUFFT_COPY_DEVICE_TO_HOST));
  wait();
}

void XtFft::transform(fft_direction direction) {
  unshuffle();
  check(execute(direction));
  wait();
}

void XtFft::unshuffle() {
  if (data_->subFormat != CUFFT_XT_FORMAT_INPLACE_SHUFFLED) return;
  Owned<cudaLibXtDesc> natural = new_descriptor(*plan_);
  check(cufftXtMemcpy(*plan_, natural.get(), data_.get(), CUFFT_COPY_DEVICE_TO_DEVICE));
  wait();
  data_ = std::move(natural);
}

cufftResult XtFft::execute(fft_direction direction) {
  return cufftXtExecDescriptorC2C(*plan_, data_.get(), data_.get(), cufft_sign(direction));
}

void XtFft::wait() const {
  int current = 0;
  check(cudaGetDevice(&current));
  for (const int device : devices_) {
    check(cudaSetDevice(device));
    check(cudaDeviceSynchronize());
  }
  check(cudaSetDevice(current));
}

}  // namespace slab
