//===- Launches.h - How the host launches its kernels -----------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_LAUNCH_LAUNCHES_H
#define SYNCLINT_ANALYSIS_LAUNCH_LAUNCHES_H

#include "Analysis/Uniformity/Uniformity.h"

namespace synclint {

/// One way in which a kernel is run.
struct Launch {
  /// What the user says of an integer parameter.
  struct Promise {
    /// None for a parameter of the template, which goes by its name.
    std::optional<unsigned> Parameter;
    std::optional<int64_t> Min, Max, MultipleOf;
    std::string Name;
  };

  /// Both null if the launch is not visible.
  const Graph *Host = nullptr;
  const Instruction *Site = nullptr;
  std::array<std::optional<unsigned>, 3> Shape;
  std::vector<Promise> Promises;
};

/// The launches that one host function makes, with what it calls.
class HostFunction {
public:
  /// Inlines the calls for which \p Always holds, and whatever else a launch
  /// turns out to rest on. Adds the small ones among those to
  /// \p Helpers.
  HostFunction(Module &Mod, Function &Root, InliningPlan::Rule Always,
               llvm::DenseSet<const Function *> &Helpers);

  unsigned size() const { return G ? G->Code.instructionCount() : 0; }

  /// Whether the code of \p F was taken into account.
  bool includes(const Function &F) const {
    return G && G->Inlined.contains(&F);
  }
  /// Whether a kernel's address goes somewhere that it cannot be followed.
  bool loses(const Function &Kernel) const {
    return !G || Lost.contains(&Kernel);
  }
  /// A launch with one of a few constant shapes counts as one for each.
  std::vector<Launch> launchesOf(const Function &Kernel) const;

private:
  bool expand(const Frame &Call);
  bool followKernels();
  bool expandOperands();

  Module &Mod;
  llvm::DenseSet<const Function *> &Helpers;
  InliningPlan Plan;
  std::unique_ptr<Graph> G;
  llvm::DenseMap<const Function *, llvm::SmallSetVector<const Instruction *, 2>>
      Sites;
  llvm::DenseSet<const Function *> Lost;
};

/// Keeps one launch of each shape, and nothing else about it.
void mergeByShape(std::vector<Launch> &Launches);

/// Fills in what the kernel itself says of a shape that is not known: the
/// extents that it asserts, and 1 for the axes that it never reads.
void completeShape(Launch &L, const Graph &Kernel, unsigned AxesRead);

} // namespace synclint

#endif
