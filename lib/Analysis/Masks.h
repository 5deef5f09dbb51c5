//===- Masks.h - Which lanes a mask names -----------------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_MASKS_H
#define SYNCLINT_ANALYSIS_MASKS_H

#include "Analysis/Encoder.h"

namespace synclint {

/// Whether \p Mask, as \p Caller computes it, names the lane of \p Other. Null
/// if that cannot be told, as for a mask from memory.
///
/// If \p Left is not null, \p Other has left that loop and takes no part in the
/// votes inside it.
Term maskNames(const Instruction &Mask, Encoder &Caller, Encoder &Other,
               const Loop *Left = nullptr);

/// Whether \p Reader's shuffle at \p Sync reads \p Other's lane and uses what
/// it gets. False if \p Sync is no shuffle.
Term shuffleReads(const Instruction &Sync, Encoder &Reader, Encoder &Other);

} // namespace synclint

#endif
