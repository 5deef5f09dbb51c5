//===- UserSource.h - The user's files as they are written ------*- C++ -*-===//
//
// The AST lacks what #if left out, so code that must see that reads tokens.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_USERSOURCE_H
#define SYNCLINT_FRONTEND_USERSOURCE_H

#include "Frontend/RawTokens.h"
#include "clang/Basic/SourceManager.h"
#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace synclint {

/// One inclusion of a file that is not a system header.
struct UserFile {
  clang::FileID Id;
  llvm::StringRef Name, Text;
  std::vector<RawToken> Tokens;
  /// The files that it included, by the offset of the directive.
  std::multimap<unsigned, const UserFile *> Included;
  bool IsMain = false;

  unsigned offsetOf(const RawToken &Token) const {
    return Token.Text.data() - Text.data();
  }
  /// The tokens that start at these offsets or between them.
  llvm::ArrayRef<RawToken> between(unsigned First, unsigned Last) const;
};

class UserSource {
public:
  UserSource(const clang::SourceManager &Sources,
             llvm::ArrayRef<clang::FileID> Ids);

  /// Whether any file has this text. It needs no tokens, and so is quick.
  bool mentions(llvm::ArrayRef<llvm::StringRef> Texts) const;
  /// Fills in the tokens and the macros.
  void lex(const clang::Preprocessor &PP);

  using Stretch = std::pair<const UserFile *, llvm::ArrayRef<RawToken>>;
  /// Blanks the tokens of code that is never compiled, and forgets its macros.
  void discard(llvm::ArrayRef<Stretch> Stretches);

  /// The files that none of the others includes, in the order of the parse.
  llvm::ArrayRef<const UserFile *> roots() const { return Roots; }
  /// Null for a system header.
  const UserFile *file(clang::FileID Id) const;
  const UserFile *fileAt(clang::SourceLocation Loc) const;

  /// Empty unless \p Range lies in one of these files.
  llvm::ArrayRef<RawToken> tokensOf(clang::SourceRange Range) const;
  /// What follows the name in every #define of it that was not discarded.
  llvm::ArrayRef<llvm::ArrayRef<RawToken>>
  definitionsOf(llvm::StringRef Macro) const;

private:
  void findMacros();

  const clang::SourceManager &Sources;
  std::map<clang::FileID, UserFile> Files;
  std::vector<const UserFile *> Roots;
  /// Defines the macros that come from flags.
  std::vector<RawToken> Predefines;
  llvm::DenseMap<llvm::StringRef,
                 llvm::SmallVector<llvm::ArrayRef<RawToken>, 1>>
      Macros;
};

} // namespace synclint

#endif
