//===- RewriteBlocks.cpp - Guards the work between barriers ---------------===//

#include "Fix/Rewriter.h"

using namespace clang;

namespace synclint::fix {

Rewriter::Rewriter(Subject &Code, const Plan &Changes)
    : Composer(Code.Source, Code.Function.getBody()), Code(Code),
      Changes(Changes), Namer(Code) {
  for (auto [Jump, Target] : Changes.Jumps)
    Flags[{Target, Jump->getStmtClass()}].Jumps.push_back(Jump);
}

TextEdit Rewriter::rewriteFunction() {
  const Stmt *Braces = Code.Function.getBody();
  Block Body = readBlock(Source, {Braces, {}});
  Unit Whole{Braces, {}, Source.spanOf(Braces), {}};
  return replaceBody(Body, rewriteBlock(Body, nullptr), Whole);
}

/// Keeps a statement that all threads run alike, and rewrites its bodies.
Listing Rewriter::rewriteInside(const Unit &U) {
  SmallVector<Substatement, 2> Bodies = substatementsOf(U.S);
  if (isa<CompoundStmt>(U.S))
    Bodies = {{U.S, {}}};

  Guard Before = Current;
  SmallVector<TextEdit> Edits;
  unsigned Done = U.Code.Begin;
  for (Substatement Sub : Bodies) {
    Span Whole = Source.statementSpan(Sub.Body);
    // The threads that had left will run the header too.
    Span Header{std::exchange(Done, Whole.End), Whole.Begin};
    if (!Before.empty())
      checkNoDirective(Header);
    if (Before.empty() && !Whole.containsAny(Changes.Offsets))
      continue;
    Block Body = readBlock(Source, Sub);
    Edits.push_back(replaceBody(Body, rewriteBlock(Body, U.S), U));
    Current = Before;
  }
  // `if constexpr` can hold an init-statement.
  if (const auto *If = dyn_cast<IfStmt>(U.S);
      If && If->hasInitStorage() && !Before.empty())
    Code.refuse(Obstacle::HeaderDeclaration, If->getIfLoc());
  Piece Result = pieceOf(U, Edits);
  Result.Kind = Piece::Role::HoldsBarrier;
  return {Result};
}

Listing Rewriter::rewriteUnit(const Unit &U, Place Where) {
  if (Code.isBarrier(U.S) && !U.HasSiblings) {
    Piece Barrier = pieceOf(U);
    Barrier.Kind = Piece::Role::Barrier;
    return {Barrier};
  }
  if (Current.empty() && !U.Code.containsAny(Changes.Offsets))
    return {pieceOf(U)};
  checkSiblings(U);

  if (Code.holdsBarrier(U.Code)) {
    if (!checkWritten(U))
      return {};
    const auto *If = dyn_cast<IfStmt>(U.S);
    if (If && Changes.Branches.contains(If))
      return splitBranch(U, If);
    auto Loop = Changes.Loops.find(U.S);
    return Loop != Changes.Loops.end() ? rewriteLoop(U, Loop->second)
                                       : rewriteInside(U);
  }
  if (Where != Place::InRun && isa<DeclStmt>(U.S))
    return {guardDeclaration(U)};

  checkGuarded(U.Code);
  Listing Pieces = divertUnit(U, /*InBreakable=*/false);
  for (Piece &P : Pieces)
    P.When = Current;
  Pieces.back().EndsRun = Where == Place::BetweenRuns;
  return Pieces;
}

/// Rewrites \p U, and declares \p Own, the flag of its block, if \p U is the
/// first to need that.
Listing Rewriter::rewriteWithFlag(const Unit &U, Place Where, Flag *Own) {
  if (Own && (!Own->Name.empty() || llvm::none_of(Own->Jumps, [&](auto *Jump) {
        return U.Code.contains(Source.spanOf(Jump).Begin);
      })))
    Own = nullptr;

  Listing Declarations, Pieces;
  if (Own && isa<ReturnStmt>(Own->Jumps.front()))
    Declarations = prepareResult(U);
  if (std::optional<Piece> Folded = foldJump(U, Own)) {
    Pieces = {*Folded};
  } else {
    if (Own)
      Declarations.push_back(declareFlag(U, *Own));
    Pieces = rewriteUnit(U, Where);
  }
  prepend(Pieces, Declarations);
  addToGuard(flagsClearedIn(U.Code));
  return Pieces;
}

Listing Rewriter::rewriteBlock(const Block &Body, const Stmt *Owner) {
  bool IsFunction = !Owner;
  Flag *Own = IsFunction
                  ? flagFor(Code.Function.getBody(), Stmt::ReturnStmtClass)
                  : flagFor(Owner, Stmt::ContinueStmtClass);
  const Stmt *SharedStep = nullptr;
  if (auto Loop = Changes.Loops.find(Owner);
      Loop != Changes.Loops.end() &&
      Loop->second.Kind == LoopPlan::Form::Uniform)
    SharedStep = Loop->second.FinalStep;

  std::vector<Place> Places = place(Body.Units, SharedStep);
  if (Changes.Branches.contains(dyn_cast_if_present<IfStmt>(Owner)))
    liftDeclarations(Body, Places);

  Listing Result;
  unsigned Done = Body.Inside.Begin;
  for (const auto &[Index, U, Where] : llvm::enumerate(Body.Units, Places)) {
    checkGap({std::exchange(Done, U.Code.End), U.Code.Begin},
             U.Code.containsAny(Changes.Offsets));
    checkDestructors(U, {U.Code.End, Body.Inside.End});
    if (Where == Place::AheadOfRun && hoistDeclaration(U, Result))
      continue;
    Listing Pieces = U.S == SharedStep ? Listing{pieceOf(U)}
                                       : rewriteWithFlag(U, Where, Own);

    // A case label must not jump over a new declaration.
    std::string Margin = Source.marginAt(U.Code.Begin).str();
    if (isa_and_present<SwitchStmt>(Owner) && Pieces.size() > 1)
      Pieces = {enclose(U, Pieces)};
    for (Piece &P : Pieces)
      if (P.Margin == Margin)
        P.Home = Body.Margin;
    llvm::append_range(Result, Pieces);

    if (IsFunction && !Current.empty() &&
        !Code.holdsBarrier({U.Code.End, Body.Inside.End}))
      llvm::append_range(
          Result, leaveFunction(U, ArrayRef(Body.Units).drop_front(Index + 1)));
  }
  checkGap({Done, Body.Inside.End}, /*NextChanges=*/false);
  appendClosing(Result, Body);
  return Result;
}

} // namespace synclint::fix
