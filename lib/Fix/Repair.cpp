//===- Repair.cpp - Source edits that make barriers uniform ---------------===//
//
// Subject gathers what is known of the function, Plan decides which branches,
// loops and jumps change, and Rewriter writes the new body. The edits are the
// lines in which that differs from the old one.
//
//===----------------------------------------------------------------------===//

#include "Fix/Repair.h"
#include "Fix/Rewriter.h"
#include "Support/LineDiff.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

using namespace fix;

/// Comparing lines takes memory in the square of their number.
constexpr size_t MaxLines = 2000;

/// Clang keeps a variable whose initialiser did not parse, and does not mark
/// it.
static bool lostInitialiser(const Decl *D) {
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var || Var->hasInit() || Var->isImplicit())
    return false;
  const ASTContext &Context = D->getASTContext();
  std::optional<Token> Next = Lexer::findNextToken(
      D->getEndLoc(), Context.getSourceManager(), Context.getLangOpts());
  return Next && Next->isOneOf(tok::equal, tok::l_paren, tok::l_brace);
}

/// Where Clang had to guess, neither types nor source ranges can be trusted.
static std::optional<SourceLocation> findError(const FunctionDecl &Function) {
  std::optional<SourceLocation> First;
  forEachNode(Function.getBody(), [&](const Stmt *S) {
    if (First)
      return false;
    if (const auto *E = dyn_cast<Expr>(S); E && E->containsErrors())
      First = E->getBeginLoc();
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (D->isInvalidDecl() || lostInitialiser(D))
          First = D->getLocation();
    return true;
  });
  return First;
}

/// A macro that is empty here leaves no trace in the AST, and would be dropped
/// or left behind when the expression beside it moves.
static void checkNoEmptyMacro(Subject &Code, const Stmt *Part) {
  const SourceText &Source = Code.Source;
  Span Whole = Source.spanOf(Part);
  const RawToken &Before = Source.tokenBefore(Whole.Begin);
  const RawToken &After = Source.tokenAfter(Whole.End);
  if (Before.Directive.empty() && Source.original(Before.Where) != "return" &&
      (Before.Kind == tok::raw_identifier || Before.Kind == tok::r_paren))
    Code.refuse(Obstacle::ConditionalMacro,
                Source.locationAt(Before.Where.Begin));
  if (After.Directive.empty() && After.Kind == tok::raw_identifier)
    Code.refuse(Obstacle::ConditionalMacro,
                Source.locationAt(After.Where.Begin));
}

/// The expressions of \p S itself that a repair may take out of their place.
static SmallVector<const Stmt *> movablePartsOf(const Stmt *S) {
  SmallVector<const Stmt *> Parts;
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D);
          Var && !Var->isImplicit() && !Var->isCXXForRangeDecl() &&
          Var->getLocation().isFileID() && Var->hasInit() &&
          Var->getInitStyle() == VarDecl::CInit &&
          Var->getInit()->getEndLoc() != Var->getLocation())
        Parts.push_back(Var->getInit()->IgnoreUnlessSpelledInSource());
  } else if (S->getBeginLoc().isFileID()) {
    if (const auto *If = dyn_cast<IfStmt>(S); If && !If->hasVarStorage())
      Parts = {If->getCond()};
    else if (const auto *Return = dyn_cast<ReturnStmt>(S))
      Parts = {Return->getRetValue()};
    else if (std::optional<LoopParts> Loop = asLoop(S);
             Loop && !declaresInCondition(S))
      Parts = {Loop->Condition, Loop->Increment};
  }
  llvm::erase(Parts, nullptr);
  return Parts;
}

/// The obstacles that hold wherever in the function they are.
static void checkWholeFunction(Subject &Code) {
  const SourceText &Source = Code.Source;
  const Stmt *Body = Code.Function.getBody();
  for (const RepairRequest::SyncUse &Use : Code.collectives())
    if (Use.Diverges)
      Code.refuse(Obstacle::Collective, Use.Range.getBegin());
  forEachNode(Body, [&](const Stmt *S) {
    if (isa<GotoStmt, IndirectGotoStmt, LabelStmt>(S))
      Code.refuse(Obstacle::Goto, S->getBeginLoc());
    for (const Stmt *Part : movablePartsOf(S))
      checkNoEmptyMacro(Code, Part);
    return !isa<LambdaExpr>(S);
  });
  for (const RawToken &Token : Source.tokensIn(Source.spanOf(Body))) {
    SourceLocation Loc = Source.locationAt(Token.Where.Begin);
    if (Token.Directive == "include")
      Code.refuse(Obstacle::ConditionalCode, Loc);
    if (!Token.isComment() && Source.original(Token.Where).contains('\n'))
      Code.refuse(Obstacle::MultilineToken, Loc);
  }
}

/// Reduces an edit to the lines that it changes, with the file's line ends.
static std::vector<RepairProposal::Replacement>
changedLines(const SourceText &Source, const TextEdit &Edit) {
  // One line end beyond the edit tells the kind in a function of one line, too.
  unsigned Break = Source.lineEnd(Edit.Where.Begin);
  bool UsesReturn = Source.original({Break, Break + 1}) == "\r";
  std::string Text;
  for (char C : Edit.Text)
    Text += C == '\n' && UsesReturn ? "\r\n" : std::string(1, C);

  StringRef Before = Source.original(Edit.Where);
  // A mark keeps the unfinished last lines from matching a whole one.
  std::string OldText = Before.str() + '\0', NewText = Text + '\0';
  std::vector<StringRef> Old = splitLines(OldText), New = splitLines(NewText);
  auto OffsetOf = [](ArrayRef<StringRef> Lines, size_t Index) {
    size_t End = Lines.back().end() - Lines.front().begin() - 1;
    return Index < Lines.size()
               ? size_t(Lines[Index].begin() - Lines.front().begin())
               : End;
  };
  std::vector<RepairProposal::Replacement> Replacements;
  for (const LineChange &Change : diffLines(Old, New))
    Replacements.push_back(
        {CharSourceRange::getCharRange(
             Source.locationAt(Edit.Where.Begin +
                               OffsetOf(Old, Change.OldBegin)),
             Source.locationAt(Edit.Where.Begin +
                               OffsetOf(Old, Change.OldEnd))),
         StringRef(NewText)
             .slice(OffsetOf(New, Change.NewBegin),
                    OffsetOf(New, Change.NewEnd))
             .str()});
  return Replacements;
}

RepairProposal proposeRepair(ASTContext &Context,
                             const RepairRequest &Request) {
  const FunctionDecl &Function = *Request.Function;
  const SourceManager &Sources = Context.getSourceManager();
  const auto *Body = dyn_cast_if_present<CompoundStmt>(Function.getBody());
  if (!Body || Body->getLBracLoc().isMacroID() ||
      Body->getRBracLoc().isMacroID() ||
      !Sources.isWrittenInSameFile(Body->getLBracLoc(), Body->getRBracLoc()))
    return refusal(Obstacle::Macro, Function.getLocation());
  if (Sources.isInSystemHeader(Body->getLBracLoc()))
    return refusal(Obstacle::SystemHeader, Function.getLocation());
  if (Request.CalledDivergently)
    return refusal(Obstacle::CalledDivergently, Function.getLocation());
  if (Sources.getSpellingLineNumber(Body->getRBracLoc()) >
      Sources.getSpellingLineNumber(Body->getLBracLoc()) + MaxLines)
    return refusal(Obstacle::TooLong, Function.getLocation());
  if (std::optional<SourceLocation> Error = findError(Function))
    return refusal(Obstacle::ConditionalCode, *Error);

  Subject Code(Context, Request);
  checkWholeFunction(Code);
  Plan Changes = makePlan(Code);
  if (Changes.Offsets.empty())
    Code.refuse(Obstacle::UnknownCause, Function.getLocation());
  if (Code.refused())
    return *Code.refused();
  TextEdit NewBody = Rewriter(Code, Changes).rewriteFunction();
  if (Code.refused())
    return *Code.refused();
  return {changedLines(Code.Source, NewBody), "", {}};
}

} // namespace synclint
