// Tiled accumulation: sums several passes over each non-zero pixel of an image
// that is mostly zero background.

#ifndef SYNCLINT_KERNELS_ACCUMULATE_H
#define SYNCLINT_KERNELS_ACCUMULATE_H

#include "common.h"

namespace synclint::kernels {

constexpr int NumPasses = 9;
constexpr int NumResults = 22;

struct PassResult {
  float Values[NumResults];
};

/// An example of a pass: successive powers of a base that depends on the
/// pixel's value, its index in the image and the number of the pass.
struct PowersPass {
  float Gain = 1;

  __host__ __device__ PassResult operator()(uint16_t Pixel, int64_t Index,
                                            int Pass) const {
    float Phase = static_cast<float>(Pass + (Index & 7));
    float Base = 0.5F + Pixel / 262144.0F + Phase / 64;
    PassResult Result;
    float Power = Gain;
    for (float &Value : Result.Values) {
      Power *= Base;
      Value = Power;
    }
    return Result;
  }
};

/// Writes NumResults floats to \p Out for each pixel of the row-major \p Image:
/// the sum of \p RunPass over all passes, or zeros where the pixel is zero.
template <typename PassFn>
cudaError_t accumulate(const uint16_t *Image, int Width, int Height,
                       PassFn RunPass, float *Out,
                       cudaStream_t Stream = nullptr);

/// The same as accumulate(), tuned.
template <typename PassFn>
cudaError_t accumulateTuned(const uint16_t *Image, int Width, int Height,
                            PassFn RunPass, float *Out,
                            cudaStream_t Stream = nullptr);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_ACCUMULATE_H
