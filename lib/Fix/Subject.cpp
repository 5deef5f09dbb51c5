//===- Subject.cpp - The function under repair ----------------------------===//

#include "Fix/Subject.h"
#include "Fix/Syntax.h"

using namespace clang;

namespace synclint::fix {

static StringRef describe(Obstacle Why) {
  switch (Why) {
  case Obstacle::AmbiguousPairing:
    return "both paths from here hold barriers, and which belong together is "
           "not evident; merge the paths so that each barrier is written once";
  case Obstacle::CalledDivergently:
    return "only part of the block calls this function; make the call uniform "
           "first";
  case Obstacle::Collective:
    return "this is a call or a collective, not a plain block barrier; have "
           "every thread run it, and guard only the work";
  case Obstacle::ConditionalCode:
    return "this code depends on the preprocessor or did not parse; guard the "
           "work by hand, in each configuration";
  case Obstacle::ConditionalMacro:
    return "another configuration can give this macro another meaning; write "
           "it out, or guard the work by hand";
  case Obstacle::Declaration:
    return "this declaration must live across a barrier, and its "
           "initialisation cannot be guarded; move it ahead of the branch";
  case Obstacle::Destructor:
    return "the destructor of this variable would run at another time; give it "
           "a scope that holds no barrier";
  case Obstacle::Goto:
    return "the function uses goto; replace that with a flag that guards the "
           "work and leaves the barrier unguarded";
  case Obstacle::HeaderDeclaration:
    return "this statement declares or runs something in its header; move that "
           "to a statement of its own";
  case Obstacle::Macro:
    return "the change would be inside a macro; write it out, so that the work "
           "can be guarded and the barrier left unguarded";
  case Obstacle::MultilineToken:
    return "this token spans lines, so it cannot be indented; guard the work "
           "by hand and leave the barrier unguarded";
  case Obstacle::NameClash:
    return "this name would hide another one once the code has moved; rename "
           "it";
  case Obstacle::RangeFor:
    return "a range-based loop cannot go on in a thread that has finished; "
           "write it as a loop over an index";
  case Obstacle::ReturnValue:
    return "this result cannot be kept until the last barrier; return once, at "
           "the end, and guard the work";
  case Obstacle::Switch:
    return "the barrier is inside this switch; end the switch before the "
           "barrier and switch again after it";
  case Obstacle::SystemHeader:
    return "the function is in a system header; have every thread call it";
  case Obstacle::TooLong:
    return "the function is too long to rewrite; guard the work by hand and "
           "leave the barrier unguarded";
  case Obstacle::UnknownCause:
    return "no branch, loop or jump statement in this function makes threads "
           "miss the barrier; guard the work by hand and leave the barrier "
           "unguarded";
  case Obstacle::WarpCollective:
    return "this could wait for threads that would now be held at a later "
           "barrier; have every thread run it, with a neutral value where it "
           "has no work";
  }
  llvm_unreachable("unknown obstacle");
}

RepairProposal refusal(Obstacle Why, SourceLocation Loc) {
  return {{}, ("no automatic repair: " + describe(Why)).str(), Loc};
}

Subject::Subject(ASTContext &Context, const RepairRequest &Request)
    : Context(Context), Function(*Request.Function), Source(Context, Function),
      Vars(Function, Source),
      Config(Context, Function.getBody()->getBeginLoc()),
      Facts(Context, Vars, Config),
      BranchOffsets(Source.sortedOffsetsOf(Request.DivergentBranches)),
      VaryingOffsets(Source.sortedOffsetsOf(Request.VaryingValues)) {
  llvm::DenseSet<SourceLocation> Claimed, Confirmed;
  std::vector<SourceLocation> BarrierLocs, FindingLocs;
  for (const RepairRequest::SyncUse &Use : Request.Syncs)
    if (Use.IsBlockBarrier)
      Claimed.insert(Use.Range.getEnd());

  auto Consider = [&](const Stmt *S) {
    const auto *Call = dyn_cast<CallExpr>(
        isa<Expr>(S) ? static_cast<const Stmt *>(bare(cast<Expr>(S))) : S);
    SourceLocation End = Call ? Call->getEndLoc() : S->getEndLoc();
    if (!Claimed.contains(End) || !canRunInAnyThread(Call ? Call : S))
      return;
    Barriers.insert(S);
    Confirmed.insert(End);
    BarrierLocs.push_back(End);
  };
  forEachNode(Function.getBody(), [&](const Stmt *S) {
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      llvm::for_each(Block->body(), Consider);
    for (const Substatement &Sub : substatementsOf(S))
      Consider(Sub.Body);
    return !isa<Expr>(S);
  });

  for (const RepairRequest::SyncUse &Use : Request.Syncs) {
    if (!Confirmed.contains(Use.Range.getEnd()))
      Collectives.push_back(Use);
    else if (Use.Diverges)
      FindingLocs.push_back(Use.Range.getEnd());
  }
  BarrierOffsets = Source.sortedOffsetsOf(BarrierLocs);
  FindingOffsets = Source.sortedOffsetsOf(FindingLocs);

  std::vector<SourceLocation> CallLocs;
  forEachNode(Function.getBody(), [&](const Stmt *S) {
    if (Config.isReplaceable(S) &&
        Source.original(Source.spanOf(S->getBeginLoc())).ends_with(")"))
      CallLocs.push_back(S->getBeginLoc());
    return true;
  });
  ConditionalCallOffsets = Source.sortedOffsetsOf(CallLocs);
}

bool Subject::canRunInAnyThread(const Stmt *Barrier) const {
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(Barrier))
    return Asm->getNumOutputs() == 0 &&
           StringRef(Asm->getAsmString()).trim("; \t\n").find_first_of(";\n") ==
               StringRef::npos &&
           llvm::all_of(Asm->inputs(),
                        [&](const Expr *E) { return Facts.constant(E); });

  // In a template's pattern the call may have no type yet.
  const auto *Call = dyn_cast<CallExpr>(Barrier);
  if (!Call || !(Call->getType()->isVoidType() || Call->isTypeDependent()))
    return false;
  auto IsGroupOrConstant = [&](const Expr *E) {
    E = E->IgnoreUnlessSpelledInSource();
    return Facts.constant(E) || (!E->getType()->isScalarType() &&
                                 (asVariable(E) || Facts.isHarmless(E)));
  };
  const Expr *Callee = bare(Call->getCallee());
  auto IsGroup = [&](const Stmt *Object) {
    return IsGroupOrConstant(cast<Expr>(Object));
  };
  return llvm::all_of(Call->arguments(), IsGroupOrConstant) &&
         (!isa<MemberExpr, CXXDependentScopeMemberExpr, UnresolvedMemberExpr>(
              Callee) ||
          llvm::all_of(Callee->children(), IsGroup));
}

void Subject::refuse(Obstacle Why, SourceLocation Loc) {
  if (!Refused)
    Refused = refusal(Why, Loc);
}

bool Subject::isDivergent(const Stmt *S) const {
  const Expr *Condition = nullptr;
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(S))
    return Source.spanOf({Range->getForLoc(), Range->getRParenLoc()})
        .containsAny(BranchOffsets);
  if (const auto *If = dyn_cast<IfStmt>(S))
    Condition = If->isConstexpr() ? nullptr : If->getCond();
  else if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    Condition = Switch->getCond();
  else if (std::optional<LoopParts> Loop = asLoop(S))
    Condition = Loop->Condition;
  return Condition && Source.spanOf(Condition).containsAny(BranchOffsets);
}

} // namespace synclint::fix
