//===- AtomicWrite.h - Writes a whole file or none of it --------*- C++ -*-===//

#ifndef SYNCLINT_SUPPORT_ATOMICWRITE_H
#define SYNCLINT_SUPPORT_ATOMICWRITE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace synclint {

/// Like llvm::writeToOutput(), except that a full disk is an error and does not
/// end the process. The umask applies to \p Mode.
llvm::Error writeAtomically(const llvm::Twine &Path, llvm::StringRef Bytes,
                            unsigned Mode = llvm::sys::fs::all_read |
                                            llvm::sys::fs::all_write);

} // namespace synclint

#endif
