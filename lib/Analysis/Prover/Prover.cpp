//===- Prover.cpp - Decides the suspects of one launch --------------------===//

#include "Analysis/Prover/Prover.h"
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
  for (Encoder *Writer : Writers) {
    const Term Gap = Terms.subtract(Writer->term(*Write.operand(0)),
                                    Threads.First.term(*Load.operand(0)));
    Collisions.push_back(
        Terms.all({Terms.less(Gap, Terms.constant(Load.Ty.Size)),
                   Terms.less(Terms.constant(-Wide{Size}), Gap),
                   Writer->reaches(*Write.Parent),
                   Aligned ? Terms.nonNegative(Writer->iteration(*Common))
                           : Terms.truth(true)}));
  }
  const Term Goal =
      Terms.all({Terms.any(Collisions), Threads.First.reaches(*Load.Parent)});
  return Smt.solve(Terms, Goal, M.Shape.Facts) == Solver::Answer::Unsatisfiable;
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
    if (!Goal->has(Unmodelled) || !proveCauses(Test, Group))
      break;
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

} // namespace synclint
