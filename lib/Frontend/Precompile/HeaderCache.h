//===- HeaderCache.h - Precompiled headers that runs share ------*- C++ -*-===//
//
// Each forced header is precompiled on top of those before it. An entry is
// named after the flags, the header's text and the checksum of the entry below
// it. It lists what its parse asked of the disk, and is used only while the
// answers are the same and its own checksum holds. So any fault in the cache is
// a miss.
//
// The targets of one project differ in flags that libraries never notice. An
// entry is first made without those, and serves all flags that its parse could
// not have seen.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_PRECOMPILE_HEADERCACHE_H
#define SYNCLINT_FRONTEND_PRECOMPILE_HEADERCACHE_H

#include "Frontend/Parse/Compilation.h"
#include "Frontend/Precompile/LeadingIncludes.h"

namespace synclint {

struct ProjectFlags;

/// What an entry's file holds.
struct StoredHeader {
  std::vector<Dependency> Dependencies;
  /// As in PrecompiledHeader.
  llvm::StringRef Identifiers, HeaderNames, EncodedIndex;
  /// Empty if the header has errors, and so has to be parsed every time.
  llvm::StringRef Precompiled;
};

class HeaderCache {
public:
  /// Does nothing if \p Directory is empty.
  HeaderCache(llvm::StringRef Directory, Workspace &Files)
      : Directory(Directory), Files(Files) {}

  /// Replaces as many forced headers as it can with a precompiled one, which is
  /// valid until the next call. Returns whether that is all of them.
  bool substituteLibraries(CompilationSetup &Setup,
                           const LeadingIncludes &Leading);
  /// After that, does the same for any further forced headers and \p Leading
  /// together, if they parse without errors. Returns whether it did.
  bool substituteLeading(CompilationSetup &Setup,
                         const LeadingIncludes &Leading, Repository &Repo);

private:
  struct Entry : StoredHeader {
    std::unique_ptr<llvm::MemoryBuffer> Storage;
    uint64_t Checksum = 0;
    std::string Key;
  };

  std::optional<Entry> load(const std::string &Key);
  std::optional<Entry> obtain(const std::string &Key,
                              const CompilationSetup &Layer,
                              Repository *Repo = nullptr);
  void adopt(Entry Found, CompilationSetup &Setup);
  std::string below() const;
  std::string addPadding();

  bool couldSee(const Entry &Made, const ProjectFlags &Flags);

  std::string Directory;
  Workspace &Files;
  DependencyChecker Disk;
  /// Those of this parse, and those of the last that it has not yet passed.
  std::vector<Entry> InUse, Earlier;
};

} // namespace synclint

#endif
