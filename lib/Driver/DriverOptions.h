//===- DriverOptions.h - What the command line asks for ---------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_DRIVEROPTIONS_H
#define SYNCLINT_DRIVER_DRIVEROPTIONS_H

#include "Core/Options.h"
#include <chrono>
#include <vector>

namespace synclint {

enum class Format : uint8_t { Text, JSON, SARIF, GitHub, GitLab };

/// What becomes of the repairs: nothing, --fix or --diff.
enum class RepairMode : uint8_t { None, Write, Print };

/// See docs/usage.md. An empty path means that the option was not given.
struct DriverOptions {
  std::vector<std::string> Paths;
  std::string Database;
  std::vector<std::string> Flags;
  /// Counts from 0.
  unsigned Shard = 0;
  unsigned ShardCount = 1;

  std::string Checks;
  std::optional<BlockShape> BlockDim;

  /// 0 for as many as the cores and the memory allow.
  unsigned Jobs = 0;
  /// For each file. 0 for none.
  std::chrono::seconds Timeout{0};
  std::string CacheDirectory;
  uint64_t CacheBytes = 0;

  Format Output = Format::Text;
  std::string Baseline, WriteBaseline;
  bool ReportUnusedNoLint = false;
  bool Verbose = false;
  RepairMode Repairs = RepairMode::None;
};

} // namespace synclint

#endif
