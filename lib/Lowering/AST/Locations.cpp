//===- Locations.cpp - Clang's locations as plain data --------------------===//

#include "Lowering/AST/Locations.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

Location locateTokens(const ASTContext &Context, SourceRange Range) {
  if (Range.getBegin().isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Context.getLangOpts());
  if (Text.isInvalid()) {
    const SourceLocation Begin = Sources.getFileLoc(Range.getBegin());
    Text = CharSourceRange::getCharRange(
        Begin,
        Lexer::getLocForEndOfToken(Begin, 0, Sources, Context.getLangOpts()));
  }
  return locateText(Context, Text);
}

Location locateText(const ASTContext &Context, CharSourceRange Text) {
  const SourceManager &Sources = Context.getSourceManager();
  Text = Lexer::getAsCharRange(Text, Sources, Context.getLangOpts());
  const auto [File, Begin] = Sources.getDecomposedLoc(Text.getBegin());
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return {};
  const unsigned End =
      Text.getEnd().isValid()
          ? std::max(Begin, Sources.getFileOffset(Text.getEnd()))
          : Begin;
  return {Entry->getName().str(),
          Sources.getLineNumber(File, Begin),
          Sources.getColumnNumber(File, Begin),
          Sources.getLineNumber(File, End),
          Sources.getColumnNumber(File, End),
          Begin,
          End - Begin};
}

} // namespace synclint
