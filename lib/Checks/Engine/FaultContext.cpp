//===- FaultContext.cpp - Words for what the simulator has seen -----------===//

#include "Checks/Engine/FaultContext.h"
#include "Fix/BarrierInsertion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace synclint {

const Instruction *findFillingStore(const Graph &G, const MemoryFault &Fault) {
  for (const auto &[Write, Places] : G.Writes)
    if (!Write->is(Flag::Atomic) && llvm::any_of(Places, [&](const Region &R) {
          return R.Memory == Fault.Memory &&
                 (G.Entry.IsDependent ||
                  R.overlaps(Fault.Offset, Fault.Offset + 1));
        }))
      return Write;
  return nullptr;
}

Site FaultContext::siteOf(const Event &E) const {
  const Instruction *Other =
      (&E == &Fault.Earlier ? Fault.Later : Fault.Earlier).At;
  const Site Own = synclint::siteOf(*E.At);
  if (!Other || Fault.What == MemoryFault::UnwrittenRead ||
      synclint::siteOf(*Other).In->Running == Own.In->Running)
    return Own;
  return synclint::siteOf(*E.At, *Other);
}

std::string FaultContext::element() const {
  llvm::StringRef Written;
  for (const Instruction *I : {Fault.Earlier.At, Fault.Later.At})
    if (I && !I->isAsync() && Written.empty() && !I->Name.contains('(') &&
        !I->Context->Running->InSystemHeader)
      Written = I->Name;
  const Object *Memory = Fault.Memory;
  if (!Memory)
    return Written.empty() ? "a place in global memory"
                           : "an element of '" + Written.str() + "'";
  // All dynamic arrays are one object, whose names are the pointers into it.
  const bool IsDynamic = Memory->Base == Object::SharedSpacing;
  if (IsDynamic)
    return llvm::formatv("byte {0} of dynamic shared memory{1}", Fault.Offset,
                         Written.empty() ? "" : " ('" + Written.str() + "')");
  std::string Indices;
  int64_t Index = Fault.Offset / std::max<int64_t>(Memory->ElementSize, 1);
  if (Memory->ElementSize == 0 || Memory->ElementSize == DependentSize ||
      llvm::is_contained(Memory->Extents, 0))
    return (Memory->Extents.empty() ? "'" : "an element of '") +
           Memory->Name.str() + "'";
  for (const int64_t Extent : llvm::reverse(Memory->Extents)) {
    Indices = "[" + llvm::itostr(Index % Extent) + "]" + Indices;
    Index /= Extent;
  }
  const std::string Name = "'" + Memory->Name.str() + Indices + "'";
  constexpr int64_t LargestScalar = 16;
  return Memory->ElementSize <= LargestScalar
             ? Name
             : llvm::formatv("byte {0} of {1}",
                             Fault.Offset % Memory->ElementSize, Name)
                   .str();
}

std::string FaultContext::thread(const Event &E) const {
  const unsigned Rank = E.Thread / Seen.Given.threadCount();
  return describe(Seen.Given.indexOf(E.Thread)) +
         (Rank ? " of the cluster's block " + std::to_string(Rank) : "");
}

std::string FaultContext::threads(unsigned First, unsigned Last) const {
  if (First >= Last)
    return thread({nullptr, First});
  if (First / G.WarpSize == Last / G.WarpSize && Last - First + 1 != G.WarpSize)
    return llvm::formatv("threads {0} to {1}", First, Last);
  return First / G.WarpSize == Last / G.WarpSize
             ? llvm::formatv("the lanes of warp {0}", First / G.WarpSize).str()
             : llvm::formatv("warps {0} to {1}", First / G.WarpSize,
                             Last / G.WarpSize)
                   .str();
}

std::optional<Explanation> FaultContext::open(Check Kind, const Event &At,
                                              const llvm::Twine &Message) {
  OpenedAt = siteOf(At);
  Opened = Out.open(Kind, OpenedAt, OpenedAt.Span);
  if (!Opened)
    return std::nullopt;
  Opened->Message = Message.str();
  Opened->HasExample = true;
  return Explanation(Out, *Opened);
}

void FaultContext::addEvent(Explanation &Notes, const Event &E,
                            const llvm::Twine &Tail) const {
  const Instruction &I = *E.At;
  const char *Verb =
      I.Op == Opcode::AsyncCopy
          ? (E.Writes ? "starts a copy to" : "starts a copy from")
      : I.is(Flag::Atomic) && (E.Writes || I.Name.contains('(')) ? "updates"
      : E.Writes                                                 ? "writes"
                                                                 : "reads";
  Notes.add(
      synclint::siteOf(I).Span,
      thread(E) + " " + Verb + " it here" +
          (E.Iteration ? ", in iteration " + std::to_string(E.Iteration) : "") +
          Tail);
}

/// The values that decide whether the events happen, and where.
std::string FaultContext::listValues() const {
  llvm::SetVector<const Instruction *> Slice;
  for (const Instruction *I : {Fault.Earlier.At, Fault.Later.At})
    if (I)
      Slice.insert(I);
  if (Fault.What == MemoryFault::UnwrittenRead)
    for (const auto &[Write, Places] : G.Writes)
      if (llvm::any_of(Places, [&](const Region &R) {
            return R.Memory == Fault.Memory;
          }))
        Slice.insert(Write);
  std::map<unsigned, std::string> Values;
  for (size_t Next = 0; Next < Slice.size(); ++Next) {
    const Instruction &I = *Slice[Next];
    if (I.Constant || (I.Op == Opcode::Load && Next >= 2))
      continue;
    Slice.insert_range(
        llvm::ArrayRef(I.Operands)
            .take_front(I.Op == Opcode::Store ? 1 : I.Operands.size()));
    for (const Block *Branch : G.Flow.controlDependences(*I.Parent))
      Slice.insert(Branch->terminator());
    if (I.Op == Opcode::Register && I.reg() >= Register::BlockIdx &&
        I.reg() < Register::BlockDim) {
      if (const unsigned Axis = llvm::to_underlying(I.reg()) % 3;
          Seen.Given.BlockIndex[Axis] != 0)
        Values[UINT_MAX - 3 + Axis] =
            registerName(I.reg()) + " = " +
            std::to_string(Seen.Given.BlockIndex[Axis]);
      continue;
    }
    const std::optional<std::string> Name =
        I.Op == Opcode::Argument   ? nameOfArgument(G.Entry, I)
        : I.Op == Opcode::Symbolic ? std::optional(I.Name.str())
                                   : std::nullopt;
    if (Name && Seen.Given.Inputs.lookup(&I).has(Free))
      Values[I.Id] =
          *Name + " = " + llvm::itostr(Seen.Given.Inputs.lookup(&I).Bits);
  }

  const Launch &L = Seen.Launched;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Parts;
  if (L.Site)
    Parts.insert("this launch");
  if (!L.Site ||
      !llvm::all_of(
          llvm::ArrayRef(L.Site->Operands).slice(LaunchBlock, 3),
          [](const Instruction *I) { return I->Constant.has_value(); }))
    Parts.insert(llvm::formatv("blockDim = ({0},{1},{2})", Seen.Given.Shape[0],
                               Seen.Given.Shape[1], Seen.Given.Shape[2]));
  Parts.insert_range(llvm::make_second_range(Values));
  constexpr size_t MaxValues = 8;
  return Parts.front() + (Parts.size() > 1 ? " and " : "") +
         llvm::join(Parts.getArrayRef().drop_front().take_front(MaxValues),
                    ", ");
}

void FaultContext::addLaunch(Explanation &Notes) {
  Notes.addCallers(OpenedAt);
  const Instruction *Launched = Seen.Launched.Site;
  Notes.add(Launched ? synclint::siteOf(*Launched).Span : G.Entry.Loc,
            "with " + listValues());
  Out.noteInstance(*Opened);
}

/// Returns whether there is a place for \p Barrier.
bool FaultContext::repair(Check Kind, llvm::StringRef Barrier) {
  const Event &Earlier = Fault.Earlier, &Later = Fault.Later;
  const Site From = siteOf(Earlier), To = siteOf(Later);
  if (From.In->Running != To.In->Running || Mod.originOf(*To.In->Running))
    return false;
  const clang::FunctionDecl &Declared = Mod.declOf(*To.In->Running);
  const clang::FunctionDecl *Pattern =
      Declared.getTemplateInstantiationPattern();
  BarrierRequest Request = {Pattern ? Pattern : &Declared,
                            Mod.range(From.Span).getBegin(),
                            Mod.range(To.Span).getBegin()};
  Request.WrapsAround =
      G.position(*Later.At) <= G.position(*Earlier.At) ||
      (From.In != To.In && Request.Later <= Request.Earlier) ||
      (Request.Later < Request.Earlier && From.In == To.In &&
       Earlier.Iteration != Later.Iteration);
  Request.IsFirst = llvm::none_of(Out.findings(), [&](const Finding &Other) {
    return Other.Function == Opened->Function && !Other.Repair.empty();
  });
  if (const Loop *Common =
          G.Flow.commonLoop(*Earlier.At->Parent, *Later.At->Parent))
    Request.LoopLacksBarrier =
        Common->getHeader()->terminator()->Context == To.In &&
        llvm::none_of(G.all(Opcode::Sync), [&](const Instruction *Sync) {
          return Common->contains(Sync->Parent) && !Sync->is(Flag::Relaxed);
        });
  Request.Barrier = Barrier;
  ConflictAnalysis Conflicts(G);
  const Scope Group =
      Kind == Check::MissingSyncwarp ? scopeOfLanes(G.WarpSize) : Scope::Block;
  Prover Proof(G, Conflicts, Seen.Launched, Smt);
  for (const Block *Branch : G.Flow.controllingBranches(*Later.At->Parent))
    if (Proof.mayDiverge(*Branch, Group))
      Request.Guards.push_back(
          Mod.range(synclint::siteOf(*Branch->terminator(), *To.In).Span)
              .getBegin());

  const RepairProposal Proposal = proposeBarrier(Mod.Context, Request);
  for (const RepairProposal::Replacement &Change : Proposal.Replacements)
    Opened->Repair.push_back(
        {locateText(Mod.Context, Change.Range), Change.Text});
  if (Opened->Repair.empty())
    return false;
  const Edit &Where = *llvm::find_if(Opened->Repair, [&](const Edit &Change) {
    return llvm::StringRef(Change.Text).contains(Barrier);
  });
  Opened->Notes.push_back(
      {Where.Where,
       llvm::StringRef(Where.Text).contains("const auto")
           ? "read first, then call " + Barrier.str() + ", and then write"
           : "add " + Barrier.str() + " here"});
  return true;
}

void FaultContext::reportRace(Check Kind, llvm::StringRef Barrier) {
  const Event &Earlier = Fault.Earlier, &Later = Fault.Later;
  const std::string Other =
      Kind == Check::MissingSyncwarp ? "another lane" : "another thread";
  const std::string What = siteOf(Later).Called                ? "call"
                           : Later.At->Op == Opcode::AsyncCopy ? "copy"
                           : Later.At->is(Flag::Atomic) ? "atomic operation"
                           : Later.Writes               ? "store"
                                                        : "load";
  const bool Updates =
      Later.Writes || (Later.At->is(Flag::Atomic) && !Earlier.Writes);
  std::optional<Explanation> Notes = open(
      Kind, Later,
      Earlier.At == Later.At && Earlier.Iteration == Later.Iteration
          ? (Kind == Check::MissingSyncwarp ? "two lanes" : "two threads") +
                (" store different values to " + element()) + " here"
      : Updates
          ? "this " + What + " can overwrite " + element() + " before " +
                Other + " has " + (Earlier.Writes ? "written" : "read") + " it"
          : "this " + What + " can read " + element() + " before " + Other +
                " has written it");
  if (!Notes)
    return;
  addEvent(*Notes, Earlier);
  addEvent(*Notes, Later, ", with no barrier between");
  addLaunch(*Notes);
  if (Earlier.At == Later.At && Earlier.Iteration == Later.Iteration)
    Notes->add(
        siteOf(Later).Span,
        "give each thread a place of its own, or let only one thread store");
  else if (Earlier.Thread / Seen.Given.threadCount() !=
           Later.Thread / Seen.Given.threadCount())
    Notes->add(siteOf(Later).Span,
               "add a barrier of the cluster between the two");
  else if (!G.all(Opcode::BarrierInit).empty() ||
           llvm::any_of(syncPointsOf(G), std::mem_fn(&SyncPoint::IsCounted)))
    Notes->add(siteOf(Earlier).Span, "arrive at a barrier after this, and wait "
                                     "for it before the other access");
  else if (!repair(Kind, Barrier))
    Notes->add(siteOf(Later).Span,
               "add " + Barrier +
                   " between the two, where all their threads reach it");
}

} // namespace synclint
