//===- Preludes.h - The headers that are built into synclint ----*- C++ -*-===//
//
// The files under share/headers: what makes Clang accept nvcc's dialect,
// and declarations that stand in for the CUDA Toolkit, ROCm and PyTorch.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_FILES_PRELUDES_H
#define SYNCLINT_FRONTEND_FILES_PRELUDES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace synclint {

/// How the names of the headers for a file's leading includes end. They exist
/// only in memory.
constexpr llvm::StringLiteral LeadingSuffix = ".synclint-leading";

/// Where preludeFileSystem() has the headers.
constexpr llvm::StringLiteral VirtualPreludeRoot = "/<synclint>";

/// Whether \p Path is a header that is included before every file.
inline bool isPrelude(llvm::StringRef Path) {
  return Path.consume_front(VirtualPreludeRoot) &&
         (Path == "/base.h" || Path == "/nvcc.h" || Path == "/hipcc.h");
}

/// Changes when any of the headers does.
llvm::StringRef preludeDigest();

/// The headers as virtual files, to overlay on the real file system.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> preludeFileSystem();

/// Writes the headers to a folder under \p Directory that is named after their
/// contents, unless they are there already, for tools that only read real
/// files. Returns that folder. Safe to run in several processes at once.
llvm::Expected<std::string> installPreludes(llvm::StringRef Directory);

} // namespace synclint

#endif
