//===- Tokens.h - The tokens of source with placeholders --------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_TOKENS_H
#define SYNCLINT_EMBEDDED_TOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace synclint::embedded {

struct Token {
  enum Category : uint8_t { Other, Word, Number, String, Placeholder };

  Category Kind = Other;
  std::string Text;
  unsigned Begin = 0, End = 0;
  bool StartsLine = false;
  /// The index of the matching bracket, or this token's own.
  unsigned Partner = 0;

  template <typename... Ts> bool is(Ts... Spellings) const {
    return ((Text == Spellings) || ...);
  }
  /// Whether it may be the name of something.
  bool isName() const;
};

/// The tokens of a directive, or of all that is outside directives.
class TokenList : public std::vector<Token> {
public:
  /// An empty token if there is none at \p Index, which may have wrapped.
  const Token &peek(size_t Index) const;
  llvm::MutableArrayRef<Token> slice(size_t Begin, size_t End) {
    return llvm::MutableArrayRef<Token>(*this).slice(Begin, End - Begin);
  }
};

struct Tokens {
  TokenList Code;
  /// Each starts with its `#`.
  std::vector<TokenList> Directives;
};

/// `${x}`, `$x`, `%(x)s`, and `%d` where it is no remainder, are placeholders.
/// One is a single token with the letters and digits that touch it, and `%%`
/// is `%`. \p Text ends in a null.
Tokens tokenize(llvm::StringRef Text);

/// Whether \p Text is source that defines a kernel, or a device function that
/// may hold a sync point, rather than prose or a pattern that mentions one.
bool definesDeviceCode(llvm::StringRef Text);

} // namespace synclint::embedded

#endif
