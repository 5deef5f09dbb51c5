//===- Workspace.h - The files that one check sees --------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_WORKSPACE_H
#define SYNCLINT_FRONTEND_FILES_WORKSPACE_H

#include "Frontend/Files/Dependencies.h"

namespace synclint {

/// The disk, the built-in headers and texts that exist only in memory.
class Workspace {
public:
  /// \p WorkingDirectory is absolute.
  explicit Workspace(llvm::StringRef WorkingDirectory);

  /// Hides any file that had this path before.
  void addSource(llvm::StringRef Path, llvm::StringRef Text);
  /// Characters for Clang to see in place of others, by path and offset.
  using Disguises = std::map<std::string, std::map<size_t, char>>;
  /// Returns whether any file has changed.
  bool disguise(const Disguises &Changes);
  /// Whether Clang sees these bytes of a file as the user wrote them.
  bool isAsWritten(llvm::StringRef Path, size_t Offset, size_t Length) const;
  /// For a file that is not source code. The buffer must outlive every parse.
  void addBinary(llvm::StringRef Path, llvm::MemoryBufferRef Bytes);

  /// The user's files that Clang does not read from the disk.
  const std::set<std::string> &replaced() const { return Replaced; }
  llvm::vfs::FileSystem &files() const { return *All; }
  RecordingFileSystem &disk() const { return *Disk; }

private:
  void overlay(llvm::StringRef Path, llvm::StringRef Text);

  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Disk;
  llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> All;
  llvm::StringMap<std::string> Added;
  std::set<std::string> Replaced;
};

} // namespace synclint

#endif
