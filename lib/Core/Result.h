//===- Result.h - What checking a file found --------------------*- C++ -*-===//
//
// Plain data, with no pointer into the AST or the IR, so that it can cross a
// process boundary and be cached.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_CORE_RESULT_H
#define SYNCLINT_CORE_RESULT_H

#include "Core/Check.h"
#include <string>
#include <vector>

namespace synclint {

/// A stretch of a file, never of a macro expansion. Lines and columns start at
/// 1, columns count bytes, and the end is exclusive. #line is not applied.
struct Location {
  /// The name by which Clang opened the file. Empty if there is no location.
  std::string File;
  unsigned Line = 0, Column = 0;
  unsigned EndLine = 0, EndColumn = 0;
  unsigned Offset = 0, Length = 0;

  auto operator<=>(const Location &) const = default;
};

struct Note {
  Location Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// Replaces the text at a location.
struct Edit {
  Location Where;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  Check Kind = Check::DivergentBarrier;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// The qualified name of the function that holds the warning, without
  /// template arguments.
  std::string Function;
  /// Whether a note names a launch and two threads that part.
  bool HasExample = false;
  /// Repairs the whole function, so findings in one function have equal edits.
  std::vector<Edit> Repair;
  /// Such as "sm_90". The driver fills this in; empty means all that it parsed.
  std::vector<std::string> Architectures;
  /// The condition or mask at fault. With Where, it identifies the finding.
  Location Cause;
  /// If only stand-ins show it, their keys. See KernelReport::StandIn.
  std::vector<Note> StandIns;
  /// By warp, a mark for each lane in the example: '#' if it arrives, or '.'.
  std::vector<std::pair<unsigned, std::string>> Arrivals;
};

enum class Outcome : uint8_t { Checked, CheckedOnAssumptions, NotAnalysed };

/// How far the checks of memory came. Each is weaker than the one before.
enum class MemoryOutcome : uint8_t {
  /// None of them is on, or it is no kernel.
  NotChecked,
  /// No two accesses can meet.
  Proved,
  /// Simulation ran all the accesses that could.
  Tried,
  Undecided,
};

/// How the check of one kernel instantiation, or of a device function that no
/// kernel calls, ended.
struct KernelReport {
  /// Qualified, with template arguments.
  std::string Name;
  Location Where;
  bool IsKernel = true;
  Outcome Status = Outcome::Checked;
  std::vector<Note> Assumptions;
  /// Why the status is NotAnalysed.
  Note Reason;
  unsigned SyncPoints = 0;
  /// Set if the function was checked without its real uses, as a template with
  /// no instantiation or a function that no kernel calls. Its place and name
  /// are a key, and the verdict is void if a Result of the run has Reached it.
  Note StandIn;
  MemoryOutcome Memory = MemoryOutcome::NotChecked;
  /// Some of what makes Memory undecided.
  std::vector<Note> Undecided;
  /// The operations on its barriers in memory that have no model.
  unsigned OpaqueOperations = 0;
};

struct Result {
  std::vector<Finding> Findings;
  std::vector<KernelReport> Kernels;
  /// What could not be checked, other than a known kernel. Exit status 2.
  std::vector<Note> Failures;
  /// Trouble that changes no verdict, one line each.
  std::vector<Note> Remarks;
  /// The keys of the functions that were checked as a kernel runs them.
  std::vector<Note> Reached;
};

/// Calls \p Visit on every location in \p Checked.
template <typename Visitor>
void forEachLocation(Result &Checked, Visitor Visit) {
  auto VisitAll = [&](auto &Items) {
    for (auto &Item : Items)
      Visit(Item.Where);
  };
  for (Finding &Found : Checked.Findings) {
    Visit(Found.Where);
    Visit(Found.Cause);
    VisitAll(Found.Notes);
    VisitAll(Found.Repair);
    VisitAll(Found.StandIns);
  }
  for (KernelReport &Kernel : Checked.Kernels) {
    Visit(Kernel.Where);
    Visit(Kernel.Reason.Where);
    Visit(Kernel.StandIn.Where);
    VisitAll(Kernel.Assumptions);
    VisitAll(Kernel.Undecided);
  }
  VisitAll(Checked.Failures);
  VisitAll(Checked.Remarks);
  VisitAll(Checked.Reached);
}

} // namespace synclint

#endif
