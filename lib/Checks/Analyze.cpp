//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"
#include "Checks/Engine/Entries.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace synclint {

Result analyze(ASTContext &Context, const ParseLog &Log, const Options &Opts,
               Solver &Smt) {
  llvm::StringMap<FunctionModel> Models;
  for (const auto &[Name, Facts] : Opts.Functions)
    Models[Name] = {Facts.Barrier, Facts.UniformResult};
  ASTModule Mod(Context, std::move(Models),
                llvm::map_to_vector(Log.Errors, [](const ParseLog::Error &E) {
                  return E.Loc;
                }));
  Reporter Out(Context);
  ParseErrors Errors(Mod, Log, Out);
  KernelChecker Checker(Mod, Errors, Out, Opts, Smt, Log);

  Result Found;
  checkEntries(Mod, Errors, Checker, Out, Found);
  Out.attachStandIns();
  Checker.finish(Found);
  llvm::append_range(Found.Findings, Out.findings());
  for (const SourceLocation Comment : Mod.Comments.malformed())
    Found.Failures.push_back(
        Out.note(Comment, "expected 'synclint: uniform(SCOPE)', where SCOPE is "
                          "grid, cluster, block, warpgroup or warp"));
  Errors.summarize(Found);
  return Found;
}

} // namespace synclint
