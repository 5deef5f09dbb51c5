//===- Repairs.cpp - Attaches repairs to findings -------------------------===//

#include "Checks/Engine/Repairs.h"

using namespace clang;

namespace synclint {

static const FunctionDecl &asWritten(const FunctionDecl &F) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  return *(Pattern ? Pattern : &F);
}

/// Where \p I shows in the function \p F, if that is on its call chain.
static std::optional<Site> siteIn(const Instruction &I, const Function &F) {
  for (const Frame *In = I.Context; In; In = In->Caller)
    if (In->Running == &F)
      return siteOf(I, *In);
  return std::nullopt;
}

Repairs::Subject &Repairs::subjectFor(const Function &F) {
  const FunctionDecl &Written = asWritten(Mod.declOf(F));
  Subject &S = Subjects[&Written];
  if (std::exchange(S.Request.Function, &Written))
    return S;
  // A sync point that is dead in these kernels may be alive in others.
  for (const Block *B : Mod.define(Mod.function(Written)).Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->Op == Opcode::Sync ||
          (I->Op == Opcode::Call && I->Callee->HasBody &&
           Summaries.of(*I->Callee).WidestSync))
        S.Syncs[Mod.range(I->Span).getBegin()] = {
            Mod.range(I->Span),
            I->Op == Opcode::Sync && !I->is(Flag::Library) &&
                I->operand(SyncGroup)->Constant == groupCode(Scope::Block) &&
                I->operand(SyncCount)->Constant == 0};
  return S;
}

void Repairs::learn(const LaunchContext &Kernel) {
  llvm::SmallSetVector<const Function *, 2> Functions;
  for (const Repairable &Found : Kernel.Repairs) {
    if (Mod.originOf(*Found.Where.In->Running))
      continue;
    Functions.insert(Found.Where.In->Running);
    subjectFor(*Found.Where.In->Running)
        .Findings.insert(Kernel.Out.locate(Found.Where.Span));
  }
  for (const Function *F : Functions)
    learn(Kernel, *F);
}

void Repairs::learn(const LaunchContext &Kernel, const Function &F) {
  Subject &S = subjectFor(F);
  const Uniformity &Uniform = Kernel.Proof.uniformity();
  for (const Block *B : Kernel.G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      // The range of an operation starts with that of an innocent operand.
      if (Uniform.isUniform(*I, Scope::Block) || !I->Span.isValid() ||
          I->isArithmetic() || I->is(Flag::Gates) || I->is(Flag::Assigns))
        continue;
      const auto Where = siteIn(*I, F);
      if (Where && I->Op == Opcode::Branch && !Where->Called)
        S.Branches.insert(Mod.range(Where->Span).getBegin());
      else if (Where &&
               (Where->Called || I->Op != Opcode::Opaque || I->Name.size() > 3))
        S.Values.insert(Mod.range(Where->Span).getBegin());
    }

  for (const SyncPoint &Point : Kernel.Points) {
    const auto Where = siteIn(*Point.At, F);
    if (!Where)
      continue;
    RepairRequest::SyncUse &Use = S.Syncs[Mod.range(Where->Span).getBegin()];
    Use.Range = Mod.range(Where->Span);
    Use.IsBlockBarrier = !Where->Called && Point.Group == Scope::Block &&
                         !Point.At->is(Flag::Library);
    bool Complete = Point.isWarpLevel();
    for (const Block *Branch :
         Kernel.G.Flow.controllingBranches(Point.block())) {
      Complete &= !Uniform.diverges(*Branch, Point.Group);
      if (Point.isWarpLevel() ||
          llvm::none_of(Kernel.Repairs, [&](const Repairable &Found) {
            return Found.Branch == Branch;
          }))
        continue;
      if (Branch->terminator()->Context == Where->In)
        Use.Diverges = true;
      else if (Branch->terminator()->Context->Depth < Where->In->Depth)
        S.Request.CalledDivergently = true;
    }
    if (!Complete)
      S.Incomplete.insert(Mod.range(Where->Span).getBegin());
    Use.HasAllItsThreads =
        !S.Incomplete.count(Mod.range(Where->Span).getBegin());
  }
}

void Repairs::attach(Reporter &Out) {
  for (auto &[Written, S] : Subjects) {
    llvm::append_range(S.Request.Syncs, llvm::make_second_range(S.Syncs));
    llvm::append_range(S.Request.DivergentBranches, S.Branches);
    llvm::append_range(S.Request.VaryingValues, S.Values);
    const RepairProposal Proposal = proposeRepair(Mod.Context, S.Request);
    const auto Harmful = llvm::find_if(Declined, [&](const auto &Entry) {
      return S.Findings.contains(Entry.first);
    });
    for (Finding &Found : Out.findings()) {
      if (!S.Findings.count(Found.Where) ||
          checkInfo(Found.Kind).Family != Check::DivergentBarrier)
        continue;
      if (Harmful != Declined.end() && Proposal.Refusal.empty()) {
        Found.Notes.push_back(Harmful->second);
        continue;
      }
      for (const RepairProposal::Replacement &Change : Proposal.Replacements)
        Found.Repair.push_back(
            {locateText(Mod.Context, Change.Range), Change.Text});
      if (!Proposal.Refusal.empty())
        Found.Notes.push_back(
            Proposal.RefusalLoc.isValid()
                ? Out.note(Proposal.RefusalLoc, Proposal.Refusal)
                : Note{Found.Where, Proposal.Refusal});
    }
  }
}

} // namespace synclint
