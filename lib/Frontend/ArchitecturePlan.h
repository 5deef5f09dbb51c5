//===- ArchitecturePlan.h - Which architectures to parse for ----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_ARCHITECTUREPLAN_H
#define SYNCLINT_FRONTEND_ARCHITECTUREPLAN_H

#include "Checks/Options.h"
#include "Frontend/Compilation.h"
#include "Frontend/DeviceCommand.h"

namespace synclint {

struct PlannedPass {
  /// The one to parse for, and then those of the build that would be alike.
  std::vector<std::string> Architectures;
  /// The code that this pass is the first to see: a file, and two offsets.
  std::vector<std::tuple<std::string, unsigned, unsigned>> NewCode;
  /// Whether the libraries may be read as for the main architecture.
  bool MayBorrowLibraries = false;
};

/// Given the parse for the main architecture, chooses those to check. If the
/// build names some, that is one for each way in which they differ. Otherwise
/// it is as few as see all the code that matters. The main one is first, unless
/// it was a guess and the code refuses it.
std::vector<PlannedPass> planArchitectures(const Compilation &Main,
                                           const DeviceCommand &Command,
                                           const Options &Opts);

} // namespace synclint

#endif
