//===- Subject.h - The function under repair --------------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_SUBJECT_H
#define SYNCLINT_FIX_SUBJECT_H

#include "Fix/Repair.h"
#include "Fix/Values.h"
#include "llvm/ADT/DenseSet.h"

namespace synclint::fix {

/// Why a function is left as it is.
enum class Obstacle : uint8_t {
  AmbiguousPairing,
  CalledDivergently,
  Collective,
  ConditionalCode,
  ConditionalMacro,
  Declaration,
  Destructor,
  Goto,
  HeaderDeclaration,
  Macro,
  MultilineToken,
  NameClash,
  RangeFor,
  ReturnValue,
  Switch,
  SystemHeader,
  TooLong,
  UnknownCause,
  WarpCollective,
};

RepairProposal refusal(Obstacle Why, clang::SourceLocation Loc);

/// All that is known about the function, for the stages of the repair to share.
class Subject {
public:
  Subject(clang::ASTContext &Context, const RepairRequest &Request);

  /// Records the first obstacle. The caller carries on, and its work is dropped
  /// in the end.
  void refuse(Obstacle Why, clang::SourceLocation Loc);
  const std::optional<RepairProposal> &refused() const { return Refused; }

  /// Whether \p S is a block barrier and nothing else, so that any thread can
  /// run it.
  bool isBarrier(const clang::Stmt *S) const { return Barriers.contains(S); }
  bool holdsBarrier(Span Where) const {
    return Where.containsAny(BarrierOffsets);
  }
  bool holdsBarrier(const clang::Stmt *S) const {
    return holdsBarrier(Source.spanOf(S));
  }
  bool holdsFinding(Span Where) const {
    return Where.containsAny(FindingOffsets);
  }
  /// Whether threads can part at the condition of a branch, loop or switch.
  bool isDivergent(const clang::Stmt *S) const;
  bool holdsVaryingValue(const clang::Expr *E) const {
    return Source.spanOf(E).containsAny(VaryingOffsets);
  }
  /// Whether \p Where calls a conditional macro, whose other definitions may
  /// use any variable.
  bool holdsConditionalCall(Span Where) const {
    return Where.containsAny(ConditionalCallOffsets);
  }
  /// The sync points that are not barriers of the kind above.
  llvm::ArrayRef<RepairRequest::SyncUse> collectives() const {
    return Collectives;
  }

  clang::ASTContext &Context;
  const clang::FunctionDecl &Function;
  SourceText Source;
  const Variables Vars;
  const Configurations Config;
  const Values Facts;

private:
  bool canRunInAnyThread(const clang::Stmt *Barrier) const;

  llvm::DenseSet<const clang::Stmt *> Barriers;
  std::vector<RepairRequest::SyncUse> Collectives;
  std::vector<unsigned> BarrierOffsets, FindingOffsets, BranchOffsets,
      VaryingOffsets, ConditionalCallOffsets;
  std::optional<RepairProposal> Refused;
};

} // namespace synclint::fix

#endif
