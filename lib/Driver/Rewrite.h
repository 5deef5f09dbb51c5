//===- Rewrite.h - A file's old and new text --------------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_REWRITE_H
#define SYNCLINT_DRIVER_REWRITE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace synclint {

struct Rewrite {
  std::string Before, After;
};

/// Prints a unified diff, for `git apply` or `patch -p1` in the folder that
/// \p Name is relative to.
void printPatch(llvm::StringRef Name, const Rewrite &Change,
                llvm::raw_ostream &OS);

/// Gives the file at the real path \p File its new text, if it still has the
/// old one. Its permissions, owner and links stay. On failure it is unchanged.
llvm::Error writeRewrite(llvm::StringRef File, const Rewrite &Change);

} // namespace synclint

#endif
