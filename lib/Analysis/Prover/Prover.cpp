//===- Prover.cpp - Decides the suspects of one launch --------------------===//

#include "Analysis/Prover/Prover.h"
#include "Analysis/Prover/BarrierIntervals.h"
#include "Analysis/Prover/CarvedArrays.h"
#include "Analysis/Prover/Masks.h"

namespace synclint {

/// Of the values behind one suspect, the most that each method looks at.
static constexpr size_t MaxCompared = 2000, MaxAsked = 12;
static constexpr unsigned MaxRounds = 4;

Prover::Prover(const Graph &G, ConflictAnalysis &Conflicts, const Launch &L,
               Solver &Smt)
    : G(G), L(L), Smt(Smt),
      Uniform(G, Conflicts, {L.Shape, /*WholeWarps=*/true}) {}

Prover::Model &Prover::modelFor(Scope Group) {
  return Models.try_emplace(Group, G, L, Group).first->second;
}

ThreadPair &Prover::pairAt(const Block &B, Scope Group) {
  Model &M = modelFor(Group);
  const Loop *Shared = G.Flow.loopOf(B);
  std::unique_ptr<ThreadPair> &Threads = M.Pairs[Shared];
  if (!Threads)
    Threads = std::make_unique<ThreadPair>(
        Encoder::Setting{M.Terms, G, &M.Shape, &Uniform, Shared});
  return *Threads;
}

std::unique_ptr<Encoder> Prover::encodeLane(const Block &Where, unsigned Lane,
                                            std::optional<unsigned> Warp) {
  Model &M = modelFor(scopeOfLanes(G.WarpSize));
  return std::make_unique<Encoder>(
      Encoder::Setting{M.Terms, G, &M.Shape, &Uniform, G.Flow.loopOf(Where)},
      M.Shape.lane(Lane, Warp));
}

void Prover::learn() {
  Uniform.solve();
  for (auto &[Group, M] : Models) {
    M.Pairs.clear();
    M.Compared.clear();
  }
}

bool Prover::refutes(ThreadPair &Threads, const Block &Where, Term Goal) {
  return Smt.solve(Threads.First.Terms, Goal, Threads.factsAt(Where)) ==
         Solver::Answer::Unsatisfiable;
}

bool Prover::proveByNormalForm(const Instruction &Root, Scope Group) {
  const std::vector<const Instruction *> Slice = Uniform.slice(&Root, Group);
  bool Proved = false;
  for (const Instruction *I :
       llvm::reverse(llvm::ArrayRef(Slice).take_front(MaxCompared))) {
    if (I->Op == Opcode::Copy || I->Ty.Class == Type::Void ||
        Uniform.isUniform(*I, Group) ||
        !modelFor(Group).Compared.insert(I).second)
      continue;
    ThreadPair &Threads = pairAt(*I->Parent, Group);
    if (const Term Mine = Threads.First.term(*I);
        !Mine->has(PerThread) && Mine == Threads.Second.term(*I)) {
      Uniform.prove(*I, Group);
      Proved = true;
    }
  }
  if (Proved)
    learn();
  return Proved;
}

bool Prover::proveBySolver(const Instruction &I, Scope Group) {
  if (!modelFor(Group).Asked.insert(&I).second)
    return false;
  ThreadPair &Threads = pairAt(*I.Parent, Group);
  if (!refutes(Threads, *I.Parent, Threads.disagreeOn(I)))
    return false;
  Uniform.prove(I, Group);
  return true;
}

bool Prover::cannotCollide(const Instruction &Load, const Conflict &R) {
  const Instruction &Write = *R.Write;
  const int64_t Size = Write.Op == Opcode::Store ? Write.Ty.Size
                       : Write.Op == Opcode::AsyncCopy
                           ? Write.operand(CopyBytes)->Constant.value_or(0)
                           : 0;
  if (Size <= 0 || !TriedConflicts.insert(&R).second)
    return false;
  Model &M = modelFor(Scope::Block);
  TermPool &Terms = M.Terms;
  const Loop *Common = G.Flow.commonLoop(*Load.Parent, *Write.Parent);
  const bool Aligned = Common && !(R.Timings & Conflict::AnyIteration);
  ThreadPair Threads({Terms, G, &M.Shape, &Uniform, Aligned ? Common : nullptr,
                      /*SharesUniformLoops=*/false});

  llvm::SmallVector<Encoder *> Writers;
  if (!Aligned || (R.Timings & Conflict::SameIteration))
    Writers.push_back(&Threads.Second);
  if (Aligned && (R.Timings & Conflict::NextIteration))
    Writers.push_back(&Threads.Second.shifted(*Common, Terms.constant(1)));
  if (Aligned && (R.Timings & Conflict::PreviousIteration))
    Writers.push_back(&Threads.Second.shifted(*Common, Terms.constant(-1)));
  llvm::SmallVector<Term> Collisions;
  bool RestsOnData = false;
  for (Encoder *Writer : Writers) {
    const Term Gap = Terms.subtract(Writer->term(*Write.operand(0)),
                                    Threads.First.term(*Load.operand(0)));
    RestsOnData |= Gap->has(Unmodelled);
    Collisions.push_back(
        Terms.all({Terms.less(Gap, Terms.constant(Load.Ty.Size)),
                   Terms.less(Terms.constant(-Wide{Size}), Gap),
                   Writer->reaches(*Write.Parent),
                   Aligned ? Terms.nonNegative(Writer->iteration(*Common))
                           : Terms.truth(true)}));
  }
  const Term Goal =
      Terms.all({Terms.any(Collisions), Threads.First.reaches(*Load.Parent)});
  if (Smt.solve(Terms, Goal, M.Shape.Facts) == Solver::Answer::Unsatisfiable)
    return true;
  // Indices in plain sight can show an overlap that is meant, as with a pointer
  // to one element. Otherwise an array is taken to end where the next begins.
  const Instruction *Part = RestsOnData || Write.Ty != Load.Ty
                                ? findCarvedPart(Threads.First, Load, Write)
                                : nullptr;
  if (Part)
    Carved.insert(Part);
  return Part;
}

/// Adds that a race happens only on the ways that have no barrier.
bool Prover::refutesWithoutRaces(const Block &Branch, Scope Group, Term Goal) {
  ThreadPair &Threads = pairAt(Branch, Group);
  TermPool &Terms = Threads.First.Terms;
  llvm::SmallVector<Term> Parts = {Goal};
  for (const Instruction *I : Uniform.slice(Branch.terminator(), Group))
    if (I->Op == Opcode::Load && Parts.size() <= MaxAsked)
      Parts.push_back(agreeUnlessRacing(Threads, *I));
  const Term Narrower = Terms.all(Parts);
  return Narrower != Goal && refutes(Threads, Branch, Narrower);
}

/// Works on what the encoding cannot see through: races, and what decides a
/// loop's length or the values that it carries.
bool Prover::proveCauses(const Instruction &Root, Scope Group) {
  const std::vector<const Instruction *> Slice = Uniform.slice(&Root, Group);
  const bool Carried = llvm::any_of(Slice, [](const Instruction *I) {
    return I->Op == Opcode::Phi || I->Op == Opcode::Shuffle ||
           I->Op == Opcode::Merge;
  });
  bool Proved = false;
  size_t Asked = 0;
  for (const Instruction *I : Slice) {
    if (I->Op == Opcode::Load) {
      for (const Conflict *R : Uniform.conflicts(*I)) {
        // One race that stands is as bad as many.
        if (!cannotCollide(*I, *R))
          break;
        Uniform.dismiss(*R);
        Proved = true;
      }
    } else if (Carried && I != &Root && I != Root.operand(0)->strip() &&
               Asked < MaxAsked &&
               llvm::is_contained(
                   {Opcode::Branch, Opcode::Lt, Opcode::Div, Opcode::Shr},
                   I->Op) &&
               !Uniform.isUniform(*I, Group)) {
      ++Asked;
      Proved |= proveBySolver(*I, Group);
    }
  }
  if (Proved) {
    learn();
    modelFor(Group).Asked.erase(&Root);
  }
  return Proved;
}

bool Prover::divergesInNormalForm(const Block &Branch, Scope Group) {
  while (Uniform.diverges(Branch, Group))
    if (!proveByNormalForm(*Branch.terminator(), Group))
      return true;
  return false;
}

bool Prover::seemsToMiss(const SyncPoint &Point, const Block &Branch) {
  return divergesInNormalForm(Branch, Point.Group) &&
         !missesAfter(pairAt(Branch, Point.Group), Branch, Point)->isFalse();
}

bool Prover::mayMiss(const SyncPoint &Point, const Block &Branch) {
  const Instruction &Test = *Branch.terminator();
  const Scope Group = Point.Group;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    if (!divergesInNormalForm(Branch, Group))
      return false;
    ThreadPair &Threads = pairAt(Branch, Group);
    const Term Goal = missesAfter(Threads, Branch, Point);
    if (Goal->isFalse())
      return false;
    if (proveBySolver(Test, Group)) {
      learn();
      return false;
    }
    if (refutes(Threads, Branch, Goal))
      return false;
    if (!Goal->has(Unmodelled))
      break;
    if (!proveCauses(Test, Group))
      return !refutesWithoutRaces(Branch, Group, Goal);
  }
  return Uniform.diverges(Branch, Group);
}

std::optional<Witness> Prover::witnessOfMiss(const SyncPoint &Point,
                                             const Block &Branch) {
  ThreadPair &Threads = pairAt(Branch, Point.Group);
  if (Point.Mask) {
    const MaskBit Bit = maskNames(*Point.Mask, Threads.First, Threads.Second);
    if (!Bit.IsKnown->isTrue() || Bit.IsSet->has(Unmodelled))
      return std::nullopt;
  }
  return findWitness(Smt, Threads, missesAfter(Threads, Branch, Point), Branch,
                     *Point.At,
                     /*NeedsSecond=*/true);
}

bool Prover::readsMissingLane(const SyncPoint &Point, const Block &Branch) {
  const Instruction *Shuffle = shuffleAt(G, *Point.At);
  ThreadPair &Threads = pairAt(Branch, Point.Group);
  if (!Shuffle || !Threads.First.sourceLane(*Shuffle))
    return false;
  const Solver::Aside Budget(Smt);
  TermPool &Terms = Threads.First.Terms;
  const Term Goal =
      Terms.all({missesAfter(Threads, Branch, Point),
                 shuffleReads(*Point.At, Threads.First, Threads.Second)});
  return Smt.solve(Terms, Goal, Threads.factsAt(Branch)) ==
         Solver::Answer::Satisfiable;
}

std::optional<Precondition>
Prover::findPrecondition(const SyncPoint &Point, const Block &Branch,
                         llvm::ArrayRef<SyncPoint> All,
                         const Precondition *Before) {
  // Past this, a proof would take longer than the hint is worth.
  constexpr size_t MaxHazards = 32;
  llvm::MapVector<std::pair<const Block *, Scope>, llvm::SmallVector<Term>>
      Goals;
  size_t Count = 0;
  for (const SyncPoint &Other : All)
    for (const Block *Fork : G.Flow.controllingBranches(Other.block())) {
      if ((Fork != &Branch && &Other != &Point) ||
          !Uniform.diverges(*Fork, Other.Group))
        continue;
      if (++Count > MaxHazards)
        return std::nullopt;
      Goals[{Fork, Other.Group}].push_back(
          missesAfter(pairAt(*Fork, Other.Group), *Fork, Other));
    }
  std::vector<Hazard> Hazards;
  for (const auto &[Where, Misses] : Goals) {
    ThreadPair &Threads = pairAt(*Where.first, Where.second);
    Hazards.push_back({&Threads, Where.first, Threads.First.Terms.any(Misses)});
  }

  const Solver::Aside Budget(Smt);
  ThreadPair &AtSync = pairAt(Point.block(), Point.Group);
  PreconditionSearch Search(
      Smt, std::move(Hazards),
      {&AtSync, &Point.block(), AtSync.First.reaches(Point.block())});
  if (Before && Search.clears(*Before))
    return *Before;
  const auto Found = Search.find();
  return Found && Before ? Found->join(*Before) : Found;
}

bool Prover::canRead(const SyncPoint &Point) {
  ThreadPair &Threads = pairAt(Point.block(), Point.Group);
  return !Point.Mask ||
         maskNames(*Point.Mask, Threads.First, Threads.First).IsKnown->isTrue();
}

static Term leavesOut(const Instruction &Mask, Encoder &Caller) {
  const MaskBit Bit = maskNames(Mask, Caller, Caller);
  return Caller.Terms.all({Bit.IsKnown, Caller.Terms.negate(Bit.IsSet)});
}

Term Prover::outsideMask(const SyncPoint &Point) {
  Encoder &Caller = pairAt(Point.block(), Point.Group).First;
  const Term Unnamed = leavesOut(*Point.Mask, Caller);
  return Unnamed->isFalse()
             ? Unnamed
             : Caller.Terms.all({Unnamed, Caller.reaches(Point.block())});
}

bool Prover::mayCallOutsideMask(const SyncPoint &Point) {
  if (!Point.Mask || refutes(pairAt(Point.block(), Point.Group), Point.block(),
                             outsideMask(Point)))
    return false;
  // A mask that is worked out from the lane needs no Z3, which may have given
  // up.
  return Point.Group != scopeOfLanes(G.WarpSize) ||
         llvm::any_of(llvm::seq(G.WarpSize), [&](unsigned Lane) {
           return !leavesOut(*Point.Mask, *encodeLane(Point.block(), Lane))
                       ->isFalse();
         });
}

std::optional<Witness> Prover::witnessOutsideMask(const SyncPoint &Point) {
  const Term Goal = outsideMask(Point);
  if (Goal->has(Unmodelled) ||
      (Goal->has(FromOutside) && !Point.Mask->Constant))
    return std::nullopt;
  return findWitness(Smt, pairAt(Point.block(), Point.Group), Goal,
                     Point.block(), *Point.At,
                     /*NeedsSecond=*/false);
}

std::optional<Witness> Prover::witnessOfUndefinedRead(const SyncPoint &Point) {
  // The shuffles of a coalesced group count members, not lanes.
  const Instruction *Shuffle = shuffleAt(G, *Point.At);
  if (!Shuffle || Point.At->operand(SyncGroup)->Constant != G.WarpSize)
    return std::nullopt;
  ThreadPair &Threads = pairAt(Point.block(), Point.Group);
  Encoder &Reader = Threads.First, &Other = Threads.Second;
  TermPool &Terms = Reader.Terms;
  const Term Source = Reader.sourceLane(*Shuffle);
  if (!Source)
    return std::nullopt;

  const MaskBit Bit = maskNames(*Point.Mask, Reader, Other);
  // Lanes that could be active together are taken to be.
  const bool IsLoose = Reader.term(*Point.Mask)->has(Unmodelled);
  Term Outside = Terms.all({Terms.equal(Source, Other.Thread.Linear),
                            Bit.IsKnown, Terms.negate(Bit.IsSet),
                            IsLoose ? Terms.negate(Other.reaches(Point.block()))
                                    : Terms.truth(true)});
  // A block that is bounded below a warp is taken to be as large as it may be.
  const auto &[X, Y, Z] = Reader.Where.Launch->BlockShape;
  const Term Size = Terms.multiply(X, Terms.multiply(Y, Z));
  if (Size->constant() || Size->Range.High < G.WarpSize)
    Outside = Terms.all({Terms.any({Outside, Terms.atMost(Size, Source)}),
                         Terms.equal(Size, Terms.constant(Size->Range.High))});
  if (Outside->isFalse())
    return std::nullopt;
  const Term Goal = Terms.all(
      {Outside, Reader.reaches(Point.block()), isUsed(*Shuffle, Reader)});
  const Solver::Aside Budget(Smt);
  if (refutes(Threads, Point.block(), Goal))
    return std::nullopt;
  return findUndefinedReadWitness(Smt, Threads, Goal, *Shuffle);
}

} // namespace synclint
