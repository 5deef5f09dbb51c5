//===- Memory.h - How much memory workers may take --------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_MEMORY_H
#define SYNCLINT_DRIVER_MEMORY_H

#include <cstdint>

namespace synclint {

/// The bytes that new processes can use without swapping, within the limits of
/// this process's control group. The largest number if nothing says.
uint64_t availableMemory();

} // namespace synclint

#endif
