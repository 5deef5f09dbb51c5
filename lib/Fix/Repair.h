//===- Repair.h - Source edits that make barriers uniform -------*- C++ -*-===//

#ifndef SYNCLINT_FIX_REPAIR_H
#define SYNCLINT_FIX_REPAIR_H

#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace synclint {

/// What the analysis learnt about one function that holds a divergent barrier,
/// merged over all its instantiations, call sites and launches. Locations are
/// as the AST has them, so they may lie in macro expansions.
struct RepairRequest {
  struct SyncUse {
    /// The call or asm statement in Function.
    clang::SourceRange Range;
    /// A barrier of the whole block, written here and not in a callee.
    bool IsBlockBarrier = false;
    /// A finding covers it.
    bool Diverges = false;
    /// A warp or tile collective that each lane that it names is sure to reach,
    /// with none excused for having left the kernel.
    bool HasAllItsThreads = false;
  };

  /// The definition as written: for a template, its pattern.
  const clang::FunctionDecl *Function = nullptr;
  /// Everything in Function that is, or leads to, a sync point of any scope.
  std::vector<SyncUse> Syncs;
  /// One location inside the condition of each branch (if, loop, switch, &&,
  /// || and ?:) that threads of a block may decide differently.
  std::vector<clang::SourceLocation> DivergentBranches;
  /// One location inside each variable read, load, call or index that may
  /// differ across a block. An expression that holds none is block-uniform.
  std::vector<clang::SourceLocation> VaryingValues;
  /// Some caller reaches Function with only part of the block.
  bool CalledDivergently = false;
};

struct RepairProposal {
  struct Replacement {
    /// Characters of a file.
    clang::CharSourceRange Range;
    std::string Text;
  };

  /// Sorted and disjoint. Empty if no repair is safe.
  std::vector<Replacement> Replacements;
  /// With no replacements: why, and what to do by hand.
  std::string Refusal;
  clang::SourceLocation RefusalLoc;
};

RepairProposal proposeRepair(clang::ASTContext &Context,
                             const RepairRequest &Request);

} // namespace synclint

#endif
