//===- RepairPlan.h - Which statements have to change -----------*- C++ -*-===//

#ifndef SYNCLINT_FIX_REPAIRPLAN_H
#define SYNCLINT_FIX_REPAIRPLAN_H

#include "Fix/Lockstep.h"
#include "llvm/ADT/MapVector.h"

namespace synclint::fix {

struct Plan {
  enum class Split : uint8_t {
    /// The k-th barriers of the two arms become one.
    Paired,
    /// A block takes only one arm, so one can simply follow the other.
    Sequential,
  };

  /// The branches that are split into phases.
  llvm::DenseMap<const clang::IfStmt *, Split> Branches;
  /// The loops that hold a barrier and that some threads do not finish.
  llvm::DenseMap<const clang::Stmt *, LoopPlan> Loops;
  /// The jumps that become flags, each with the loop that it belongs to, or the
  /// function's body for a return.
  llvm::MapVector<const clang::Stmt *, const clang::Stmt *> Jumps;
  /// Sorted: where each of the above begins, and where each jump does.
  std::vector<unsigned> Offsets, JumpOffsets;
};

Plan makePlan(Subject &Code);

} // namespace synclint::fix

#endif
