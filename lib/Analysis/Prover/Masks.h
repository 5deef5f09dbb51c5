//===- Masks.h - Which lanes a mask names -----------------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_MASKS_H
#define SYNCLINT_ANALYSIS_PROVER_MASKS_H

#include "Analysis/Prover/Encoder.h"

namespace synclint {

struct MaskBit {
  Term IsSet;
  /// False on the paths where the mask cannot be read, as when it comes from
  /// memory. There it is taken to be right.
  Term IsKnown;
};

/// Whether \p Mask, as \p Caller computes it, names the lane of \p Other.
///
/// If \p Left is not null, \p Other has left that loop and takes no part in the
/// votes inside it.
MaskBit maskNames(const Instruction &Mask, Encoder &Caller, Encoder &Other,
                  const Loop *Left = nullptr);

/// Null if \p Sync is no shuffle.
const Instruction *shuffleAt(const Graph &G, const Instruction &Sync);

/// Whether \p V goes on to anything but other values that are not used.
Term isUsed(const Instruction &V, Encoder &Thread);

/// Whether \p Reader's shuffle at \p Sync reads \p Other's lane and uses what
/// it gets. False if \p Sync is no shuffle.
Term shuffleReads(const Instruction &Sync, Encoder &Reader, Encoder &Other);

} // namespace synclint

#endif
