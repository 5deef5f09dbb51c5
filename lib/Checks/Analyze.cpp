//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"
#include "Checks/KernelCheck.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace synclint {

static void checkKernels(Program &Whole, const ParseTrouble &Trouble,
                         KernelChecker &Checker, Result &Into) {
  for (const FunctionDecl *F : Whole.Index.definitions())
    if (F->hasAttr<CUDAGlobalAttr>() &&
        (!Whole.Index.isInstantiated(*F) || Trouble.errorHidingUseOf(*F)))
      Into.Kernels.push_back(Checker.check(*F));
}

/// The templates of other files are left for when those files are checked.
static void checkUncalledFunctions(Program &Whole, KernelChecker &Checker,
                                   Result &Into) {
  const SourceManager &Sources = Whole.Context.getSourceManager();
  llvm::DenseSet<const FunctionDecl *> Called;
  for (const FunctionDecl *F : Whole.Index.definitions())
    if (Whole.isLowered(*F))
      Called.insert_range(
          std::array{F, static_cast<const FunctionDecl *>(
                            F->getTemplateInstantiationPattern())});

  for (const FunctionDecl *F : Whole.Index.definitions()) {
    const auto *Device = F->getAttr<CUDADeviceAttr>();
    if (!Device || Device->isImplicit() || F->isTemplateInstantiation() ||
        Called.contains(F))
      continue;
    const bool InMainFile =
        Sources.isInMainFile(Sources.getExpansionLoc(F->getLocation()));
    if (F->isDependentContext() && !InMainFile)
      continue;
    const Summary &Facts = Checker.summaryOf(*F);
    if (Facts.WidestSync ||
        (Facts.Broken && InMainFile && !F->hasAttr<CUDAHostAttr>()))
      Into.Kernels.push_back(Checker.check(*F));
  }
}

Result analyze(ASTContext &Context, const ParseLog &Log, const Options &Opts,
               Solver &Search) {
  llvm::StringMap<FunctionModel> Models;
  for (const auto &[Name, Facts] : Opts.Functions)
    Models[Name] = {Facts.Barrier, Facts.UniformResult};
  Program Whole(Context, std::move(Models),
                llvm::map_to_vector(
                    Log.Errors, [](const ParseLog::Error &E) { return E.Loc; }),
                Log.HeaderPatterns);
  Reporter Out(Context);
  ParseTrouble Trouble(Whole, Log, Out);
  KernelChecker Checker(Whole, Trouble, Out, Opts, Search);

  Result Found;
  checkKernels(Whole, Trouble, Checker, Found);
  checkUncalledFunctions(Whole, Checker, Found);
  Checker.attachRepairs();
  llvm::append_range(Found.Findings, Out.findings());
  for (const SourceLocation Comment : Whole.Comments.malformed())
    Found.Failures.push_back(
        Out.note(Comment, "expected 'synclint: uniform(SCOPE)', where SCOPE is "
                          "grid, cluster, block, warpgroup or warp"));
  Trouble.summarize(Found);
  return Found;
}

} // namespace synclint
