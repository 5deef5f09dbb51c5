//===- Baseline.h - Findings that a project already knows -------*- C++ -*-===//

#ifndef SYNCLINT_REPORT_BASELINE_H
#define SYNCLINT_REPORT_BASELINE_H

#include "Report/Report.h"
#include "Report/Sources.h"
#include "llvm/Support/Error.h"

namespace synclint {

/// See docs/formats.md for the file.
struct Baseline {
  /// Excuses one finding, one kernel that is not analysed or one failure.
  struct Entry {
    /// Relative to the root of the run that wrote it.
    std::string File;
    /// A check's name, or "not-analysed".
    std::string Check;
    std::string Function;
    std::string Code;

    auto operator<=>(const Entry &) const = default;
  };

  /// The absolute path of the baseline itself.
  std::string Path;
  std::vector<Entry> Entries;
};

/// The buffer's name is the baseline's absolute path.
llvm::Expected<Baseline> parseBaseline(llvm::MemoryBufferRef Buffer);

std::string printBaseline(const Baseline &Known);

/// The entries that would excuse all of \p Run, sorted.
std::vector<Baseline::Entry> recordBaseline(const Report &Run, Sources &Files);

/// Takes what \p Known excuses out of \p Run, and adds a remark for each entry
/// that should have matched and did not.
void applyBaseline(const Baseline &Known, Report &Run, Sources &Files);

} // namespace synclint

#endif
