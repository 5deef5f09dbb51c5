//===- Entries.h - Where the checks start -----------------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_ENTRIES_H
#define SYNCLINT_CHECKS_ENGINE_ENTRIES_H

#include "Checks/Engine/KernelChecker.h"

namespace synclint {

/// Checks the kernels, and then enough other functions that each of the user's
/// functions with a sync point has been read. Fills in the Kernels and Reached
/// of \p Into.
void checkEntries(ASTModule &Mod, const ParseErrors &Errors,
                  KernelChecker &Kernels, const Reporter &Out, Result &Into);

} // namespace synclint

#endif
