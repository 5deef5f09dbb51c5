//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"
#include "Checks/Engine/Entries.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace synclint {

Result analyze(ASTContext &Context, const ParseLog &Log, const Options &Opts,
               Solver &Search) {
  llvm::StringMap<FunctionModel> Models;
  for (const auto &[Name, Facts] : Opts.Functions)
    Models[Name] = {Facts.Barrier, Facts.UniformResult};
  Program Whole(Context, std::move(Models),
                llvm::map_to_vector(Log.Errors, [](const ParseLog::Error &E) {
                  return E.Loc;
                }));
  Reporter Out(Context);
  ParseTrouble Trouble(Whole, Log, Out);
  KernelChecker Checker(Whole, Trouble, Out, Opts, Search, Log);

  Result Found;
  checkEntries(Whole, Trouble, Checker, Out, Found);
  Out.attachStandIns();
  Checker.finish(Found);
  llvm::append_range(Found.Findings, Out.findings());
  for (const SourceLocation Comment : Whole.Comments.malformed())
    Found.Failures.push_back(
        Out.note(Comment, "expected 'synclint: uniform(SCOPE)', where SCOPE is "
                          "grid, cluster, block, warpgroup or warp"));
  Trouble.summarize(Found);
  return Found;
}

} // namespace synclint
