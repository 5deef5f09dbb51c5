//===- Gather.cpp - From each file's result to one report -----------------===//

#include "Driver/Gather.h"
#include "Report/Merge.h"
#include "Report/Sources.h"

using namespace llvm;

namespace synclint {

/// A searched file that others include may not be meant to parse on its own.
/// Those others answer for whether its code could be analysed.
static std::vector<bool> findFragments(ArrayRef<CheckedFile> Checked) {
  StringMap<std::vector<size_t>> Readers;
  for (auto [Index, File] : enumerate(Checked))
    for (const std::string &Path : File.Outcome.UserFiles)
      if (Path != File.Work.RealPath)
        Readers[Path].push_back(Index);

  std::vector<bool> IsFragment(Checked.size());
  for (auto [Index, File] : enumerate(Checked))
    IsFragment[Index] =
        File.Work.Searched && !File.Work.Signs.InStrings &&
        any_of(Readers.lookup(File.Work.RealPath),
               [&](size_t Reader) { return !IsFragment[Reader]; });
  return IsFragment;
}

using Line = std::pair<StringRef, unsigned>;

/// A kernel that is not among \p Seen has nobody else to answer for it.
static void dropTrouble(Result &Part, const std::set<Line> &Seen) {
  erase_if(Part.Kernels, [&](const KernelReport &Kernel) {
    return Kernel.Status == Outcome::NotAnalysed &&
           (!Kernel.IsKernel ||
            Seen.count({Kernel.Where.File, Kernel.Where.Line}));
  });
  Part.Failures.clear();
  Part.Remarks.clear();
}

/// Drops what was found in a template or function on its own, where a file of
/// the run shows how it is really used.
static void dropStandIns(Result &Part, const std::set<Note> &Reached) {
  auto IsReached = [&](const Note &Key) { return Reached.count(Key) != 0; };
  erase_if(Part.Findings, [&](const Finding &Found) {
    return !Found.StandIns.empty() && all_of(Found.StandIns, IsReached);
  });
  erase_if(Part.Kernels, [&](const KernelReport &Kernel) {
    return IsReached(Kernel.StandIn);
  });
}

static Result mergeResults(ArrayRef<CheckedFile> Checked,
                           ConfigurationFinder &Configurations) {
  auto IsExcluded = [&](const auto &Item) {
    return Configurations.findExcluding(Item.Where.File) != nullptr;
  };
  const std::vector<bool> Fragments = findFragments(Checked);
  std::set<Note> Reached;
  std::set<Line> Seen;
  for (auto [File, IsFragment] : zip_equal(Checked, Fragments)) {
    const Result &Part = File.Outcome.Analysis;
    Reached.insert(Part.Reached.begin(), Part.Reached.end());
    if (!IsFragment)
      for (const KernelReport &Kernel : Part.Kernels)
        Seen.insert({Kernel.Where.File, Kernel.Where.Line});
  }

  ResultMerger Merger;
  for (auto [File, IsFragment] : zip_equal(Checked, Fragments)) {
    Result Part = File.Outcome.Analysis;
    if (IsFragment)
      dropTrouble(Part, Seen);
    dropStandIns(Part, Reached);
    erase_if(Part.Findings, IsExcluded);
    erase_if(Part.Kernels, IsExcluded);
    erase_if(Part.Remarks, IsExcluded);
    Merger.add(Part);
  }
  return Merger.take();
}

Report gatherReport(const Plan &Planned, ArrayRef<CheckedFile> Checked,
                    ConfigurationFinder &Configurations) {
  Report Run{.Errors = Planned.Errors, .Remarks = Planned.Remarks};
  Result Whole = mergeResults(Checked, Configurations);
  for (Finding &Found : Whole.Findings)
    Run.Findings.push_back({std::move(Found)});
  for (KernelReport &Kernel : Whole.Kernels)
    Run.Kernels.push_back({std::move(Kernel)});
  Run.Failures = std::move(Whole.Failures);
  append_range(Run.Remarks, Whole.Remarks);

  for (const Job &Work : Planned.Jobs)
    Run.Covered.insert(Work.RealPath);
  Run.Files = Run.Covered.size();
  for (const auto &[Work, Outcome] : Checked) {
    append_range(Run.Errors, Outcome.Errors);
    if (!Work.Signs && Outcome.Analysis.Kernels.empty() &&
        Outcome.Analysis.Failures.empty() && Outcome.Errors.empty())
      Run.Errors.push_back({{Work.RealPath}, "this file holds no GPU source"});
    for (const std::string &Path : Outcome.UserFiles)
      if (isWithin(Path, Planned.Root) && !Configurations.findExcluding(Path))
        Run.Covered.insert(Path);
  }
  return Run;
}

} // namespace synclint
