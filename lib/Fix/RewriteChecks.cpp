//===- RewriteChecks.cpp - What stops a rewrite ---------------------------===//

#include "Fix/Rewriter.h"

using namespace clang;

namespace synclint::fix {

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
  // What #if left out could leave the guard, or wait inside it.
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

/// Only comments and pragmas may lie between guarded statements. Elsewhere,
/// what #if left out may not be the start or the rest of a changed statement.
void Rewriter::checkGap(Span Gap, bool NextChanges) {
  const RawToken *Last = nullptr;
  auto Refuse = [&](const RawToken &Token) {
    Code.refuse(Obstacle::ConditionalCode,
                Source.locationAt(Token.Where.Begin));
  };
  for (const RawToken &Token : Source.tokensIn(Gap)) {
    if (Token.isComment() || Token.Directive == "pragma")
      continue;
    if (!Current.empty())
      Refuse(Token);
    if (!Token.Directive.empty())
      continue;
    if (!Last && Source.original(Token.Where) == "else")
      Refuse(Token);
    Last = &Token;
  }
  if (NextChanges && Last && Last->Kind != tok::semi &&
      Last->Kind != tok::r_brace)
    Refuse(*Last);
}

/// The declarations among the statements of one macro cannot be told apart.
void Rewriter::checkSiblings(const Unit &U) {
  if (!U.HasSiblings)
    return;
  const Stmt *Parent = Code.Vars.parentOf(U.S);
  for (const Stmt *S : Parent->children())
    if (isa_and_present<DeclStmt>(S) && U.Code.contains(Source.spanOf(S).Begin))
      Code.refuse(Obstacle::Macro, S->getBeginLoc());
}

} // namespace synclint::fix
