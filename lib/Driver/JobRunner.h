//===- JobRunner.h - Gets results from the cache or workers -----*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_JOBRUNNER_H
#define SYNCLINT_DRIVER_JOBRUNNER_H

#include "Driver/Cache.h"
#include "Driver/Workers.h"
#include "llvm/ADT/StringMap.h"

namespace synclint {

struct CheckedFile {
  Job Work;
  /// It names files by their real paths. Its Dependencies are cut down to the
  /// contents of the files below the root.
  JobResult Outcome;
};

class JobRunner {
public:
  JobRunner(WorkerLimits Limits, std::optional<Cache> Results,
            llvm::StringRef Root, llvm::raw_ostream &Progress)
      : Limits(Limits), Results(std::move(Results)), Root(Root),
        Progress(Progress) {}

  /// Runs \p Jobs, which are in order of depth, and keeps their order. Leaves
  /// out the headers that an earlier job included, and what an interrupt
  /// stopped.
  std::vector<CheckedFile> run(llvm::ArrayRef<Job> Jobs);

  /// The real paths of the files that an interrupt stopped.
  const std::set<std::string> &unfinished() const { return Unfinished; }

  /// The names under which the jobs so far have opened the file at a real path.
  std::vector<std::string> spellingsOf(llvm::StringRef RealPath) const;

private:
  void runTogether(llvm::MutableArrayRef<CheckedFile> Files,
                   DependencyChecker &Disk);
  void finish(CheckedFile &File, JobResult Outcome);
  void logProgress();
  const std::string &resolve(llvm::StringRef Path);

  WorkerLimits Limits;
  std::optional<Cache> Results;
  std::string Root;
  llvm::raw_ostream &Progress;
  llvm::StringMap<std::string> RealPaths;
  std::set<std::string> Unfinished;
  size_t Finished = 0, Total = 0;
  std::chrono::steady_clock::time_point Started, LastLogged;
};

} // namespace synclint

#endif
