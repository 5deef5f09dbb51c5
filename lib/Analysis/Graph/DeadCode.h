//===- DeadCode.h - Drops what a function computes for nothing --*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_DEADCODE_H
#define SYNCLINT_ANALYSIS_GRAPH_DEADCODE_H

#include "IR/IR.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace synclint {

/// Removes from a lowered function the unused constants and addresses, and the
/// calls that have neither an effect nor a use. In a template library that is
/// most calls, since their work is in their types.
void removeDeadCode(Body &Code,
                    llvm::function_ref<bool(Function &)> HasNoEffect);

} // namespace synclint

#endif
