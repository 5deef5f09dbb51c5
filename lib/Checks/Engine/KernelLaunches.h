//===- KernelLaunches.h - All the ways a kernel is launched -----*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_KERNELLAUNCHES_H
#define SYNCLINT_CHECKS_ENGINE_KERNELLAUNCHES_H

#include "Analysis/Launch/Launches.h"
#include "Checks/Engine/ParseErrors.h"
#include "Core/Options.h"

namespace synclint {

class KernelLaunches {
public:
  KernelLaunches(ASTModule &Mod, const ParseErrors &Errors, const Options &Opts)
      : Mod(Mod), Errors(Errors), Opts(Opts) {}

  /// Never empty: a kernel with no launch in sight has one that is unknown.
  /// With \p Climb, also looks at what the launching functions are called with.
  /// The launches are valid until the next call.
  std::vector<Launch> of(const Function &Kernel, bool Climb = true);
  /// What stands for the launches that are not visible.
  std::vector<Launch> unseen(const Function &Kernel) const;
  /// Whether there are launches, and `of` adds none that is unseen.
  bool areAllInSight(const Function &Kernel);

private:
  using Owners = llvm::SmallSetVector<const clang::FunctionDecl *, 4>;

  void addCallers(const clang::FunctionDecl &Host, unsigned Depth,
                  Owners &Roots);
  const HostFunction &analyse(const clang::FunctionDecl &Root,
                              const Function &For);
  bool collect(const Function &Kernel, bool Climb, std::vector<Launch> &Found);
  const KernelFacts *factsOf(const Function &Kernel) const;
  void addPromises(const Function &Kernel,
                   llvm::MutableArrayRef<Launch> Found) const;

  ASTModule &Mod;
  const ParseErrors &Errors;
  const Options &Opts;
  /// The functions between the roots just found and the launch.
  llvm::DenseSet<const Function *> Wrappers;
  /// By root, and by the function below it that holds the launches.
  llvm::DenseMap<std::pair<const clang::FunctionDecl *, const Function *>,
                 std::unique_ptr<HostFunction>>
      Hosts;
  unsigned KeptSize = 0;
  /// Functions that a launch rested on. Inlining them at once saves rounds.
  llvm::DenseSet<const Function *> Helpers;
};

} // namespace synclint

#endif
