//===- Meetings.cpp - Sync points and collectives -------------------------===//

#include "Analysis/Simulator/Machine.h"
#include "IR/Evaluate.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace synclint {

/// \p Group is a groupCode, or else the mask of a coalesced group.
std::shared_ptr<Machine::Meeting>
Machine::meetingFor(const Thread &T, const Step &S, int64_t Group,
                    uint64_t Mask, int64_t Id) {
  const unsigned BlockStart = T.Rank * BlockSize, Linear = T.id() - BlockStart;
  unsigned First = BlockStart, Size = BlockSize;
  if (Group >= groupCode(Scope::Cluster)) {
    First = 0;
    Size = Threads.size();
  } else if (Group < groupCode(Scope::Block)) {
    const unsigned Run = std::max<unsigned>(Group, WarpSize);
    First += Linear / Run * Run;
    Size = std::min(Run, BlockStart + BlockSize - First);
    if (Group < WarpSize)
      Mask &= llvm::maskTrailingOnes<uint64_t>(Group)
              << (Linear % WarpSize / Group * Group);
  }
  Mask = Group <= WarpSize ? Mask & llvm::maskTrailingOnes<uint64_t>(Size) : 0;
  std::shared_ptr<Meeting> &M =
      Meetings[{S.Op, First, Size + (Id << 16), Mask}];
  if (!M || M->IsOver)
    M = std::make_shared<Meeting>(Meeting{&S, First, Size, Mask});
  return M;
}

/// The group and the mask, of which a coalesced group is both.
static std::pair<int64_t, uint64_t> membersOf(const Instruction &Written,
                                              const Value &Group,
                                              const Value &Mask,
                                              unsigned WarpSize) {
  const uint64_t Lanes =
      Mask.has(Unknown) || Mask.Bits == 0 ? ~uint64_t{0} : Mask.Bits;
  if (Written.Constant || !Group.has(Varies))
    return {std::clamp<int64_t>(Group.Bits, 1, groupCode(Scope::Grid)), Lanes};
  return {WarpSize, Group.Bits};
}

void Machine::synchronize(Thread &T, const Step &S) {
  const Instruction &I = *S.I;
  const Value &Group = operand(T, S, SyncGroup), &Id = operand(T, S, SyncId),
              &Count = operand(T, S, SyncCount);
  const auto [Members, Mask] = membersOf(*I.operand(SyncGroup), Group,
                                         operand(T, S, SyncMask), WarpSize);
  if (I.is(Flag::Relaxed) && Members <= WarpSize) {
    ++T.Exchanges;
    return;
  }
  // An aligned operation of a warpgroup holds its warps together in practice.
  const bool Waits = !I.is(Flag::ArrivesOnly) || I.Name.starts_with("wgmma");
  if (Members == 1 || (!Waits && !I.is(Flag::Pairs) && Count.Bits == 0))
    return;
  if (Group.has(Unknown | Loaded) || (Members < WarpSize && !Group.isExact()) ||
      Id.has(Unknown | Data) || Count.has(Unknown | Data)) {
    T.State = Thread::Stopped;
    return;
  }
  if (!Count.isExact())
    Memory.noteGap();

  if (Waits && T.Arrived && Members >= groupCode(Scope::Block) &&
      Count.Bits == 0 &&
      (I.is(Flag::Pairs) || Members > groupCode(Scope::Block) ||
       T.Arrived->Size == BlockSize)) {
    const std::shared_ptr<Meeting> M = std::exchange(T.Arrived, nullptr);
    if (M->IsOver) {
      Clock Both;
      Both.join(T.Past);
      Both.join(M->Outcome);
      T.Past = freeze(Both);
    } else {
      T.State = Thread::Waiting;
      M->Waiters.push_back(T.id());
    }
    return;
  }
  const std::shared_ptr<Meeting> M =
      meetingFor(T, S, Members, Mask, Id.Bits & 15);
  M->Count = Count.Bits;
  // What lies behind a divergent barrier is left to the check for that.
  if (M->At != &S && Members >= groupCode(Scope::Block) && !I.is(Flag::Pairs) &&
      Count.Bits == 0 && Id.Bits == 0 && M->At->I->Name == "__syncthreads" &&
      Barriers.empty()) {
    Result.HasParted = Result.IsMisshapen = IsHalted = true;
    return;
  }
  if (!Waits && Count.Bits == 0)
    T.Arrived = M;
  release(T, M->Joined);
  arrive(T, *M, Waits);
}

void Machine::exchange(Thread &T, const Step &S) {
  const Instruction &I = *S.I;
  std::pair<int64_t, uint64_t> Members = {WarpSize, ~uint64_t{0}};
  if (S.Op == Opcode::Shuffle && I.operand(3)->Op == Opcode::Sync)
    Members = membersOf(*I.operand(3)->operand(SyncGroup), operand(T, S, 4),
                        operand(T, S, 5), WarpSize);
  else if (S.Op != Opcode::Shuffle && S.Op != Opcode::ActiveMask)
    Members = membersOf(*I.operand(0), operand(T, S, 0),
                        I.operand(0)->strip() == I.operand(1)->strip()
                            ? Value()
                            : operand(T, S, 1),
                        WarpSize);
  // Lanes exchange values only with those at the same instruction.
  arrive(T,
         *meetingFor(T, S, Members.first, Members.second,
                     (&S - Code.Steps.data()) % 0x7fff),
         /*Waits=*/true);
}

void Machine::arrive(Thread &T, Meeting &M, bool Waits) {
  Result.Steps += 4;
  ++M.Arrivals;
  if (Waits) {
    T.State = Thread::Waiting;
    M.Waiters.push_back(T.id());
  }
  if (M.Arrivals >= (M.Count  ? M.Count
                     : M.Mask ? llvm::popcount(M.Mask)
                              : M.Size)) {
    close(M);
    // The last to come must not get ahead of the others by a whole round.
    if (Waits)
      T.State = Thread::Yielded;
  }
}

/// Whether all the members have come, or will never come.
bool Machine::isFull(const Meeting &M) const {
  unsigned Members = 0;
  for (unsigned Index = 0; Index < M.Size; ++Index)
    Members += Threads[M.First + Index].State != Thread::Finished &&
               (!M.Mask || (M.Mask >> Index & 1));
  return !M.Count && M.Arrivals >= Members;
}

void Machine::close(Meeting &M) {
  M.IsOver = true;
  for (const unsigned Id : M.Waiters)
    Threads[Id].State = Thread::Ready;
  if (M.At->Op != Opcode::Sync)
    return deliver(M);

  // What a thread did before it left the kernel is over for a whole block.
  const bool IsOfBlock = !M.Count && !M.Mask && M.Size >= BlockSize;
  for (unsigned Rank = M.First / BlockSize;
       !M.Count && Rank * BlockSize < M.First + M.Size; ++Rank)
    if (Alive[Rank] != BlockSize)
      M.Joined.join(Clock(Departed[Rank]).freeze(++Progress));
  Result.HasParted |= IsOfBlock && M.Arrivals < M.Size;
  M.Outcome = freeze(M.Joined);
  uint32_t Stretch = 0;
  for (const unsigned Id : M.Waiters)
    Stretch = std::max(Stretch, Threads[Id].Stretch);
  for (const unsigned Id : M.Waiters) {
    Threads[Id].Past = M.Outcome;
    Threads[Id].Stretch = IsOfBlock ? 0 : Stretch;
    Threads[Id].Exchanges *= !IsOfBlock;
  }
}

Value Machine::shuffle(const Thread &T, const Meeting &M) const {
  const Step &S = *M.At;
  const Value &Distance = operand(T, S, 1), &Width = operand(T, S, 2);
  const int64_t Span = Width.Bits > 0 && Width.Bits <= M.Size + WarpSize &&
                               llvm::isPowerOf2_64(Width.Bits)
                           ? Width.Bits
                           : WarpSize;
  const int64_t Lane = T.id() - M.First, Start = Lane & -Span,
                By = Distance.Bits & 1023;
  int64_t Source = Start + (By & (Span - 1));
  if (const ShuffleMode Mode = S.I->shuffleMode(); Mode != ShuffleMode::Index) {
    Source = Mode == ShuffleMode::Up     ? Lane - By
             : Mode == ShuffleMode::Down ? Lane + By
                                         : Lane ^ By;
    if (Source >= Start + Span || (Mode == ShuffleMode::Up && Source < Start))
      Source = Lane;
  }
  if (!llvm::is_contained(M.Waiters, M.First + Source))
    return Value::of(0, Data | Varies);
  Value Read = operand(Threads[M.First + Source], S, 0);
  Read.Marks |= (Distance.Marks | Width.Marks) & (Data | Unknown | Varies);
  if (Distance.Bits != Distance.Twin || Width.Bits != Width.Twin)
    Read.Marks |= Data;
  return Read;
}

Value Machine::reduce(const Meeting &M) const {
  const Step &S = *M.At;
  const llvm::StringRef Name = S.I->Name;
  Value All;
  uint64_t Hash = 0, Votes = 0;
  unsigned Count = 0;
  for (const unsigned Id : M.Waiters) {
    const Value &Input = operand(Threads[Id], S, 2);
    All.inherit(Input);
    Hash += mix(Input.Bits, Id);
    Votes |= uint64_t{Input.Bits != 0} << (Id - M.First) % 64;
    Count += Input.Bits != 0;
  }
  All.Unwritten = 0;
  if (S.Op == Opcode::Ballot)
    All.Bits = Votes;
  else if (Name.starts_with("ballot"))
    All.Bits = Votes >> llvm::countr_zero(M.Mask | uint64_t{1} << 63);
  else if (Name.contains("any") || Name.contains("threads_or"))
    All.Bits = Count != 0;
  else if ((Name.contains("all") && !Name.contains("match")) ||
           Name.contains("threads_and"))
    All.Bits = Count == M.Waiters.size();
  else if (Name.contains("threads_count"))
    All.Bits = Count;
  else {
    All.Bits = S.I->Ty.isInteger() ? smallData(Hash) : Hash;
    // CUB's results are as good as data.
    All.Marks = (All.Marks & ~Unknown) | Data;
  }
  All.Twin = All.Bits =
      S.I->Ty.isInteger() ? wrapTo(S.I->Ty, All.Bits) : All.Bits;
  if (M.Size < BlockSize) {
    All.Marks |= Varies;
  } else if (All.has(Data)) {
    All.Marks = (All.Marks & ~(Data | Varies)) | Free | Loaded;
    All.Twin = unrelated(Hash);
  }
  return All;
}

void Machine::deliver(Meeting &M) {
  const Step &S = *M.At;
  const Value Common =
      S.Op == Opcode::Reduce || S.Op == Opcode::Ballot ? reduce(M) : Value();
  for (const unsigned Id : M.Waiters) {
    Thread &T = Threads[Id];
    Value &Given = T.Registers[S.Result] =
        S.Op == Opcode::Shuffle ? shuffle(T, M) : Common;
    if (S.Op != Opcode::MatchAny && S.Op != Opcode::ActiveMask)
      continue;
    Given.Marks = Varies | T.Guard;
    for (const unsigned Other : M.Waiters) {
      const bool Matches =
          S.Op == Opcode::ActiveMask ||
          operand(Threads[Other], S, 2).Bits == operand(T, S, 2).Bits;
      Given.Twin = Given.Bits |= uint64_t{Matches} << (Other - M.First) % 64;
      if (S.Op == Opcode::MatchAny)
        Given.inherit(operand(Threads[Other], S, 2));
    }
  }
}

/// When no thread can go on: closes the meetings whose absent members have left
/// the kernel or, failing that, the earliest of a warp's.
bool Machine::closeStalledMeeting() {
  std::erase_if(Meetings,
                [](const auto &Entry) { return Entry.second->IsOver; });
  bool Closed = false;
  std::map<unsigned, Meeting *> Earliest;
  for (const std::shared_ptr<Meeting> &M : llvm::make_second_range(Meetings)) {
    if (isFull(*M)) {
      close(*M);
      Closed = true;
    } else if (M->Mask &&
               llvm::none_of(llvm::ArrayRef(Threads).slice(M->First, M->Size),
                             [](const Thread &T) {
                               return T.State == Thread::Testing ||
                                      T.State == Thread::Stopped;
                             })) {
      Meeting *&First = Earliest[M->First];
      First = First && First->At < M->At ? First : M.get();
    }
  }
  if (Closed)
    return true;
  for (Meeting *M : llvm::make_second_range(Earliest)) {
    close(*M);
    // The absent lanes may come to it later, or the call is a fault of its own.
    if (M->At->Op == Opcode::Sync)
      for (Thread &T : llvm::MutableArrayRef(Threads).slice(M->First, M->Size))
        T.Stretch = newStretch();
  }
  return !Earliest.empty();
}

} // namespace synclint
