//===- DivergenceQuery.cpp - When two threads part at a branch ------------===//

#include "Analysis/Prover/DivergenceQuery.h"
#include "Analysis/Graph/Replay.h"
#include "Analysis/Prover/Masks.h"

namespace synclint {

std::vector<Term> ThreadPair::factsAt(const Block &B) {
  const Graph &G = First.Where.G;
  TermPool &Terms = First.Terms;
  const Loop *Outermost =
      First.Where.Shared ? First.Where.Shared->getOutermostLoop() : nullptr;
  std::vector<Term> Facts;
  for (Encoder *Thread : {&First, &Second}) {
    Facts.push_back(Thread->Thread.Exists);
    for (const Instruction *Fact : G.all(Opcode::Assume)) {
      // Any other would need values of an iteration that has no terms.
      const Block &Where = *Fact->Parent;
      const Loop *Around = G.Flow.loopOf(Where);
      const bool Before =
          G.Flow.dominates(Where, B) && (!Around || Around->contains(&B));
      if (!Before &&
          (Around || (Outermost && Where.Id > Outermost->getHeader()->Id)))
        continue;
      const Term Holds = Thread->truth(*Fact->operand(0));
      Facts.push_back(Terms.any(
          {Terms.negate(Before ? Terms.truth(true) : Thread->reaches(Where)),
           Fact->holds() ? Holds : Terms.negate(Holds)}));
    }
    for (const Loop *L = First.Where.Shared; L; L = L->getParentLoop())
      Facts.push_back(Terms.any({Terms.isZero(Thread->iteration(*L)),
                                 Thread->shifted(*L, Terms.constant(-1))
                                     .reaches(*L->getLoopLatch())}));
  }
  llvm::append_range(Facts, First.Where.Launch->Facts);
  return Facts;
}

Term ThreadPair::disagreeOn(const Instruction &I) {
  TermPool &Terms = First.Terms;
  const bool Branches = I.Op == Opcode::Branch;
  const Instruction &V = Branches ? *I.operand(0) : I;
  // The two are alike, so one order is enough.
  const Term Differ =
      Branches ? Terms.all({First.truth(V), Terms.negate(Second.truth(V))})
               : Terms.less(First.term(V), Second.term(V));
  return Differ->isFalse() ? Differ
                           : Terms.all({Differ, First.reaches(*I.Parent),
                                        Second.reaches(*I.Parent)});
}

namespace {

class MissQuery {
public:
  MissQuery(ThreadPair &Threads, const Block &Branch, const SyncPoint &Point)
      : Threads(Threads), G(Threads.First.Where.G), Terms(Threads.First.Terms),
        Branch(Branch), Point(Point), Join(G.Flow.join(Branch)) {}

  Term misses();

private:
  /// How a walk along a thread's path ends. Null from AtBlock goes on.
  struct Ends {
    llvm::function_ref<Term(const Block &)> AtBlock;
    /// On going round a loop that holds the branch.
    llvm::function_ref<Term(const Loop &)> AtRepeat;
    Term AtExit;
  };

  Term walk(Encoder &Thread, const Block &Start, const Ends &End);
  Encoder &later(Encoder &Thread, const Loop &L);
  Term arrives(Encoder &Thread, const Block &Start);
  Term goesRound(const Block &Start, const Loop &Via);
  Term staysAway(Encoder &Thread, const Block &Start, const Loop *Via,
                 bool Later = false);
  Term syncsAgain(const Block &Start);
  Term isAwaited(Encoder &Waiter, const Block &OtherStart, const Loop *Via);
  void findPartners();
  Term meets(Encoder &Thread, const Instruction &Partner);
  bool isEndless(const Block &Header) const {
    return G.Flow.isHeader(Header) &&
           G.Flow.controllingBranches(*G.Flow.loopOf(Header)).empty();
  }

  ThreadPair &Threads;
  const Graph &G;
  TermPool &Terms;
  const Block &Branch;
  const SyncPoint &Point;
  const Block *Join;
  /// Where the second thread can meet the first from another arm.
  llvm::SmallDenseMap<const Block *, const Instruction *> Partners;
};

} // namespace

Term MissQuery::walk(Encoder &Thread, const Block &Start, const Ends &End) {
  llvm::DenseMap<const Block *, Term> Results;
  llvm::SmallVector<const Block *> Open, Pending = {&Start};
  while (!Pending.empty()) {
    const Block *B = Pending.pop_back_val();
    if (Results.contains(B) || (Results[B] = End.AtBlock(*B)))
      continue;
    Open.push_back(B);
    for (const Block *Next : B->Successors)
      if (!ControlFlow::isBackEdge(*B, *Next))
        Pending.push_back(Next);
  }
  llvm::sort(Open,
             [](const Block *A, const Block *B) { return A->Id > B->Id; });
  for (const Block *B : Open) {
    llvm::SmallVector<Term, 2> Ways;
    for (const Block *Next : B->Successors) {
      const Loop *L = G.Flow.loopOf(*Next);
      // In any other loop the walk is already in the iteration that counts.
      Ways.push_back(!ControlFlow::isBackEdge(*B, *Next) ? Results[Next]
                     : L->contains(&Branch)              ? End.AtRepeat(*L)
                                                         : Terms.truth(false));
    }
    Results[B] = Ways.empty() ? End.AtExit
                 : llvm::all_equal(Ways)
                     ? Ways.front()
                     : Terms.choose(Thread.takes(*B, 0), Ways[0], Ways[1]);
  }
  return Results[&Start];
}

Encoder &MissQuery::later(Encoder &Thread, const Loop &L) {
  return Thread.shifted(
      L, Terms.symbol({SymbolKey::IterationsToWait, Thread.Thread.Tag},
                      {1, Wide{1} << 62}, PerThread));
}

Term MissQuery::arrives(Encoder &Thread, const Block &Start) {
  return walk(
      Thread, Start,
      {[&](const Block &B) {
         return &B == &Point.block() || &B == Join ? Terms.truth(&B != Join)
                                                   : nullptr;
       },
       [&](const Loop &) { return Terms.truth(false); }, Terms.truth(false)});
}

Term MissQuery::goesRound(const Block &Start, const Loop &Via) {
  return walk(Threads.First, Start,
              {[&](const Block &B) {
                 return &B == Join ? Terms.truth(false) : nullptr;
               },
               [&](const Loop &L) { return Terms.truth(Via.contains(&L)); },
               Terms.truth(false)});
}

/// Whether whole warps at different places can pair up: at a barrier other than
/// number 0, or at a setmaxnreg, whose id is its number of registers.
static bool isNumbered(const Instruction &Sync) {
  return Sync.operand(SyncId)->Constant != 0 &&
         Sync.operand(SyncCount)->Constant == 0;
}

Term MissQuery::meets(Encoder &Thread, const Instruction &Partner) {
  Encoder &Waiter = Threads.First;
  llvm::SmallVector<Term> Needs;
  for (const unsigned Role : {SyncMask, SyncId, SyncCount})
    Needs.push_back(Terms.equal(Waiter.term(*Point.At->operand(Role)),
                                Thread.term(*Partner.operand(Role))));
  if (!Point.At->is(Flag::Pairs) || !Partner.is(Flag::Pairs)) {
    Needs.push_back(Terms.negate(
        Terms.equal(Terms.divide(Waiter.Thread.Linear, G.WarpSize),
                    Terms.divide(Thread.Thread.Linear, G.WarpSize))));
    if (Point.Group == Scope::Block)
      Needs.push_back(Waiter.truth(*Point.At->operand(SyncId)));
  }
  return Terms.all(Needs);
}

/// \p Via is the loop that the first thread goes round before it arrives.
Term MissQuery::staysAway(Encoder &Thread, const Block &Start, const Loop *Via,
                          bool Later) {
  const auto AtBlock = [&](const Block &B) -> Term {
    if (&B == Join || (&B == &Point.block() && (!Via || !Via->contains(&B))))
      return Terms.truth(&B == Join);
    if (isEndless(B) && !G.Flow.loopOf(B)->contains(&Point.block()))
      return Terms.truth(true);
    const Instruction *Partner = Via || Later ? nullptr : Partners.lookup(&B);
    return Partner ? Terms.negate(meets(Thread, *Partner)) : nullptr;
  };
  const auto AtRepeat = [&](const Loop &L) {
    if (Later)
      return Terms.truth(&L != G.Flow.loopOf(Start));
    // Both going round the same loop are together again.
    if (&L == Via && &L == G.Flow.loopOf(Branch))
      return Terms.truth(false);
    return L.contains(&Point.block())
               ? Terms.truth(true)
               : staysAway(later(Thread, L), *L.getHeader(), Via, true);
  };
  return walk(Thread, Start, {AtBlock, AtRepeat, Terms.truth(true)});
}

Term MissQuery::syncsAgain(const Block &Start) {
  const auto HasSync = [](const Block *B) {
    return llvm::any_of(B->Instructions, [](const Instruction *I) {
      return I->Op == Opcode::Sync;
    });
  };
  const auto AtBlock = [&](const Block &B) {
    const bool Syncs = G.Flow.isHeader(B)
                           ? llvm::any_of(G.Flow.loopOf(B)->blocks(), HasSync)
                           : HasSync(&B);
    return Syncs || isEndless(B) ? Terms.truth(true) : nullptr;
  };
  const auto AtRepeat = [&](const Loop &L) {
    llvm::SmallSetVector<const Block *, 16> Ahead;
    Ahead.insert(L.getHeader());
    for (size_t Next = 0; Next < Ahead.size(); ++Next)
      Ahead.insert_range(Ahead[Next]->Successors);
    return Terms.truth(llvm::any_of(Ahead, HasSync));
  };
  return walk(Threads.Second, Start, {AtBlock, AtRepeat, Terms.truth(false)});
}

Term MissQuery::isAwaited(Encoder &Waiter, const Block &OtherStart,
                          const Loop *Via) {
  if (Point.Group >= Scope::Block)
    return Terms.truth(true);
  Term Named = Terms.truth(true);
  if (Point.Mask) {
    const MaskBit Bit = maskNames(*Point.Mask, Waiter, Threads.Second, Via);
    Named = Terms.all({Bit.IsKnown, Bit.IsSet});
  }
  if (Named->isFalse())
    return Named;
  // Leaving a function that is checked alone is not leaving the kernel.
  if (Point.At->is(Flag::Unexcused) || Point.IsCounted ||
      Point.Group > scopeOfLanes(G.WarpSize) || !G.Entry.IsKernel)
    return Named;
  const Term GoesOn = syncsAgain(OtherStart);
  return Terms.all(
      {Named, GoesOn->isTrue()
                  ? GoesOn
                  : Terms.any({GoesOn, shuffleReads(*Point.At, Waiter,
                                                    Threads.Second)})});
}

/// A partner is the same operation, with the same ones before it since the
/// branch. The roles of a warp-specialised kernel differ in all else, so for a
/// numbered one only what needs the same threads counts.
void MissQuery::findPartners() {
  const bool Numbered = isNumbered(*Point.At);
  const auto Counts = [&](const Instruction &I) {
    return I.Op == Opcode::Sync &&
           (!Numbered || (I.operand(SyncCount)->Constant == 0 &&
                          I.operand(SyncGroup)->Constant ==
                              Point.At->operand(SyncGroup)->Constant));
  };
  const auto Spell = [&](const Instruction &I) {
    return Point.Group == Scope::Block && isNumbered(I) ? "" : I.Name.str();
  };
  using History = std::optional<std::string>;
  const auto Earlier = [](const Block *A, const Block *B) {
    return A->Id < B->Id;
  };
  std::map<const Block *, History, decltype(Earlier)> Histories;
  for (const Block *Arm : Branch.Successors)
    Histories[Arm] = "";
  llvm::StringMap<llvm::SmallVector<const Instruction *, 2>> Alike;
  History Own;
  for (auto &[B, Past] : Histories) {
    if (B == Join)
      continue;
    // Loops match if they go round the same fixed number of times.
    if (const Loop *L = G.Flow.loopOf(*B);
        Past && G.Flow.isHeader(*B) &&
        llvm::any_of(G.all(Opcode::Sync), [&](const Instruction *S) {
          return Counts(*S) && L->contains(S->Parent);
        })) {
      const auto Tests = B->Successors.size() == 2
                             ? valuesInLoop(G, *L, conditionOf(*B))
                             : std::nullopt;
      Past =
          Tests ? History(*Past + std::to_string(Tests->size())) : std::nullopt;
    }
    for (const Instruction *I : B->Instructions)
      if (Past && Counts(*I)) {
        *Past += Spell(*I) + ";";
        if (I == Point.At)
          Own = Past;
        else
          Alike[*Past].push_back(I);
      }
    for (const Block *Next : B->Successors)
      if (!ControlFlow::isBackEdge(*B, *Next))
        if (const auto [Entry, IsNew] = Histories.try_emplace(Next, Past);
            Entry->second != Past)
          Entry->second.reset();
  }
  for (const Instruction *Partner : Alike.lookup(Own.value_or(""))) {
    const Block *Where = Partner->Parent;
    for (const Loop *L = G.Flow.loopOf(*Where); L && !L->contains(&Branch);
         L = L->getParentLoop())
      Where = L->getHeader();
    Partners[Where] = Partner;
  }
}

Term MissQuery::misses() {
  if (Point.At->is(Flag::Pairs) || isNumbered(*Point.At))
    findPartners();
  llvm::SmallVector<Term> Cases;
  for (const unsigned Side : {0, 1}) {
    const Block &Mine = *Branch.Successors[Side],
                &Theirs = *Branch.Successors[1 - Side];
    const auto AddCase = [&](Term Arrives, Encoder &Waiter, const Loop *Via) {
      const Term Awaited =
          Arrives->isFalse() ? Arrives : isAwaited(Waiter, Theirs, Via);
      if (!Awaited->isFalse())
        Cases.push_back(
            Terms.all({Threads.First.takes(Branch, Side),
                       Threads.Second.takes(Branch, 1 - Side), Arrives, Awaited,
                       staysAway(Threads.Second, Theirs, Via)}));
    };
    AddCase(arrives(Threads.First, Mine), Threads.First, nullptr);
    // The two meet again before either goes round a loop that holds the join.
    for (const Loop *L = G.Flow.loopOf(Branch);
         L && !(Join && L->contains(Join)); L = L->getParentLoop()) {
      const Term Repeats = goesRound(Mine, *L);
      if (Repeats->isFalse())
        continue;
      Encoder &Waiter = later(Threads.First, *L);
      const Block &Header = *L->getHeader();
      // To get any further inside the loop it must pass the very next test.
      Term Stays = Terms.truth(true);
      if (L->contains(&Point.block()) && &Point.block() != &Header &&
          L->isLoopExiting(&Header) && L == G.Flow.loopOf(Branch))
        Stays = Threads.First.shifted(*L, Terms.constant(1))
                    .takes(Header, !L->contains(Header.Successors[0]));
      AddCase(Terms.all({Repeats, Stays, arrives(Waiter, Header)}), Waiter, L);
    }
  }
  const Term AnyCase = Terms.any(Cases);
  return AnyCase->isFalse() ? AnyCase
                            : Terms.all({AnyCase, Threads.First.reaches(Branch),
                                         Threads.Second.reaches(Branch)});
}

Term missesAfter(ThreadPair &Threads, const Block &Branch,
                 const SyncPoint &Point) {
  return MissQuery(Threads, Branch, Point).misses();
}

} // namespace synclint
