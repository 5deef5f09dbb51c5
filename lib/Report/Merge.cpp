//===- Merge.cpp - Joins the results of several parses --------------------===//

#include "Report/Merge.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace synclint {

template <typename T>
static void appendNew(std::vector<T> &Into, const std::vector<T> &From) {
  for (const T &Item : From)
    if (!is_contained(Into, Item))
      Into.push_back(Item);
}

/// For lists that restrict a finding unless they are empty.
template <typename T>
static void widen(std::vector<T> &Into, const std::vector<T> &From) {
  if (From.empty())
    Into.clear();
  else if (!Into.empty())
    appendNew(Into, From);
}

static void merge(Finding &Into, const Finding &From) {
  widen(Into.Architectures, From.Architectures);
  widen(Into.StandIns, From.StandIns);
}

static void merge(KernelReport &Into, const KernelReport &From) {
  if (From.Status > Into.Status) {
    Into.Status = From.Status;
    Into.Reason = From.Reason;
  }
  if (From.StandIn != Into.StandIn)
    Into.StandIn = {};
  Into.SyncPoints = std::max(Into.SyncPoints, From.SyncPoints);
  Into.Memory = std::max(Into.Memory, From.Memory);
  Into.OpaqueOperations =
      std::max(Into.OpaqueOperations, From.OpaqueOperations);
  appendNew(Into.Undecided, From.Undecided);
  appendNew(Into.Assumptions, From.Assumptions);
}

void ResultMerger::add(const Result &Part) {
  std::map<std::pair<Location, Check>, unsigned> Seen;
  for (const Finding &Found : Part.Findings) {
    unsigned Index = Seen[{Found.Where, Found.Kind}]++;
    auto [It, IsNew] =
        Findings.try_emplace({Found.Where, Found.Kind, Index}, Found);
    if (!IsNew)
      merge(It->second, Found);
  }
  for (const KernelReport &Kernel : Part.Kernels) {
    auto [It, IsNew] = Kernels.try_emplace({Kernel.Where, Kernel.Name}, Kernel);
    if (!IsNew)
      merge(It->second, Kernel);
  }
  Failures.insert(Part.Failures.begin(), Part.Failures.end());
  Remarks.insert(Part.Remarks.begin(), Part.Remarks.end());
  Reached.insert(Part.Reached.begin(), Part.Reached.end());
}

Result ResultMerger::take() {
  Result Whole;
  for (Finding &Found : make_second_range(Findings))
    Whole.Findings.push_back(std::move(Found));
  for (KernelReport &Kernel : make_second_range(Kernels))
    Whole.Kernels.push_back(std::move(Kernel));
  append_range(Whole.Failures, Failures);
  append_range(Whole.Remarks, Remarks);
  append_range(Whole.Reached, Reached);
  return Whole;
}

} // namespace synclint
