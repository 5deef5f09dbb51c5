//===- Host.h - A file that holds CUDA source in some form ------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_HOST_H
#define SYNCLINT_EMBEDDED_HOST_H

#include "Core/Result.h"
#include "Embedded/Compiling.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace synclint {

enum class HostLanguage : uint8_t { Cxx, Python, Notebook };

namespace embedded {

struct Source {
  TracedText Code;
  /// The name by which other sources can include it, if any.
  std::string SavedAs;
  Compiling How;
};

class Host {
public:
  /// Finds the sources in \p Contents, which ends in a null. Python's
  /// imports are read from \p Disk.
  Host(HostLanguage Language, llvm::StringRef Path, llvm::StringRef Contents,
       llvm::vfs::FileSystem &Disk);

  /// The place of the bytes from one origin up to another.
  Location locate(unsigned Begin, unsigned End) const;

  std::vector<Source> Sources;
  /// Why there may be other sources.
  std::vector<std::string> Problems;

private:
  void addPart(std::string Name, llvm::StringRef Text);
  void addString(const TracedText &String, const Compiling &How);
  void readCxx(llvm::StringRef Contents);
  void readPython(llvm::StringRef Path, std::string Program);
  bool appendModule(llvm::StringRef Importer, llvm::StringRef Module,
                    std::string &Program);
  void readNotebook(llvm::StringRef Path, llvm::StringRef Contents);

  llvm::vfs::FileSystem &Disk;
  /// The whole file, a cell or a module. Origins count through them all in
  /// turn.
  struct Part {
    std::string Name;
    unsigned Begin, End;
  };
  std::vector<Part> Parts;
  std::vector<unsigned> LineStarts;
};

} // namespace embedded
} // namespace synclint

#endif
