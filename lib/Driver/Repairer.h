//===- Repairer.h - Tries repairs and keeps those that work -----*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_REPAIRER_H
#define SYNCLINT_DRIVER_REPAIRER_H

#include "Driver/JobRunner.h"
#include "Driver/Rewrite.h"
#include "Report/Report.h"

namespace synclint {

/// Applies repairs to copies of the files in memory. A repair is kept if each
/// job that reads its file still parses, has lost the finding and has no new
/// one.
class Repairer {
public:
  /// Whether a job may change a file that it reads.
  using Permission = llvm::function_ref<bool(const Job &, llvm::StringRef)>;
  /// The findings that the user is to be told of, given the state so far.
  using Reporter = llvm::function_ref<Report(const Repairer &)>;

  Repairer(JobRunner &Runner, std::vector<CheckedFile> Checked)
      : Runner(Runner), Checked(std::move(Checked)) {}

  void run(Permission MayChange, Reporter Assemble);
  /// Writes the files. One that cannot be written gives an error, and counts as
  /// not repaired.
  std::vector<Note> write();

  /// The results for the repaired text.
  llvm::ArrayRef<CheckedFile> checked() const { return Checked; }
  /// By real path.
  const std::map<std::string, Rewrite> &rewrites() const { return Rewrites; }
  /// Each repaired function with its file.
  const std::set<std::pair<std::string, std::string>> &repaired() const {
    return Repaired;
  }
  /// Replaces each repair that was turned down by a note that says why.
  void explain(Report &Run) const;

private:
  using Texts = std::map<std::string, Rewrite>;
  /// Names a repair in a way that outlasts edits elsewhere in its file.
  using Key = std::tuple<std::string, std::string, std::string>;

  static Key keyOf(const Finding &Found);
  std::vector<Finding> candidates(const Report &Run, Permission MayChange);
  bool load(const std::string &File);
  /// The indices of the jobs that read one of \p Files, and their new results.
  std::map<size_t, JobResult> recheck(const Texts &Current,
                                      const std::set<std::string> &Files);
  std::vector<std::vector<Finding>>
  independentParts(llvm::ArrayRef<Finding> Batch) const;
  std::optional<llvm::StringRef>
  judge(llvm::ArrayRef<Finding> Part,
        const std::map<size_t, JobResult> &Outcomes) const;
  /// Tries all \p Parts at once. Leaves in it a half of each that failed.
  void attempt(std::vector<std::vector<Finding>> &Parts);

  JobRunner &Runner;
  std::vector<CheckedFile> Checked;
  Texts Rewrites;
  std::set<std::pair<std::string, std::string>> Repaired;
  std::map<Key, llvm::StringRef> Refusals;
  /// The files that changed between the check and the repair.
  std::set<std::string> Stale;
};

} // namespace synclint

#endif
