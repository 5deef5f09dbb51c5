//===- DeadCode.h - Drops what a function computes for nothing --*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_DEADCODE_H
#define SYNCLINT_ANALYSIS_GRAPH_DEADCODE_H

#include "Analysis/Graph/FunctionSummary.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace synclint {

/// Removes from a lowered function the unused constants and addresses, the
/// calls that have neither an effect nor a use, and the pointers that a callee
/// ignores. In a template library that is most calls and arguments, since their
/// work is in their types. \p SummaryOf gives null for a function that has not
/// been through this.
void removeDeadCode(
    Body &Code,
    llvm::function_ref<const FunctionSummary *(const Function &)> SummaryOf);

} // namespace synclint

#endif
