//===- CountedBarrier.h - Barriers with a thread count ----------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_COUNTEDBARRIER_H
#define SYNCLINT_CHECKS_COUNTEDBARRIER_H

#include "Checks/Engine/LaunchContext.h"

namespace synclint {

/// A part of cuda-divergent-barrier.
void checkCountedBarriers(LaunchContext &Kernel);

} // namespace synclint

#endif
