//===- LaunchContext.cpp - What the checks work with ----------------------===//

#include "Checks/Engine/LaunchContext.h"
#include "Checks/Engine/EarlyReturn.h"
#include "Checks/Engine/IdleBarrier.h"

namespace synclint {

static constexpr size_t MaxPointsOfMiss = 4;
/// Past this, misses come in order, so that a full finding can end the search.
static constexpr size_t MaxPutOff = 4;

Miss LaunchContext::judge(const Block &Branch,
                          llvm::ArrayRef<const SyncPoint *> Behind) {
  Miss Found{&Branch};
  for (const SyncPoint *Point : Behind) {
    // A known fault can only gain a note, which is not worth long proofs.
    const auto Known =
        Found.Points.empty()
            ? Out.recall(siteOf(*Point->At, Found.test()),
                         siteOf(Found.test()).Span, Point->isWarpLevel())
            : Reporter::Novelty::Fault;
    const bool IsRepeat =
        Known == Reporter::Novelty::None ||
        (Known == Reporter::Novelty::Note && !Proof.isFresh());
    const bool IsBrief =
        IsRepeat || (!Found.Points.empty() && !Proof.isFresh());
    if (IsBrief ? !Proof.seemsToMiss(*Point, Branch)
                : !Proof.mayMiss(*Point, Branch))
      continue;
    Found.Points.push_back(Point);
    Found.IsRepeat = IsRepeat;
    if (Known != Reporter::Novelty::Fault ||
        Found.Points.size() == MaxPointsOfMiss)
      break;
  }
  return Found;
}

/// Whether a thread misses both or neither.
static bool areAlike(const SyncPoint &A, const SyncPoint &B) {
  return &A.block() == &B.block() && A.At->Name == B.At->Name &&
         A.Group == B.Group && A.Mask == B.Mask &&
         A.At->operand(SyncId)->Constant == B.At->operand(SyncId)->Constant;
}

void LaunchContext::forEachMiss(
    llvm::function_ref<bool(const SyncPoint &)> Include,
    llvm::function_ref<void(Miss &)> Handle,
    llvm::function_ref<bool(Miss &)> IsMild) {
  std::map<unsigned, llvm::SmallVector<const SyncPoint *>> Suspects;
  for (const SyncPoint &Point : Points)
    if (Include(Point))
      for (const Block *Branch : G.Flow.controllingBranches(Point.block()))
        if (Proof.uniformity().diverges(*Branch, Point.Group))
          Suspects[Branch->Id].push_back(&Point);

  // A finding names only a few causes, and a repair needs only one from each
  // function. But a cause also ties a barrier's finding to a collective's.
  const bool IsOneKind = llvm::all_of(Points, Include);
  llvm::DenseSet<std::pair<const SyncPoint *, const Frame *>> Missed;
  std::vector<Miss> PutOff;
  size_t MildCount = 0;
  const auto CatchUp = [&] {
    llvm::for_each(PutOff, Handle);
    PutOff.clear();
  };
  for (auto &[Id, Behind] : Suspects) {
    // Those that come round again in a loop are affected last.
    std::rotate(Behind.begin(),
                llvm::find_if(Behind,
                              [&](const SyncPoint *Point) {
                                return Point->block().Id > Id;
                              }),
                Behind.end());
    // Of a barrier in two halves, the one that waits is where the harm shows.
    const auto Waits = [](const SyncPoint *Point) {
      return Point->Group < Scope::Block || Point->At->is(Flag::Library) ||
             !Point->At->is(Flag::ArrivesOnly);
    };
    if (auto *First = llvm::find_if(Behind, Waits); First != Behind.end())
      std::rotate(Behind.begin(), First, First + 1);

    const Instruction &Test = *G.Code.Blocks[Id]->terminator();
    const SyncPoint &Next = *Behind.front();
    if (IsOneKind && Missed.contains({&Next, Test.Context}) &&
        Out.isFull(siteOf(*Next.At, Test), Next.isWarpLevel()) &&
        llvm::all_of(Behind, [&](const SyncPoint *Point) {
          return areAlike(*Point, Next);
        }))
      continue;
    if (Miss Found = judge(*Test.Parent, Behind); !Found.Points.empty()) {
      Missed.insert({&Found.first(), Test.Context});
      if (!IsMild || !IsMild(Found)) {
        Handle(Found);
        continue;
      }
      PutOff.push_back(Found);
      if (++MildCount > MaxPutOff)
        CatchUp();
    }
  }
  CatchUp();
  for (const Instruction *Part : Proof.carvedParts())
    Out.assume(Part->Span, "'" + Part->Name +
                               "' starts a part of shared memory that no index "
                               "into another part reaches");
}

void LaunchContext::forEachMissedBarrier(
    llvm::function_ref<void(Miss &)> Handle) {
  // A thread that has left does less harm than one that lives on.
  forEachMiss(
      [](const SyncPoint &Point) { return Point.Group >= Scope::Block; },
      Handle,
      [&](Miss &Found) {
        Found.EarlyReturn =
            findEarlyReturn(G, *Found.Branch, Found.first().block());
        return Found.EarlyReturn != nullptr;
      });
}

bool LaunchContext::leavesLoopOf(const Block &Branch,
                                 const SyncPoint &Point) const {
  const Loop *Around = G.Flow.commonLoop(Branch, Point.block());
  return Around &&
         llvm::is_contained(G.Flow.controllingBranches(*Around), &Branch);
}

Note LaunchContext::adviseOnBarrier(const Miss &Found, Note Otherwise) const {
  // Other kernels may need a helper's barrier.
  if (Found.IsRepeat || llvm::any_of(Found.Points, [&](const SyncPoint *Point) {
        return Point->At->Context->Caller || !ordersNothing(G, *Point);
      }))
    return Otherwise;
  return Out.note(Found.first().At->Span,
                  "this barrier orders nothing, as no memory is written on one "
                  "side of it and used on the other: delete it");
}

void LaunchContext::offerPrecondition(Check Kind, const Miss &Found,
                                      const Site &Where, bool IsNew) {
  Reporter::Remedy *Cure = Out.remedyAt(Kind, Where);
  if (!Cure || (!IsNew && !Cure->Fact))
    return;
  std::vector<Note> &Notes = Cure->For->Notes;
  llvm::erase_if(Notes, [&](const Note &Old) {
    return llvm::is_contained(Cure->Notes, Old);
  });
  if (IsNew)
    Cure->Kernel = Out.locate(G.Entry.Loc);
  Cure->Fact =
      Cure->Kernel == Out.locate(G.Entry.Loc)
          ? Proof.findPrecondition(Found.first(), *Found.Branch, Points,
                                   IsNew ? nullptr : &*Cure->Fact)
          : std::nullopt;
  Cure->Notes =
      Cure->Fact ? describe(*Cure->Fact, L, G.Entry, Out) : std::vector<Note>();
  llvm::append_range(Notes, Cure->Notes);
}

void LaunchContext::report(
    Check Kind, const Miss &Found,
    llvm::function_ref<std::string(const std::string &)> Message,
    const llvm::Twine &BranchNote, llvm::ArrayRef<Note> Advice) {
  const SyncPoint &Point = Found.first();
  const Site Where = siteOf(*Point.At, Found.test());
  const SourceSpan Condition = siteOf(Found.test()).Span;
  Out.blame(Condition);
  if (Kind != Check::DivergentWarpSync) {
    Repairs.push_back({Where, Found.Branch});
  } else {
    const SyncPoint &Worst = Found.Reader ? *Found.Reader : Point;
    const Site There = siteOf(*Worst.At, Found.test());
    if (Out.joinBarrierFinding(Condition, There, describe(Worst, There),
                               Found.Reader
                                   ? spelled(*Worst.At) +
                                         " can read a lane that is absent"
                                   : ""))
      return;
  }
  Finding *New = Found.IsRepeat ? nullptr : Out.open(Kind, Where, Condition);
  if (!New)
    return offerPrecondition(Kind, Found, Where, /*IsNew=*/false);

  New->Message = Message(describe(Point, Where));
  Explanation Notes(Out, *New);
  Notes.addCallsTo(Point, Where);
  Notes.add(Condition, BranchNote);
  if (!Found.EarlyReturn)
    Notes.addJumps(*Found.Branch);
  Notes.addCauses(Proof.uniformity(), Found.test(), Point.Group);
  Notes.addCallers(Where);
  if (const auto Case = Proof.witnessOfMiss(Point, *Found.Branch))
    Notes.addWitness(
        *Case, L, G.Entry,
        "arrives and " + describe(Case->Second) + " does not" +
            (Case->Iteration > 1
                 ? ", in iteration " + std::to_string(Case->Iteration)
                 : ""));
  std::set<Location> Shown = {New->Where};
  for (const SyncPoint *Other : Found.Points)
    if (const Site There = siteOf(*Other->At, Found.test());
        Shown.insert(Out.locate(There.Span)).second)
      Notes.add(There.Span, "the same holds for " + describe(*Other, There));
  Out.noteInstance(*New);
  llvm::append_range(New->Notes, Advice);
  offerPrecondition(Kind, Found, Where, /*IsNew=*/true);
}

} // namespace synclint
