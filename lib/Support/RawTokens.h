//===- RawTokens.h - Source text as tokens, not preprocessed ----*- C++ -*-===//

#ifndef SYNCLINT_SUPPORT_RAWTOKENS_H
#define SYNCLINT_SUPPORT_RAWTOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace synclint {

struct RawToken {
  /// Points into the text that was lexed.
  llvm::StringRef Text;
  /// Keywords are raw_identifier too.
  clang::tok::TokenKind Kind;
  bool StartsLine;

  bool isWord() const { return Kind == clang::tok::raw_identifier; }
  bool isAsmKeyword() const {
    return Text == "asm" || Text == "__asm" || Text == "__asm__";
  }
};

/// \p Text must be followed by a null.
std::vector<RawToken> lexRaw(llvm::StringRef Text);

/// If \p Tokens starts with a directive, takes it off and returns it without
/// the `#`. Otherwise returns nothing.
llvm::ArrayRef<RawToken> takeDirective(llvm::ArrayRef<RawToken> &Tokens);

} // namespace synclint

#endif
