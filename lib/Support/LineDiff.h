//===- LineDiff.h - The lines in which two texts differ ---------*- C++ -*-===//

#ifndef SYNCLINT_SUPPORT_LINEDIFF_H
#define SYNCLINT_SUPPORT_LINEDIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace synclint {

/// Each with its terminator, which the last may lack.
std::vector<llvm::StringRef> splitLines(llvm::StringRef Text);

/// The old lines [OldBegin, OldEnd) give way to the new [NewBegin, NewEnd).
struct LineChange {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

/// The fewest changes, in order. Lines that differ only in a carriage return
/// count as equal.
std::vector<LineChange> diffLines(llvm::ArrayRef<llvm::StringRef> Old,
                                  llvm::ArrayRef<llvm::StringRef> New);

} // namespace synclint

#endif
