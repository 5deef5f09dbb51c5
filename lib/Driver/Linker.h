//===- Linker.h - Joins what the files of a run know ------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_LINKER_H
#define SYNCLINT_DRIVER_LINKER_H

#include "Driver/JobPlan.h"
#include "Driver/JobRunner.h"

namespace synclint {

/// Checks again each of \p Checked whose verdicts other files can change, with
/// their launches, callers and device functions. Its job keeps those imports.
void linkFiles(const Plan &Planned, JobRunner &Runner,
               llvm::MutableArrayRef<CheckedFile> Checked);

} // namespace synclint

#endif
