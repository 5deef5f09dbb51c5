// What the forms of the masked smoothing share: the arithmetic and the limits.

#ifndef SYNCLINT_KERNELS_MASKED_ROW_CUH
#define SYNCLINT_KERNELS_MASKED_ROW_CUH

#include "masked.h"

namespace synclint::kernels {

/// The mean of this thread's pixel and those of its neighbours that are masked.
inline __device__ uint16_t meanWithNeighbours(const uint16_t *Row,
                                              const uint8_t *RowMask) {
  unsigned X = threadIdx.x;
  bool HasLeft = X > 0 && RowMask[X - 1];
  bool HasRight = X + 1 < blockDim.x && RowMask[X + 1];
  int Sum = Row[X] + (HasLeft ? Row[X - 1] : 0) + (HasRight ? Row[X + 1] : 0);
  return Sum / (1 + HasLeft + HasRight);
}

inline bool isValidImage(const uint16_t *Image, const uint8_t *Mask, int Width,
                         int Height) {
  if (Width < 0 || Width > MaxBlockSize || Height < 0)
    return false;
  return Width == 0 || Height == 0 || (Image && Mask);
}

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_MASKED_ROW_CUH
