//===- CodeStyle.h - How the source is laid out -----------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_CODESTYLE_H
#define SYNCLINT_FIX_CODESTYLE_H

#include "Fix/SourceText.h"
#include "Fix/Syntax.h"

namespace synclint::fix {

/// A statement with the text around it that moves when it moves.
struct Unit {
  /// Without its attributes.
  const clang::Stmt *S;
  /// From the previous statement's trailing comment: blank lines, comments and
  /// pragmas.
  Span Lead;
  Span Code;
  /// The rest of the line, up to the next statement.
  Span Trail;
  /// One macro gave this statement and further ones.
  bool HasSiblings = false;
};

/// The body of a function, branch or loop, with or without braces.
struct Block {
  llvm::SmallVector<Unit, 0> Units;
  bool HasBraces = false;
  /// Between the braces, or from the header to the end of the one statement.
  Span Inside;
  /// The rest of the line of the opening brace or header.
  Span Opening;
  /// From the last statement to the closing brace.
  Span Closing;
  /// The indentation of the statements, if one of them starts a line.
  std::optional<llvm::StringRef> Margin;
};

Block readBlock(const SourceText &Source, Substatement Sub);

/// The habits of the function's author, which new code follows.
struct Style {
  /// What a body's indentation adds to that of its header.
  std::string Indent = "  ";
  /// Likewise for an opening brace, if that gets a line of its own.
  std::optional<std::string> BraceIndent;
  bool SpaceAfterKeyword = true;

  /// `Keyword (Inside)`.
  std::string header(llvm::StringRef Keyword, llvm::StringRef Inside) const;
  /// The braces around the body of a header at \p Margin.
  std::string open(llvm::StringRef Margin) const;
  std::string close(llvm::StringRef Margin) const;
};

Style readStyle(const SourceText &Source, const clang::Stmt *Body);

} // namespace synclint::fix

#endif
