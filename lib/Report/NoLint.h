//===- NoLint.h - clang-tidy's suppression comments -------------*- C++ -*-===//
//
// clang-tidy's own handler needs a live SourceManager and cannot tell which
// comments were used, so this follows its rules on plain text.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_REPORT_NOLINT_H
#define SYNCLINT_REPORT_NOLINT_H

#include "Report/Report.h"
#include "Report/Sources.h"

namespace synclint {

/// Takes the findings that NOLINT comments cover out of \p Run. With
/// \p ReportUnused, also lists the comments that cover none although all the
/// checks of ours that they name are among \p Enabled.
void applyNoLint(Report &Run, Sources &Files, const std::set<Check> &Enabled,
                 bool ReportUnused);

} // namespace synclint

#endif
