#pragma once

namespace workloads {

/// Runs the FFT on registers, with the block's dynamic shared memory as its scratch.
template <class FFT>
__device__ __forceinline__ void execute(typename FFT::value_type* thread_data,
                                        typename FFT::workspace_type& workspace) {
  extern __shared__ __align__(16) unsigned char scratch[];
  FFT().execute(thread_data, reinterpret_cast<typename FFT::value_type*>(scratch), workspace);
}

}  // namespace workloads
