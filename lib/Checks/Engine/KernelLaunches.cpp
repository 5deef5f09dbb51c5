//===- KernelLaunches.cpp - All the ways a kernel is launched -------------===//

#include "Checks/Engine/KernelLaunches.h"
#include "Lowering/AST/LinkNames.h"
#include "Lowering/AST/Names.h"

using namespace clang;

namespace synclint {

/// A kernel with more launches has them merged by shape.
static constexpr size_t MaxLaunches = 24;
/// How many calls up from a launch the search goes, by Reach, and how many
/// calls of one function it looks at.
static constexpr unsigned MaxCallerDepth[] = {0, 2, 4}, MaxCallers = 4;
/// Past this many, the callers of external functions are not worth analysing.
static constexpr size_t MaxRoots = 12;
/// In instructions, of the host functions kept for the next kernels.
static constexpr unsigned MaxKeptSize = 150'000;

bool KernelLaunches::isUnused(const Function &F, unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  return Depth <= MaxDepth && Mod.linkageOf(F).IsCopied &&
         llvm::all_of(Mod.usesOf(F), [&](const ASTModule::Use &U) {
           return U.Owner && isUnused(*U.Owner, Depth + 1);
         });
}

/// Leaves out the unused copies of a header's function, if another is used.
SmallVector<ASTModule::Use> KernelLaunches::usesOf(const Function &F) {
  SmallVector<ASTModule::Use> Uses = Mod.usesOf(F);
  if (Given.Code.empty())
    return Uses;
  // Two files may spell the header's path differently.
  const auto KeyOf = [&](const Function &Copy) {
    return std::pair(Copy.Name, Mod.locate(Copy.Loc).Offset);
  };
  llvm::DenseSet<std::pair<StringRef, unsigned>> Used;
  for (const ASTModule::Use &U : Uses)
    if (U.Owner && !isUnused(*U.Owner))
      Used.insert(KeyOf(*U.Owner));
  llvm::erase_if(Uses, [&](const ASTModule::Use &U) {
    return U.Owner && isUnused(*U.Owner) && Used.contains(KeyOf(*U.Owner));
  });
  return Uses;
}

/// Whether it is taken to have no callers but those in sight.
bool KernelLaunches::isClosed(const Function &External) {
  return Given.Closed ? Given.Closed->contains(Mod.linkageOf(External).Name)
                      : Links.HasMain;
}

/// Whether all that names \p Host is a call, and there are few enough to look
/// at them all. There may be none.
bool KernelLaunches::hasFewCalls(const Function &Host) {
  const auto Uses = usesOf(Host);
  return Mod.linkageOf(Host).IsCalledByName && Uses.size() <= MaxCallers &&
         llvm::all_of(Uses, [&](const ASTModule::Use &U) {
           return U.IsCall && U.Owner && U.Owner != &Host &&
                  U.Innermost == U.Owner;
         });
}

void KernelLaunches::addCallers(Function &Host, Reach Far, unsigned Depth,
                                FunctionSet &Roots) {
  const auto Uses = Depth < MaxCallerDepth[llvm::to_underlying(Far)] &&
                            hasFewCalls(Host) &&
                            (!Mod.linkageOf(Host).IsExternal ||
                             (Far == Reach::Program && isClosed(Host) &&
                              !Mod.define(Host).Parameters.empty()))
                        ? usesOf(Host)
                        : SmallVector<ASTModule::Use>();
  if (Uses.empty())
    Roots.insert(&Host);
  else
    Wrappers.insert(&Host);
  for (const ASTModule::Use &U : Uses)
    addCallers(*U.Owner, Far, Depth + 1, Roots);
}

/// The external functions on the way to \p Kernel whose callers could matter.
/// With \p ClosedOnly, those whose callers are in sight.
KernelLaunches::FunctionSet
KernelLaunches::externalWrappersOf(const Function &Kernel, bool ClosedOnly) {
  FunctionSet External, Level;
  for (const ASTModule::Use &U : usesOf(Kernel))
    if (U.Owner)
      Level.insert(U.Owner);
  for (unsigned Left = std::end(MaxCallerDepth)[-1]; Left > 0; --Left)
    for (Function *Host : Level.takeVector()) {
      if (!hasFewCalls(*Host))
        continue;
      const auto Uses = usesOf(*Host);
      if (Mod.linkageOf(*Host).IsExternal) {
        if (Mod.define(*Host).Parameters.empty() ||
            (ClosedOnly && (Uses.empty() || !isClosed(*Host))))
          continue;
        External.insert(Host);
      }
      for (const ASTModule::Use &U : Uses)
        Level.insert(U.Owner);
    }
  return External;
}

const HostFunction &KernelLaunches::analyse(Function &Root, const Function &For,
                                            Reach Far) {
  std::unique_ptr<HostFunction> &Host =
      Hosts[{&Root, &For, std::max(Far, Reach::File)}];
  if (Host)
    return *Host;
  const auto Always = [this, Inlined = Wrappers](Function &F) {
    return Inlined.contains(&F) || Helpers.contains(&F) || Mod.isLambda(F);
  };
  Host = std::make_unique<HostFunction>(Mod, Root, Always, Helpers);
  KeptSize += Host->size();
  return *Host;
}

/// Returns false if there may be other launches too.
bool KernelLaunches::collect(const Function &Kernel, Reach Far,
                             std::vector<Launch> &Found) {
  const FunctionDecl &Declared = Mod.declOf(Kernel);
  bool Complete =
      !Errors.errorHidingUseOf(Declared) &&
      (Mod.isUsedByHostPass(Kernel) || !Errors.isNamedInHostOnlyCode(Declared));
  bool HasOwnLaunch = false;
  llvm::SmallSetVector<const HostFunction *, 4> Analysed;
  for (const ASTModule::Use &U : usesOf(Kernel)) {
    if (!U.Owner) {
      Complete = false;
      continue;
    }
    const ExportedCode *Origin = Mod.originOf(*U.Owner);
    HasOwnLaunch |= !Origin || Origin->Kind == ExportKind::HostPass;
    // The error may have taken the launch with it.
    Complete &= !Origin || U.IsCall || !U.Innermost->ErrorLoc.isValid();
    FunctionSet Roots;
    Wrappers.clear();
    addCallers(*U.Owner, Far, 0, Roots);
    if (Far == Reach::Program && Roots.size() > MaxRoots)
      return false;
    for (Function *Root : Roots) {
      const HostFunction *Host = &analyse(*Root, *U.Owner, Far);
      // A lambda that is called from somewhere out of sight stands alone.
      if (!Host->includes(*U.Innermost))
        Host = &analyse(*U.Innermost, *U.Innermost, Reach::None);
      Analysed.insert(Host);
    }
  }
  for (const HostFunction *Host : Analysed) {
    Complete &= !Host->loses(Kernel);
    llvm::append_range(Found, Host->launchesOf(Kernel));
  }
  return Complete && (HasOwnLaunch || Found.empty() || isClosed(Kernel));
}

void KernelLaunches::beginKernel() {
  WasAsked = false;
  Trusted.clear();
}

void KernelLaunches::endKernel(const Function &Kernel, bool MayHaveFaults) {
  if (!Kernel.IsKernel || !(WasAsked || MayHaveFaults))
    return;
  if (const FunctionDecl &Declared = Mod.declOf(Kernel);
      Declared.isExternallyVisible() && !Declared.isDependentContext())
    Links.WantedKernels.insert(Mod.linkageOf(Kernel).Name);
  for (const Function *Host :
       MayHaveFaults ? externalWrappersOf(Kernel, /*ClosedOnly=*/false)
                     : Trusted) {
    const ExportedCode *Origin = Mod.originOf(*Host);
    if (Origin && Origin->Kind != ExportKind::HostPass)
      continue;
    const LinkName &Name = Mod.linkageOf(*Host).Name;
    Links.WantedWrappers.insert(Name);
    if (!usesOf(*Host).empty())
      Links.CalledWrappers.insert(Name);
  }
}

std::vector<Note> KernelLaunches::assumptions(const Function &Kernel) {
  std::vector<Note> Notes;
  if (Kernel.IsKernel && isDefinedForAll(Mod.declOf(Kernel)))
    Notes.push_back({Mod.locate(Kernel.Loc),
                     "no other file launches it with other sizes or arguments "
                     "than the files of this run do"});
  for (const Function *Host : Trusted)
    if (Note Whole =
            {Mod.locate(Host->Loc),
             ("this run is the whole program, so nothing else calls '" +
              Host->Name + "'")
                 .str()};
        !llvm::is_contained(Notes, Whole))
      Notes.push_back(std::move(Whole));
  return Notes;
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
  WasAsked = true;
  std::vector<Launch> Found;
  const FunctionSet External =
      Kernel.IsKernel && Climb ? externalWrappersOf(Kernel, /*ClosedOnly=*/true)
                               : FunctionSet();
  // Going further must not cost what the nearer functions show.
  if (!External.empty() && collect(Kernel, Reach::Program, Found) &&
      !Found.empty() && Found.size() <= MaxLaunches) {
    Trusted.insert_range(External);
    addPromises(Kernel, Found);
    return Found;
  }

  Found.clear();
  const bool Complete =
      Kernel.IsKernel &&
      collect(Kernel, Climb ? Reach::File : Reach::None, Found);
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
  return collect(Kernel, Reach::None, Found) && !Found.empty();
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
