//===- KernelLaunches.h - All the ways a kernel is launched -----*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_KERNELLAUNCHES_H
#define SYNCLINT_CHECKS_ENGINE_KERNELLAUNCHES_H

#include "Analysis/Launch/Launches.h"
#include "Checks/Engine/ParseErrors.h"
#include "Core/Options.h"

namespace synclint {

class KernelLaunches {
public:
  /// What other files could add is entered in \p Links, which must already say
  /// whether this one has `main`.
  KernelLaunches(ASTModule &Mod, const ParseErrors &Errors, const Options &Opts,
                 const Imports &Given, Linkage &Links)
      : Mod(Mod), Errors(Errors), Opts(Opts), Given(Given), Links(Links) {}

  /// Never empty: a kernel with no launch in sight has one that is unknown.
  /// With \p Climb, also looks at what the launching functions are called with.
  /// The launches are valid until the next call.
  std::vector<Launch> of(const Function &Kernel, bool Climb = true);
  /// What stands for the launches that are not visible.
  std::vector<Launch> unseen(const Function &Kernel) const;
  /// Whether there are launches, and `of` adds none that is unseen.
  bool areAllInSight(const Function &Kernel);
  /// Whether \p F is this file's copy of a function, which nothing here can
  /// run.
  bool isUnused(const Function &F, unsigned Depth = 0);

  /// These two go around the check of each kernel. Other files can add a fault
  /// to one whose launches were asked for, and clear one that \p MayHaveFaults.
  void beginKernel();
  void endKernel(const Function &Kernel, bool MayHaveFaults);
  /// What the launches of the current kernel take for granted of other files.
  std::vector<Note> assumptions(const Function &Kernel);

private:
  /// Through which functions the search goes on to their callers.
  enum class Reach : uint8_t { None, File, Program };
  using FunctionSet = llvm::SmallSetVector<Function *, 4>;

  llvm::SmallVector<ASTModule::Use> usesOf(const Function &F);
  bool isClosed(const Function &External);
  bool hasFewCalls(const Function &Host);
  void addCallers(Function &Host, Reach Far, unsigned Depth,
                  FunctionSet &Roots);
  FunctionSet externalWrappersOf(const Function &Kernel, bool ClosedOnly);
  const HostFunction &analyse(Function &Root, const Function &For, Reach Far);
  bool collect(const Function &Kernel, Reach Far, std::vector<Launch> &Found);
  const KernelFacts *factsOf(const Function &Kernel) const;
  void addPromises(const Function &Kernel,
                   llvm::MutableArrayRef<Launch> Found) const;

  ASTModule &Mod;
  const ParseErrors &Errors;
  const Options &Opts;
  const Imports &Given;
  Linkage &Links;
  /// Whether `of` was called for the current kernel, and the external functions
  /// whose callers it then relied on.
  bool WasAsked = false;
  FunctionSet Trusted;
  /// The functions between the roots just found and the launch.
  llvm::DenseSet<const Function *> Wrappers;
  /// By root, by the function below it that holds the launches, and by whether
  /// external functions may lie between the two.
  llvm::DenseMap<std::tuple<const Function *, const Function *, Reach>,
                 std::unique_ptr<HostFunction>>
      Hosts;
  unsigned KeptSize = 0;
  /// Functions that a launch rested on. Inlining them at once saves rounds.
  llvm::DenseSet<const Function *> Helpers;
};

} // namespace synclint

#endif
