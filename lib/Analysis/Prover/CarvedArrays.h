//===- CarvedArrays.h - Parts of dynamic shared memory ----------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_CARVEDARRAYS_H
#define SYNCLINT_ANALYSIS_PROVER_CARVEDARRAYS_H

#include "Analysis/Prover/Encoder.h"

namespace synclint {

/// A kernel lays out its dynamic shared memory by hand:
///
///   extern __shared__ Hit hits[];
///   int *count = (int *)(hits + room);
///
/// If \p Load goes through a pointer such as `count`, and \p Store through a
/// pointer to another part, gives the assignment to the former.
const Instruction *findCarvedPart(Encoder &Thread, const Instruction &Load,
                                  const Instruction &Store);

} // namespace synclint

#endif
