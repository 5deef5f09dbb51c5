//===- RespeltSources.h - The text that another tool parses -----*- C++ -*-===//
//
// While clangd or clang-tidy parses a file, it reads the text that the command
// line would show to Clang. Afterwards the user's own text is put back into the
// same buffers, so that messages quote it and fixes copy it.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TIDY_RESPELTSOURCES_H
#define SYNCLINT_TIDY_RESPELTSOURCES_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace synclint {

/// A file's text before and after the Remedies. Both have the same length.
struct Respelling {
  std::string Before, After;
};

/// By absolute path, without dots.
using Respellings = std::map<std::string, Respelling>;

class RespeltSources : public llvm::vfs::ProxyFileSystem {
public:
  RespeltSources(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base,
                 Respellings Known)
      : ProxyFileSystem(std::move(Base)), Known(std::move(Known)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// What to parse in place of \p Text, or null if that needs no change. The
  /// text may have been edited since the Remedies saw it.
  std::unique_ptr<llvm::MemoryBuffer> adapt(llvm::StringRef Path,
                                            llvm::StringRef Text);

  /// Gives each buffer that adapt() has made its original text.
  void restore();

private:
  struct Change {
    std::string Written;
    std::shared_ptr<std::string> Shown;
  };

  Respellings Known;
  std::vector<Change> Changes;
};

} // namespace synclint

#endif
