//===- KernelLaunches.cpp - All the ways a kernel is launched -------------===//

#include "Checks/Engine/KernelLaunches.h"
#include "Lowering/AST/Names.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace synclint {

/// A kernel with more launches has them merged by shape.
static constexpr size_t MaxLaunches = 24;
static constexpr unsigned MaxCallerDepth = 2, MaxCallers = 4;
/// In instructions, of the host functions kept for the next kernels.
static constexpr unsigned MaxKeptSize = 150'000;

/// Whether \p Host is only ever called from this translation unit, and from few
/// enough places to look at them all.
static bool hasKnownCallers(SourceIndex &Index, const FunctionDecl &Host) {
  const auto Uses = Index.usesOf(Host);
  return (!Host.isExternallyVisible() ||
          Host.getTemplateSpecializationKind() == TSK_ImplicitInstantiation) &&
         !Uses.empty() && Uses.size() <= MaxCallers &&
         llvm::all_of(Uses, [&](const SourceIndex::Use &U) {
           return U.IsCall && U.Owner && U.Owner != &Host &&
                  !U.Owner->isDependentContext() && U.Innermost == U.Owner;
         });
}

void KernelLaunches::addCallers(const FunctionDecl &Host, unsigned Depth,
                                Owners &Roots) {
  if (Depth == MaxCallerDepth || !hasKnownCallers(Mod.Index, Host)) {
    Roots.insert(&Host);
    return;
  }
  Wrappers.insert(&Mod.function(Host));
  for (const SourceIndex::Use &U : Mod.Index.usesOf(Host))
    addCallers(*U.Owner, Depth + 1, Roots);
}

const HostFunction &KernelLaunches::analyse(const FunctionDecl &Root,
                                            const Function &For) {
  std::unique_ptr<HostFunction> &Host = Hosts[{&Root, &For}];
  if (Host)
    return *Host;
  const auto Always = [this, Inlined = Wrappers](Function &F) {
    return Inlined.contains(&F) || Helpers.contains(&F) ||
           isLambdaCallOperator(&Mod.declOf(F));
  };
  Host =
      std::make_unique<HostFunction>(Mod, Mod.function(Root), Always, Helpers);
  KeptSize += Host->size();
  return *Host;
}

/// Returns false if there may be other launches too. With \p Climb, starts from
/// the callers of functions that only this translation unit can call.
bool KernelLaunches::collect(const Function &Kernel, bool Climb,
                             std::vector<Launch> &Found) {
  const FunctionDecl &Declared = Mod.declOf(Kernel);
  bool Complete = !Errors.errorHidingUseOf(Declared) &&
                  !Errors.isNamedInHostOnlyCode(Declared);
  llvm::SmallSetVector<const HostFunction *, 4> Analysed;
  for (const SourceIndex::Use &U : Mod.Index.usesOf(Declared)) {
    if (!U.Owner || U.Owner->isDependentContext()) {
      Complete &= U.Owner && Mod.Index.isInstantiated(*U.Owner);
      continue;
    }
    Owners Roots;
    Wrappers.clear();
    addCallers(*U.Owner, Climb ? 0 : MaxCallerDepth, Roots);
    for (const FunctionDecl *Root : Roots) {
      const HostFunction *Host = &analyse(*Root, Mod.function(*U.Owner));
      // A lambda that is called from somewhere out of sight stands alone.
      if (const Function &Holder = Mod.function(*U.Innermost);
          !Host->includes(Holder))
        Host = &analyse(*U.Innermost, Holder);
      Analysed.insert(Host);
    }
  }
  for (const HostFunction *Host : Analysed) {
    Complete &= !Host->loses(Kernel);
    llvm::append_range(Found, Host->launchesOf(Kernel));
  }
  return Complete;
}

const KernelFacts *KernelLaunches::factsOf(const Function &Kernel) const {
  auto Facts = Opts.Kernels.find(Kernel.Name.str());
  if (Facts == Opts.Kernels.end())
    Facts = Opts.Kernels.find(identifierOf(Mod.declOf(Kernel)).str());
  return Facts == Opts.Kernels.end() ? nullptr : &Facts->second;
}

std::vector<Launch> KernelLaunches::of(const Function &Kernel, bool Climb) {
  if (KeptSize > MaxKeptSize && Hosts.size() > 4) {
    Hosts.clear();
    KeptSize = 0;
  }
  std::vector<Launch> Found;
  const bool Complete = Kernel.IsKernel && collect(Kernel, Climb, Found);
  // Its callers may never get to it, which says nothing of its launches.
  if (Climb && Found.empty())
    return of(Kernel, false);
  if (Found.size() > MaxLaunches)
    mergeByShape(Found);

  addPromises(Kernel, Found);
  if (!Complete || Found.empty())
    llvm::append_range(Found, unseen(Kernel));
  return Found;
}

bool KernelLaunches::areAllInSight(const Function &Kernel) {
  std::vector<Launch> Found;
  return collect(Kernel, /*Climb=*/false, Found) && !Found.empty();
}

std::vector<Launch> KernelLaunches::unseen(const Function &Kernel) const {
  const KernelFacts *Facts = factsOf(Kernel);
  std::vector<BlockShape> Shapes =
      Facts ? Facts->BlockShapes : std::vector<BlockShape>();
  if (Shapes.empty() && Opts.BlockDim)
    Shapes.push_back(*Opts.BlockDim);
  std::vector<Launch> Found(Shapes.empty() ? 1 : 0);
  for (const auto &[X, Y, Z] : Shapes)
    Found.push_back({nullptr, nullptr, {X, Y, Z}});
  addPromises(Kernel, Found);
  return Found;
}

void KernelLaunches::addPromises(const Function &Kernel,
                                 MutableArrayRef<Launch> Found) const {
  const KernelFacts *Facts = factsOf(Kernel);
  if (!Facts)
    return;
  for (const auto &[Name, Stated] : Facts->Arguments) {
    Launch::Promise Promise = {std::nullopt, Stated.Min, Stated.Max,
                               Stated.MultipleOf, Name};
    for (const auto &[Index, Declared] : llvm::enumerate(Kernel.Parameters))
      if (Declared.Name == Name)
        Promise.Parameter = Index;
    for (Launch &L : Found)
      L.Promises.push_back(Promise);
  }
}

} // namespace synclint
