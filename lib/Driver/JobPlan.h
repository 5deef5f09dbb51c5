//===- JobPlan.h - From the command line to a list of jobs ------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_JOBPLAN_H
#define SYNCLINT_DRIVER_JOBPLAN_H

#include "Config/ConfigurationFinder.h"
#include "Driver/DriverOptions.h"
#include "Driver/Job.h"

namespace synclint {

struct Plan {
  /// Those of this shard, in order of depth and then of path.
  std::vector<Job> Jobs;
  /// The files that were found and have no GPU code of their own, in order of
  /// path. They are not checked, but they may call what launches a kernel.
  std::vector<Job> HostFiles;
  /// Whether a search found the files, in a folder or a database.
  bool IsSearch = false;
  /// Whether other shards have some of them.
  bool IsShard = false;
  /// The nearest folder that holds the working directory and all the input.
  std::string Root;
  /// What the user called each file or folder, by its real path.
  std::map<std::string, std::string> Names;
  std::vector<Note> Errors, Remarks;
  /// Lines for -v.
  std::vector<Note> Details;
};

/// Finds the files to check, and the flags and options of each.
/// \p WorkingDirectory is a real path.
Plan makePlan(const DriverOptions &Opts, llvm::StringRef WorkingDirectory,
              ConfigurationFinder &Configurations);

/// The absolute \p Path with links resolved or, if there is no such file,
/// merely without dots.
std::string realPath(llvm::StringRef Path);

} // namespace synclint

#endif
