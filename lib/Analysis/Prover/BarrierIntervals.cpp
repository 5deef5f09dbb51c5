//===- BarrierIntervals.cpp - Memory between two barriers -----------------===//

#include "Analysis/Prover/BarrierIntervals.h"

namespace synclint {

static bool synchronises(const Instruction *I) {
  return I->Op == Opcode::Sync || I->isAsync();
}

/// Whether all the ways from \p Above, which dominates \p B, are in the same
/// iteration and have no synchronisation in the blocks between.
static bool isQuietBetween(const Graph &G, const Block &Above, const Block &B) {
  const Loop *Around = G.Flow.loopOf(B);
  return G.Flow.loopOf(Above) == Around &&
         llvm::all_of(llvm::ArrayRef(G.Code.Blocks)
                          .slice(Above.Id + 1, B.Id - Above.Id - 1),
                      [](const Block *Between) {
                        return llvm::none_of(Between->Instructions,
                                             synchronises);
                      });
}

const Instruction &intervalStart(const Graph &G, const Instruction &Load) {
  // A later start only tells more loads apart.
  constexpr unsigned MaxDistance = 64;
  for (const Block *B = Load.Parent;;) {
    for (const Instruction *I : llvm::reverse(B->Instructions))
      if (G.position(*I) < G.position(Load) && synchronises(I))
        return *I;
    const Block *Above = G.Flow.immediateDominator(*B);
    if (!Above || Load.Parent->Id - Above->Id > MaxDistance ||
        !isQuietBetween(G, *Above, *B))
      return *B->terminator();
    B = Above;
  }
}

static bool isBlockBarrier(const Graph &G, const Instruction &I) {
  return I.Op == Opcode::Sync && !I.is(Flag::ArrivesOnly) &&
         resolveSync(I, G.WarpSize).Group >= Scope::Block;
}

/// Holds whenever some thread can get from \p From to \p To, later in the same
/// iteration, with no barrier between.
static Term mayPassFreely(Encoder &Thread, const Instruction &From,
                          const Instruction &To) {
  const Graph &G = Thread.Where.G;
  TermPool &Terms = Thread.Terms;
  const Loop *Around = G.Flow.loopOf(*From.Parent);
  const auto IsBarred = [&](const Block *B) {
    return llvm::any_of(B->Instructions, [&](const Instruction *I) {
      return G.position(From) < G.position(*I) &&
             G.position(*I) < G.position(To) && isBlockBarrier(G, *I);
    });
  };
  // Null where the iteration in which a thread passes is not known.
  const auto EncoderAt = [&](const Block &B) -> Encoder * {
    const Loop *L = G.Flow.loopOf(B);
    if (L == Around)
      return &Thread;
    // No way goes round a loop that has a barrier in every iteration.
    if (!L || L->getParentLoop() != Around ||
        llvm::none_of(L->blocks(), [&](const Block *Inside) {
          return IsBarred(Inside) &&
                 G.Flow.dominates(*Inside, *L->getLoopLatch());
        }))
      return nullptr;
    return &Thread.shifted(*L, Terms.multiply(Thread.iteration(*L), -1));
  };

  llvm::DenseMap<const Block *, Term> Free = {{From.Parent, Terms.truth(true)}};
  for (const Block *B :
       llvm::ArrayRef(G.Code.Blocks)
           .slice(From.Parent->Id, To.Parent->Id - From.Parent->Id)) {
    const Term Here = Free.lookup(B);
    if (!Here || IsBarred(B))
      continue;
    // The other thread may be any, so only what all agree on counts.
    Encoder *Decider = B->Successors.size() == 2 &&
                               !Thread.Where.Uniform->diverges(*B, Scope::Block)
                           ? EncoderAt(*B)
                           : nullptr;
    for (const auto &[Index, Next] : llvm::enumerate(B->Successors)) {
      const Term Takes = Decider ? Decider->takes(*B, Index) : nullptr;
      const Term Way =
          Takes && !Takes->has(PerThread) ? Terms.all({Here, Takes}) : Here;
      Term &Known = Free[Next];
      Known = Known ? Terms.any({Known, Way}) : Way;
    }
  }
  return Free.lookup_or(To.Parent, Terms.truth(false));
}

Term agreeUnlessRacing(ThreadPair &Threads, const Instruction &Load) {
  const Encoder::Setting &Where = Threads.First.Where;
  const Graph &G = Where.G;
  TermPool &Terms = Where.Terms;
  const Loop *Around = G.Flow.loopOf(*Load.Parent);
  const auto Conflicts = Where.Uniform->conflicts(Load);
  if (Where.Launch->Group != Scope::Block || Conflicts.empty() ||
      Load.is(Flag::Volatile) || Load.is(Flag::Atomic) ||
      (Around && !Around->contains(Where.Shared)))
    return Terms.truth(true);

  llvm::SmallVector<Term> Cases;
  for (const Conflict *R : Conflicts) {
    const Instruction *Early = &Load, *Late = R->Write;
    if (G.position(*Late) < G.position(*Early))
      std::swap(Early, Late);
    if (R->Timings != Conflict::SameIteration ||
        !G.Flow.dominates(*Early->Parent, *Late->Parent) ||
        G.Flow.loopOf(*Early->Parent) != Around ||
        (Around && !Around->contains(Late->Parent)))
      return Terms.truth(true);
    Cases.push_back(mayPassFreely(Threads.First, *Early, *Late));
  }
  const auto Agree = [&](const Instruction &I) {
    return Terms.equal(Threads.First.term(I), Threads.Second.term(I));
  };
  Cases.append({Terms.negate(Agree(*Load.operand(0))), Agree(Load)});
  return Terms.any(Cases);
}

} // namespace synclint
