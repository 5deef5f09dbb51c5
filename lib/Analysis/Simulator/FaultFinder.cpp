//===- FaultFinder.cpp - Looks for witnesses of faults in memory ----------===//

#include "Analysis/Simulator/FaultFinder.h"
#include "Analysis/Simulator/Machine.h"

namespace synclint {

/// How often other values are tried, to pass assertions and to reach accesses.
static constexpr unsigned MaxRetries = 16, MaxSteered = 6;

RunResult FaultFinder::run(const Scenario &Given) {
  // No one run may take all that is left.
  const auto Run = [&](const Program &Code) {
    RunResult Seen = simulate(Code, Given, IsLockstep, StepsLeft * 2 / 3);
    StepsLeft -= std::min(StepsLeft, Seen.Steps);
    return Seen;
  };
  RunResult Seen = Run(Light);
  if (!Seen.NeedsValues || Seen.FailedAssumption)
    return Seen;
  if (!Full)
    Full.emplace(G, Pairs, /*WithValues=*/true);
  RunResult Exact = Run(*Full);
  // It takes more steps, so it may not have come as far.
  llvm::append_range(Exact.Faults, Seen.Faults);
  if (!Exact.IsComplete)
    Exact.IsMisshapen |= Seen.IsMisshapen;
  return Exact;
}

std::optional<FaultFinder::Attempt> FaultFinder::attempt(ScenarioMaker &Maker,
                                                         Choice Wanted) {
  std::vector<Choice> Pending = {std::move(Wanted)};
  unsigned Furthest = 0;
  for (unsigned Tries = 0;
       Tries < MaxRetries && !Pending.empty() && StepsLeft != 0; ++Tries) {
    Choice Next = std::move(Pending.front());
    Pending.erase(Pending.begin());
    std::optional<Scenario> Given = Maker.make(Next);
    if (!Given)
      continue;
    RunResult Seen = run(*Given);
    if (!Seen.FailedAssumption)
      return Attempt{std::move(Next), std::move(*Given), std::move(Seen)};
    if (const unsigned Position = G.position(*Seen.FailedAssumption);
        Position > Furthest) {
      Furthest = Position;
      Pending = Maker.steer(Next, *Seen.FailedAssumption->operand(0));
    }
  }
  return std::nullopt;
}

void FaultFinder::note(const RunResult &Seen) {
  Reached.insert_range(Seen.Reached);
  Doubtful.insert_range(Seen.Doubtful);
  MaybeEmpty.insert_range(Seen.MaybeEmpty);
  FollowedProtocol |= Seen.FollowedProtocol;
}

bool FaultFinder::isAllReached() const {
  return llvm::all_of(
      llvm::make_first_range(Pairs),
      [&](const Instruction *Access) { return Reached.contains(Access); });
}

void FaultFinder::steer(ScenarioMaker &Maker, std::vector<Attempt> &Made) {
  unsigned Tries = 0;
  llvm::DenseSet<const Block *> Tried;
  for (const Instruction *Access : llvm::make_first_range(Pairs))
    for (const Block *Branch :
         Reached.contains(Access)
             ? llvm::SmallVector<const Block *>()
             : G.Flow.controllingBranches(*Access->Parent)) {
      // A branch that some access got past is not what is in the way.
      const auto IsPast = [&](const Instruction *Other) {
        return llvm::any_of(Branch->Successors, [&](const Block *Arm) {
          return Arm->Predecessors.size() == 1 &&
                 G.Flow.dominates(*Arm, *Other->Parent) &&
                 G.Flow.dominates(*Arm, *Access->Parent);
        });
      };
      if (!Tried.insert(Branch).second || llvm::any_of(Reached, IsPast))
        continue;
      for (Choice &Other :
           Maker.steer(Made.front().Chosen, conditionOf(*Branch))) {
        if (Reached.contains(Access))
          break;
        if (++Tries > MaxSteered)
          return;
        if (std::optional<Attempt> Steered = attempt(Maker, std::move(Other))) {
          note(Steered->Seen);
          Made.push_back(std::move(*Steered));
        }
      }
    }
}

/// Gives nothing if the kernel cannot be meant for \p Shape.
std::optional<std::vector<FaultFinder::Attempt>>
FaultFinder::explore(ScenarioMaker &Maker, const Extents3 &Shape) {
  std::vector<Attempt> Made;
  for (const Choice &Wanted : ScenarioMaker::usualChoices(Shape)) {
    // The last are for kernels whose arguments count tiles, and not elements.
    if (Wanted.Seed > 3 &&
        llvm::all_of(Made, [](const Attempt &A) { return A.Seen.IsComplete; }))
      break;
    std::optional<Attempt> Tried = attempt(Maker, Wanted);
    if (!Tried && Made.empty() && Wanted.Seed > 0)
      break;
    if (!Tried)
      continue;
    HasParted |= Tried->Seen.HasParted;
    const uint8_t Marks = Tried->Seen.BranchMarks;
    if (Maker.hasShape() || !Tried->Seen.IsMisshapen) {
      note(Tried->Seen);
      Made.push_back(std::move(*Tried));
    }
    // With no branch on what is free, other values take the same paths.
    if (!(Marks & Free) && (isAllReached() || Made.empty() || Wanted.Seed > 0))
      break;
  }
  if (Made.empty())
    return std::nullopt;
  steer(Maker, Made);
  return Made;
}

static bool has(const RunResult &Seen, const MemoryFault &Wanted) {
  return llvm::any_of(Seen.Faults, [&](const MemoryFault &F) {
    return F.key() == Wanted.key();
  });
}

std::vector<FaultWitness> FaultFinder::search(const Launch &L) {
  ScenarioMaker Maker(G, L);
  const std::vector<Extents3> Shapes = ScenarioMaker::shapesOf(G, L);
  auto Shape = Shapes.begin();
  std::optional<std::vector<Attempt>> Made;
  while (!Made && Shape != Shapes.end())
    Made = explore(Maker, *Shape++);
  if (!Made)
    return {};

  // An unawaited copy wins over a race, and a race over one within a warp.
  std::map<Key, std::pair<FaultWitness, const Choice *>> Found;
  const auto Improve = [&](const Attempt &Tried, const MemoryFault &Fault) {
    FaultWitness &Known = Found[Fault.key()].first;
    if (!Known.Fault.Later.At ||
        (Known.Fault.What != Fault.What &&
         (Known.Fault.What == MemoryFault::RaceInWarp ||
          Fault.What == MemoryFault::UnawaitedCopy)))
      Known = {Fault, Tried.Given, L};
  };
  for (const Attempt &Tried : *Made)
    for (const MemoryFault &Fault : Tried.Seen.Faults) {
      // A protocol rests on the size of the block, and on how arguments relate.
      if (Fault.breaksProtocol() &&
          (Shapes.size() > 1 ||
           (Made->size() > 1 &&
            llvm::count_if(*Made, [](const Attempt &Other) {
              return llvm::any_of(Other.Seen.Faults,
                                  std::mem_fn(&MemoryFault::breaksProtocol));
            }) < 2)))
        continue;
      Improve(Tried, Fault);
      const Choice *&First = Found[Fault.key()].second;
      First = First ? First : &Tried.Chosen;
    }

  // Each other shape that fits must show the fault too.
  for (; Shape != Shapes.end() && !Found.empty(); ++Shape) {
    std::map<const Choice *, std::optional<Attempt>> Repeats;
    for (auto Entry = Found.begin(); Entry != Found.end();) {
      const auto &[Witness, Chosen] = Entry->second;
      const auto [Repeat, IsNew] = Repeats.try_emplace(Chosen);
      if (IsNew) {
        Choice Wanted = ScenarioMaker::usualChoices(*Shape)[Chosen->Seed];
        Wanted.Overrides = Chosen->Overrides;
        Repeat->second = attempt(Maker, Wanted);
      }
      const RunResult *Seen = Repeat->second ? &Repeat->second->Seen : nullptr;
      // A larger block that runs out of steps says nothing against a race. An
      // unwritten cell, though, may be just what it would fill.
      const bool Refutes =
          Seen ? !Seen->IsMisshapen && !has(*Seen, Witness.Fault) &&
                     (Seen->IsComplete || !Witness.Fault.isRace() ||
                      Shape - Shapes.begin() < 2)
               : StepsLeft == 0;
      if (Seen && !Seen->IsMisshapen)
        for (const MemoryFault &Fault : Seen->Faults)
          if (Fault.key() == Entry->first)
            Improve(*Repeat->second, Fault);
      if (Refutes)
        Doubtful.insert(Witness.Fault.Later.At);
      Entry = Refutes ? Found.erase(Entry) : std::next(Entry);
    }
  }
  std::vector<FaultWitness> Witnesses;
  for (auto &[Witness, Chosen] : llvm::make_second_range(Found))
    Witnesses.push_back(std::move(Witness));
  return Witnesses;
}

} // namespace synclint
