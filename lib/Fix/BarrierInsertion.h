//===- BarrierInsertion.h - Source edits that part two accesses -*- C++ -*-===//

#ifndef SYNCLINT_FIX_BARRIERINSERTION_H
#define SYNCLINT_FIX_BARRIERINSERTION_H

#include "Fix/Repair.h"
#include "llvm/ADT/StringRef.h"

namespace synclint {

/// A race whose accesses both show in one function.
struct BarrierRequest {
  /// The definition as written: for a template, its pattern.
  const clang::FunctionDecl *Function = nullptr;
  clang::SourceLocation Earlier, Later;
  /// The later access is in another round of a loop, or in another call.
  bool WrapsAround = false;
  /// Both are in a loop that has no barrier at all.
  bool LoopLacksBarrier = false;
  /// No other repair adds names to the function.
  bool IsFirst = true;
  /// Such as "__syncthreads()".
  llvm::StringRef Barrier;
  /// The conditions of the later access on which the barrier's threads can
  /// disagree.
  std::vector<clang::SourceLocation> Guards;
};

/// Gives no replacements if there is no place that all the threads reach.
RepairProposal proposeBarrier(clang::ASTContext &Context,
                              const BarrierRequest &Request);

} // namespace synclint

#endif
