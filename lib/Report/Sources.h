//===- Sources.h - The names and text of reported files ---------*- C++ -*-===//

#ifndef SYNCLINT_REPORT_SOURCES_H
#define SYNCLINT_REPORT_SOURCES_H

#include "Core/Result.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace synclint {

/// Whether \p Path is \p Folder or lies below it. Both are normalised.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// \p Path relative to \p Folder if it lies below it, and otherwise unchanged.
llvm::StringRef relativeTo(llvm::StringRef Path, llvm::StringRef Folder);

/// Reads the files that locations name, on demand. All paths are real paths.
class Sources {
public:
  Sources(std::string WorkingDirectory, std::string Root)
      : WorkingDirectory(std::move(WorkingDirectory)), Root(std::move(Root)) {}

  /// The folder that the paths in SARIF, annotations and baselines start from.
  llvm::StringRef root() const { return Root; }

  /// Makes name() call \p File what the user called it.
  void setName(llvm::StringRef File, llvm::StringRef Name) {
    Names.try_emplace(File, Name);
  }
  llvm::StringRef name(llvm::StringRef File) const;
  llvm::StringRef nameFromRoot(llvm::StringRef File) const {
    return relativeTo(File, Root);
  }

  /// Makes the functions below see \p Text in place of what is on the disk.
  void setText(llvm::StringRef File, llvm::StringRef Text);
  /// Empty if the file cannot be read.
  llvm::StringRef text(llvm::StringRef File);
  /// The whole line on which \p Where starts, without its line end.
  llvm::StringRef line(const Location &Where);
  /// \p Where with its columns as editors show them, without a byte order mark.
  Location withoutByteOrderMark(Location Where);
  /// \p Where with its columns in UTF-16 code units, as browsers count.
  Location withUTF16Columns(Location Where);

private:
  std::string WorkingDirectory, Root;
  llvm::StringMap<std::string> Names;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Texts;
};

} // namespace synclint

#endif
