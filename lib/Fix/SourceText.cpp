//===- SourceText.cpp - The text of one function --------------------------===//

#include "Fix/SourceText.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint::fix {

bool Span::containsAny(ArrayRef<unsigned> Offsets) const {
  const unsigned *First = llvm::lower_bound(Offsets, Begin);
  return First != Offsets.end() && *First < End;
}

SourceText::SourceText(const ASTContext &Context, const FunctionDecl &Function)
    : Context(Context), File(Context.getSourceManager().getFileID(
                            Function.getBody()->getBeginLoc())),
      Buffer(Context.getSourceManager().getBufferData(File)) {
  lex(spanOf(Function.getBody()));
}

void SourceText::lex(Span Where) {
  Lexer Raw(locationAt(0), Context.getLangOpts(), Buffer.begin(),
            Buffer.begin() + Where.Begin, Buffer.end());
  Raw.SetCommentRetentionState(true);
  StringRef Directive;
  bool AfterHash = false;
  for (Token Next;;) {
    Raw.LexFromRawLexer(Next);
    unsigned Begin = offsetOf(Next.getLocation());
    if (Next.is(tok::eof) || Begin >= Where.End)
      return;
    Span Spelling{Begin, Begin + Next.getLength()};
    if (Next.isAtStartOfLine())
      Directive = "";
    else if (AfterHash)
      Directive = Tokens.back().Directive = original(Spelling);
    AfterHash = Next.isAtStartOfLine() && Next.is(tok::hash);
    Tokens.push_back({Spelling, Next.getKind(), Directive});
  }
}

unsigned SourceText::offsetOf(SourceLocation Loc) const {
  return Context.getSourceManager().getDecomposedExpansionLoc(Loc).second;
}

std::vector<unsigned>
SourceText::sortedOffsetsOf(ArrayRef<SourceLocation> Locs) const {
  std::vector<unsigned> Offsets;
  for (SourceLocation Loc : Locs)
    if (Context.getSourceManager().getDecomposedExpansionLoc(Loc).first == File)
      Offsets.push_back(offsetOf(Loc));
  llvm::sort(Offsets);
  return Offsets;
}

SourceLocation SourceText::locationAt(unsigned Offset) const {
  return Context.getSourceManager().getComposedLoc(File, Offset);
}

Span SourceText::spanOf(SourceRange Range) const {
  const SourceManager &Sources = Context.getSourceManager();
  CharSourceRange Chars = Lexer::getAsCharRange(
      Sources.getExpansionRange(Range), Sources, Context.getLangOpts());
  return {offsetOf(Chars.getBegin()), offsetOf(Chars.getEnd())};
}

Span SourceText::spanOf(const Stmt *S) const {
  return spanOf(S->getSourceRange());
}

Span SourceText::statementSpan(const Stmt *S) const {
  Span Whole = spanOf(S);
  if (isa<CompoundStmt>(S) || Buffer[Whole.End - 1] == ';')
    return Whole;
  const RawToken &Next = tokenAfter(Whole.End);
  return Next.Kind == tok::semi ? Span{Whole.Begin, Next.Where.End} : Whole;
}

bool SourceText::isWritten(const Stmt *S) const {
  const SourceManager &Sources = Context.getSourceManager();
  const LangOptions &Language = Context.getLangOpts();
  SourceLocation Begin = S->getBeginLoc(), End = S->getEndLoc();
  return Begin.isValid() && End.isValid() &&
         (Begin.isFileID() ||
          Lexer::isAtStartOfMacroExpansion(Begin, Sources, Language)) &&
         (End.isFileID() ||
          Lexer::isAtEndOfMacroExpansion(End, Sources, Language));
}

ArrayRef<RawToken> SourceText::tokensIn(Span Where) const {
  auto IndexAt = [&](unsigned Offset) {
    return llvm::partition_point(
               Tokens,
               [&](const RawToken &T) { return T.Where.Begin < Offset; }) -
           Tokens.begin();
  };
  return ArrayRef(Tokens)
      .take_front(IndexAt(std::max(Where.Begin, Where.End)))
      .drop_front(IndexAt(Where.Begin));
}

const RawToken &SourceText::tokenBefore(unsigned Offset) const {
  for (const RawToken &Before : llvm::reverse(tokensIn({0, Offset})))
    if (!Before.isComment())
      return Before;
  return Tokens.front();
}

const RawToken &SourceText::tokenAfter(unsigned Offset) const {
  for (const RawToken &After : tokensIn({Offset, ~0U}))
    if (!After.isComment())
      return After;
  return Tokens.back();
}

StringRef SourceText::original(Span Where) const {
  return Buffer.slice(Where.Begin, Where.End);
}

std::string SourceText::text(Span Where, ArrayRef<TextEdit> Edits) const {
  if (Where.End < Where.Begin)
    return "";
  std::map<unsigned, TextEdit> All(Renames.lower_bound(Where.Begin),
                                   Renames.lower_bound(Where.End));
  for (const TextEdit &Edit : Edits)
    All[Edit.Where.Begin] = Edit;

  std::string Result;
  unsigned Done = Where.Begin;
  for (const TextEdit &Edit : llvm::make_second_range(All)) {
    // A rename inside an edit is part of that edit's text.
    if (Edit.Where.Begin < Done)
      continue;
    Result += original({Done, Edit.Where.Begin});
    Result += Edit.Text;
    Done = Edit.Where.End;
  }
  Result += original({Done, Where.End});
  llvm::erase(Result, '\r');
  return Result;
}

void SourceText::rename(Span Identifier, StringRef Name) {
  Renames[Identifier.Begin] = {Identifier, Name.str()};
}

StringRef SourceText::lineBefore(unsigned Offset) const {
  return Buffer.slice(Buffer.take_front(Offset).rfind('\n') + 1, Offset);
}

StringRef SourceText::marginAt(unsigned Offset) const {
  StringRef Line = lineBefore(Offset);
  return Line.take_front(Line.find_first_not_of(" \t"));
}

bool SourceText::startsLine(unsigned Offset) const {
  return lineBefore(Offset).ltrim(" \t").empty();
}

unsigned SourceText::lineEnd(unsigned Offset) const {
  return std::min(Buffer.find_first_of("\r\n", Offset), Buffer.size());
}

} // namespace synclint::fix
