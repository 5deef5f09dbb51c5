//===- Composer.h - Makes pieces out of source text -------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_COMPOSER_H
#define SYNCLINT_FIX_COMPOSER_H

#include "Fix/Listing.h"

namespace synclint::fix {

class Composer {
public:
  Composer(const SourceText &Source, const clang::Stmt *Body)
      : Source(Source), Habits(readStyle(Source, Body)) {}

  /// The statement as it is written, but for \p Edits.
  Piece pieceOf(const Unit &U, llvm::ArrayRef<TextEdit> Edits = {}) const;
  /// A new statement, indented like \p Near.
  Piece statement(const Unit &Near, std::string Text) const;
  /// `Left = Right;`, with further lines of the value aligned under its first.
  Piece assignment(const Unit &Near, llvm::StringRef Left,
                   llvm::StringRef Right) const;
  /// \p Pieces in a scope of their own.
  Piece enclose(const Unit &Near, llvm::ArrayRef<Piece> Pieces) const;

  /// The whole lines in a gap between statements.
  std::string linesOf(Span Gap) const;
  /// The comments in text that goes away, one to a line.
  std::string commentsIn(Span Where, llvm::StringRef Margin) const;
  std::string trailingComment(Span Where) const;

  /// Puts \p Before after the comments of the first piece, but before a pragma,
  /// which belongs to its loop.
  static void prepend(Listing &Pieces, Listing Before);
  /// Adds the comments that stand before the closing brace of \p Body.
  void appendClosing(Listing &Pieces, const Block &Body) const;
  /// Makes \p Pieces the statements of \p Body, adding braces if it needs them.
  TextEdit replaceBody(const Block &Body, llvm::ArrayRef<Piece> Pieces,
                       const Unit &Parent) const;

protected:
  const SourceText &Source;
  const Style Habits;
};

} // namespace synclint::fix

#endif
