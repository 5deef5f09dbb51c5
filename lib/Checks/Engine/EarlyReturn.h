//===- EarlyReturn.h - Barriers that are missed by returning ----*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_EARLYRETURN_H
#define SYNCLINT_CHECKS_ENGINE_EARLYRETURN_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

/// If only returns from the kernel make threads that part at \p Branch miss \p
/// Barrier, gives the first of them.
const Block *findEarlyReturn(const Graph &G, const Block &Branch,
                             const Block &Barrier);

} // namespace synclint

#endif
