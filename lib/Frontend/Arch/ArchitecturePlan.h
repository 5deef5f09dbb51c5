//===- ArchitecturePlan.h - Which architectures to parse for ----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_ARCH_ARCHITECTUREPLAN_H
#define SYNCLINT_FRONTEND_ARCH_ARCHITECTUREPLAN_H

#include "Frontend/Arch/TokenScanner.h"
#include "Frontend/Arch/UserSource.h"
#include "Frontend/Command/DeviceCommand.h"

namespace synclint {

/// Architectures for which the user's code has the same tokens and a warp the
/// same size and scheduling. A parse for the first stands for them all.
using ArchitectureClass = std::vector<std::string>;

using ArchitectureScan =
    llvm::function_ref<llvm::Expected<TokenDigest>(llvm::StringRef)>;

/// Chooses the architectures to check, given the \p Source that the main one
/// sees. If the build names some, that is all their classes. Otherwise it is at
/// least enough to see every line in every form that it takes. The main one is
/// first, unless it was a guess and the code refuses it.
llvm::Expected<llvm::SmallVector<ArchitectureClass>>
planArchitectures(const DeviceCommand &Command, const UserSource &Source,
                  ArchitectureScan Scan);

} // namespace synclint

#endif
