//===- IncludeOrder.h - Puts headers after their includers ------*- C++ -*-===//
//
// A header is best judged in the files that include it, where its macros are
// defined and its kernels are launched. Once those are checked, it need not be
// parsed again. The order is a guess from the text of #include lines; only a
// real parse decides that a header is done.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_DRIVER_INCLUDEORDER_H
#define SYNCLINT_DRIVER_INCLUDEORDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace synclint {

/// The names in the #include lines of \p Text, without leading dots.
/// \p Text must be followed by a null.
std::vector<std::string> includedNames(llvm::StringRef Text);

struct IncludeNode {
  std::string Path;
  std::vector<std::string> Includes;
  /// Another file's parse can stand in for its own.
  bool CanWait = false;
};

struct IncludePlace {
  /// A file is checked after all files of a lower depth.
  unsigned Depth = 0;
  /// Counts the files of depth 0. The others have that of their includer.
  unsigned Tree = 0;
};

std::vector<IncludePlace> orderByIncludes(llvm::ArrayRef<IncludeNode> Files);

} // namespace synclint

#endif
