//===- Includes.h - The #include lines of a text ----------------*- C++ -*-===//

#ifndef SYNCLINT_SUPPORT_INCLUDES_H
#define SYNCLINT_SUPPORT_INCLUDES_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace synclint {

struct Include {
  /// With its quotes or brackets. Points into the text that was scanned.
  llvm::StringRef Spelling;
  /// Whether it stands under an #if other than the file's include guard.
  bool IsConditional = false;

  llvm::StringRef name() const { return Spelling.drop_front().drop_back(); }
  bool isAngled() const { return Spelling.front() == '<'; }
};

/// Those that spell out a header's name, in order and whatever the macros are.
/// \p Text must be followed by a null.
std::vector<Include> findIncludes(llvm::StringRef Text);

} // namespace synclint

#endif
