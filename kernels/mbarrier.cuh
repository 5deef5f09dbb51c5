// The PTX for mbarriers and bulk copies, which needs sm_90 or later.

#ifndef SYNCLINT_KERNELS_MBARRIER_CUH
#define SYNCLINT_KERNELS_MBARRIER_CUH

#include "common.h"

namespace synclint::kernels {

inline __device__ uint32_t sharedAddress(const void *Ptr) {
  return __cvta_generic_to_shared(Ptr);
}

/// A barrier in shared memory. A phase ends when all its arrivals are in and
/// all the bytes that they announced have landed. Then the next phase begins.
class MBarrier {
public:
  /// One thread calls this, and a __syncthreads() must follow.
  __device__ void init(int NumArrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
                 :
                 : "r"(sharedAddress(&State)), "r"(NumArrivals)
                 : "memory");
    // Bulk copies reach the barrier through another proxy than this store.
    asm volatile("fence.proxy.async.shared::cta;" : : : "memory");
  }

  /// A thread that waits for this phase sees what the caller did before this.
  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                 :
                 : "r"(sharedAddress(&State))
                 : "memory");
  }

  /// Arrives, and starts a copy from global to shared memory that the phase
  /// also waits for. The addresses and the size are multiples of 16.
  __device__ void arriveAndCopy(void *To, const void *From, int Bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(sharedAddress(&State)), "r"(Bytes)
                 : "memory");
    asm volatile("cp.async.bulk.shared::cluster.global"
                 ".mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                 :
                 : "r"(sharedAddress(To)), "l"(From), "r"(Bytes),
                   "r"(sharedAddress(&State))
                 : "memory");
  }

  /// Waits for the end of \p Phase, which is the current phase or the one
  /// before: the barrier keeps only the parity. A new barrier is in phase 0, so
  /// a wait for phase -1 returns at once.
  __device__ void wait(int Phase) {
    uint32_t HasEnded;
    do
      asm volatile("{ .reg .pred P;\n"
                   "mbarrier.try_wait.parity.shared::cta.b64 P, [%1], %2;\n"
                   "selp.u32 %0, 1, 0, P; }"
                   : "=r"(HasEnded)
                   : "r"(sharedAddress(&State)), "r"(Phase & 1)
                   : "memory");
    while (!HasEnded);
  }

private:
  uint64_t State;
};

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_MBARRIER_CUH
