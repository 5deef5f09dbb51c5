//===- Report.cpp - What a whole run found --------------------------------===//

#include "Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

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

/// Cuts each long list of template arguments down to its first few.
static std::string shortenTemplateArguments(StringRef Text) {
  constexpr size_t MaxLength = 48;
  std::string Short;
  // Where the arguments of each open list start in Short, and the last of them
  // that starts soon enough to keep those before it.
  SmallVector<std::pair<size_t, size_t>> Open;
  for (char C : Text) {
    const char Before = Short.empty() ? ' ' : Short.back();
    if (C == '>' && Before != '-' && !Open.empty())
      if (auto [Start, Cut] = Open.pop_back_val();
          Short.size() - Start > MaxLength)
        Short.replace(Cut, Short.size(), "...");
    Short += C;
    if (C == '<' && (isAlnum(Before) || Before == '_'))
      Open.emplace_back(Short.size(), Short.size());
    else if (C == ' ' && Before == ',' && !Open.empty() &&
             Short.size() - Open.back().first <= MaxLength)
      Open.back().second = Short.size();
  }
  return Short;
}

static Note causeOf(const KernelReport &Kernel) {
  const Note &Reason = Kernel.Reason;
  return {Reason.Where.File.empty() ? Kernel.Where : Reason.Where,
          Reason.Message};
}

Note describeNotAnalysed(const KernelReport &Kernel, unsigned Others) {
  Note Cause = causeOf(Kernel);
  Cause.Message = shortenTemplateArguments(
      formatv("{0} ({1} '{2}' {3} not analysed)", Cause.Message,
              Kernel.IsKernel ? "kernel" : "device function", Kernel.Name,
              Others ? "and " + utostr(Others) + " more were" : "was")
          .str());
  return Cause;
}

std::vector<Note> listErrors(const Report &Run) {
  std::vector<Note> Errors = Run.Errors;
  append_range(Errors, Run.Failures);
  std::map<Note, unsigned> Counts;
  for (const ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.failsRun())
      ++Counts[causeOf(Kernel)];
  for (const ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.failsRun())
      if (unsigned Count = std::exchange(Counts[causeOf(Kernel)], 0))
        Errors.push_back(describeNotAnalysed(Kernel, Count - 1));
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
