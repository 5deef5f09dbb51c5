//===- BarrierInsertion.cpp - Source edits that part two accesses ---------===//

#include "Fix/BarrierInsertion.h"
#include "Fix/CodeStyle.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

using namespace fix;

namespace {

class Inserter {
public:
  Inserter(ASTContext &Context, const BarrierRequest &Request)
      : Context(Context), Request(Request), Source(Context, *Request.Function),
        Habits(readStyle(Source, Request.Function->getBody())) {}

  RepairProposal run();

private:
  /// The statements that hold a place, from the function's body inwards.
  using Path = SmallVector<const Stmt *>;

  Path pathTo(SourceLocation Loc) const;
  bool holdsAllGuards(const Stmt *S) const;
  bool isBarrier(const Stmt *S) const;
  bool repairAcrossRounds(const Path &To, size_t Common);
  bool split(const Path &To);
  std::string freshName(StringRef Stem) const;
  bool replace(const Stmt *S, const Stmt *Parent, ArrayRef<std::string> Before,
               std::optional<std::string> Instead, ArrayRef<std::string> After);

  ASTContext &Context;
  const BarrierRequest &Request;
  const SourceText Source;
  const Style Habits;
  const std::string Barrier = Request.Barrier.str() + ";";
  RepairProposal Proposal;
};

} // namespace

Inserter::Path Inserter::pathTo(SourceLocation Loc) const {
  const unsigned At = Source.offsetOf(Loc);
  Path Found = {Request.Function->getBody()};
  for (size_t Known = 0; Known != Found.size();) {
    const Stmt *Outer = withoutAttributes(Found[Known++]);
    SmallVector<const Stmt *> Inner;
    if (const auto *Statements = dyn_cast<CompoundStmt>(Outer))
      llvm::append_range(Inner, Statements->body());
    for (const Substatement &Sub : substatementsOf(Outer))
      Inner.push_back(Sub.Body);
    if (const auto *Holder =
            llvm::find_if(Inner,
                          [&](const Stmt *S) {
                            return Source.statementSpan(S).contains(At);
                          });
        Holder != Inner.end() && (*Holder)->getBeginLoc().isValid() &&
        (Outer->getBeginLoc().isFileID()))
      Found.push_back(*Holder);
  }
  return Found;
}

/// Whether all the threads that a barrier needs come to the start of \p S.
bool Inserter::holdsAllGuards(const Stmt *S) const {
  const SourceManager &Sources = Context.getSourceManager();
  return llvm::all_of(Request.Guards, [&](SourceLocation Guard) {
    return Sources.isWrittenInSameFile(
               Sources.getExpansionLoc(Guard),
               Request.Function->getBody()->getBeginLoc()) &&
           Source.statementSpan(S).contains(Source.offsetOf(Guard));
  });
}

bool Inserter::isBarrier(const Stmt *S) const {
  const StringRef Text = Source.original(Source.spanOf(S));
  return Text.starts_with("__syncthreads") || Text == Request.Barrier;
}

std::string Inserter::freshName(StringRef Stem) const {
  const unsigned Line =
      Context.getSourceManager().getExpansionLineNumber(Request.Later);
  std::string Name = Stem.str() + (Request.IsFirst ? "" : std::to_string(Line));
  const StringRef Text =
      Source.original(Source.spanOf(Request.Function->getSourceRange()));
  const auto IsTaken = [&] {
    const auto Known = Context.Idents.find(Name);
    return Text.contains(Name) || (Known != Context.Idents.end() &&
                                   Known->second->hasMacroDefinition());
  };
  for (unsigned Number = Line; IsTaken(); ++Number)
    Name = Stem.str() + std::to_string(Number);
  return Name;
}

/// Puts lines around \p S, and braces around all if \p Parent has none.
bool Inserter::replace(const Stmt *S, const Stmt *Parent,
                       ArrayRef<std::string> Before,
                       std::optional<std::string> Instead,
                       ArrayRef<std::string> After) {
  Span Where = Source.statementSpan(S);
  if (isa<SwitchCase, SwitchStmt, LabelStmt>(withoutAttributes(S)) ||
      isa<SwitchCase, SwitchStmt>(Parent) ||
      llvm::any_of(Source.tokensIn(Where), [&](const RawToken &Token) {
        return Instead && (!Token.Directive.empty() || Token.isComment());
      }))
    return false;
  // A pragma belongs to the loop after it.
  while (Source.tokenBefore(Where.Begin).Directive == "pragma")
    Where.Begin = Source.tokenBefore(Where.Begin).Where.Begin;
  const unsigned LineEnd = Source.lineEnd(Where.Begin);
  const std::string Break =
      Source.original({LineEnd, LineEnd + 1}) == "\r" ? "\r\n" : "\n";
  const bool NeedsBraces = !isa<CompoundStmt>(Parent),
             OwnsLine = Source.startsLine(Where.Begin);
  const std::string Outer =
      Source.marginAt(Source.spanOf(withoutAttributes(Parent)).Begin).str();
  const std::string Margin =
      NeedsBraces
          ? Outer + Habits.Indent
          : Source.marginAt(Source.spanOf(withoutAttributes(S)).Begin).str();
  const std::string Next = OwnsLine || NeedsBraces ? Break + Margin : " ";
  const auto Edit = [&](Span Text, std::string New) {
    if (!New.empty())
      Proposal.Replacements.push_back(
          {CharSourceRange::getCharRange(Source.locationAt(Text.Begin),
                                         Source.locationAt(Text.End)),
           std::move(New)});
  };

  std::string Head, Tail;
  for (const std::string &Line : After)
    Tail += Next + Line;
  Span Opening = {Where.Begin, Where.Begin};
  if (NeedsBraces) {
    Opening.Begin = Source.tokenBefore(Where.Begin).Where.End;
    if (!Source.original(Opening).trim().empty())
      return false;
    Head = " {" + Next;
    Tail += Break + Outer + "}";
  } else if (OwnsLine && !Before.empty()) {
    Opening.Begin -= Source.lineBefore(Where.Begin).size();
    Head = Margin;
  }
  for (const auto &[Index, Line] : llvm::enumerate(Before))
    Head += Line + (Index + 1 == Before.size() && OwnsLine && !NeedsBraces
                        ? Break + Source.lineBefore(Where.Begin).str()
                        : Next);
  // A comment at the end of the line stays with its statement.
  const unsigned End = Source.original({Where.End, Source.lineEnd(Where.End)})
                               .trim()
                               .starts_with("//")
                           ? Source.lineEnd(Where.End)
                           : Where.End;
  if (Instead)
    Edit({Opening.Begin, Where.End},
         Head + *Instead + (End == Where.End ? std::exchange(Tail, "") : ""));
  else
    Edit(Opening, Head);
  Edit({End, End}, Tail);
  return true;
}

bool Inserter::repairAcrossRounds(const Path &To, size_t Common) {
  for (size_t Level = Common; Level-- > 0;) {
    const Stmt *Loop = withoutAttributes(To[Level]);
    const std::optional<LoopParts> Parts = asLoop(Loop);
    if (!Parts || !holdsAllGuards(Parts->Body))
      continue;
    bool Jumps = false;
    forEachNode(Parts->Body, [&](const Stmt *S) {
      Jumps |= isa<ContinueStmt>(S);
      return S == Parts->Body || !asLoop(S);
    });
    const auto *Statements = dyn_cast<CompoundStmt>(Parts->Body);
    if (Statements && Statements->body_empty())
      return false;
    if (Jumps)
      return replace(Statements ? Statements->body_front() : Parts->Body,
                     Statements ? Statements : Loop, Barrier, {}, {});
    return replace(Statements ? Statements->body_back() : Parts->Body,
                   Statements ? Statements : Loop, {}, {}, Barrier);
  }
  // It is the function that runs again.
  return To.size() > 1 && holdsAllGuards(To[1]) &&
         replace(To[1], To[0], Barrier, {}, {});
}

/// Makes a read, a barrier and a write of `if (c) a[i] += a[j];`.
bool Inserter::split(const Path &To) {
  const auto *Whole = dyn_cast<Expr>(To.back());
  const std::optional<Binary> Update = Whole ? asBinary(Whole) : std::nullopt;
  if (!Update || !BinaryOperator::isAssignmentOp(Update->Kind) ||
      !Source.isWritten(Update->Left) || !Source.isWritten(Update->Right) ||
      isa<InitListExpr>(bare(Update->Right)) || Update->Loc.isMacroID() ||
      (!Source.spanOf(Update->Right)
            .contains(Source.offsetOf(Request.Earlier)) &&
       !Source.spanOf(Update->Right).contains(Source.offsetOf(Request.Later))))
    return false;
  size_t Level = To.size() - 1;
  const IfStmt *Guard = nullptr;
  if (!holdsAllGuards(Whole)) {
    const auto *Braces = dyn_cast<CompoundStmt>(To[Level - 1]);
    Level -= Braces && Braces->size() == 1 && Level > 1 ? 2 : 1;
    Guard = dyn_cast<IfStmt>(To[Level]);
    if (!Guard || Guard->getElse() || Guard->getInit() ||
        Guard->hasVarStorage() || !holdsAllGuards(Guard) ||
        !Source.isWritten(Guard->getCond()))
      return false;
  }

  const std::string Value = freshName("incoming"),
                    Read = Source.text(Update->Right);
  std::string Write = Source.text({Source.spanOf(Whole).Begin,
                                   Source.spanOf(Update->Right).Begin}) +
                      Value + ";";
  SmallVector<std::string> Before;
  if (Guard) {
    const std::string Flag = freshName("updates");
    const bool IsPlain = isa<BuiltinType>(Update->Right->getType()) &&
                         !Update->Right->isTypeDependent();
    Before = {"const bool " + Flag + " = " + Source.text(Guard->getCond()) +
                  ";",
              "const auto " + Value + " = " + Flag + " ? " + Read + " : " +
                  (IsPlain ? "0" : "decltype(+(" + Read + "))()") + ";"};
    Write = Habits.header("if", Flag) + " " + Write;
  } else {
    Before = {"const auto " + Value + " = " + Read + ";"};
  }
  Before.push_back(Barrier);

  // What comes next, or the next round, is likely to read what this writes.
  const Stmt *Following = nullptr;
  if (const auto *Siblings = dyn_cast<CompoundStmt>(To[Level - 1]))
    if (const auto *Next = llvm::find(Siblings->body(), To[Level]) + 1;
        Next != Siblings->body_end())
      Following = *Next;
  const bool Repeats = llvm::any_of(To, [](const Stmt *S) {
    return asLoop(withoutAttributes(S)).has_value();
  });
  const bool NeedsSecond =
      Following ? !isBarrier(Following) : Repeats || Level > 1;
  return replace(To[Level], To[Level - 1], Before, Write,
                 NeedsSecond ? ArrayRef(Barrier) : ArrayRef<std::string>());
}

RepairProposal Inserter::run() {
  const Path From = pathTo(Request.Earlier), To = pathTo(Request.Later);
  const size_t Common =
      std::mismatch(To.begin(), To.end(), From.begin(), From.end()).first -
      To.begin();
  bool Repaired = false;
  if (Request.WrapsAround)
    Repaired = repairAcrossRounds(To, Common);
  else if (Common == To.size() && Common == From.size())
    Repaired = Common > 1 && split(To);
  else if (Common < To.size() && isa<CompoundStmt>(To[Common - 1]))
    Repaired = holdsAllGuards(To[Common]) &&
               replace(To[Common], To[Common - 1], Barrier, {}, {}) &&
               (!Request.LoopLacksBarrier || repairAcrossRounds(To, Common));
  else if (Common == From.size() && Common < To.size())
    // The earlier access is in the header of the statement.
    if (const auto *Statements = dyn_cast<CompoundStmt>(To[Common]);
        Statements && !Statements->body_empty())
      Repaired = holdsAllGuards(Statements) &&
                 replace(Statements->body_front(), Statements, Barrier, {}, {});
  llvm::sort(Proposal.Replacements, [](const auto &A, const auto &B) {
    return A.Range.getBegin() < B.Range.getBegin();
  });
  return Repaired ? Proposal : RepairProposal();
}

RepairProposal proposeBarrier(ASTContext &Context,
                              const BarrierRequest &Request) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto *Body =
      dyn_cast_if_present<CompoundStmt>(Request.Function->getBody());
  if (!Body || Body->getLBracLoc().isMacroID() ||
      Sources.isInSystemHeader(Body->getLBracLoc()))
    return {};
  for (const SourceLocation Loc :
       {Body->getRBracLoc(), Request.Earlier, Request.Later})
    if (Loc.isInvalid() ||
        !Sources.isWrittenInSameFile(Body->getLBracLoc(),
                                     Sources.getExpansionLoc(Loc)))
      return {};
  return Inserter(Context, Request).run();
}

} // namespace synclint
