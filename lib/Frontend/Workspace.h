//===- Workspace.h - The files that one check sees --------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_WORKSPACE_H
#define SYNCLINT_FRONTEND_WORKSPACE_H

#include "Frontend/Dependencies.h"

namespace synclint {

/// The disk, the built-in headers and texts that exist only in memory.
class Workspace {
public:
  /// \p WorkingDirectory is absolute.
  explicit Workspace(llvm::StringRef WorkingDirectory);

  /// Hides any file that had this path before.
  void addSource(llvm::StringRef Path, llvm::StringRef Text);
  /// Gives Clang another text of the same length in place of a file.
  void disguise(llvm::StringRef Path, llvm::StringRef Text);
  /// Whether Clang sees these bytes of a file as the user wrote them.
  bool isAsWritten(llvm::StringRef Path, size_t Offset, size_t Length) const;
  /// For a file that is not source code. The buffer must outlive every parse.
  void addBinary(llvm::StringRef Path, llvm::MemoryBufferRef Bytes);

  llvm::vfs::FileSystem &files() const { return *All; }
  RecordingFileSystem &disk() const { return *Disk; }

private:
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Disk;
  llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> All;
  llvm::StringMap<std::string> Added;
};

} // namespace synclint

#endif
