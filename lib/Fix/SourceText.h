//===- SourceText.h - The text of one function ------------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_SOURCETEXT_H
#define SYNCLINT_FIX_SOURCETEXT_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace synclint::fix {

/// A stretch of the function's file, in bytes. The end is exclusive.
struct Span {
  unsigned Begin = 0, End = 0;

  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
  /// Whether one of the sorted offsets lies here.
  bool containsAny(llvm::ArrayRef<unsigned> Offsets) const;
};

struct TextEdit {
  Span Where;
  std::string Text;
};

/// A token as written, before preprocessing. Comments are tokens too.
struct RawToken {
  Span Where;
  clang::tok::TokenKind Kind;
  /// The name of the directive that the token is part of, if any.
  llvm::StringRef Directive;

  bool isComment() const { return Kind == clang::tok::comment; }
};

/// Maps the AST of a function whose body is written in a file to that file's
/// text. Whatever comes from a macro stands for the macro's whole use.
class SourceText {
public:
  SourceText(const clang::ASTContext &Context,
             const clang::FunctionDecl &Function);

  unsigned offsetOf(clang::SourceLocation Loc) const;
  std::vector<unsigned>
  sortedOffsetsOf(llvm::ArrayRef<clang::SourceLocation> Locs) const;
  clang::SourceLocation locationAt(unsigned Offset) const;

  Span spanOf(clang::SourceRange Range) const;
  Span spanOf(const clang::Stmt *S) const;
  /// Includes the closing semicolon.
  Span statementSpan(const clang::Stmt *S) const;
  /// Whether the span of \p S is the text of \p S and of nothing else.
  bool isWritten(const clang::Stmt *S) const;

  llvm::ArrayRef<RawToken> tokensIn(Span Where) const;
  /// The last token before \p Offset that is not a comment.
  const RawToken &tokenBefore(unsigned Offset) const;
  /// Likewise the first from \p Offset on.
  const RawToken &tokenAfter(unsigned Offset) const;

  llvm::StringRef original(Span Where) const;
  /// The text with "\n" for line ends, after the renames and the disjoint
  /// \p Edits.
  std::string text(Span Where, llvm::ArrayRef<TextEdit> Edits = {}) const;
  std::string text(const clang::Stmt *S) const { return text(spanOf(S)); }
  void rename(Span Identifier, llvm::StringRef Name);

  /// From the start of the line up to \p Offset.
  llvm::StringRef lineBefore(unsigned Offset) const;
  /// The indentation of the line that holds \p Offset.
  llvm::StringRef marginAt(unsigned Offset) const;
  bool startsLine(unsigned Offset) const;
  /// Where the line's terminator begins.
  unsigned lineEnd(unsigned Offset) const;

private:
  void lex(Span Where);

  const clang::ASTContext &Context;
  clang::FileID File;
  llvm::StringRef Buffer;
  std::vector<RawToken> Tokens;
  std::map<unsigned, TextEdit> Renames;
};

} // namespace synclint::fix

#endif
