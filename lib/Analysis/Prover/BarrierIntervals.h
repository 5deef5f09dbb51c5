//===- BarrierIntervals.h - Memory between two barriers ---------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_BARRIERINTERVALS_H
#define SYNCLINT_ANALYSIS_PROVER_BARRIERINTERVALS_H

#include "Analysis/Prover/DivergenceQuery.h"

namespace synclint {

/// The earliest instruction of its loop from which every way to \p Load is free
/// of synchronisation. Loads that share it, and that no write races with, see
/// the same memory.
const Instruction &intervalStart(const Graph &G, const Instruction &Load);

/// Says that two threads of a block get the same value from \p Load, unless the
/// block takes a way between it and a write that has no barrier:
///
///   if (done) return;
///   for (int i = 0; i < n; ++i) __syncthreads();
///   done = ...;                    // races only if n <= 0
Term agreeUnlessRacing(ThreadPair &Threads, const Instruction &Load);

} // namespace synclint

#endif
