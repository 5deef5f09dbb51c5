//===- Omissions.cpp - Sync points that #if left out ----------------------===//

#include "Checks/Engine/Omissions.h"
#include "Lowering/AST/Names.h"
#include "Model/SyncWords.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

Omissions::Omissions(ASTModule &Mod, SummaryCache &Summaries,
                     const ParseLog &Log)
    : Mod(Mod), Summaries(Summaries), Log(Log) {
  for (const ParseLog::Omission &Omitted : Log.Omissions) {
    ByPlace.emplace(Omitted.Loc, &Omitted);
    for (const SourceLocation Use : Omitted.MacroUses)
      ByPlace.emplace(Use, &Omitted);
  }
  Mod.Omitted.insert(llvm::make_first_range(ByPlace).begin(),
                     llvm::make_first_range(ByPlace).end());
  if (!ByPlace.empty())
    for (const FunctionDecl *F : Mod.Index.definitions())
      if (F->hasAttr<CUDADeviceAttr>() && !F->isTemplateInstantiation())
        Callable[identifierOf(*F)].push_back(F);
}

bool Omissions::mayWait(const ParseLog::Omission &Omitted) {
  return Omitted.HasSyncPoint || !Omitted.MacroUses.empty() ||
         llvm::any_of(Omitted.Callees, [&](StringRef Name) {
           return mayNameCollective(Name) ||
                  llvm::any_of(Callable.lookup(Name),
                               [&](const FunctionDecl *F) {
                                 return Summaries.of(Mod.function(*F))
                                     .WidestSync.has_value();
                               });
         });
}

void Omissions::assumeFor(Function &Entry, Reporter &Out) {
  for (const Function *F : Summaries.of(Entry).Incomplete)
    for (const SourceSpan Place : F->Omitted)
      for (const ParseLog::Omission *Omitted :
           llvm::make_second_range(llvm::make_range(
               ByPlace.equal_range(Mod.range(Place).getBegin()))))
        if (mayWait(*Omitted)) {
          Out.assume(Mod.span(Omitted->Loc), Omitted->Assumption);
          Listed.insert(Omitted);
        }
}

void Omissions::reportRest(const Reporter &Out, Result &Into) const {
  for (const ParseLog::Omission &Omitted : Log.Omissions)
    if (Omitted.HasSyncPoint && !Listed.contains(&Omitted))
      Into.Kernels.push_back(
          {.Name = "(left out)",
           .Where = Out.locate(SourceRange(Omitted.Loc)),
           .IsKernel = false,
           .Status = Outcome::CheckedOnAssumptions,
           .Assumptions = {Out.note(Omitted.Loc, Omitted.Assumption)}});
}

} // namespace synclint
