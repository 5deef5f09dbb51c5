//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"
#include "Checks/Engine/Entries.h"
#include "Lowering/AST/LinkNames.h"
#include "Lowering/Export.h"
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

static ASTModule createModule(ASTContext &Context, const ParseLog &Log,
                              const Options &Opts) {
  llvm::StringMap<FunctionModel> Models;
  for (const auto &[Name, Facts] : Opts.Functions)
    Models[Name] = {Facts.Barrier, Facts.UniformResult};
  return {Context, std::move(Models),
          llvm::map_to_vector(Log.Errors,
                              [](const ParseLog::Error &E) { return E.Loc; })};
}

static void describeLinkage(ASTModule &Mod, const ParseErrors &Errors,
                            Linkage &Links) {
  Mod.Obscured = Errors.obscuredWords();
  Links.Obscured.insert(Mod.Obscured.begin(), Mod.Obscured.end());
  listLinkNames(Mod.Index, Links);
}

ExportedCode exportCode(ASTContext &Context, const ParseLog &Log,
                        const Options &Opts, ExportKind Kind, Linkage &Links) {
  ASTModule Mod = createModule(Context, Log, Opts);
  const Reporter Out(Mod);
  describeLinkage(Mod, ParseErrors(Mod, Log, Out), Links);
  for (const ParseLog::Omission &Omitted : Log.Omissions) {
    Mod.Omitted.insert(Omitted.Loc);
    Mod.Omitted.insert(Omitted.MacroUses.begin(), Omitted.MacroUses.end());
  }
  return exportCode(Mod, Kind);
}

Result analyze(ASTContext &Context, const ParseLog &Log, const Options &Opts,
               Solver &Smt, const Imports &Given, Linkage &Links) {
  ASTModule Mod = createModule(Context, Log, Opts);
  Reporter Out(Mod);
  ParseErrors Errors(Mod, Log, Out);
  describeLinkage(Mod, Errors, Links);
  if (llvm::Error E = Mod.link(Given))
    return {.Failures = {{{},
                          "the code of another file could not be joined: " +
                              toString(std::move(E))}}};
  const Checkers Checks = createCheckers(Opts.Checks);
  KernelChecker Kernels(Mod, Errors, Out, Opts, Smt, Log, Checks, Given, Links);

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
