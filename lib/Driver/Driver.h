//===- Driver.h - One run of the command line -------------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_DRIVER_H
#define SYNCLINT_DRIVER_DRIVER_H

#include "Driver/DriverOptions.h"
#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace synclint {

/// Checks what \p Opts names. The report goes to \p Out, and progress, trouble
/// and the summary go to \p Err.
ExitStatus runDriver(const DriverOptions &Opts, llvm::raw_ostream &Out,
                     llvm::raw_ostream &Err);

} // namespace synclint

#endif
