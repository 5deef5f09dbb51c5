//===- Respell.h - Rewrites what only nvcc can read -------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_RESPELL_H
#define SYNCLINT_FRONTEND_FILES_RESPELL_H

#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>

namespace synclint {

/// Joins `<< <` and `>> >` in launches, and doubles the `%` of `%laneid` in
/// inline assembly, and blanks a `#pragma` in the body of a macro. Characters
/// move only within their line, and the length stays the same. Gives nothing if
/// the text needs no change.
std::optional<std::string> respell(llvm::StringRef Text);

/// Applies respell() to every file that is read from \p Base.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
respellingFileSystem(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

} // namespace synclint

#endif
