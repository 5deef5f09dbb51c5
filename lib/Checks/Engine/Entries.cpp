//===- Entries.cpp - Where the checks start -------------------------------===//
//
// A function is best judged where the most is known of it. So real kernels go
// first, then the patterns of kernels, and then whatever is left, callers
// before callees. A pattern and its instantiations share a location, by which
// one of them counts for all.
//
//===----------------------------------------------------------------------===//

#include "Checks/Engine/Entries.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {
namespace {

class EntryChecker {
public:
  EntryChecker(ASTModule &Mod, const ParseErrors &Errors,
               KernelChecker &Kernels, const Reporter &Out, Result &Into)
      : Mod(Mod), Errors(Errors), Kernels(Kernels), Out(Out), Into(Into) {}

  void run();

private:
  bool check(const FunctionDecl &Entry);
  void checkRealKernel(const FunctionDecl &Kernel);
  void markReached(const Function &F);
  bool isUnread(const FunctionDecl &F) const;
  bool needsCheck(const FunctionDecl &F);
  void checkRest(ArrayRef<const FunctionDecl *> Functions, bool Patterns);

  ASTModule &Mod;
  const ParseErrors &Errors;
  KernelChecker &Kernels;
  const Reporter &Out;
  Result &Into;
  /// The functions that a check went through, and their locations.
  llvm::DenseSet<const FunctionDecl *> Visited;
  llvm::DenseSet<SourceLocation> Read;
  /// The locations of those in Result::Reached.
  llvm::DenseSet<SourceLocation> Reached;
};

} // namespace

/// Returns whether it was analysed.
bool EntryChecker::check(const FunctionDecl &Entry) {
  Into.Kernels.push_back(Kernels.check(Entry));
  Read.insert(Entry.getLocation());
  for (const Function *F : Kernels.lastVisited()) {
    if (Mod.originOf(*F))
      continue;
    Visited.insert(&Mod.declOf(*F));
    Read.insert(Mod.range(F->Loc).getBegin());
  }
  return Into.Kernels.back().Status != Outcome::NotAnalysed;
}

void EntryChecker::markReached(const Function &F) {
  // Only its own file sees the other variants of an imported function.
  const ExportedCode *Origin = Mod.originOf(F);
  if (F.InSystemHeader || (Origin && Origin->HasVariants))
    return;
  const SourceLocation Loc = Mod.range(F.Loc).getBegin();
  Read.insert(Loc);
  if (Origin || Reached.insert(Loc).second)
    Into.Reached.push_back(keyOf(F, Out));
}

void EntryChecker::checkRealKernel(const FunctionDecl &Kernel) {
  if (!check(Kernel) || Into.Kernels.back().StandIn != Note())
    return;
  markReached(Mod.function(Kernel));
  for (Function *F : Kernels.lastVisited())
    if (Kernels.summaryOf(*F).WidestSync)
      markReached(*F);
}

bool EntryChecker::isUnread(const FunctionDecl &F) const {
  // A library's kernel may run a functor in other ways than those seen so far.
  if (Mod.Index.isHandedOver(F) && !F.isDependentContext())
    return !Visited.contains(&F);
  return !(F.isDependentContext() ? Read : Reached).contains(F.getLocation()) &&
         !Visited.contains(&F);
}

bool EntryChecker::needsCheck(const FunctionDecl &F) {
  const FunctionSummary &Facts = Kernels.summaryOf(F);
  const SourceManager &Sources = Mod.Context.getSourceManager();
  return Facts.WidestSync ||
         (Facts.Broken && !F.hasAttr<CUDAHostAttr>() &&
          !F.isTemplateInstantiation() &&
          Sources.isInMainFile(Sources.getExpansionLoc(F.getLocation())));
}

void EntryChecker::checkRest(ArrayRef<const FunctionDecl *> Functions,
                             bool Patterns) {
  // Callers come first, as their sizes include those of their callees. The
  // order of the functions can depend on the cache, so ties go by place.
  std::multimap<std::pair<int64_t, Location>, const FunctionDecl *> Entries;
  for (const FunctionDecl *F : Functions)
    if (F->isDependentContext() == Patterns && isUnread(*F) && needsCheck(*F))
      Entries.insert(
          {{-int64_t{Kernels.summaryOf(*F).Size}, Out.locate(F->getLocation())},
           F});
  for (const FunctionDecl *F : llvm::make_second_range(Entries))
    if (isUnread(*F))
      check(*F);
}

void EntryChecker::run() {
  std::vector<const FunctionDecl *> KernelPatterns;
  for (const FunctionDecl *F : Mod.Index.definitions()) {
    if (!F->hasAttr<CUDAGlobalAttr>())
      continue;
    if (!F->isDependentContext())
      checkRealKernel(*F);
    else if (!Mod.Index.isInstantiated(*F) || Errors.errorHidingInstanceOf(*F))
      KernelPatterns.push_back(F);
  }
  // If one is broken, the user's code in it is left to be checked on its own.
  for (const FunctionDecl *F : Mod.Index.libraryKernels())
    if (const FunctionSummary &Facts = Kernels.summaryOf(*F);
        Facts.SyncsInUserCode && !Facts.Broken)
      checkRealKernel(*F);

  std::vector<const FunctionDecl *> Functions = Mod.Index.allFunctions();
  llvm::erase_if(Functions, [](const FunctionDecl *F) {
    return !F->hasAttr<CUDADeviceAttr>() || !F->doesThisDeclarationHaveABody();
  });
  // No graph need hold an instantiation that has no sync point.
  for (const FunctionDecl *F : Functions)
    if (F->isTemplateInstantiation() && Mod.isLowered(*F) &&
        !F->isDependentContext() && !Kernels.summaryOf(*F).WidestSync)
      markReached(Mod.function(*F));

  for (const FunctionDecl *F : KernelPatterns) {
    check(*F);
    // An instantiation that an error hid may be unlike those in sight.
    if (Errors.errorHidingInstanceOf(*F))
      Into.Kernels.back().StandIn = {};
  }
  checkRest(Functions, /*Patterns=*/false);
  checkRest(Functions, /*Patterns=*/true);
}

void checkEntries(ASTModule &Mod, const ParseErrors &Errors,
                  KernelChecker &Kernels, const Reporter &Out, Result &Into) {
  EntryChecker(Mod, Errors, Kernels, Out, Into).run();
}

} // namespace synclint
