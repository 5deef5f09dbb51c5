//===- Repository.h - The project that a file belongs to --------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_REPOSITORY_H
#define SYNCLINT_FRONTEND_FILES_REPOSITORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace synclint {

class Repository {
public:
  explicit Repository(std::string Root) : Root(std::move(Root)) {}

  /// The git checkout that holds \p File. Outside one, the working directory if
  /// it holds the file, and otherwise the file's folder.
  static Repository around(llvm::StringRef File,
                           llvm::StringRef WorkingDirectory,
                           llvm::vfs::FileSystem &FS);

  const std::string &root() const { return Root; }

  /// The sorted, absolute paths of the files with this name. Hidden folders and
  /// Python's virtual environments are left out. The first call reads the tree.
  llvm::ArrayRef<std::string> filesNamed(llvm::StringRef Name);

  /// Whether the absolute \p Path lies in a submodule, and so in a library.
  bool isInSubmodule(llvm::StringRef Path) const;
  /// The submodules that are not checked out, relative to the root.
  std::vector<std::string> absentSubmodules(llvm::vfs::FileSystem &FS) const;

private:
  static Repository rootedAt(llvm::StringRef Root, llvm::StringRef File,
                             llvm::vfs::FileSystem &FS);

  std::string Root;
  /// Relative to the root.
  std::vector<std::string> Submodules;
  std::optional<llvm::StringMap<std::vector<std::string>>> Files;
};

/// Of the \p Files whose path ends in what `#include "Name"` names, the one
/// that is the fewest folders away from \p Includer.
std::optional<std::string> nearestHeader(llvm::ArrayRef<std::string> Files,
                                         llvm::StringRef Name,
                                         llvm::StringRef Includer);

} // namespace synclint

#endif
