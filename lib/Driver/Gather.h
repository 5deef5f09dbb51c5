//===- Gather.h - From each file's result to one report ---------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_GATHER_H
#define SYNCLINT_DRIVER_GATHER_H

#include "Driver/JobPlan.h"
#include "Driver/JobRunner.h"
#include "Report/Report.h"

namespace synclint {

/// All that planning and checking found, once each, less what lies in excluded
/// files. NOLINT comments and the baseline are still to be applied.
Report gatherReport(const Plan &Planned, llvm::ArrayRef<CheckedFile> Checked,
                    ConfigurationFinder &Configurations);

} // namespace synclint

#endif
