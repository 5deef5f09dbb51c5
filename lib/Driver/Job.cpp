//===- Job.cpp - The work on one file -------------------------------------===//

#include "Driver/Job.h"
#include "Report/Merge.h"

using namespace llvm;

namespace synclint {

/// Names a finding's architectures unless every pass has it.
static Result mergePasses(std::vector<ArchitectureResult> &Passes) {
  ResultMerger Merger;
  for (ArchitectureResult &Pass : Passes) {
    for (Finding &Found : Pass.Analysis.Findings)
      Found.Architectures = {Pass.Architecture};
    Merger.add(Pass.Analysis);
  }
  Result Merged = Merger.take();
  for (Finding &Found : Merged.Findings)
    if (Found.Architectures.size() == Passes.size())
      Found.Architectures.clear();
  return Merged;
}

JobResult runJob(const Job &Work) {
  Expected<FileResult> Checked = checkFile(Work.Request);
  if (!Checked)
    return {.Errors = {{{Work.RealPath}, toString(Checked.takeError())}}};
  return {.Analysis = mergePasses(Checked->Passes),
          .Details = std::move(Checked->Details),
          .Dependencies = std::move(Checked->Dependencies)};
}

void forEachLocation(JobResult &Checked, function_ref<void(Location &)> Visit) {
  auto VisitAll = [&](auto &Items) {
    for (auto &Item : Items)
      Visit(Item.Where);
  };
  for (Finding &Found : Checked.Analysis.Findings) {
    Visit(Found.Where);
    VisitAll(Found.Notes);
    VisitAll(Found.Repair);
  }
  for (KernelReport &Kernel : Checked.Analysis.Kernels) {
    Visit(Kernel.Where);
    Visit(Kernel.Reason.Where);
    VisitAll(Kernel.Assumptions);
  }
  VisitAll(Checked.Analysis.Failures);
  VisitAll(Checked.Analysis.Remarks);
  VisitAll(Checked.Errors);
}

} // namespace synclint
