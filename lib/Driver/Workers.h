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

/// While one exists, SIGINT and SIGTERM end the workers and not this process.
class InterruptGuard {
public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard &) = delete;
  ~InterruptGuard();

  static bool isInterrupted();
};

/// Calls \p Task with each index below \p Count, each in a forked process with
/// a large stack. As each ends, \p Done gets what it returned, or an error if
/// it crashed or ran out of time. The caller must have no other threads.
/// \p Tick is called a few times a second. After an interrupt, Done is not
/// called for the tasks that are left.
void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done,
    llvm::function_ref<void()> Tick);

} // namespace synclint

#endif
