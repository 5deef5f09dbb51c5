//===- WarpReplay.h - Follows what a shuffle cannot read --------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_WARPREPLAY_H
#define SYNCLINT_ANALYSIS_PROVER_WARPREPLAY_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

struct UndefinedRead {
  /// The first lane reads the second, which is not in its mask.
  unsigned Reader, Source;
  /// Writes something that is worked out from what was read.
  const Instruction *Store = nullptr;
};

/// Gives a lane's value of an Argument or a Register.
using LaneInputs = llvm::function_ref<std::optional<int64_t>(
    const Instruction &, unsigned Lane)>;

/// Runs the first \p Lanes lanes of a warp, to see whether \p Shuffle reads a
/// lane outside its mask and the value reaches memory.
std::optional<UndefinedRead> findUndefinedRead(const Graph &G,
                                               const Instruction &Shuffle,
                                               unsigned Lanes,
                                               LaneInputs Input);

} // namespace synclint

#endif
