//===- HeaderCache.h - Precompiled headers that runs share ------*- C++ -*-===//
//
// Each forced header is precompiled on top of those before it. An entry is
// named after the flags, the header's text and the checksum of the entry below
// it. It lists what its parse asked of the disk, and is used only while the
// answers are the same and its own checksum holds. So any fault in the cache is
// a miss.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_HEADERCACHE_H
#define SYNCLINT_FRONTEND_HEADERCACHE_H

#include "Frontend/Compilation.h"

namespace synclint {

class HeaderCache {
public:
  /// Does nothing if \p Directory is empty.
  HeaderCache(llvm::StringRef Directory, Workspace &Files)
      : Directory(Directory), Files(Files) {}

  /// Replaces as many forced headers as it can with a precompiled one, which is
  /// valid until the next call.
  void substitute(CompilationSetup &Setup);

private:
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> Storage;
    /// Empty if the header has errors, and so has to be parsed every time.
    llvm::StringRef Precompiled;
    std::vector<Dependency> Dependencies;
    uint64_t Checksum = 0;
  };

  std::optional<Entry> load(const std::string &Key);
  std::optional<Entry> obtain(const std::string &Key,
                              const CompilationSetup &Layer);

  std::string Directory;
  Workspace &Files;
  DependencyChecker Disk;
  std::vector<Entry> InUse;
};

} // namespace synclint

#endif
