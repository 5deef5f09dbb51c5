//===- AccessPairs.h - Accesses that two threads could race on --*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_MEMORY_ACCESSPAIRS_H
#define SYNCLINT_ANALYSIS_MEMORY_ACCESSPAIRS_H

#include "Analysis/Memory/Conflicts.h"

namespace synclint {

/// Each access that may race, with one access that it may race with.
using AccessPairs = llvm::MapVector<const Instruction *, const Instruction *>;

/// Leaves out the pairs that a barrier always parts, or whose regions are
/// disjoint. With \p IsOneRow, which says that threadIdx.x tells the threads
/// apart, also those whose equal addresses force equal threads.
AccessPairs findAccessPairs(const Graph &G, ConflictAnalysis &Conflicts,
                            bool IsOneRow);

/// What \p Access may read or write, of the memory that threads share.
Regions regionsOf(const Graph &G, const Instruction &Access);

} // namespace synclint

#endif
