//===- CodeStyle.cpp - How the source is laid out -------------------------===//

#include "Fix/CodeStyle.h"

using namespace clang;

namespace synclint::fix {

/// From \p Begin to the end of the line, or of a comment that starts on it.
static Span restOfLine(const SourceText &Source, unsigned Begin,
                       unsigned Limit) {
  unsigned End = Source.lineEnd(Begin);
  for (const RawToken &Token : Source.tokensIn({Begin, Limit}))
    if (Token.Where.Begin < End)
      End = Source.lineEnd(Token.Where.End);
  return {Begin, std::min(End, Limit)};
}

/// Where the text of a statement with attributes begins. A `#pragma` is not
/// part of it, but a macro that gives one is.
static unsigned attributesBegin(const SourceText &Source, Span Before) {
  for (const RawToken &Token : Source.tokensIn(Before))
    if (!Token.isComment() && Token.Directive.empty())
      return Token.Where.Begin;
  return Before.End;
}

Block readBlock(const SourceText &Source, Substatement Sub) {
  Block Result;
  SmallVector<const Stmt *> Statements = {Sub.Body};
  if (const auto *Braces = dyn_cast<CompoundStmt>(withoutAttributes(Sub.Body));
      Braces && Braces->getLBracLoc().isFileID() &&
      Braces->getRBracLoc().isFileID()) {
    Result.HasBraces = true;
    Result.Inside = {Source.offsetOf(Braces->getLBracLoc()) + 1,
                     Source.offsetOf(Braces->getRBracLoc())};
    Statements.assign(Braces->body_begin(), Braces->body_end());
  } else {
    Result.Inside = {Source.spanOf(Sub.After).End,
                     Source.statementSpan(Sub.Body).End};
  }

  unsigned Done = Result.Inside.Begin;
  for (const Stmt *S : Statements) {
    Span Code = Source.statementSpan(withoutAttributes(S));
    if (!Result.Units.empty() && Code.Begin < Done) {
      Result.Units.back().HasSiblings |= !isa<NullStmt>(S);
      Done = Result.Units.back().Code.End = std::max(Done, Code.End);
      continue;
    }
    if (isa<AttributedStmt>(S))
      Code.Begin = attributesBegin(Source, {Done, Code.Begin});
    Result.Units.push_back({withoutAttributes(S), {}, Code, {}});
    Done = Code.End;
  }

  Span *Trail = &Result.Opening;
  Done = Result.Inside.Begin;
  for (Unit &Next : Result.Units) {
    *Trail = restOfLine(Source, Done, Next.Code.Begin);
    Next.Lead = {Trail->End, Next.Code.Begin};
    Trail = &Next.Trail;
    Done = Next.Code.End;
    if (!Result.Margin && Source.startsLine(Next.Code.Begin))
      Result.Margin = Source.marginAt(Next.Code.Begin);
  }
  *Trail = restOfLine(Source, Done, Result.Inside.End);
  Result.Closing = {Trail->End, Result.Inside.End};
  return Result;
}

std::string Style::header(StringRef Keyword, StringRef Inside) const {
  return (Keyword + (SpaceAfterKeyword ? " (" : "(") + Inside + ")").str();
}

std::string Style::open(StringRef Margin) const {
  return BraceIndent ? ("\n" + Margin + *BraceIndent + "{").str() : " {";
}

std::string Style::close(StringRef Margin) const {
  return (Margin + BraceIndent.value_or("") + "}").str();
}

/// What \p Inner adds to the indentation \p Outer.
static std::optional<std::string> deeperBy(std::optional<StringRef> Inner,
                                           StringRef Outer) {
  if (!Inner || !Inner->starts_with(Outer))
    return std::nullopt;
  return Inner->drop_front(Outer.size()).str();
}

Style readStyle(const SourceText &Source, const Stmt *Body) {
  Style Result;
  Block Outermost = readBlock(Source, {Body, {}});
  if (auto Indent =
          deeperBy(Outermost.Margin, Source.marginAt(Outermost.Inside.End));
      Indent && !Indent->empty())
    Result.Indent = *Indent;

  bool SeenKeyword = false, SeenBraces = false;
  forEachNode(Body, [&](const Stmt *S) {
    if (SeenBraces || !isa<IfStmt, ForStmt, WhileStmt>(S) ||
        S->getBeginLoc().isMacroID())
      return !SeenBraces && !isa<Expr>(S);
    Span Keyword = Source.spanOf(S->getBeginLoc());
    if (!std::exchange(SeenKeyword, true))
      Result.SpaceAfterKeyword =
          Source.original({Keyword.End, Keyword.End + 1}) != "(";

    Block Inner = readBlock(Source, substatementsOf(S).front());
    StringRef Margin = Source.marginAt(Keyword.Begin);
    std::optional<std::string> Indent = deeperBy(Inner.Margin, Margin);
    if (!Inner.HasBraces || !Indent || Indent->empty())
      return true;
    SeenBraces = true;
    Result.Indent = *Indent;
    if (unsigned Brace = Inner.Inside.Begin - 1; Source.startsLine(Brace))
      Result.BraceIndent =
          deeperBy(Source.marginAt(Brace), Margin).value_or("");
    return false;
  });
  return Result;
}

} // namespace synclint::fix
