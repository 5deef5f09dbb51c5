//===- KernelChecker.cpp - Checks one kernel after another ----------------===//

#include "Checks/Engine/KernelChecker.h"
#include "IR/Printer.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/Process.h"

using namespace clang;

namespace synclint {

/// Sizes are in instructions, with all calls inlined.
static constexpr unsigned MaxGraphSize = 1'000'000;
/// A call this small costs less to inline than to find out that it is needed.
static constexpr unsigned AlwaysInlinedSize = 100;
/// A needed call up to this size is inlined with all that it calls.
static constexpr unsigned DeepInlinedSize = 20'000;
static constexpr unsigned MaxRounds = 40;

/// Inlines the calls that the suspects rest on. Returns whether there are any.
bool KernelChecker::expandCauses(Settled &State, InliningPlan &Plan) {
  const Graph &G = *State.G;
  // With no launch in mind, so that what holds here holds for all of them.
  const Uniformity Uniform(G, *State.Conflicts, {});
  llvm::SetVector<Question> Roots;
  for (const SyncPoint &Point : State.Points) {
    const Scope Group = Point.IsCounted ? Scope::Block : Point.Group;
    bool Suspect = Point.Mask || Point.IsCounted || Point.IsGuessed;
    for (const Block *Branch : G.Flow.controllingBranches(Point.block()))
      if (Uniform.diverges(*Branch, Group)) {
        Roots.insert({Branch->terminator(), Group});
        Suspect = true;
      }
    if (!Suspect)
      continue;
    State.HasSuspects = true;
    Roots.insert({Point.At, Scope::Block});
    for (const Instruction *Shuffle : G.users(*Point.At))
      for (const Instruction *Where :
           {Shuffle->operand(1), Shuffle->operand(2)})
        Roots.insert({Where, Scope::Block});
  }
  std::vector<Question> Questions;
  for (const auto &Each : Checks)
    Each->addQuestions(G, Questions);
  Roots.insert_range(Questions);
  State.HasQuestions = !Questions.empty();
  State.HasSuspects |= State.HasQuestions;
  if (State.HasSuspects)
    for (const Instruction *Fact : G.all(Opcode::Assume))
      Roots.insert({Fact, Scope::Block});

  bool Expanded = false;
  const auto Expand = [&](const Instruction *Call) {
    if (const Frame *Callee = G.Deferred.lookup(Call))
      Expanded |= Plan.expand(*Callee, Summaries.of(*Callee->Running).Size <=
                                           DeepInlinedSize);
  };
  std::map<Scope, std::vector<const Instruction *>> ByScope;
  for (const auto &[Root, Group] : Roots)
    ByScope[Group].push_back(Root);
  for (const auto &[Group, Starts] : ByScope)
    for (const Instruction *I : Uniform.slice(Starts, Group)) {
      Expand(I);
      if (G.restsOnGuess(*I))
        llvm::for_each(G.MovedPointers, Expand);
    }
  return Expanded;
}

std::optional<KernelChecker::Settled>
KernelChecker::settle(InliningPlan &Plan) {
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    Settled State{Graph::build(Mod, Plan, &Summaries, MaxGraphSize)};
    if (!State.G)
      break;
    State.Conflicts = std::make_unique<ConflictAnalysis>(*State.G);
    State.Points = syncPointsOf(*State.G);
    // A library answers for its own sync points.
    llvm::erase_if(State.Points, [](const SyncPoint &Point) {
      return siteOf(*Point.At).In->Running->InSystemHeader;
    });
    if (!expandCauses(State, Plan))
      return State;
    // Several more rounds would cost more than inlining everything once.
    if (const unsigned Size = Summaries.of(*Plan.root().Running).Size;
        Round > 0 && Size < MaxGraphSize / 2 &&
        Size < 3 * State.G->Code.instructionCount())
      Plan.expand(Plan.root(), /*Deep=*/true);
  }
  return std::nullopt;
}

/// A value that decides a sync point and comes from code that is not visible.
static const Instruction *findHiddenCondition(const Graph &G,
                                              ConflictAnalysis &Conflicts,
                                              ArrayRef<SyncPoint> Points) {
  llvm::SetVector<const Instruction *> Deciding;
  for (const SyncPoint &Point : Points) {
    Deciding.insert(Point.At);
    for (const Block *Branch : G.Flow.controllingBranches(Point.block()))
      Deciding.insert(Branch->terminator());
  }
  for (size_t Next = 0; Next < Deciding.size(); ++Next) {
    const Instruction &I = *Deciding[Next];
    if (I.is(Flag::Hidden))
      return &I;
    // These are uniform whatever goes into them.
    if (I.Constant || I.Op == Opcode::Assumed || I.Op == Opcode::Store ||
        (I.Op == Opcode::Reduce &&
         I.operand(0)->Constant >= groupCode(Scope::Block)))
      continue;
    Deciding.insert_range(I.Operands);
    for (const Instruction *Operand : I.Operands)
      for (const Loop *L = G.Flow.loopOf(*Operand->Parent);
           L && !L->contains(I.Parent); L = L->getParentLoop())
        for (const Block *Branch : G.Flow.controllingBranches(*L))
          Deciding.insert(Branch->terminator());
    if (I.Op == Opcode::Load && !I.is(Flag::Atomic))
      for (const Conflict &R : Conflicts.of(I))
        Deciding.insert(R.Write);
  }
  return nullptr;
}

void KernelChecker::listAssumptions(const Settled &State) {
  for (const Instruction *Said : State.G->all(Opcode::Assumed))
    Out.assume(
        Said->Span,
        (Said->Name.empty() ? "this value" : "'" + Said->Name.str() + "'") +
            " is uniform across the " + scopeName(Said->scope(), Mod.WarpSize));
  for (const SyncPoint &Point : State.Points)
    if (Point.IsGuessed)
      Out.assume(siteOf(*Point.At).Span,
                 Point.Group == Scope::Block
                     ? "this group is the whole block"
                     : "all the threads of this tile make the call");
}

/// Most suspects need only the block's shape to be cleared, which is far
/// cheaper to find than all else that the host knows. Nor is the rest worth
/// finding, late in a long file, to show the same faults again.
std::vector<Launch> KernelChecker::launchesToJudge(Settled &State,
                                                   unsigned AxesRead) {
  const Graph &G = *State.G;
  if (State.HasQuestions ||
      llvm::any_of(State.Points, [](const SyncPoint &Point) {
        return Point.IsCounted || Point.Mask;
      }))
    return Launches.of(G.Entry);

  std::vector<Launch> Shapes = Launches.of(G.Entry, /*Climb=*/false), Faulty;
  mergeByShape(Shapes);
  for (Launch &L : Shapes) {
    completeShape(L, G, AxesRead);
    Prover Proof(G, *State.Conflicts, L, Smt);
    bool Repeats = false;
    for (const SyncPoint &Point : State.Points)
      for (const Block *Branch : G.Flow.controllingBranches(Point.block())) {
        if (!Proof.seemsToMiss(Point, *Branch))
          continue;
        if (Smt.isFresh() ||
            !Out.isKnownCause(siteOf(*Branch->terminator()).Span))
          return Launches.of(G.Entry);
        Repeats = true;
      }
    if (Repeats)
      Faulty.push_back(L);
  }
  return Faulty;
}

void KernelChecker::checkLaunches(Settled &State, unsigned AxesRead) {
  const Graph &G = *State.G;
  for (Launch &L : launchesToJudge(State, AxesRead)) {
    completeShape(L, G, AxesRead);
    Prover Proof(G, *State.Conflicts, L, Smt);
    LaunchContext Kernel{G, State.Points, L, Proof, Out, Summaries};
    if (anyCheck(std::mem_fn(&Checker::wantsMissedBarriers)))
      Kernel.forEachMissedBarrier([&](const Miss &Found) {
        Memory.noteMiss(Found);
        for (const auto &Each : Checks)
          Each->checkMissedBarrier(Kernel, Found);
      });
    for (const auto &Each : Checks)
      Each->checkLaunch(Kernel);
    Fixes.learn(Kernel);
  }
}

/// Whether a launch that is out of sight could miss a sync point.
bool KernelChecker::needsItsLaunches(Settled &State, unsigned AxesRead) {
  const Graph &G = *State.G;
  if (!Launches.areAllInSight(G.Entry))
    return false;
  for (Launch &L : Launches.unseen(G.Entry)) {
    completeShape(L, G, AxesRead);
    Prover Proof(G, *State.Conflicts, L, Smt);
    for (const SyncPoint &Point : State.Points)
      for (const Block *Branch : G.Flow.controllingBranches(Point.block()))
        if (Proof.mayMiss(Point, *Branch))
          return true;
  }
  return false;
}

/// Gives the reason if the kernel is not analysed.
std::optional<Note> KernelChecker::checkGraph(Function &Entry,
                                              KernelReport &Report) {
  InliningPlan Plan(Entry, [&](Function &Callee) {
    const FunctionSummary &Facts = Summaries.of(Callee);
    return Facts.WidestSync || Facts.HasAsync || Facts.Exits ||
           Facts.Size <= AlwaysInlinedSize ||
           anyCheck([&](const Checker &C) { return C.needsInlined(Facts); });
  });
  const FunctionDecl &Declared = Mod.declOf(Entry);
  Plan.ArgumentsVary = Mod.Index.isHandedOver(Declared);
  std::optional<Settled> State = settle(Plan);
  if (!State)
    return Out.note(
        Entry.Loc,
        "it has more than " + Twine(MaxGraphSize) +
            " operations once its calls are inlined, or its calls or pointers "
            "nest too deeply; "
            "state what its largest callees do under 'functions:' in "
            ".synclint.yaml");
  if (llvm::sys::Process::GetEnv("SYNCLINT_DUMP_IR"))
    llvm::errs() << Report.Name << ":\n" << State->G->Code;
  Report.SyncPoints = State->Points.size();
  listAssumptions(*State);
  for (const Block *B : State->G->Code.Blocks)
    for (const Instruction *I : B->Instructions)
      for (const Frame *F = I->Context; F && Visited.insert(F->Running);)
        F = F->Caller;

  const FunctionSummary &Facts = Summaries.of(Entry);
  KernelContext Kernel{*State->G, State->Points, Out};
  for (const auto &Each : Checks)
    Each->checkKernel(Kernel);
  if (State->HasSuspects)
    checkLaunches(*State, Facts.Axes);
  if (const std::vector<Note> Open = Launches.assumptions(Entry);
      State->HasSuspects && !Out.hasBlamed() && !Open.empty() &&
      needsItsLaunches(*State, Facts.Axes))
    llvm::append_range(Report.Assumptions, Open);
  const Instruction *Hidden =
      Facts.HiddenCalls.empty()
          ? nullptr
          : findHiddenCondition(*State->G, *State->Conflicts, State->Points);
  if (!Hidden)
    return std::nullopt;
  return Out.note(
      siteOf(*Hidden).Span,
      "a sync point depends on " +
          (Hidden->Callee ? "'" + Hidden->Callee->Name.str() + "'"
                          : "a function") +
          ", whose body is not visible; add the -I or -p that brings it in, or "
          "state its result under 'functions:' in .synclint.yaml");
}

KernelReport KernelChecker::check(const FunctionDecl &Declared) {
  Function &Entry = Mod.function(Declared);
  const FunctionSummary &Facts = Summaries.of(Entry);
  KernelReport Report;
  llvm::raw_string_ostream Name(Report.Name);
  Declared.getNameForDiagnostic(Name, Mod.Context.getPrintingPolicy(),
                                /*Qualified=*/true);
  Report.Where = Out.locate(Entry.Loc);
  Report.IsKernel = Entry.IsKernel;
  Out.beginKernel(Report, Declared.isTemplateInstantiation());
  Smt.renewBudget();
  Visited.clear();
  Launches.beginKernel();

  const bool IsHandedOver = Mod.Index.isHandedOver(Declared);
  if (Entry.IsDependent || !(Entry.IsKernel || IsHandedOver) ||
      (Entry.IsKernel && Launches.isUnused(Entry)))
    Report.StandIn = keyOf(Entry, Out);
  if (IsHandedOver)
    Out.assume(Entry.Loc, "the kernel that runs it is not in sight, and is "
                          "taken to call it in every thread");
  else if (!Entry.IsKernel)
    Out.assume(Entry.Loc, "no kernel in sight calls it, so its arguments are "
                          "taken to be uniform");
  if (Entry.IsDependent)
    Out.assume(
        Entry.Loc,
        "it is never instantiated, so its template parameters are taken as "
        "unknown constants and calls that cannot be resolved as harmless");
  for (const Instruction *Call : Facts.HiddenCalls)
    if (Call->Callee || !Facts.Broken)
      Out.assume(Call->Span,
                 (Call->Callee ? "'" + Call->Callee->Name.str() + "'"
                               : "this function") +
                     ", whose body is not visible, holds no barrier");
  for (const Instruction *Operation : Facts.WithoutModel)
    Out.assume(Operation->Span, Operation->Name);
  LeftOut.assumeFor(Entry, Out);

  std::optional<Note> Reason;
  if (anyCheck([&](const Checker &C) { return C.needsGraph(Facts); }))
    Reason = checkGraph(Entry, Report);
  if (const auto Lost = Entry.IsDependent && Entry.IsKernel
                            ? Errors.errorHidingInstanceOf(Declared)
                            : std::nullopt)
    Reason = {Lost->Where,
              "host code that instantiates a kernel did not parse: " +
                  Lost->Message};
  if (Facts.Broken)
    Reason = Errors.errorIn(*Facts.Broken);
  KernelReport Unreported = Report;
  if (const bool IsWanted = anyCheck(std::mem_fn(&Checker::wantsMemoryFaults));
      !Reason && Entry.IsKernel && (IsWanted || Memory.hasMisses()))
    Memory.check(Entry, IsWanted ? Report : Unreported);
  Memory.forgetMisses();

  bool WantsBodies = false;
  for (const Instruction *Call : Facts.HiddenCalls)
    if (Call->Callee && Mod.linkageOf(*Call->Callee).IsExternal) {
      Links.WantedBodies.insert(Mod.linkageOf(*Call->Callee).Name);
      WantsBodies = true;
    }
  Launches.endKernel(Entry, /*MayHaveFaults=*/Out.hasBlamed() || WantsBodies);

  Report.Reason = Reason.value_or(Note());
  Report.Status = Reason                       ? Outcome::NotAnalysed
                  : Report.Assumptions.empty() ? Outcome::Checked
                                               : Outcome::CheckedOnAssumptions;
  return Report;
}

} // namespace synclint
