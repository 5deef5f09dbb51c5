//===- RewriteBlocks.cpp - Guards the work between barriers ---------------===//

#include "Fix/Phrasing.h"
#include "Fix/Rewriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint::fix {

Rewriter::Rewriter(Subject &Code, const Plan &Changes)
    : Code(Code), Source(Code.Source), Changes(Changes),
      Habits(readStyle(Source, Code.Function.getBody())), Namer(Code) {
  for (auto [Jump, Target] : Changes.Jumps)
    Flags[{Target, Jump->getStmtClass()}].Jumps.push_back(Jump);
}

TextEdit Rewriter::rewriteFunction() {
  const Stmt *Braces = Code.Function.getBody();
  Block Body = readBlock(Source, {Braces, {}});
  Unit Whole{Braces, {}, Source.spanOf(Braces), {}};
  return replaceBody(Body, rewriteBlock(Body, Owner::Function), Whole);
}

//===----------------------------------------------------------------------===//
// Pieces of text
//===----------------------------------------------------------------------===//

/// The whole lines in a gap between statements.
std::string Rewriter::linesOf(Span Gap) const {
  std::string Text = Source.text(Gap);
  StringRef Lines = StringRef(Text).split('\n').second.rtrim(" \t");
  return Lines.str() + (Lines.empty() || Lines.ends_with('\n') ? "" : "\n");
}

/// The comments in text that goes away, one to a line.
std::string Rewriter::commentsIn(Span Where, StringRef Margin) const {
  std::string Lines;
  for (const RawToken &Token : Source.tokensIn(Where))
    if (Token.isComment())
      Lines += Margin.str() + Source.text(Token.Where) + "\n";
  return Lines;
}

std::string Rewriter::trailingComment(Span Where) const {
  return StringRef(Source.text(Where)).rtrim().str();
}

Piece Rewriter::statement(const Unit &Near, std::string Text) const {
  std::string Margin = Source.marginAt(Near.Code.Begin).str();
  return {"", std::move(Text), "", Margin};
}

/// `Left = Right;`, with further lines of the value aligned under its first.
Piece Rewriter::assignment(const Unit &Near, StringRef Left,
                           StringRef Right) const {
  Piece Result = statement(Near, (Left + " = ").str());
  std::string Break = "\n" + Result.Margin + std::string(Left.size() + 3, ' ');
  Result.Code +=
      llvm::join(llvm::map_range(llvm::split(Right, '\n'),
                                 [](StringRef Line) { return Line.ltrim(); }),
                 Break) +
      ";";
  return Result;
}

Piece Rewriter::pieceOf(const Unit &U, ArrayRef<TextEdit> Edits) const {
  Piece Result = statement(U, Source.text(U.Code, Edits));
  Result.Lead = linesOf(U.Lead);
  Result.Trail = Source.text(U.Trail);
  Result.JoinsPrevious = U.Lead.Begin == U.Lead.End;
  Result.JoinsNext = U.Trail.End != Source.lineEnd(U.Trail.End);

  const auto *If = dyn_cast<IfStmt>(U.S);
  Result.IsIf = If && !U.HasSiblings && If->getIfLoc().isFileID();
  if (Result.IsIf && !If->getElse() && !If->isConstexpr() &&
      !If->hasInitStorage() && !If->hasVarStorage() &&
      If->getLParenLoc().isFileID() && !bindsLooserThanAnd(If->getCond()) &&
      !If->getCond()->IgnoreUnlessSpelledInSource()->getType()->isRecordType())
    Result.ConditionAt =
        Source.text({U.Code.Begin, Source.spanOf(If->getCond()).Begin}).size();
  return Result;
}

/// Puts \p Before after the comments of the first piece, but before a pragma,
/// which belongs to its loop.
void Rewriter::prepend(Listing &Pieces, Listing Before) {
  if (Before.empty())
    return;
  if (!Pieces.empty()) {
    StringRef Lead = Pieces.front().Lead, Above = Lead;
    while (!Above.empty()) {
      size_t Last = Above.drop_back().rfind('\n') + 1;
      StringRef Line = Above.substr(Last).ltrim();
      if (!Line.consume_front("#") || !Line.ltrim().starts_with("pragma"))
        break;
      Above = Above.take_front(Last);
    }
    Before.front().Lead.insert(0, Above);
    Pieces.front().Lead.erase(0, Above.size());
  }
  Pieces.insert(Pieces.begin(), Before.begin(), Before.end());
}

/// Makes \p Pieces the statements of \p Body, adding braces if it needs them.
TextEdit Rewriter::replaceBody(const Block &Body, Listing Pieces,
                               const Unit &Parent) const {
  if (!Body.HasBraces && Pieces.size() == 1 && Pieces.front().When.empty() &&
      Pieces.front().Lead == linesOf(Body.Units.front().Lead) &&
      !Pieces.front().IsIf)
    return {Body.Units.front().Code, Pieces.front().Code};

  std::string Outer = Source.marginAt(Parent.Code.Begin).str();
  std::string Margin = Body.Margin ? Body.Margin->str() : Outer + Habits.Indent;
  std::string Opening = Source.text(Body.Opening);
  if (Body.Opening.End != Source.lineEnd(Body.Opening.End))
    Opening = trailingComment(Body.Opening);
  std::string Text = Opening + "\n" + print(Pieces, Margin, Habits);
  if (!Body.HasBraces)
    return {Body.Inside, Habits.open(Outer) + Text + Habits.close(Outer)};
  Text += Source.startsLine(Body.Inside.End) ? Source.marginAt(Body.Inside.End)
                                             : StringRef(Outer);
  return {Body.Inside, Text};
}

//===----------------------------------------------------------------------===//
// Obstacles
//===----------------------------------------------------------------------===//

static bool isConditional(const RawToken &Token) {
  return !Token.Directive.empty() && Token.Directive != "pragma";
}

/// Text that is taken apart must be the same in every configuration.
void Rewriter::checkNoDirective(Span Where) {
  for (const RawToken &Token : Source.tokensIn(Where))
    if (isConditional(Token))
      Code.refuse(Obstacle::ConditionalCode,
                  Source.locationAt(Token.Where.Begin));
}

bool Rewriter::barrierMayFollow(unsigned Offset) const {
  Span Ahead{Offset, ~0U};
  // A loop comes round again, and an else arm moves ahead of the other's
  // barrier.
  forEachNode(Code.Function.getBody(), [&](const Stmt *S) {
    Span Whole = Source.spanOf(S);
    const auto *If = dyn_cast<IfStmt>(S);
    if (Whole.contains(Offset) &&
        (asLoop(S) || (If && Changes.Branches.contains(If) &&
                       Source.spanOf(If->getThen()).End <= Offset)))
      Ahead.Begin = std::min(Ahead.Begin, Whole.Begin);
    return Whole.contains(Offset) && !isa<Expr>(S);
  });
  return Code.holdsBarrier(Ahead);
}

/// Checks code that is about to get the current guard.
void Rewriter::checkGuarded(Span Where) {
  if (Current.empty())
    return;
  ArrayRef<RawToken> Tokens = Source.tokensIn(Where);
  // What #if left out could leave the guard, or wait inside it.
  if (llvm::any_of(Tokens, [&](const RawToken &Token) {
        return llvm::is_contained(
            {"return", "break", "continue", "goto", "__syncthreads"},
            Source.original(Token.Where));
      }))
    checkNoDirective(Where);

  for (const RepairRequest::SyncUse &Use : Code.collectives()) {
    unsigned At = Source.offsetOf(Use.Range.getBegin());
    if (Where.contains(At) && !Use.HasAllItsThreads && barrierMayFollow(At))
      Code.refuse(Obstacle::WarpCollective, Use.Range.getBegin());
  }
}

/// Whether the keywords and brackets of a statement are there to be edited.
bool Rewriter::checkWritten(const Unit &U) {
  bool Written = !U.HasSiblings && U.S->getBeginLoc().isFileID() &&
                 llvm::all_of(substatementsOf(U.S), [&](Substatement Sub) {
                   return Sub.After.isFileID() && Source.isWritten(Sub.Body);
                 });
  if (!Written)
    Code.refuse(Obstacle::Macro, U.S->getBeginLoc());
  return Written;
}

/// A guard would end a variable's life early, and a flag would prolong it.
void Rewriter::checkDestructors(const Unit &U, Span Rest) {
  const auto *Declarations = dyn_cast<DeclStmt>(U.S);
  if (!Declarations ||
      (Current.empty() && !Rest.containsAny(Changes.JumpOffsets)))
    return;
  for (const Decl *D : Declarations->decls())
    if (isa<VarDecl>(D) && Code.Facts.hasDestructor(cast<VarDecl>(D)))
      Code.refuse(Obstacle::Destructor, D->getLocation());
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

/// Which units must stand outside any guarded run: those that hold a barrier or
/// change a flag, and the declarations of names that outlive their run.
std::vector<bool> Rewriter::findExposed(ArrayRef<Unit> Units,
                                        const Stmt *Shared) const {
  std::vector<bool> Exposed(Units.size());
  std::optional<unsigned> RunEnd;
  auto Outlives = [&](const Decl *D) {
    const auto *Var = dyn_cast<VarDecl>(D);
    return !Var || Code.Vars.isAddressTaken(Var) ||
           llvm::any_of(Code.Vars.mentionsOf(Var),
                        [&](const Mention &M) { return M.Offset >= *RunEnd; });
  };
  for (size_t I : llvm::reverse(llvm::seq(Units.size()))) {
    const Unit &U = Units[I];
    const auto *Declarations = dyn_cast<DeclStmt>(U.S);
    Exposed[I] = U.S == Shared || Code.holdsBarrier(U.Code) ||
                 U.Code.containsAny(Changes.JumpOffsets) ||
                 (RunEnd && Declarations &&
                  llvm::any_of(Declarations->decls(), Outlives));
    if (Exposed[I])
      RunEnd = U.Code.Begin;
  }
  return Exposed;
}

Piece Rewriter::rewriteDeclaration(const Unit &U) {
  SmallVector<TextEdit> Edits;
  for (const Decl *D : cast<DeclStmt>(U.S)->decls())
    if (isa<VarDecl>(D) &&
        !guardInitialiser(Code, Current, cast<VarDecl>(D), Edits))
      Code.refuse(Obstacle::Declaration, D->getLocation());
  checkNoDirective(U.Code);
  checkGuarded(U.Code);
  return pieceOf(U, Edits);
}

/// Keeps a statement that all threads run alike, and rewrites its bodies.
Listing Rewriter::rewriteInside(const Unit &U) {
  SmallVector<Substatement, 2> Bodies = substatementsOf(U.S);
  if (isa<CompoundStmt>(U.S))
    Bodies = {{U.S, {}}};
  Owner Kind = isa<SwitchStmt>(U.S) ? Owner::Switch : Owner::Other;

  Guard Before = Current;
  SmallVector<TextEdit> Edits;
  for (Substatement Sub : Bodies) {
    Span Whole = Source.statementSpan(Sub.Body);
    if (Before.empty() && !Whole.containsAny(Changes.Offsets))
      continue;
    Block Body = readBlock(Source, Sub);
    Edits.push_back(replaceBody(
        Body, rewriteBlock(Body, asLoop(U.S) ? Owner::Loop : Kind, U.S), U));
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

Listing Rewriter::rewriteUnit(const Unit &U, bool IsExposed) {
  if (Code.isBarrier(U.S) && !U.HasSiblings) {
    Piece Barrier = pieceOf(U);
    Barrier.Kind = Piece::Role::Barrier;
    return {Barrier};
  }
  if (Current.empty() && !U.Code.containsAny(Changes.Offsets))
    return {pieceOf(U)};
  if (U.HasSiblings)
    forEachNode(Code.Vars.parentOf(U.S), [&](const Stmt *S) {
      if (isa<DeclStmt>(S) && U.Code.contains(Source.spanOf(S).Begin))
        Code.refuse(Obstacle::Macro, S->getBeginLoc());
      return S == Code.Vars.parentOf(U.S);
    });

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
  if (IsExposed && isa<DeclStmt>(U.S))
    return {rewriteDeclaration(U)};

  checkGuarded(U.Code);
  Listing Pieces = divertUnit(U, /*InBreakable=*/false);
  for (Piece &P : Pieces)
    P.When = Current;
  Pieces.back().EndsRun = IsExposed;
  return Pieces;
}

Listing Rewriter::rewriteBlock(const Block &Body, Owner Kind,
                               const Stmt *Loop) {
  auto Shape = Changes.Loops.find(Loop);
  const Stmt *SharedStep = Shape != Changes.Loops.end() &&
                                   Shape->second.Kind == LoopPlan::Form::Uniform
                               ? Shape->second.FinalStep
                               : nullptr;
  // The flag that belongs to this block is declared where it is first needed.
  Flag *Own = nullptr;
  if (Kind == Owner::Function)
    Own = flagFor(Code.Function.getBody(), Stmt::ReturnStmtClass);
  else if (Kind == Owner::Loop)
    Own = flagFor(Loop, Stmt::ContinueStmtClass);

  std::vector<bool> Exposed = findExposed(Body.Units, SharedStep);
  if (Kind == Owner::SplitBranch)
    for (auto [U, IsExposed] : llvm::zip(Body.Units, Exposed))
      if (IsExposed && isa<DeclStmt>(U.S))
        for (const Decl *D : cast<DeclStmt>(U.S)->decls())
          if (isa<NamedDecl>(D))
            Namer.liftOut(cast<NamedDecl>(D), Body.Inside);

  // Only comments and pragmas may lie between guarded statements.
  auto CheckGap = [&](Span Gap) {
    for (const RawToken &Token : Source.tokensIn(Gap))
      if (!Current.empty() && !Token.isComment() && Token.Directive != "pragma")
        Code.refuse(Obstacle::ConditionalCode,
                    Source.locationAt(Token.Where.Begin));
  };

  Listing Result;
  unsigned Done = Body.Inside.Begin;
  for (const auto &[Index, U] : llvm::enumerate(Body.Units)) {
    CheckGap({std::exchange(Done, U.Code.End), U.Code.Begin});
    checkDestructors(U, {U.Code.End, Body.Inside.End});

    Listing Declarations, Pieces;
    bool NeedsFlag = Own && Own->Name.empty() &&
                     llvm::any_of(Own->Jumps, [&](const Stmt *Jump) {
                       return U.Code.contains(Source.spanOf(Jump).Begin);
                     });
    if (NeedsFlag && Kind == Owner::Function)
      Declarations = prepareResult(U);
    if (U.S == SharedStep) {
      Pieces = {pieceOf(U)};
    } else if (auto Folded = foldJump(U, NeedsFlag ? Own : nullptr)) {
      Pieces = {*Folded};
    } else {
      if (NeedsFlag)
        Declarations.push_back(declareFlag(U, *Own));
      Pieces = rewriteUnit(U, Exposed[Index]);
    }
    prepend(Pieces, Declarations);
    addToGuard(flagsClearedIn(U.Code));

    // A case label must not jump over a new declaration.
    if (Kind == Owner::Switch &&
        Changes.Branches.contains(dyn_cast<IfStmt>(U.S))) {
      std::string Margin = Source.marginAt(U.Code.Begin).str();
      Pieces = {statement(U, "{\n" +
                                 print(Pieces, Margin + Habits.Indent, Habits) +
                                 Margin + "}")};
    }
    for (Piece &P : Pieces)
      if (Body.Margin && P.Margin == Source.marginAt(U.Code.Begin))
        P.Home = Body.Margin->str();
    llvm::append_range(Result, Pieces);

    if (Kind == Owner::Function && !Current.empty() &&
        !Code.holdsBarrier({U.Code.End, Body.Inside.End}))
      llvm::append_range(
          Result, leaveFunction(U, ArrayRef(Body.Units).drop_front(Index + 1)));
  }

  CheckGap({Done, Body.Inside.End});
  if (std::string Lines = linesOf(Body.Closing); !Lines.empty()) {
    std::string Margin = Body.Margin.value_or("").str();
    Result.push_back({Lines, "", "", Margin, Margin,
                      Result.empty() ? Guard() : Result.back().When});
  }
  return Result;
}

} // namespace synclint::fix
