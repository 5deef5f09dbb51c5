// RUN: expect %s
// hipRAND's MTGP32 draw holds barriers, as cuRAND's does.
#include <hip/hip_runtime.h>
#include <hiprand/hiprand_kernel.h>
__global__ void k(hiprandStateMtgp32 *states, unsigned *out, unsigned n) {
  if (threadIdx.x < n)
    out[threadIdx.x] = hiprand(&states[blockIdx.x]); // expect: divergent-barrier
}
