//===- RawTokens.cpp - Source text as tokens, not preprocessed ------------===//

#include "Support/RawTokens.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

std::vector<RawToken> lexRaw(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Lexer Lex(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  std::vector<RawToken> Tokens;
  constexpr size_t UsualBytesPerToken = 5;
  Tokens.reserve(Text.size() / UsualBytesPerToken);
  Token Next;
  for (Lex.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lex.LexFromRawLexer(Next))
    Tokens.push_back({StringRef(Lex.getBufferLocation() - Next.getLength(),
                                Next.getLength()),
                      Next.getKind(), Next.isAtStartOfLine()});
  return Tokens;
}

llvm::ArrayRef<RawToken> takeDirective(llvm::ArrayRef<RawToken> &Tokens) {
  if (Tokens.empty() || Tokens[0].Kind != tok::hash || !Tokens[0].StartsLine)
    return {};
  llvm::ArrayRef<RawToken> Directive = Tokens.drop_front().take_until(
      [](const RawToken &T) { return T.StartsLine; });
  if (!Directive.empty())
    Tokens = Tokens.drop_front(Directive.size() + 1);
  return Directive;
}

} // namespace synclint
