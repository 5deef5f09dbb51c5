// The Hillis-Steele scan, in one block.

#ifndef SYNCLINT_KERNELS_HILLIS_STEELE_H
#define SYNCLINT_KERNELS_HILLIS_STEELE_H

#include "common.h"

namespace synclint::kernels {

/// Writes the inclusive prefix sums of up to MaxBlockSize values, which wrap on
/// overflow. \p In may equal \p Out.
cudaError_t scanOneBlock(const int *In, int Count, int *Out,
                         cudaStream_t Stream = nullptr);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_HILLIS_STEELE_H
