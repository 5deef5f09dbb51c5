// CUB's scan, the tuned scan's peer. It has its own file because it is slow to
// compile.

#ifndef SYNCLINT_KERNELS_BENCH_CUB_SCAN_H
#define SYNCLINT_KERNELS_BENCH_CUB_SCAN_H

#include <cuda_runtime_api.h>

namespace synclint::kernels {

/// Calls cub::DeviceScan::InclusiveSum, which only sets \p ScratchBytes if
/// \p Scratch is null.
cudaError_t cubInclusiveSum(void *Scratch, size_t &ScratchBytes, const int *In,
                            int *Out, int Count);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_BENCH_CUB_SCAN_H
