//===- MemoryChecker.cpp - Runs the checks of memory ----------------------===//

#include "Checks/Engine/MemoryChecker.h"
#include "IR/Printer.h"
#include "llvm/Support/Process.h"

namespace synclint {

/// In instructions, with all calls inlined.
static constexpr unsigned MaxGraphSize = 1'000'000;
/// In steps of the simulator. To build an instruction counts as several.
static constexpr uint64_t KernelBudget = 6'000'000, TemplateBudget = 16'000'000,
                          StepsToBuild = 24;
static constexpr size_t MaxListed = 4;

void MemoryChecker::noteMiss(const Miss &Found) {
  Misses.try_emplace(
      Found.test().Span.Index,
      MissedBranch{Out.locate(siteOf(Found.test()).Span),
                   Out.locate(siteOf(*Found.first().At, Found.test()).Span),
                   Found.EarlyReturn != nullptr});
}

void MemoryChecker::check(Function &Kernel, KernelReport &Report) {
  const FunctionSummary &Facts = Summaries.of(Kernel);
  const auto GiveUp = [&](const llvm::Twine &Why) {
    Report.Memory = MemoryOutcome::Undecided;
    Report.Undecided.push_back(
        Out.note(Kernel.Loc, "its memory is undecided, as " + Why));
  };
  uint64_t &Budget =
      Budgets.try_emplace(Report.Where, TemplateBudget).first->second;
  Report.Memory = MemoryOutcome::Proved;
  if (Budget == 0) {
    GiveUp("the other instantiations have used up the steps");
  } else if (Facts.Writes || !Facts.Globals.empty()) {
    InliningPlan Plan(Kernel, [](Function &) { return true; });
    const std::unique_ptr<Graph> G =
        Graph::build(Mod, Plan, &Summaries, MaxGraphSize);
    Budget -= std::min(
        Budget, StepsToBuild * (G ? G->Code.instructionCount() : MaxGraphSize));
    if (G)
      simulate(*G, Budget, Report);
    else
      GiveUp("it has more than " + llvm::Twine(MaxGraphSize) + " operations");
  }
}

/// Without the launches that are copies of another in all that matters.
static std::vector<Launch> distinct(std::vector<Launch> All, const Graph &G) {
  std::set<std::vector<std::optional<int64_t>>> Seen;
  llvm::erase_if(All, [&](const Launch &L) {
    std::vector<std::optional<int64_t>> Key(L.Shape.begin(), L.Shape.end());
    if (L.Site)
      for (const Instruction *Passed :
           llvm::drop_begin(L.Site->Operands, LaunchArguments))
        if (Passed->Ty.isInteger() && Passed->Ty.Class != Type::Pointer)
          Key.push_back(Passed->operand(0)->Constant);
    return !Seen.insert(Key).second;
  });
  for (Launch &L : All)
    completeShape(L, G, /*AxesRead=*/7);
  return All;
}

void MemoryChecker::simulate(const Graph &G, uint64_t &Budget,
                             KernelReport &Report) {
  if (llvm::sys::Process::GetEnv("SYNCLINT_DUMP_MEMORY_IR"))
    llvm::errs() << Report.Name << ":\n" << G.Code;
  ConflictAnalysis Conflicts(G);
  const bool HasBarriers = !G.all(Opcode::BarrierInit).empty();
  const bool NeedsRun =
      HasBarriers ||
      llvm::any_of(G.all(Opcode::Load), [&](const Instruction *Load) {
        return llvm::any_of(G.Reads.lookup(Load), [](const Region &R) {
          return R.Memory->Space == Object::Shared;
        });
      });
  AccessPairs Pairs = findAccessPairs(G, Conflicts, /*IsOneRow=*/false);
  if (Pairs.empty() && !NeedsRun)
    return;

  // What the launching functions are called with is costly to find, and only
  // needed to be sure of a fault.
  std::vector<Launch> All = distinct(Launches.of(G.Entry, /*Climb=*/false), G);
  if (llvm::all_of(All, [&](const Launch &L) {
        return llvm::all_of(
            ScenarioMaker::shapesOf(G, L),
            [](const Extents3 &Shape) { return Shape[1] * Shape[2] == 1; });
      }))
    Pairs = findAccessPairs(G, Conflicts, /*IsOneRow=*/true);
  if (Pairs.empty() && !NeedsRun)
    return;

  const uint64_t Allowed =
      std::clamp(Budget / 2, KernelBudget / 8, KernelBudget);
  FaultFinder Finder(G, Pairs, IsLockstep, Allowed);
  const auto Search = [&](bool StopsEarly) {
    std::vector<FaultWitness> Found;
    for (const Launch &L : All)
      if (Found.empty() || !StopsEarly)
        llvm::append_range(Found, Finder.search(L));
    return Found;
  };
  std::vector<FaultWitness> Found = Search(/*StopsEarly=*/true);
  Budget -= std::min(Budget, Allowed - Finder.stepsLeft());
  if (!Found.empty() && llvm::any_of(All, std::mem_fn(&Launch::Site))) {
    All = distinct(Launches.of(G.Entry), G);
    Finder.renew(Allowed);
    Found = Search(/*StopsEarly=*/false);
  }
  listUndecided(G, Pairs, Finder, Report);
  declineRepairs(G, Finder);
  if (Report.Undecided.empty() && Pairs.empty() && !HasBarriers)
    Report.Memory = MemoryOutcome::Proved;
  else
    Report.Memory = Report.Undecided.empty() ? MemoryOutcome::Tried
                                             : MemoryOutcome::Undecided;
  report(G, std::move(Found));
}

void MemoryChecker::listUndecided(const Graph &G, const AccessPairs &Pairs,
                                  const FaultFinder &Finder,
                                  KernelReport &Report) const {
  const auto Add = [&](const Instruction &I, const llvm::Twine &Message) {
    if (const Note New = Out.note(siteOf(I).Span, "undecided: " + Message);
        Report.Undecided.size() < MaxListed &&
        !llvm::is_contained(Report.Undecided, New))
      Report.Undecided.push_back(New);
  };
  const auto Opaque = G.all(Opcode::BarrierOpaque),
             Set = G.all(Opcode::BarrierInit);
  if (!Set.empty() && !Finder.hasFollowedProtocol()) {
    Report.OpaqueOperations = Opaque.size();
    Add(*(Opaque.empty() ? Set : Opaque).front(),
        Opaque.empty()
            ? "no run could follow the barriers in memory to the end"
            : "this takes part in a barrier's protocol, and has no model");
  }
  for (const auto &[Access, Other] : Pairs)
    if (!Finder.isDecided(*Access))
      Add(*Access, "whether this races, as with line " +
                       llvm::Twine(Out.locate(siteOf(*Other).Span).Line));
}

/// A repair keeps the idle threads alive, but they still skip their stores.
void MemoryChecker::declineRepairs(const Graph &G, const FaultFinder &Finder) {
  if (Misses.empty())
    return;
  llvm::DenseSet<const Object *> Read;
  for (const Instruction *Load : G.all(Opcode::Load))
    for (const Region &R : G.Reads.lookup(Load))
      if (R.Memory->Space == Object::Shared &&
          !Finder.isFilledDespiteMiss(*R.Memory))
        Read.insert(R.Memory);
  for (const auto &[Write, Places] : G.Writes)
    if (!Write->is(Flag::Atomic) && llvm::any_of(Places, [&](const Region &R) {
          return Read.contains(R.Memory);
        }))
      for (const Block *Branch : G.Flow.controllingBranches(*Write->Parent))
        if (const auto Missed = Misses.find(Branch->terminator()->Span.Index);
            Missed != Misses.end())
          Fixes.decline(
              Missed->second.Warning,
              Out.note(siteOf(*Write).Span,
                       "no automatic repair: the threads that stay may read "
                       "what the idle ones skip here; let every thread make "
                       "this store, with a neutral value if it has no work"));
}

/// Whether the condition of \p Branch is computed from what \p Memory holds.
static bool restsOn(const Graph &G, const Block &Branch, const Object *Memory) {
  llvm::SetVector<const Instruction *> Slice;
  Slice.insert(&conditionOf(Branch));
  for (size_t Next = 0; Next < Slice.size(); ++Next)
    Slice.insert_range(Slice[Next]->Operands);
  return llvm::any_of(Slice, [&](const Instruction *I) {
    return llvm::any_of(G.Reads.lookup(I),
                        [&](const Region &R) { return R.Memory == Memory; });
  });
}

/// Whether a barrier that is reported as divergent stands between the two. One
/// that diverges because of the race does not count.
bool MemoryChecker::isBehindMiss(const Graph &G,
                                 const MemoryFault &Fault) const {
  if (Misses.empty() || !Fault.isRace())
    return false;
  const unsigned First = G.position(*Fault.Earlier.At),
                 Second = G.position(*Fault.Later.At);
  const Loop *Common =
      G.Flow.commonLoop(*Fault.Earlier.At->Parent, *Fault.Later.At->Parent);
  return llvm::any_of(G.all(Opcode::Sync), [&](const Instruction *Sync) {
    const unsigned At = G.position(*Sync);
    return ((std::min(First, Second) < At && At < std::max(First, Second)) ||
            (Common && Common->contains(Sync->Parent) &&
             Fault.Earlier.Iteration != Fault.Later.Iteration)) &&
           llvm::any_of(G.Flow.controllingBranches(*Sync->Parent),
                        [&](const Block *Branch) {
                          const auto Found =
                              Misses.find(Branch->terminator()->Span.Index);
                          return Found != Misses.end() &&
                                 !Found->second.Returns &&
                                 !restsOn(G, *Branch, Fault.Memory);
                        });
  });
}

/// The simulator runs one thread after another. This puts a race's accesses in
/// the order of the program.
static void orderAccesses(const Graph &G, MemoryFault &Fault) {
  const Event &A = Fault.Earlier, &B = Fault.Later;
  const Loop *Common = G.Flow.commonLoop(*A.At->Parent, *B.At->Parent);
  const bool CountsRounds =
      Common && llvm::any_of(G.all(Opcode::Sync), [&](const Instruction *Sync) {
        return Common->contains(Sync->Parent) && !Sync->is(Flag::Relaxed);
      });
  const auto Time = [&](const Event &E) {
    return std::pair(CountsRounds ? E.Iteration : 0, G.position(*E.At));
  };
  if (Time(B) < Time(A))
    std::swap(Fault.Earlier, Fault.Later);
}

/// Whether a barrier just before the later access of \p Reported also parts the
/// accesses of \p Other.
static bool isRepairedToo(const Graph &G, const MemoryFault &Reported,
                          const MemoryFault &Other) {
  unsigned Barrier = G.position(*Reported.Later.At);
  if (Reported.Earlier.At->Parent != Reported.Later.At->Parent)
    for (const Instruction *I :
         llvm::reverse(Reported.Later.At->Parent->Instructions)) {
      if (G.position(*I) < Barrier && (I->Op == Opcode::Sync || I->isAsync()))
        break;
      Barrier = std::min(Barrier, G.position(*I));
    }
  const unsigned From = G.position(*Other.Earlier.At),
                 To = G.position(*Other.Later.At);
  if (From < To || Other.Earlier.Iteration == Other.Later.Iteration)
    return From < Barrier && Barrier <= To;
  const Loop *Common =
      G.Flow.commonLoop(*Other.Earlier.At->Parent, *Other.Later.At->Parent);
  return Common && Common->contains(Reported.Later.At->Parent) &&
         (Barrier <= To || From < Barrier);
}

void MemoryChecker::noteHarmOfReturn(const FaultContext &Seen) {
  constexpr llvm::StringLiteral Unwritten = "which no thread has written";
  for (Finding &Found : Out.findings())
    if (Found.Kind == Check::BarrierAfterReturn &&
        llvm::any_of(llvm::make_second_range(Misses), [&](MissedBranch &Each) {
          return Each.Cause == Found.Cause &&
                 !llvm::StringRef(Found.Notes.front().Message)
                      .ends_with(Unwritten);
        }))
      Found.Notes.insert(Found.Notes.begin(),
                         Out.note(Seen.siteOf(Seen.Fault.Earlier).Span,
                                  Seen.thread(Seen.Fault.Earlier) +
                                      " then reads " + Seen.element() +
                                      " here, " + Unwritten));
}

void MemoryChecker::report(const Graph &G, std::vector<FaultWitness> Found) {
  // A broken protocol hides what follows from it.
  if (llvm::any_of(Found, [](const FaultWitness &W) {
        return W.Fault.breaksProtocol();
      }))
    llvm::erase_if(
        Found, [](const FaultWitness &W) { return !W.Fault.breaksProtocol(); });
  std::multimap<std::pair<unsigned, unsigned>, const FaultWitness *> InOrder;
  for (FaultWitness &Each : Found) {
    MemoryFault &Fault = Each.Fault;
    if (Fault.isRace())
      orderAccesses(G, Fault);
    // A library answers for its own code.
    if (!isBehindMiss(G, Fault) &&
        !siteOf(*Fault.Later.At).In->Running->InSystemHeader)
      InOrder.insert(
          {{Fault.What == MemoryFault::UnawaitedCopy ? 0 : 1 + Fault.What,
            G.position(*(Fault.What == MemoryFault::UnwrittenRead
                             ? Fault.Earlier
                             : Fault.Later)
                            .At)},
           &Each});
  }

  std::vector<const MemoryFault *> Reported;
  for (const FaultWitness *Each : llvm::make_second_range(InOrder)) {
    const MemoryFault &Fault = Each->Fault;
    if (llvm::any_of(Reported, [&](const MemoryFault *Earlier) {
          if (Fault.What == MemoryFault::UnwrittenRead)
            return Earlier->What == Fault.What &&
                   (Earlier->Memory == Fault.Memory ||
                    Earlier->Later.At == Fault.Later.At);
          return Earlier->What <= MemoryFault::UnawaitedCopy &&
                 Fault.What <= MemoryFault::UnawaitedCopy &&
                 isRepairedToo(G, *Earlier, Fault);
        }))
      continue;
    Reported.push_back(&Fault);
    FaultContext Seen(G, *Each, Out, Mod, Smt);
    if (Fault.What == MemoryFault::UnwrittenRead)
      noteHarmOfReturn(Seen);
    for (const auto &Interested : Checks)
      Interested->checkMemoryFault(Seen);
  }
}

} // namespace synclint
