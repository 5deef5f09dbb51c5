//===- Listing.h - Statements, each with its guard --------------*- C++ -*-===//
//
// The rewriter turns a block into a flat list of pieces, and says of each which
// threads run it. Printing wraps each run of pieces with one guard in an `if`.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FIX_LISTING_H
#define SYNCLINT_FIX_LISTING_H

#include "Fix/CodeStyle.h"

namespace synclint::fix {

/// Flags, or flags after a "!", that must all hold. Empty for all threads.
using Guard = llvm::SmallVector<std::string, 2>;

/// The guard as an expression, followed by `&& Last` if that is given.
std::string conjoin(const Guard &When, llvm::StringRef Last = "");

struct Piece {
  enum class Role : uint8_t {
    Work,
    Barrier,
    /// A loop or branch with a barrier inside.
    HoldsBarrier,
  };

  /// Whole lines that stand before the code.
  std::string Lead;
  /// Without indentation on its first line. Empty if there is only a lead.
  std::string Code;
  /// What follows the code on its last line.
  std::string Trail;
  /// The indentation of the first line.
  std::string Margin;
  /// That of the block that it is from. There it is printed as it was.
  std::optional<std::string> Home;

  Guard When;
  Role Kind = Role::Work;
  /// A comment for the opening brace of a run that starts here.
  std::string RunComment;
  /// The piece changes a flag, so the next one needs a test of its own.
  bool EndsRun = false;
  /// The piece was on one line with the statement before it, or after it.
  bool JoinsPrevious = false, JoinsNext = false;
  bool IsIf = false;
  /// For an `if` that can take a guard into its condition: where that begins in
  /// Code.
  std::optional<size_t> ConditionAt;
};

using Listing = std::vector<Piece>;

/// Removes the blank lines at the start of \p Lines, and returns them.
std::string takeBlankLines(std::string &Lines);

/// Whole lines, indented to \p Margin.
std::string print(llvm::ArrayRef<Piece> Pieces, llvm::StringRef Margin,
                  const Style &Habits);

/// Interleaves the arms of a branch: the first phase of each, one barrier, the
/// second phase of each, and so on.
Listing pairPhases(llvm::ArrayRef<Piece> Then, llvm::ArrayRef<Piece> Else);

/// Whether \p Name is a whole word in the code or guard of a piece.
bool uses(llvm::ArrayRef<Piece> Pieces, llvm::StringRef Name);

} // namespace synclint::fix

#endif
