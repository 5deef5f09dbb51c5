//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"
#include "Checks/Engine/Entries.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace synclint {

static Checkers createCheckers(const std::set<Check> &On) {
  static constexpr std::unique_ptr<Checker> (*Factories[])() = {
#define CHECK(Id, ...) create##Id,
#include "Core/Checks.def"
  };
  Checkers Created;
  for (const Check Id : On)
    Created.push_back(Factories[llvm::to_underlying(Id)]());
  return Created;
}

Result analyze(ASTContext &Context, const ParseLog &Log, const Options &Opts,
               Solver &Smt) {
  llvm::StringMap<FunctionModel> Models;
  for (const auto &[Name, Facts] : Opts.Functions)
    Models[Name] = {Facts.Barrier, Facts.UniformResult};
  ASTModule Mod(Context, std::move(Models),
                llvm::map_to_vector(Log.Errors, [](const ParseLog::Error &E) {
                  return E.Loc;
                }));
  Reporter Out(Mod);
  ParseErrors Errors(Mod, Log, Out);
  const Checkers Checks = createCheckers(Opts.Checks);
  KernelChecker Kernels(Mod, Errors, Out, Opts, Smt, Log, Checks);

  Result Found;
  checkEntries(Mod, Errors, Kernels, Out, Found);
  Out.attachStandIns();
  Kernels.finish(Found);
  llvm::append_range(Found.Findings, Out.findings());
  for (const SourceLocation Comment : Mod.Comments.malformed())
    Found.Failures.push_back(
        Out.note(Comment, "expected 'synclint: uniform(SCOPE)', where SCOPE is "
                          "grid, cluster, block, warpgroup or warp"));
  Errors.summarize(Found);
  return Found;
}

} // namespace synclint
