//===- Report.h - What a whole run found ------------------------*- C++ -*-===//

#ifndef SYNCLINT_REPORT_REPORT_H
#define SYNCLINT_REPORT_REPORT_H

#include "Core/Result.h"
#include <set>

namespace synclint {

enum ExitStatus : uint8_t {
  ExitClean = 0,
  ExitFindings = 1,
  ExitIncomplete = 2
};

struct ReportedFinding : Finding {
  /// Tells it from the others in the run, and outlasts edits elsewhere.
  std::string Fingerprint;
};

struct ReportedKernel : KernelReport {
  /// It was not analysed, and the baseline says that this is known.
  bool InBaseline = false;

  bool failsRun() const {
    return Status == Outcome::NotAnalysed && !InBaseline;
  }
};

/// Each list is in order of location. File names are real paths.
struct Report {
  std::vector<ReportedFinding> Findings;
  std::vector<ReportedKernel> Kernels;
  std::vector<Note> UnusedNoLints;
  /// Code that could not be checked, other than a known kernel.
  std::vector<Note> Failures;
  /// Wrong input, such as a missing file, which no baseline can excuse.
  std::vector<Note> Errors;
  /// Trouble that changes no verdict.
  std::vector<Note> Remarks;
  /// The project's files that were parsed, included headers too.
  std::set<std::string> Covered;
  /// How many files were named or found.
  unsigned Files = 0;
  /// How much NOLINT comments and the baseline took out of the lists.
  unsigned Suppressed = 0, Baselined = 0;
};

struct RunTotals {
  unsigned Kernels = 0, OnAssumptions = 0, SyncPoints = 0, Findings = 0,
           NotAnalysed = 0, Errors = 0;
  unsigned Proved = 0, Tried = 0, Undecided = 0, OpaqueOperations = 0;
};

RunTotals summarize(const Report &Run);
ExitStatus exitStatus(const Report &Run);

/// The sentence that says why \p Kernel was not analysed, at its cause.
/// \p Others have the same cause.
Note describeNotAnalysed(const KernelReport &Kernel, unsigned Others = 0);

/// All that makes the exit status 2, once for each cause.
std::vector<Note> listErrors(const Report &Run);

/// The notes of \p Found, and one more if it is limited to some architectures.
std::vector<Note> listNotes(const Finding &Found);

} // namespace synclint

#endif
