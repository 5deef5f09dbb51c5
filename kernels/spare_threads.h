// Spare threads: each phase of a kernel needs fewer threads than the last.

#ifndef SYNCLINT_KERNELS_SPARE_THREADS_H
#define SYNCLINT_KERNELS_SPARE_THREADS_H

#include "common.h"

namespace synclint::kernels {

/// Writes the Count - 2 values (In[I+2] - In[I+1]) - (In[I+1] - In[I]), or
/// nothing if there are fewer than three inputs. The arrays must not overlap.
cudaError_t secondDifferences(const float *In, int Count, float *Out,
                              cudaStream_t Stream = nullptr);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_SPARE_THREADS_H
