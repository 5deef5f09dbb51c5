//===- Memory.h - The memory that workers take ------------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_MEMORY_H
#define SYNCLINT_DRIVER_MEMORY_H

#include <cstdint>

namespace synclint {

/// The bytes that new processes can use without swapping, within the limits of
/// this process's control group. The largest number if nothing says.
uint64_t availableMemory();

/// Makes the heap quicker for a process that does one large task and ends.
void tuneHeap();

} // namespace synclint

#endif
