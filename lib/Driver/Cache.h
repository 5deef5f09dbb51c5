//===- Cache.h - Results that are kept between runs -------------*- C++ -*-===//
//
// An entry is named after a digest of the job, of the environment and of
// synclint's own code. It holds the result and every question that the parse
// asked of the disk, and is used only while they all have the same answers. It
// is written under another name and renamed, and carries a checksum. So any
// fault in the cache is a miss.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_DRIVER_CACHE_H
#define SYNCLINT_DRIVER_CACHE_H

#include "Driver/Job.h"

namespace synclint {

class Cache {
public:
  /// Fails unless \p Directory can be made private. Entries stay valid when the
  /// project at \p Root moves.
  static llvm::Expected<Cache> open(llvm::StringRef Directory,
                                    uint64_t MaxBytes, llvm::StringRef Root);

  /// For FileRequest::CacheDirectory.
  std::string headerFolder() const;

  std::optional<JobResult> load(const Job &Work, DependencyChecker &Disk) const;
  void store(const Job &Work, const JobResult &Checked) const;

  /// Deletes the files that were used longest ago until the rest fit.
  void prune() const;

private:
  Cache() = default;
  std::string resultFolder() const { return Folder + "/results"; }
  std::string entryPath(const Job &Work) const;

  std::string Folder, Root;
  uint64_t MaxBytes = 0;
  /// What all jobs of this process have in common.
  std::string Context;
};

} // namespace synclint

#endif
