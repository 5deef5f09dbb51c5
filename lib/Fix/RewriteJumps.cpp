//===- RewriteJumps.cpp - Turns jumps into flags --------------------------===//

#include "Fix/Phrasing.h"
#include "Fix/Rewriter.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace synclint::fix {

Rewriter::Flag *Rewriter::flagFor(const Stmt *Target, Stmt::StmtClass Jump) {
  auto Found = Flags.find({Target, Jump});
  return Found == Flags.end() ? nullptr : &Found->second;
}

Rewriter::Flag &Rewriter::flagOf(const Stmt *Jump) {
  return *flagFor(Changes.Jumps.lookup(Jump), Jump->getStmtClass());
}

/// The flags of the jumps that leave \p Where.
Guard Rewriter::flagsClearedIn(Span Where) const {
  Guard Cleared;
  if (!Where.containsAny(Changes.JumpOffsets))
    return Cleared;
  for (auto [Jump, Target] : Changes.Jumps) {
    const std::string &Name = Flags.at({Target, Jump->getStmtClass()}).Name;
    if (Where.contains(Source.offsetOf(Jump->getBeginLoc())) &&
        !Where.contains(Source.offsetOf(Target->getBeginLoc())) &&
        !llvm::is_contained(Cleared, Name))
      Cleared.push_back(Name);
  }
  return Cleared;
}

void Rewriter::addToGuard(const Guard &Cleared) {
  for (const std::string &Name : Cleared)
    if (!llvm::is_contained(Current, Name))
      Current.push_back(Name);
}

std::string Rewriter::nameFlag(const Flag &F) {
  if (F.Jumps.empty() || isa<BreakStmt>(F.Jumps.front()))
    return Namer.invent({"active", "looping", "running"});
  if (isa<ContinueStmt>(F.Jumps.front()))
    return Namer.invent({"active", "wanted", "included"});
  return Namer.invent({"active", "alive", "present"});
}

/// The flag starts as the current guard, and so can stand for it.
Piece Rewriter::declareFlag(const Unit &Near, Flag &F) {
  F.Name = nameFlag(F);
  Piece Declaration = assignment(Near, "bool " + F.Name,
                                 Current.empty() ? "true" : conjoin(Current));
  if (!Current.empty())
    Current = {F.Name};
  return Declaration;
}

/// Turns `if (c) return;` into `active = active && !c;`. \p Undeclared is a
/// flag that has to be declared here.
std::optional<Piece> Rewriter::foldJump(const Unit &U, Flag *Undeclared) {
  const auto *If = dyn_cast<IfStmt>(U.S);
  if (!If || If->getElse() || If->isConstexpr() || If->isConsteval() ||
      If->hasInitStorage() || If->hasVarStorage() ||
      !U.Code.containsAny(Changes.JumpOffsets) || !checkWritten(U))
    return std::nullopt;
  Block Arm = readBlock(Source, substatementsOf(If).front());
  if (Arm.Units.size() != 1 || !Changes.Jumps.contains(Arm.Units.front().S) ||
      Arm.Units.front().HasSiblings)
    return std::nullopt;
  const Stmt *Jump = Arm.Units.front().S;
  Flag &F = flagOf(Jump);
  if (const auto *Return = dyn_cast<ReturnStmt>(Jump);
      Return && Return->getRetValue() && (StoresResult || Result.empty()))
    return std::nullopt;
  // The assignment is run by all threads, so the flag must be the whole guard.
  if (Undeclared ? &F != Undeclared
                 : !Current.empty() && Current != Guard{F.Name})
    return std::nullopt;

  checkNoDirective(U.Code);
  Span Test = Source.spanOf(If->getCond());
  checkGuarded(Test);
  std::string Declarator;
  if (Undeclared) {
    F.Name = nameFlag(F);
    Declarator = F.Jumps.size() == 1 ? "const bool " : "bool ";
  }
  Piece Update = assignment(U, Declarator + F.Name,
                            negationText(Code, Current, If->getCond()));
  Update.Lead = linesOf(U.Lead) +
                commentsIn({U.Code.Begin, Test.Begin}, Update.Margin) +
                commentsIn({Test.End, U.Code.End}, Update.Margin);
  Update.Trail = trailingComment(U.Trail);
  Current = {F.Name};
  return Update;
}

Listing Rewriter::divertJump(const Unit &U, bool InBreakable) {
  Listing Pieces;
  const auto *Return = dyn_cast<ReturnStmt>(U.S);
  const Expr *Value = Return ? Return->getRetValue() : nullptr;
  Span Kept{U.Code.End, U.Code.End};
  if (Value && (StoresResult || Result.empty())) {
    Kept = Source.spanOf(Value);
    std::string Text = Source.text(Kept);
    if (std::optional<Binary> Op = asBinary(Value); Op && Op->Kind == BO_Comma)
      Text = "(" + Text + ")";
    Pieces.push_back(
        statement(U, (StoresResult ? Result + " = " : "") + Text + ";"));
  }
  Pieces.push_back(statement(U, flagOf(U.S).Name + " = false;"));
  Pieces.back().Trail = trailingComment(U.Trail);
  if (InBreakable)
    Pieces.push_back(statement(U, "break;"));
  Piece &First = Pieces.front();
  First.Lead = linesOf(U.Lead) +
               commentsIn({U.Code.Begin, Kept.Begin}, First.Margin) +
               commentsIn({Kept.End, U.Code.End}, First.Margin);
  return Pieces;
}

/// In a statement without barriers, makes each planned jump clear its flag and
/// skip to the end of the statement. In a loop or switch `break` does the
/// skipping, and elsewhere a guard.
Listing Rewriter::divertUnit(const Unit &U, bool InBreakable) {
  if (!U.Code.containsAny(Changes.JumpOffsets) || !checkWritten(U))
    return {pieceOf(U)};
  checkNoDirective(U.Code);
  if (isJump(U.S))
    return divertJump(U, InBreakable);

  SmallVector<Substatement, 2> Bodies = substatementsOf(U.S);
  if (isa<CompoundStmt>(U.S))
    Bodies = {{U.S, {}}};
  bool IsBreakable = asLoop(U.S) || isa<SwitchStmt>(U.S);
  SmallVector<TextEdit> Edits;
  for (Substatement Sub : Bodies) {
    if (!Source.spanOf(Sub.Body).containsAny(Changes.JumpOffsets))
      continue;
    Block Body = readBlock(Source, Sub);
    Listing Pieces = divertBlock(Body.Units, InBreakable || IsBreakable);
    for (Piece &P : Pieces)
      P.Home = Body.Margin;
    appendClosing(Pieces, Body);
    Edits.push_back(replaceBody(Body, Pieces, U));
  }

  Listing Pieces = {pieceOf(U, Edits)};
  if (InBreakable && IsBreakable) {
    Guard Cleared = flagsClearedIn(U.Code);
    std::string Left = Cleared.size() == 1 ? "!" + Cleared.front()
                                           : "!(" + conjoin(Cleared) + ")";
    Pieces.push_back(statement(U, Habits.header("if", Left) + " break;"));
  }
  return Pieces;
}

Listing Rewriter::divertBlock(ArrayRef<Unit> Units, bool InBreakable) {
  Listing Pieces;
  while (!Units.empty()) {
    const Unit &U = Units.consume_front();
    llvm::append_range(Pieces, divertUnit(U, InBreakable));
    Guard Cleared = flagsClearedIn(U.Code);
    if (InBreakable || Cleared.empty() || Units.empty())
      continue;

    // The rest becomes one run, so that its declarations keep their scope. Its
    // own guards are printed now, to nest inside.
    Listing Rest = divertBlock(Units, InBreakable);
    ArrayRef<Piece> Nested = ArrayRef(Rest).drop_while(
        [](const Piece &P) { return P.When.empty(); });
    if (!Nested.empty()) {
      std::string Margin = Nested.front().Margin;
      std::string Lines = print(Nested, Margin, Habits);
      Rest.resize(Rest.size() - Nested.size());
      Rest.push_back({Lines, "", "", Margin, Margin});
    }
    for (Piece &P : Rest)
      P.When = Cleared;
    llvm::append_range(Pieces, Rest);
    break;
  }
  return Pieces;
}

/// Decides how early returns keep their values, and declares what that needs.
Listing Rewriter::prepareResult(const Unit &Near) {
  QualType Type = Code.Function.getReturnType();
  ArrayRef<const Stmt *> Returns =
      flagFor(Code.Function.getBody(), Stmt::ReturnStmtClass)->Jumps;
  const Expr *First = cast<ReturnStmt>(Returns.front())->getRetValue();
  if (Type->isVoidType() || !First)
    return {};

  if (llvm::all_of(Returns, [&](const Stmt *S) {
        const Expr *Value = cast<ReturnStmt>(S)->getRetValue();
        bool NamesLocal = false;
        forEachNode(Value, [&](const Stmt *Part) {
          const auto *Ref = dyn_cast<DeclRefExpr>(Part);
          NamesLocal |= Ref && Code.Vars.scopeOf(Ref->getDecl()).End != 0;
          return true;
        });
        return Value && !NamesLocal && Code.Facts.isHarmless(Value) &&
               Source.isWritten(Value) &&
               Source.text(Value) == Source.text(First);
      })) {
    Result = Source.text(First);
    return {};
  }

  // A type that varies has to be spelled as the function spells it.
  std::string Spelling = typeText(Code, Type);
  TypeLoc Written = baseTypeOf(&Code.Function);
  bool IsNamed =
      !Code.Config.typeVaries(&Code.Function) || !Type->getContainedAutoType();
  if (Code.Config.isConfigured(Written)) {
    IsNamed &= Code.Context.hasSameUnqualifiedType(Type, Written.getType()) &&
               !Code.Config.isConditional(Written.getSourceRange());
    Spelling = Source.text(Source.spanOf(Written.getSourceRange()));
  }
  if (Type->isReferenceType() || !Code.Facts.isPlain(Type) || !IsNamed)
    Code.refuse(Obstacle::ReturnValue, Returns.front()->getBeginLoc());
  StoresResult = true;
  Result = Namer.invent({"result", "outcome"});
  return {statement(Near, Spelling + " " + Result + "{};")};
}

/// After the last barrier, the threads that returned early can really leave.
Listing Rewriter::leaveFunction(const Unit &Near, ArrayRef<Unit> Rest) {
  std::string Left = "!" + Current.front();
  Current.clear();
  std::string Return = Result.empty() ? "return;" : "return " + Result + ";";
  // What #if left out is work too.
  bool MayHoldMore = llvm::any_of(
      Source.tokensIn(
          {Near.Code.End, Source.spanOf(Code.Function.getBody()).End}),
      [&](const RawToken &Token) {
        return !Token.isComment() && Token.Kind != tok::r_brace &&
               (Rest.empty() || !Rest.front().Code.contains(Token.Where.Begin));
      });
  if (!MayHoldMore && (Rest.empty() ? Result.empty()
                                    : Source.text(Rest.front().Code) == Return))
    return {};
  if (!MayHoldMore && Rest.empty())
    return {statement(Near, Return)};
  return {statement(Rest.empty() ? Near : Rest.front(),
                    Habits.header("if", Left) + " " + Return)};
}

} // namespace synclint::fix
