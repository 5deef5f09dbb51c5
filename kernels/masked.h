// Masked phases: a barrier that only the masked pixels need.
//
// Each function smooths a row-major image in place. A pixel whose mask is not
// zero becomes the mean, rounded down, of the masked pixels among itself and
// its left and right neighbours. A block takes one row, so the width is at most
// MaxBlockSize.

#ifndef SYNCLINT_KERNELS_MASKED_H
#define SYNCLINT_KERNELS_MASKED_H

#include "common.h"

namespace synclint::kernels {

/// Guards the phase on each side of the barrier.
cudaError_t smoothGuarded(uint16_t *Image, const uint8_t *Mask, int Width,
                          int Height, cudaStream_t Stream = nullptr);

/// Computes in every thread, and guards only the store.
cudaError_t smoothComputeAll(uint16_t *Image, const uint8_t *Mask, int Width,
                             int Height, cudaStream_t Stream = nullptr);

/// Lets a row with no masked pixel leave, by a vote of its block.
cudaError_t smoothVoted(uint16_t *Image, const uint8_t *Mask, int Width,
                        int Height, cudaStream_t Stream = nullptr);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_MASKED_H
