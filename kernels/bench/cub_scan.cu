#include "cub_scan.h"

#include <cub/device/device_scan.cuh>

namespace synclint::kernels {

cudaError_t cubInclusiveSum(void *Scratch, size_t &ScratchBytes, const int *In,
                            int *Out, int Count) {
  return cub::DeviceScan::InclusiveSum(Scratch, ScratchBytes, In, Out, Count);
}

} // namespace synclint::kernels
