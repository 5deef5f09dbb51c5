//===- LaunchContext.cpp - What the checks work with ----------------------===//

#include "Checks/Engine/LaunchContext.h"

namespace synclint {

static constexpr size_t MaxPointsOfMiss = 4;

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
    llvm::function_ref<void(Miss &)> Handle) {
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
      Handle(Found);
    }
  }
}

bool LaunchContext::leavesLoopOf(const Block &Branch,
                                 const SyncPoint &Point) const {
  const Loop *Around = G.Flow.commonLoop(Branch, Point.block());
  return Around &&
         llvm::is_contained(G.Flow.controllingBranches(*Around), &Branch);
}

void LaunchContext::report(
    Check Kind, const Miss &Found,
    llvm::function_ref<std::string(const std::string &)> Message,
    const llvm::Twine &BranchNote, llvm::ArrayRef<Note> Advice) {
  const SyncPoint &Point = Found.first();
  const Site Where = siteOf(*Point.At, Found.test());
  const SourceSpan Condition = siteOf(Found.test()).Span;
  Out.blame(Condition);
  if (Kind != Check::DivergentWarpSync)
    Repairs.push_back({Where, Found.Branch});
  else if (Out.joinBarrierFinding(Condition, Where, describe(Point, Where)))
    return;
  Finding *New = Found.IsRepeat ? nullptr : Out.open(Kind, Where, Condition);
  if (!New)
    return;

  New->Message = Message(describe(Point, Where));
  Explanation Notes(Out, *New);
  Notes.addCallsTo(Point, Where);
  Notes.add(Condition, BranchNote);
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
}

} // namespace synclint
