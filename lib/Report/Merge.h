//===- Merge.h - Joins the results of several parses ------------*- C++ -*-===//

#ifndef SYNCLINT_REPORT_MERGE_H
#define SYNCLINT_REPORT_MERGE_H

#include "Core/Result.h"
#include <map>
#include <set>

namespace synclint {

/// Keeps one of each finding and kernel that several files, or several
/// architectures of one file, have in common. The first to be added supplies
/// the wording, and a kernel's worst outcome wins.
class ResultMerger {
public:
  void add(const Result &Part);

  /// All that was added, in order of location.
  Result take();

private:
  /// The last member counts the findings of one part that share a place.
  std::map<std::tuple<Location, Check, unsigned>, Finding> Findings;
  std::map<std::pair<Location, std::string>, KernelReport> Kernels;
  std::set<Note> Failures, Remarks, Reached;
};

} // namespace synclint

#endif
