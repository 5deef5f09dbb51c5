//===- FolderSearch.h - Finds a project's own source files ------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_FOLDERSEARCH_H
#define SYNCLINT_DRIVER_FOLDERSEARCH_H

#include "Core/Result.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace synclint {

struct FolderContents {
  /// The files whose kind is not SourceKind::Other, sorted.
  std::vector<std::string> Files;
  /// The folders that were left out, and why.
  std::vector<Note> Skipped;
  std::vector<Note> Errors, Remarks;
};

/// Searches the real path \p Folder. Below it, leaves out what git ignores,
/// submodules, build folders, installed packages and links to folders.
FolderContents
searchFolder(llvm::StringRef Folder,
             llvm::function_ref<bool(llvm::StringRef)> IsExcluded);

} // namespace synclint

#endif
