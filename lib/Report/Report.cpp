//===- Report.cpp - What a whole run found --------------------------------===//

#include "Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace synclint {

RunTotals summarize(const Report &Run) {
  RunTotals Totals;
  Totals.Findings = Run.Findings.size() + Run.UnusedNoLints.size();
  Totals.NotAnalysed = Run.Failures.size();
  Totals.Errors = Run.Errors.size();
  for (const ReportedKernel &Kernel : Run.Kernels) {
    Totals.Kernels += Kernel.IsKernel;
    Totals.OnAssumptions +=
        Kernel.IsKernel && Kernel.Status == Outcome::CheckedOnAssumptions;
    Totals.Proved += Kernel.Memory == MemoryOutcome::Proved;
    Totals.Tried += Kernel.Memory == MemoryOutcome::Tried;
    Totals.Undecided += Kernel.Memory == MemoryOutcome::Undecided;
    Totals.OpaqueOperations += Kernel.OpaqueOperations;
    Totals.NotAnalysed += Kernel.failsRun();
    if (Kernel.Status != Outcome::NotAnalysed)
      Totals.SyncPoints += Kernel.SyncPoints;
  }
  return Totals;
}

ExitStatus exitStatus(const Report &Run) {
  RunTotals Totals = summarize(Run);
  if (Totals.NotAnalysed || Totals.Errors)
    return ExitIncomplete;
  return Totals.Findings ? ExitFindings : ExitClean;
}

Note describeNotAnalysed(const KernelReport &Kernel) {
  const Note &Reason = Kernel.Reason;
  return {Reason.Where.File.empty() ? Kernel.Where : Reason.Where,
          formatv("{0} '{1}' was not analysed: {2}",
                  Kernel.IsKernel ? "kernel" : "device function", Kernel.Name,
                  Reason.Message)};
}

std::vector<Note> listErrors(const Report &Run) {
  std::vector<Note> Errors = Run.Errors;
  append_range(Errors, Run.Failures);
  for (const ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.failsRun())
      Errors.push_back(describeNotAnalysed(Kernel));
  return Errors;
}

std::vector<Note> listNotes(const Finding &Found) {
  std::vector<Note> Notes = Found.Notes;
  if (!Found.Architectures.empty())
    Notes.push_back({Found.Where, "only when compiled for " +
                                      join(Found.Architectures, ", ")});
  return Notes;
}

} // namespace synclint
