//===- IdleBarrier.h - Barriers that order nothing --------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_IDLEBARRIER_H
#define SYNCLINT_CHECKS_ENGINE_IDLEBARRIER_H

#include "Analysis/Graph/SyncPoint.h"

namespace synclint {

/// Whether \p Point is a plain barrier of a kernel, and no access that can come
/// before it conflicts with one that can come after. Other barriers do not
/// count, as they may be deleted too.
bool ordersNothing(const Graph &G, const SyncPoint &Point);

} // namespace synclint

#endif
