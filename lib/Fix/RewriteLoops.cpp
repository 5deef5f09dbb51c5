//===- RewriteLoops.cpp - Gives a loop one count for all threads ----------===//

#include "Fix/Phrasing.h"
#include "Fix/Rewriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint::fix {

struct Rewriter::LoopEdits {
  SmallVector<TextEdit> Header;
  /// New statements: ahead of the loop, and at the start and end of its body.
  Listing Before, Top, Bottom;
};

std::string Rewriter::vote() const {
  return "__syncthreads_or(" + conjoin(Current) + ")";
}

/// An expression from the header must mean the same at the end of the body.
void Rewriter::checkMovesToEnd(const Expr *E, const Stmt *Body) {
  Span Inside = Source.spanOf(Body);
  forEachNode(E, [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    const auto *Member = dyn_cast<MemberExpr>(S);
    const NamedDecl *Named = Ref ? Ref->getDecl() : nullptr;
    if (Member && Member->isImplicitAccess())
      Named = Member->getMemberDecl();
    if (Named && Named->getIdentifier())
      for (const Mention &M : Code.Vars.mentionsOf(Named->getName()))
        if (M.Kind == Mention::Use::Declaration &&
            Code.Vars.scopeOf(M.Target).Begin == Inside.Begin)
          Code.refuse(Obstacle::NameClash, M.Loc);
    return true;
  });
}

void Rewriter::rewriteLoopInit(const Unit &U, const LoopPlan &Shape,
                               LoopEdits &Out) {
  const Stmt *Init = asLoop(U.S)->Init;
  if (const auto *Declarations = dyn_cast_if_present<DeclStmt>(Init)) {
    for (const Decl *D : Declarations->decls()) {
      const auto *Var = dyn_cast<VarDecl>(D);
      if (Var && Code.Facts.hasDestructor(Var))
        Code.refuse(Obstacle::Destructor, Var->getLocation());
      if (Var && !Current.empty() &&
          !guardInitialiser(Code, Current, Var, Out.Header))
        Code.refuse(Obstacle::Declaration, Var->getLocation());
    }
  } else if (Init && !Shape.SharesInit && !Current.empty()) {
    Out.Before.push_back(statement(U, Source.text(Init) + ";"));
    Out.Before.back().When = Current;
    Out.Before.back().EndsRun = true;
    Out.Header.push_back({Source.spanOf(Init), ""});
  }
  if (Init)
    checkGuarded(Source.spanOf(Init));
}

/// Where the condition of a `for` loop is, or would be.
static Span conditionSpan(const SourceText &Source, const Stmt *Loop) {
  LoopParts Parts = *asLoop(Loop);
  if (Parts.Condition)
    return Source.spanOf(Parts.Condition);
  const RawToken &Semicolon = Source.tokenBefore(
      Parts.Increment ? Source.spanOf(Parts.Increment).Begin
                      : Source.offsetOf(cast<ForStmt>(Loop)->getRParenLoc()));
  return {Semicolon.Where.Begin, Semicolon.Where.Begin};
}

void Rewriter::rewriteUniformLoop(const Unit &U, const LoopPlan &Shape,
                                  LoopEdits &Out) {
  if (!Shape.NeedsVote || Current.empty())
    return;
  const Expr *Condition = asLoop(U.S)->Condition;
  std::string Text = " " + vote();
  if (Condition && Code.Facts.constant(Condition).value_or(0) != 0 &&
      isa<IntegerLiteral, CXXBoolLiteralExpr>(bare(Condition)))
    Text = vote();
  else if (Condition && bindsLooserThanAnd(Condition))
    Text = "(" + Source.text(Condition) + ") &&" + Text;
  else if (Condition)
    Text = Source.text(Condition) + " &&" + Text;
  Out.Header.push_back({conditionSpan(Source, U.S), Text});
}

/// Guards the body by the loop's old condition.
void Rewriter::narrowGuard(const Unit &U, const Expr *Condition,
                           LoopEdits &Out) {
  std::string Name = Namer.invent({"active", "inside", "within"});
  Out.Top.push_back(assignment(U, "const bool " + Name,
                               conditionText(Code, Current, Condition)));
  Current = {Name};
}

/// The type of \p Var as its author spells it, such as `unsigned`.
static std::string spelledType(const Subject &Code, const VarDecl *Var) {
  Span Before{Code.Source.offsetOf(Var->getBeginLoc()),
              Code.Source.offsetOf(Var->getLocation())};
  // In `int a, i` the text before `i` is more than its type.
  bool IsOnlyType =
      Var->getLocation().isFileID() &&
      llvm::all_of(Code.Source.tokensIn(Before), [](const RawToken &Token) {
        return Token.Kind == tok::raw_identifier;
      });
  return IsOnlyType ? Code.Source.original(Before).rtrim().str()
                    : typeText(Code, Var->getType());
}

/// The text of \p E with \p Name in place of \p Var.
static std::string substitute(Subject &Code, const Expr *E, const VarDecl *Var,
                              const std::string &Name) {
  Span Whole = Code.Source.spanOf(E);
  SmallVector<TextEdit> Edits;
  for (const Mention &M : Code.Vars.mentionsOf(Var)) {
    if (!Whole.contains(M.Offset))
      continue;
    if (M.Loc.isMacroID())
      Code.refuse(Obstacle::Macro, M.Loc);
    Edits.push_back({Code.Source.spanOf(M.Loc), Name});
  }
  return Code.Source.text(Whole, Edits);
}

static std::string sumOf(const SourceText &Source,
                         ArrayRef<const Expr *> Terms) {
  auto Text = [&](const Expr *E) { return Source.text(E); };
  return Terms.empty() ? "0" : llvm::join(llvm::map_range(Terms, Text), " + ");
}

void Rewriter::rewriteStridedLoop(const Unit &U, const LoopPlan &Shape,
                                  LoopEdits &Out) {
  LoopParts Parts = *asLoop(U.S);
  const VarDecl *Counter = asVariable(Shape.Counter);
  std::string Base = Namer.invent({"base", "first", "origin"});
  std::string Type = spelledType(Code, Counter);
  std::string Start = Base + " = " + sumOf(Source, Shape.BaseTerms);
  std::string Test = substitute(Code, Parts.Condition, Counter, Base);
  if (Shape.NeedsVote && !Current.empty())
    Test += " && " + vote();
  std::string Step = substitute(
      Code, Parts.Init ? Parts.Increment : Shape.FinalStep, Counter, Base);
  std::string Header = Type + " " + Start + "; " + Test + "; " + Step;

  Span Old;
  if (!Parts.Init) {
    // A `while` loop keeps its own counter, and steps it under the guard.
    Old = {Source.spanOf(U.S).Begin,
           Source.spanOf(substatementsOf(U.S).front().After).End};
    Header = Habits.header("for", Header);
  } else if (Shape.KeepsCounter) {
    Old = {Source.spanOf(Counter->getInit()).End,
           Source.spanOf(Parts.Increment).End};
    Header = ", " + Start + "; " + Test + "; " + Source.text(Parts.Increment) +
             ", " + Step;
    rewriteLoopInit(U, Shape, Out);
  } else {
    Old = {Source.spanOf(Parts.Init).Begin, Source.spanOf(Parts.Increment).End};
    std::string Name = Source.text(Source.spanOf(Counter->getLocation()));
    Out.Top.push_back(assignment(
        U,
        (Code.Vars.isAddressTaken(Counter) ? "" : "const ") + Type + " " + Name,
        Base + " + " + sumOf(Source, Shape.OffsetTerms)));
  }
  Out.Header.push_back({Old, Header});
  narrowGuard(U, Parts.Condition, Out);
  Out.Top.front().Lead = commentsIn(Old, Out.Top.front().Margin);
}

void Rewriter::rewriteLoopUpToBlockSize(const Unit &U, const LoopPlan &Shape,
                                        LoopEdits &Out) {
  const Expr *Condition = asLoop(U.S)->Condition;
  Out.Header.push_back(
      {Source.spanOf(Condition),
       Source.text(Shape.Counter) + " < blockDim." + Shape.Axis.str()});
  narrowGuard(U, Condition, Out);
}

void Rewriter::rewriteVotedLoop(const Unit &U, const LoopPlan &Shape,
                                LoopEdits &Out) {
  LoopParts Parts = *asLoop(U.S);
  // A part of the header goes with the space before it.
  auto Remove = [&](const Expr *E) {
    Span Part = Source.spanOf(E);
    Part.Begin = Source.tokensIn({U.Code.Begin, Part.Begin}).back().Where.End;
    if (Source.tokensIn({U.Code.Begin, Part.Begin}).back().isComment())
      Part = Source.spanOf(E);
    Out.Header.push_back({Part, ""});
  };

  if (!Shape.SharesIncrement) {
    checkMovesToEnd(Parts.Increment, Parts.Body);
    checkGuarded(Source.spanOf(Parts.Increment));
    Out.Bottom.push_back(statement(U, Source.text(Parts.Increment) + ";"));
    Out.Bottom.back().When = Current;
    Remove(Parts.Increment);
  }
  if (!Parts.Condition) {
    Out.Header.push_back({conditionSpan(Source, U.S), " " + vote()});
    return;
  }

  checkGuarded(Source.spanOf(Parts.Condition));
  const std::string &Name = Flags[{U.S, Stmt::BreakStmtClass}].Name;
  Piece Update =
      assignment(U, Name, conditionText(Code, Current, Parts.Condition));
  Current = {Name};
  if (isa<DoStmt>(U.S)) {
    checkMovesToEnd(Parts.Condition, Parts.Body);
    Out.Bottom.push_back(Update);
    Out.Header.push_back({Source.spanOf(Parts.Condition), vote()});
    return;
  }
  Out.Top = {Update,
             statement(U, Habits.header("if", "!" + vote()) + " break;")};
  if (isa<WhileStmt>(U.S))
    Out.Header.push_back({Source.spanOf(Parts.Condition), "true"});
  else
    Remove(Parts.Condition);
}

Listing Rewriter::rewriteLoop(const Unit &U, const LoopPlan &Shape) {
  using Form = LoopPlan::Form;
  LoopParts Parts = *asLoop(U.S);
  Block Body = readBlock(Source, substatementsOf(U.S).front());
  checkNoDirective({U.Code.Begin, Body.Inside.Begin});
  checkNoDirective({Body.Inside.End, U.Code.End});
  if (declaresInCondition(U.S))
    Code.refuse(Obstacle::HeaderDeclaration, U.S->getBeginLoc());
  for (const Stmt *Part : std::initializer_list<const Stmt *>{
           Parts.Init, Parts.Condition, Parts.Increment})
    if (Part && !Source.isWritten(Part))
      Code.refuse(Obstacle::Macro, Part->getBeginLoc());
  if (Code.refused())
    return {};

  Guard Outer = Current;
  LoopEdits Out;
  if (Shape.Kind != Form::Strided)
    rewriteLoopInit(U, Shape, Out);
  if (flagFor(U.S, Stmt::BreakStmtClass) || Shape.Kind == Form::Voted) {
    Flag &Looping = Flags[{U.S, Stmt::BreakStmtClass}];
    Out.Before.push_back(declareFlag(U, Looping));
    Current = {Looping.Name};
  }
  // A thread that returns in one iteration is absent from all of the next.
  addToGuard(flagsClearedIn(U.Code));

  switch (Shape.Kind) {
  case Form::Uniform:
    rewriteUniformLoop(U, Shape, Out);
    break;
  case Form::Strided:
    rewriteStridedLoop(U, Shape, Out);
    break;
  case Form::UpToBlockSize:
    rewriteLoopUpToBlockSize(U, Shape, Out);
    break;
  case Form::Voted:
    rewriteVotedLoop(U, Shape, Out);
    break;
  }

  Listing Pieces = rewriteBlock(Body, U.S);
  Pieces.insert(Pieces.begin(), Out.Top.begin(), Out.Top.end());
  llvm::append_range(Pieces, Out.Bottom);
  Out.Header.push_back(replaceBody(Body, Pieces, U));
  Current = Outer;

  Listing Loop = {pieceOf(U, Out.Header)};
  Loop.front().Kind = Piece::Role::HoldsBarrier;
  prepend(Loop, Out.Before);
  return Loop;
}

} // namespace synclint::fix
