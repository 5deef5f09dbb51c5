//===- HostPass.h - Whether the host sees other launches --------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_ARCH_HOSTPASS_H
#define SYNCLINT_FRONTEND_ARCH_HOSTPASS_H

#include "Frontend/Arch/UserSource.h"

namespace synclint {

/// What only a device pass defines.
inline constexpr llvm::StringLiteral DevicePassMacros[] = {
    "__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"};

/// False only if no host code on the way to a launch can depend on those
/// macros, so that a device pass sees the launches as they run.
bool launchesMayDependOnPass(const UserSource &Source);

} // namespace synclint

#endif
