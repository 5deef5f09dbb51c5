//===- Lockstep.h - What every thread can run alike -------------*- C++ -*-===//
//
// A loop or branch that holds a barrier keeps its header if the threads that
// have left can evaluate it too, and get the same answer as the rest.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FIX_LOCKSTEP_H
#define SYNCLINT_FIX_LOCKSTEP_H

#include "Fix/Subject.h"
#include "Fix/Syntax.h"

namespace synclint::fix {

struct Lockstep {
  /// Whether all threads of the block can evaluate \p E, with one result.
  bool isUniform(const clang::Expr *E) const;

  const Subject &Code;
  /// The code that only some threads will run. What it writes becomes varying.
  Span Guarded;
  /// The counters of enclosing loops that all threads step together.
  llvm::SmallVector<const clang::VarDecl *> Counters;
};

/// How a loop comes to run equally often in all threads.
struct LoopPlan {
  enum class Form : uint8_t {
    /// The header is uniform as it stands.
    Uniform,
    /// `i = base + offset; i < n; i += stride` runs on its base.
    Strided,
    /// `i <= threadIdx.x` runs while `i < blockDim.x`.
    UpToBlockSize,
    /// Threads evaluate the condition into a flag, and loop while any is set.
    Voted,
  };

  Form Kind = Form::Voted;
  /// The header alone may go on long after the last thread has left.
  bool NeedsVote = false;
  /// The header ends the loop soon enough not to be worth a vote.
  bool IsShort = false;
  /// All threads can run these parts of a `for` header.
  bool SharesInit = true, SharesIncrement = true;
  /// The last statement of a `while` body, if that steps the counter.
  const clang::Expr *FinalStep = nullptr;
  /// The variables that all threads step together.
  llvm::SmallVector<const clang::VarDecl *> Counters;

  /// Strided and UpToBlockSize: the condition's operands.
  const clang::Expr *Counter = nullptr, *Bound = nullptr;
  /// Strided: the terms of the counter's first value.
  llvm::SmallVector<const clang::Expr *> BaseTerms, OffsetTerms;
  /// Strided: the old counter is stepped beside the base, and not computed from
  /// it, as that would leave a variable unused.
  bool KeepsCounter = false;
  /// UpToBlockSize: "x", "y" or "z".
  llvm::StringRef Axis;
};

/// Picks the cheapest form that is sure to be right for a `for`, `while` or
/// `do` loop in guarded code.
LoopPlan planLoop(const clang::Stmt *Loop, const Lockstep &Outer);

} // namespace synclint::fix

#endif
