//===- Workers.h - Runs tasks in child processes ----------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_WORKERS_H
#define SYNCLINT_DRIVER_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>

namespace synclint {

struct WorkerLimits {
  /// 0 for one a core, or fewer if the memory would not suffice.
  unsigned Processes = 0;
  /// For each task. 0 for none.
  std::chrono::seconds Timeout{0};
};

/// Calls \p Task with each index below \p Count, each in a forked process with
/// a large stack. As each ends, \p Done gets what it returned, or an error if
/// it crashed or ran out of time. The caller must have no other threads.
void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace synclint

#endif
