//===- Sampling.h - Tries a formula on a few values -------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SOLVER_SAMPLING_H
#define SYNCLINT_ANALYSIS_SOLVER_SAMPLING_H

#include "Analysis/Solver/Term.h"

namespace synclint {

/// Whether \p Formula holds for one of a fixed series of small values. Most
/// formulas that can hold do, and that is much cheaper to find than Z3 is to
/// start.
bool holdsOnSample(Term Formula);

} // namespace synclint

#endif
