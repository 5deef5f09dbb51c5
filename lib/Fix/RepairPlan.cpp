//===- RepairPlan.cpp - Which statements have to change -------------------===//
//
// One walk over the statements, in order, which keeps the list of reasons why
// some threads may be absent at the current point.
//
//===----------------------------------------------------------------------===//

#include "Fix/RepairPlan.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace synclint::fix {
namespace {

/// A branch, loop condition or jump that some threads took and others did not.
struct Absence {
  /// Where those threads are back: at the end of this statement.
  const Stmt *Until;
  /// The code that they miss, from the branch that parted them.
  Span Missed;
  /// Whether they will come along after the repair, with their work guarded.
  bool IsGuarded;
  /// The jump, if it was one.
  const Stmt *Jump = nullptr;
};

class Planner {
public:
  explicit Planner(Subject &Code) : Code(Code), Source(Code.Source) {}
  Plan run();

private:
  void walk(const Stmt *S);
  void walkBlock(const CompoundStmt *Block);
  void walkIf(const IfStmt *If);
  void walkSwitch(const SwitchStmt *Switch);
  void walkLoop(const Stmt *Loop);
  void walkGuardedLoop(const Stmt *Loop);
  void walkLoopBody(const Stmt *Loop);
  void walkJump(const Stmt *Jump);
  void checkExpression(const Stmt *S);
  void checkPairable(const Stmt *Arm);
  void checkNoHiddenElse(const IfStmt *If, const Stmt *NextToSync);

  bool areExclusive(const Expr *A, const Expr *B) const;
  bool mustSplit(const IfStmt *If) const;
  const Stmt *targetOf(const Stmt *Jump) const;
  bool hasWorkAfterBarrier(const Stmt *Arm) const;
  bool isGuarded() const;
  Lockstep lockstep() const;
  void leave(const Stmt *S);

  Subject &Code;
  const SourceText &Source;
  Plan Result;
  SmallVector<Absence> Absences;
  SmallVector<const VarDecl *> Counters;
  /// The split branches in whose else arm the walk is, and whose other arm
  /// holds a barrier. The else arm will start ahead of that barrier.
  SmallVector<const Stmt *> Overtaken;
  /// The walk is inside a branch whose two arms share their barriers.
  bool IsPairing = false;
  /// For each barrier: whether it needs no repair, or the plan gives it one.
  llvm::MapVector<const Stmt *, bool> IsExplained;
};

} // namespace

bool Planner::isGuarded() const {
  return llvm::any_of(Absences, [](const Absence &A) { return A.IsGuarded; });
}

Lockstep Planner::lockstep() const {
  Span Guarded{~0U, 0};
  for (const Absence &A : Absences)
    if (A.IsGuarded)
      Guarded = {std::min(Guarded.Begin, A.Missed.Begin),
                 std::max(Guarded.End, A.Missed.End)};
  return {Code, Guarded, Counters};
}

void Planner::leave(const Stmt *S) {
  llvm::erase_if(Absences, [&](const Absence &A) { return A.Until == S; });
}

void Planner::walk(const Stmt *S) {
  S = withoutAttributes(S);
  if (Code.isBarrier(S)) {
    if (isGuarded() && Code.Config.holdsReplaceable(S))
      Code.refuse(Obstacle::ConditionalMacro, S->getBeginLoc());
    IsExplained[S] = isGuarded() || !Code.holdsFinding(Source.spanOf(S));
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    walkBlock(Block);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    walkIf(If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    walkSwitch(Switch);
  } else if (const auto *Case = dyn_cast<SwitchCase>(S)) {
    walk(Case->getSubStmt());
  } else if (asLoop(S)) {
    walkLoop(S);
  } else if (isJump(S)) {
    walkJump(S);
  } else {
    checkExpression(S);
  }
}

/// A statement expression can hide a jump from the walk.
void Planner::checkExpression(const Stmt *S) {
  forEachNode(S, [&](const Stmt *Part) {
    if (isJump(Part))
      Code.refuse(Obstacle::Macro, Part->getBeginLoc());
    return !isa<LambdaExpr>(Part);
  });
}

bool Planner::hasWorkAfterBarrier(const Stmt *Arm) const {
  const auto *Block = dyn_cast<CompoundStmt>(Arm);
  if (!Block)
    return false;
  const auto *First = llvm::find_if(
      Block->body(), [&](const Stmt *S) { return Code.holdsBarrier(S); });
  return std::any_of(First, Block->body_end(), [&](const Stmt *S) {
    return !Code.isBarrier(S) && !isJump(S);
  });
}

/// Whether it is plain to see that no thread meets both conditions.
bool Planner::areExclusive(const Expr *A, const Expr *B) const {
  auto Same = [&](const Expr *X, const Expr *Y) {
    return Source.text(bare(X)) == Source.text(bare(Y));
  };
  auto Negates = [&](const Expr *X, const Expr *Y) {
    std::optional<Unary> Not = asUnary(bare(X));
    return Not && Not->Kind == UO_LNot && Same(Not->Left, Y);
  };
  std::optional<Binary> First = asBinary(bare(A)), Second = asBinary(bare(B));
  if (!First || !Second ||
      !(BinaryOperator::isRelationalOp(First->Kind) ||
        BinaryOperator::isEqualityOp(First->Kind)) ||
      !Same(First->Left, Second->Left))
    return Negates(A, B) || Negates(B, A);
  return Same(First->Right, Second->Right)
             ? Second->Kind == BinaryOperator::negateComparisonOp(First->Kind)
             : First->Kind == BO_EQ && Second->Kind == BO_EQ;
}

/// What follows a branch can be its else arm in all but name. Its barriers may
/// then be meant to release those of the branch, and must not come after the
/// branch's later phases.
void Planner::checkNoHiddenElse(const IfStmt *If, const Stmt *NextToSync) {
  if (!Code.isDivergent(If))
    return;
  const auto *Next = dyn_cast<IfStmt>(NextToSync);
  for (const Substatement &Arm : substatementsOf(If))
    if (hasWorkAfterBarrier(Arm.Body) &&
        (Result.Jumps.contains(cast<CompoundStmt>(Arm.Body)->body_back()) ||
         (Next && !Next->isConsteval() && !If->getElse() &&
          areExclusive(If->getCond(), Next->getCond()))))
      Code.refuse(Obstacle::AmbiguousPairing, If->getIfLoc());
}

void Planner::walkBlock(const CompoundStmt *Block) {
  const IfStmt *LastToSync = nullptr;
  for (const Stmt *S : Block->body()) {
    walk(S);
    if (!Code.holdsBarrier(S))
      continue;
    if (LastToSync)
      checkNoHiddenElse(LastToSync, S);
    LastToSync = dyn_cast<IfStmt>(S);
  }
}

bool Planner::mustSplit(const IfStmt *If) const {
  if (!Code.holdsBarrier(If) || If->isConstexpr() || If->isConsteval())
    return false;
  if (!isGuarded())
    return Code.isDivergent(If) && Code.holdsFinding(Source.spanOf(If));
  return IsPairing || If->hasInitStorage() || If->hasVarStorage() ||
         !lockstep().isUniform(If->getCond());
}

/// Barriers pair up by their position, so none may follow an optional one.
void Planner::checkPairable(const Stmt *Arm) {
  forEachNode(Arm, [&](const Stmt *S) {
    const auto *Block = dyn_cast<CompoundStmt>(S);
    if (!Block)
      return !isa<Expr>(S);
    for (const Stmt *Part : Block->body())
      if (!Code.isBarrier(Part) && Code.holdsBarrier(Part) &&
          Code.holdsBarrier({Source.spanOf(Part).End, Source.spanOf(S).End}))
        Code.refuse(Obstacle::AmbiguousPairing, Part->getBeginLoc());
    return true;
  });
}

void Planner::walkIf(const IfStmt *If) {
  bool Splits = mustSplit(If), Diverges = Code.isDivergent(If);
  bool ThenSyncs = Code.holdsBarrier(If->getThen());
  bool BothSync =
      ThenSyncs && If->getElse() && Code.holdsBarrier(If->getElse());
  bool Pairs = Splits && BothSync && (Diverges || IsPairing);
  if (Splits)
    Result.Branches[If] =
        BothSync && !Pairs ? Plan::Split::Sequential : Plan::Split::Paired;
  if (Pairs)
    checkPairable(If);
  if (Splits || Diverges)
    Absences.push_back({If, Source.spanOf(If), Splits});

  llvm::SaveAndRestore Pairing(IsPairing, IsPairing || Pairs);
  size_t Before = Absences.size();
  walk(If->getThen());
  if (If->getElse()) {
    SmallVector<Absence> FromThen(llvm::drop_begin(Absences, Before));
    Absences.truncate(Before);
    if (Splits && ThenSyncs)
      Overtaken.push_back(If);
    walk(If->getElse());
    llvm::erase(Overtaken, If);
    Absences.append(FromThen);
  }
  leave(If);
}

void Planner::walkSwitch(const SwitchStmt *Switch) {
  Span Whole = Source.spanOf(Switch);
  bool Diverges = Code.isDivergent(Switch);
  if (Diverges && Code.holdsFinding(Whole))
    Code.refuse(Obstacle::Switch, Switch->getSwitchLoc());
  if (Diverges)
    Absences.push_back({Switch, Whole, false});
  walk(Switch->getBody());
  if (isGuarded() && Code.holdsBarrier(Whole))
    Code.refuse(Obstacle::Switch, Switch->getSwitchLoc());
  leave(Switch);
}

void Planner::walkLoopBody(const Stmt *Loop) {
  walk(asLoop(Loop)->Body);
  llvm::erase_if(Absences, [&](const Absence &A) {
    return A.Until == Loop && isa_and_present<ContinueStmt>(A.Jump);
  });
}

void Planner::walkLoop(const Stmt *Loop) {
  Span Whole = Source.spanOf(Loop);
  bool Syncs = Code.holdsBarrier(Whole), Diverges = Code.isDivergent(Loop);
  if (Syncs && (isGuarded() || (Diverges && Code.holdsFinding(Whole)))) {
    walkGuardedLoop(Loop);
    return;
  }
  if (Diverges)
    Absences.push_back({Loop, Whole, false});
  size_t Before = Absences.size();
  walkLoopBody(Loop);

  // Threads that jump out are absent from the whole of each later iteration.
  if (Syncs && isGuarded()) {
    Absences.truncate(Before);
    walkGuardedLoop(Loop);
  } else if (Before == 0 && !Absences.empty()) {
    Absences = {{Loop, Whole, false}};
    walkLoopBody(Loop);
  }
  leave(Loop);
}

void Planner::walkGuardedLoop(const Stmt *Loop) {
  if (IsPairing)
    Code.refuse(Obstacle::AmbiguousPairing, Loop->getBeginLoc());
  if (isa<CXXForRangeStmt>(Loop))
    Code.refuse(Obstacle::RangeFor, Loop->getBeginLoc());
  Absences.push_back({Loop, Source.spanOf(Loop), true});
  LoopPlan Shape = planLoop(Loop, lockstep());
  Result.Loops[Loop] = Shape;

  size_t Before = Absences.size();
  Counters.append(Shape.Counters);
  walkLoopBody(Loop);
  Counters.pop_back_n(Shape.Counters.size());
  if (Absences.size() > Before && !Shape.IsShort)
    Result.Loops[Loop].NeedsVote = true;
  leave(Loop);
}

const Stmt *Planner::targetOf(const Stmt *Jump) const {
  if (isa<ReturnStmt>(Jump))
    return Code.Function.getBody();
  const Stmt *Target = Jump;
  while (!asLoop(Target) && !(isa<SwitchStmt>(Target) && isa<BreakStmt>(Jump)))
    Target = Code.Vars.parentOf(Target);
  return Target;
}

void Planner::walkJump(const Stmt *Jump) {
  if (Absences.empty())
    return;
  const Stmt *Target = targetOf(Jump);
  Span Scope = Source.spanOf(Target);
  Span Skipped{Source.spanOf(Jump).Begin, Scope.End};
  const Stmt *Outermost = isa<ContinueStmt>(Jump) ? Target : nullptr;
  for (const Stmt *S = Jump; S != Outermost; S = Code.Vars.parentOf(S)) {
    if (asLoop(S) || llvm::is_contained(Overtaken, S))
      Skipped.Begin = Source.spanOf(S).Begin;
    if (S == Target)
      break;
  }

  bool BecomesFlag =
      isGuarded() ? Code.holdsBarrier(Skipped) : Code.holdsFinding(Skipped);
  // What a loop's header did next will stand at the end of its body.
  if (auto Loop = Result.Loops.find(Target);
      Loop != Result.Loops.end() && Loop->second.Kind == LoopPlan::Form::Voted)
    BecomesFlag |= !Loop->second.SharesIncrement || isa<DoStmt>(Target);
  if (BecomesFlag)
    Result.Jumps[Jump] = Target;

  Span Missed = Skipped;
  for (const Absence &A : Absences)
    Missed.Begin = std::min(Missed.Begin, A.Missed.Begin);
  Absences.push_back({Target, Missed, BecomesFlag, Jump});
}

Plan Planner::run() {
  walk(Code.Function.getBody());
  for (auto [Barrier, Explained] : IsExplained)
    if (!Explained)
      Code.refuse(Obstacle::UnknownCause, Barrier->getBeginLoc());
  auto OffsetsOf = [&](auto Statements) {
    SmallVector<SourceLocation> Locs;
    for (const Stmt *S : Statements)
      Locs.push_back(S->getBeginLoc());
    return Source.sortedOffsetsOf(Locs);
  };
  Result.Offsets = Result.JumpOffsets =
      OffsetsOf(llvm::make_first_range(Result.Jumps));
  llvm::append_range(Result.Offsets, OffsetsOf(Result.Branches.keys()));
  llvm::append_range(Result.Offsets, OffsetsOf(Result.Loops.keys()));
  llvm::sort(Result.Offsets);
  return std::move(Result);
}

Plan makePlan(Subject &Code) { return Planner(Code).run(); }

} // namespace synclint::fix
