//===- Checker.h - The interface of a check ---------------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_CHECKER_H
#define SYNCLINT_CHECKS_ENGINE_CHECKER_H

#include "Checks/Engine/LaunchContext.h"

namespace synclint {

class FaultContext;

/// One kernel, or a device function that no kernel calls.
struct KernelContext {
  const Graph &G;
  llvm::ArrayRef<SyncPoint> Points;
  Reporter &Out;
};

/// A value, and the scope across which a check asks whether it is uniform.
using Question = std::pair<const Instruction *, Scope>;

/// A check overrides what it needs. It is made only if it is switched on.
class Checker {
public:
  virtual ~Checker() = default;

  /// Whether the check has anything to say of such a kernel. If none has, no
  /// graph is built.
  virtual bool needsGraph(const FunctionSummary &Kernel) const {
    return Kernel.WidestSync.has_value();
  }
  /// Whether calls of such a function must be inlined. Small functions, and
  /// those that lead to a sync point or an exit, always are.
  virtual bool needsInlined(const FunctionSummary &) const { return false; }
  /// Adds to the questions that the sync points raise. The calls that an answer
  /// rests on are inlined, and each launch is checked.
  virtual void addQuestions(const Graph &, std::vector<Question> &) const {}
  virtual bool wantsMissedBarriers() const { return false; }
  /// Whether the kernel must be simulated for this check.
  virtual bool wantsMemoryFaults() const { return false; }

  virtual void checkKernel(KernelContext &) const {}
  /// Runs for each launch, unless all questions are settled without one.
  virtual void checkLaunch(LaunchContext &) const {}
  /// Runs for each branch that can make threads miss a barrier of a block or
  /// more.
  virtual void checkMissedBarrier(LaunchContext &, const Miss &) const {}
  /// Runs for each fault that the simulator has seen.
  virtual void checkMemoryFault(FaultContext &) const {}
};

using Checkers = std::vector<std::unique_ptr<Checker>>;

#define CHECK(Id, ...) std::unique_ptr<Checker> create##Id();
#include "Core/Checks.def"

} // namespace synclint

#endif
