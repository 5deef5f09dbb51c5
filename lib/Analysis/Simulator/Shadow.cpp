//===- Shadow.cpp - Memory, and who touched each word ---------------------===//

#include "Analysis/Simulator/Shadow.h"
#include "IR/Evaluate.h"

namespace synclint {

static constexpr int64_t WordSize = 4;
/// Of a longer access only the start is followed.
static constexpr int64_t MaxAccessSize = 1 << 16;
/// What bounds memory. Past it, global memory is no longer followed.
static constexpr size_t MaxCells = 200'000, MaxHistory = 10;
/// The addresses between these are a thread's own.
static constexpr int64_t FirstLocal = int64_t{1} << 52,
                         LastLocal = int64_t{1} << 60;

/// Zero if it is not known.
static int64_t sizeOf(const Object &Memory) {
  int64_t Size = Memory.ElementSize == DependentSize ? 0 : Memory.ElementSize;
  for (const int64_t Extent : Memory.Extents)
    Size *= Extent;
  return Size;
}

static int64_t sizeOf(const Instruction &Access) {
  return Access.Ty.Size == DependentSize
             ? WordSize
             : std::min<int64_t>(Access.Ty.Size, MaxAccessSize);
}

/// Calls \p Visit with the offset of each word that a range overlaps, and the
/// mask of its bytes there.
static void forEachWord(int64_t Offset, int64_t Size, auto Visit) {
  for (int64_t Word = Offset & -WordSize; Word < Offset + Size;
       Word += WordSize) {
    const int64_t From = std::max(Offset, Word) - Word,
                  To = std::min(Offset + Size - Word, WordSize);
    Visit(Word, static_cast<uint8_t>((1 << To) - (1 << From)));
  }
}

static uint32_t bitsOfBytes(uint8_t Mask) {
  return (Mask * 0x00204081U & 0x01010101U) * 0xff;
}

/// Moves the bits of a value to their place in a word \p Distance bytes into
/// it.
static uint64_t shiftDown(uint64_t Bits, int64_t Distance) {
  return Distance < 0   ? Bits << -8 * Distance
         : Distance < 8 ? Bits >> 8 * Distance
                        : mix(Bits, Distance);
}

Shadow::Shadow(const Program &Code, const Scenario &Given,
               unsigned LockstepLanes, RunResult &Result)
    : Code(Code), Given(Given), LockstepLanes(LockstepLanes), Result(Result),
      Footprints(Code.Steps.size()) {
  for (const Instruction *Address : Code.G.all(Opcode::Address))
    if (Address->Memory->Space == Object::Shared)
      SharedObjects[Address->Memory->Base / Object::SharedSpacing] =
          Address->Memory;
}

std::optional<Shadow::Place> Shadow::findShared(const Value &Address,
                                                unsigned OwnRank) const {
  if (Address.has(Unknown) || Address.Bits < 0 || Address.Bits > INT32_MAX)
    return std::nullopt;
  const Object *Memory = SharedObjects.lookup(
      (Address.Bits + Object::SharedSpacing / 8) / Object::SharedSpacing);
  if (!Memory)
    return std::nullopt;
  return Place{Memory, Address.Bits - Memory->Base,
               Address.Rank ? Address.Rank - 1U : OwnRank};
}

std::optional<Shadow::Place> Shadow::locate(const Step &S, const Accessor &Who,
                                            const Value &Address, int64_t Size,
                                            bool Writes) {
  std::optional<Place> P = findShared(Address, Who.Rank);
  if (P) {
    const int64_t Limit = sizeOf(*P->Memory);
    if (Address.has(Data) && Limit >= Size)
      P->Offset = llvm::mod(P->Offset, Limit);
    if (P->Offset < 0 || (Limit && P->Offset + Size > Limit)) {
      Result.IsMisshapen |= Address.isExact() && !Who.Guard;
      P.reset();
    }
  } else if (S.IsWatched && !Address.has(Unknown) &&
             Address.Bits >= Object::Spacing &&
             (Address.Bits < FirstLocal || Address.Bits > LastLocal) &&
             Cells.size() < MaxCells) {
    P = Place{nullptr, Address.Bits};
  }
  if (Writes && (!P || !Address.isExact()))
    if (const auto *Places = Code.G.Writes.find(S.I);
        Places != Code.G.Writes.end())
      for (const Region &R : Places->second)
        Blurred.insert(R.Memory);
  if (!P)
    return P;
  Footprint &Seen = Footprints[&S - Code.Steps.data()];
  Seen.Low = std::min(Seen.Low, P->Offset);
  Seen.High = std::max(Seen.High, P->Offset + Size);
  if (Seen.Threads == 0 || Who.Now.Agent > Seen.LastThread) {
    Seen.LastThread = Who.Now.Agent;
    ++Seen.Threads;
  }
  return P;
}

Shadow::Cell &Shadow::cellAt(const Place &P, int64_t Offset) {
  const uint64_t Address = P.Memory ? (P.Memory->Base + Offset) : Offset;
  Cell *&Found = CellsByWord[Address / WordSize + (uint64_t{P.Rank} << 50)];
  return *(Found = Found ? Found : &Cells.emplace_back());
}

Shadow::Record Shadow::describe(const Step &S, const Accessor &Who,
                                unsigned Iteration, const Value &Address,
                                bool Writes) const {
  return {.By = &S,
          .When = Who.Now,
          .Stretch = Who.Stretch,
          .Skew = static_cast<int32_t>(uint64_t(Address.Twin) - Address.Bits),
          .Iteration = static_cast<uint16_t>(Iteration),
          .Exchanges = Who.Exchanges,
          .AddressMarks = Address.Marks,
          .Guard = Who.Guard,
          .Writes = Writes};
}

bool Shadow::isOrdered(const Record &Old, const Record &New,
                       const Accessor &Who) const {
  if (Old.Copy)
    return llvm::any_of(Old.Copy->Done,
                        [&](Stamp S) { return Who.follows(S); });
  if (Who.follows(Old.When))
    return true;
  const unsigned First = Old.When.Agent, Second = New.When.Agent;
  // In step, only the lanes of one store can meet.
  if (First / LockstepLanes == Second / LockstepLanes)
    return Old.By != New.By || !New.Writes;
  // A load is over when the shuffle that it feeds is.
  const Record &Read = Old.Writes ? New : Old, &Write = Old.Writes ? Old : New;
  return Read.By->FeedsExchange && Read.Exchanges < Write.Exchanges &&
         First / Code.G.WarpSize == Second / Code.G.WarpSize;
}

void Shadow::touch(Cell &C, Record New, const Accessor &Who, Place P) {
  const unsigned WarpSize = Code.G.WarpSize;
  const uint32_t Mask = bitsOfBytes(New.Bytes);
  New.Serial = ++Touches;
  if (!New.Writes) {
    const Record *Last = nullptr;
    for (const Record &Old : C.History)
      if (Old.Writes && (Old.Bytes & New.Bytes) && Who.follows(Old.When) &&
          (!Last || Old.Serial > Last->Serial))
        Last = &Old;
    New.IsSettled =
        Last && !Last->Copy && ((Last->Bits ^ New.Bits) & Mask) == 0;
  }

  // A few records stand for all. Two lanes of a warp are enough, as one of them
  // differs from any third.
  Record *Replaced = nullptr;
  unsigned Peers = 0;
  for (Record &Old : C.History) {
    if ((Old.Bytes & New.Bytes) == 0)
      continue;
    const bool IsAlike = Old.By == New.By && Old.Writes == New.Writes;
    if (!IsAlike && !Old.Writes && !New.Writes)
      continue;
    const bool Ordered = isOrdered(Old, New, Who);
    if (!Ordered && (Old.Writes || New.Writes))
      conflict(Old, New, P);
    if ((Old.Bytes & ~New.Bytes) != 0)
      continue;
    if (Ordered ? IsAlike || (New.Writes && !New.By->I->is(Flag::Atomic) &&
                              Old.When.Agent != New.When.Agent)
                : IsAlike &&
                      Old.When.Agent / WarpSize == New.When.Agent / WarpSize &&
                      ++Peers > 1)
      Replaced = &Old;
  }
  if (!Replaced && C.History.size() == MaxHistory) {
    Replaced = llvm::find_if(C.History, [&](const Record &Old) {
      return !Old.Writes && Old.When.Agent != New.When.Agent &&
             isOrdered(Old, New, Who);
    });
    Replaced = Replaced == C.History.end() ? &C.History.back() : Replaced;
  }
  (Replaced ? *Replaced : C.History.emplace_back()) = New;
}

/// Whether \p I only feeds the construction of a dependent type, which may well
/// take a reference and read nothing.
static bool mayOnlyBeBound(const Graph &G, const Instruction &I) {
  return I.Op == Opcode::Load && I.Ty.Size == DependentSize &&
         llvm::all_of(G.users(I), [](const Instruction *User) {
           return User->Op == Opcode::Opaque && User->Name.empty();
         });
}

void Shadow::conflict(const Record &Old, const Record &New, const Place &P) {
  const Instruction &A = *Old.By->I, &B = *New.By->I;
  if ((A.is(Flag::Atomic) && B.is(Flag::Atomic)) ||
      (Old.Copy && New.Copy && Old.Writes && New.Writes) ||
      Old.Skew != New.Skew || (!P.Memory && &A == &B))
    return;
  if (!Old.Copy && !New.Copy && (Old.Writes || Old.IsSettled) &&
      (New.Writes || New.IsSettled)) {
    const uint8_t Marks = Old.ValueMarks | New.ValueMarks;
    if (Marks & Skipped) {
      Result.NeedsValues = true;
      return;
    }
    // What an atomic operation returns is equal only by chance.
    if (((Old.Bits ^ New.Bits) & bitsOfBytes(Old.Bytes & New.Bytes)) == 0 &&
        !(Marks & Polled) && !A.is(Flag::Atomic) && !B.is(Flag::Atomic))
      return;
    if ((Marks & Unknown) && Old.Writes && New.Writes && &A == &B) {
      Result.Doubtful.insert(&A);
      return;
    }
  }

  const bool OldPicks = Old.AddressMarks & Data,
             NewPicks = New.AddressMarks & Data;
  const bool OldRests = OldPicks || (Old.Guard & Data),
             NewRests = NewPicks || (New.Guard & Data);
  const bool BothPick = OldPicks && NewPicks &&
                        !((Old.Guard | New.Guard) & Data) &&
                        !(Old.Writes && New.Writes);
  if (Old.Stretch != New.Stretch || Old.By->Spins || New.By->Spins ||
      mayOnlyBeBound(Code.G, A) || mayOnlyBeBound(Code.G, B) ||
      ((Old.Guard | New.Guard) & Unknown) ||
      (OldRests && NewRests && !BothPick) ||
      (!P.Memory && (OldPicks || NewPicks))) {
    Result.Doubtful.insert(&B);
    return;
  }

  const unsigned WarpSize = Code.G.WarpSize, Threads = Given.threadCount();
  const unsigned First = Old.When.Agent, Second = New.When.Agent;
  const MemoryFault::Kind What =
      Old.Copy && !Old.Copy->IsAwaited ? MemoryFault::UnawaitedCopy
      : First / Threads == Second / Threads &&
              First % Threads / WarpSize == Second % Threads / WarpSize &&
              !Old.Copy && !New.Copy
          ? MemoryFault::RaceInWarp
          : MemoryFault::Race;
  const auto Weight = [](MemoryFault::Kind K) {
    return K == MemoryFault::RaceInWarp ? 0 : K == MemoryFault::Race ? 1 : 2;
  };
  const auto [Entry, IsNew] = Races.try_emplace(std::minmax(A.Id, B.Id));
  if (!IsNew && Weight(Entry->second.Fault.What) >= Weight(What))
    return;
  Entry->second = {
      {What,
       {&A, First, Old.Iteration, Old.Writes},
       {&B, Second, New.Iteration, New.Writes},
       P.Memory,
       P.Offset + llvm::countr_zero<unsigned>(Old.Bytes & New.Bytes)},
      OldPicks   ? &A
      : NewPicks ? &B
                 : nullptr,
      OldPicks ? &B : &A,
      BothPick};
}

/// What is at an address that the block has not written.
Value Shadow::arbitrary(const Step &S, const Value &Address) const {
  const Type Ty = S.I->Ty;
  const uint64_t Hash = mix(Address.Bits, Given.Seed);
  const bool IsCommon = !Address.has(Varies | Data);
  Value V = Value::of(Hash, (Address.Marks & (Unknown | Varies)) | Loaded |
                                (IsCommon ? Free : Data));
  if (Ty.Class == Type::Pointer)
    return Value::of((int64_t{1} << 62) + (Hash % 65536 << 44),
                     V.Marks & ~(Free | Loaded));
  if (!Ty.isInteger())
    return V;
  // Neighbours differ by the same amount, as the offsets of rows would.
  const int64_t Common = Given.CommonData * (1 + Address.Bits / Ty.Size % 4);
  V.Bits = wrapTo(Ty, Ty == BoolType ? Hash & 1
                      : IsCommon     ? Common
                                     : smallData(Hash));
  V.Twin = IsCommon ? wrapTo(Ty, unrelated(Address.Twin)) : V.Bits;
  return V;
}

Value Shadow::load(const Step &S, const Accessor &Who, unsigned Iteration,
                   const Value &Address) {
  const Type Ty = S.I->Ty;
  const int64_t Size = sizeOf(*S.I);
  noteUse(Address, S, Who, Iteration);
  const std::optional<Place> P =
      locate(S, Who, Address, Size, /*Writes=*/false);
  Value V;
  bool IsEmpty = true, IsWhole = P.has_value();
  if (P)
    forEachWord(P->Offset, Size, [&](int64_t Word, uint8_t Bytes) {
      Cell &C = cellAt(*P, Word);
      if (S.IsWatched) {
        Record New = describe(S, Who, Iteration, Address, /*Writes=*/false);
        New.Bits = C.Bits;
        New.Bytes = Bytes;
        New.ValueMarks = C.Marks;
        touch(C, New, Who, {P->Memory, Word});
      }
      IsEmpty &= (C.Written & Bytes) == 0;
      IsWhole &= (C.Written & Bytes) == Bytes;
      const uint32_t Mask = bitsOfBytes(Bytes);
      V.Bits ^=
          shiftDown(C.Bits & Mask, P->Offset - Word < -7 ? Word - P->Offset
                                                         : P->Offset - Word);
      V.Twin ^=
          shiftDown(C.Twin & Mask, P->Offset - Word < -7 ? Word - P->Offset
                                                         : P->Offset - Word);
      V.inherit({0, 0, C.Marks, C.Rank, C.Unwritten});
    });

  if (!IsWhole || (V.has(Skipped) && Ty.isInteger()))
    V = arbitrary(S, Address);
  else if (Ty.isInteger())
    V = applyCast(Ty, V);
  V.Marks |= Address.Marks & (Data | Varies | Unknown);
  if (IsWhole && !Address.has(Varies | Data)) {
    // What one thread has left for all is as good as an argument.
    if (V.has(Data) || !Ty.isInteger()) {
      V.Marks = (V.Marks & ~Data) | Free | Loaded;
      V.Twin = unrelated(Address.Twin);
    }
    V.Marks &= ~Varies;
  } else if (!Ty.isInteger() && Address.has(Varies)) {
    V.Marks |= Data | Loaded;
  }
  if (S.I->is(Flag::Atomic) || S.Spins)
    V.Marks |= Polled | Varies;

  if (P && P->Memory && IsEmpty &&
      (!Address.isExact() || HasGap || Blurred.contains(P->Memory)))
    Result.MaybeEmpty.insert(P->Memory);
  if (P && P->Memory && IsEmpty && Address.isExact() && !HasGap) {
    Result.NeedsValues |= !Blurred.contains(P->Memory);
    if (Code.WithValues && UnwrittenReads.size() < UINT16_MAX) {
      UnwrittenReads.push_back({MemoryFault::UnwrittenRead,
                                {S.I, Who.Now.Agent, Iteration},
                                {},
                                P->Memory,
                                P->Offset});
      V.Unwritten = UnwrittenReads.size();
    }
  }
  return V;
}

void Shadow::store(const Step &S, const Accessor &Who, unsigned Iteration,
                   const Value &Address, const Value &Stored) {
  const int64_t Size = sizeOf(*S.I);
  noteUse(Address, S, Who, Iteration);
  if (Address.Bits > LastLocal ||
      (Address.Bits >= Object::Spacing && Address.Bits < FirstLocal))
    noteUse(Stored, S, Who, Iteration);
  const std::optional<Place> P = locate(S, Who, Address, Size, /*Writes=*/true);
  if (!P)
    return;
  const bool IsInteger = S.I->Ty.isInteger();
  const uint64_t Bits = IsInteger || Stored.Bits == 0 ? Stored.Bits
                                                      : mix(Stored.Bits, 0),
                 Twin = IsInteger ? Stored.Twin : Bits;
  const uint8_t Marks = (Stored.Marks & ~(Real | Polled)) |
                        ((Who.Guard | Address.Marks) & (Data | Unknown)) |
                        (IsInteger ? 0 : Data);
  forEachWord(P->Offset, Size, [&](int64_t Word, uint8_t Bytes) {
    Cell &C = cellAt(*P, Word);
    const uint32_t Mask = bitsOfBytes(Bytes);
    const bool KeepsSome = (C.Written & ~Bytes) != 0;
    C.Bits = (C.Bits & ~Mask) | (shiftDown(Bits, Word - P->Offset) & Mask);
    C.Twin = (C.Twin & ~Mask) | (shiftDown(Twin, Word - P->Offset) & Mask);
    C.Marks = (KeepsSome ? C.Marks : 0) | Marks;
    C.Rank = Stored.Rank;
    C.Unwritten = KeepsSome ? 0 : Stored.Unwritten;
    C.Written |= Bytes;
    if (!S.IsWatched)
      return;
    Record New = describe(S, Who, Iteration, Address, /*Writes=*/true);
    New.Bits = C.Bits;
    New.Bytes = Bytes;
    New.ValueMarks = Stored.Marks;
    touch(C, New, Who, {P->Memory, Word});
  });
}

void Shadow::copy(const Step &S, const Accessor &Who, unsigned Iteration,
                  const Value &Address, const Value &Bytes, bool Writes,
                  const PendingCopy &Copy, bool IsLate) {
  // Any copy covers the start of its destination.
  const bool HasSize = Bytes.Bits >= 0 && Bytes.isExact();
  const int64_t Size = HasSize           ? std::min(Bytes.Bits, MaxAccessSize)
                       : Bytes.Bits == 0 ? 0
                                         : 1;
  if (Address.Bits > INT32_MAX && !Address.has(Unknown))
    return;
  const std::optional<Place> P = locate(S, Who, Address, Size, Writes);
  if (!P || !P->Memory)
    return;
  if (Writes && !HasSize)
    Blurred.insert(P->Memory);
  forEachWord(P->Offset, Size, [&](int64_t Word, uint8_t Mask) {
    Cell &C = cellAt(*P, Word);
    if (Writes)
      C = {uint32_t(smallData(mix(Word, Iteration))),
           uint32_t(smallData(mix(Word, Iteration))),
           uint8_t(C.Written | Mask),
           Data | Loaded,
           0,
           0,
           std::move(C.History)};
    if (IsLate)
      C.History.clear();
    Record New = describe(S, Who, Iteration, Address, Writes);
    New.Copy = &Copy;
    New.Bytes = Mask;
    touch(C, New, Who, {P->Memory, Word});
  });
}

void Shadow::noteUse(const Value &V, const Step &S, const Accessor &Who,
                     unsigned Iteration) {
  if (V.Unwritten)
    Result.MaybeEmpty.insert(UnwrittenReads[V.Unwritten - 1].Memory);
  if (V.Unwritten && !(Who.Guard & (Data | Unknown)))
    if (Event &Use = UnwrittenReads[V.Unwritten - 1].Later; !Use.At)
      Use = {S.I, Who.Now.Agent, Iteration, S.Op == Opcode::Store};
}

bool Shadow::holdsForAnyData(const Candidate &Found) const {
  if (!Found.Picker)
    return true;
  const auto FootprintOf = [&](const Instruction *I) {
    return Footprints[llvm::find_if(Code.Steps,
                                    [&](const Step &S) { return S.I == I; }) -
                      Code.Steps.begin()];
  };
  const Footprint Picked = FootprintOf(Found.Picker),
                  Other = FootprintOf(Found.Rival);
  if (!Found.BothPick)
    return Other.Low <= Picked.Low && Picked.High <= Other.High &&
           Other.Threads > 1;
  const Instruction &Write =
      *(Found.Fault.Later.Writes ? Found.Fault.Later : Found.Fault.Earlier).At;
  const int64_t Size = sizeOf(*Found.Fault.Memory);
  return Size != 0 && FootprintOf(&Write).Threads * sizeOf(Write) > Size;
}

/// Whether no other data, and no other setting of a flag, would fill the cell.
bool Shadow::isSurelyUnwritten(const MemoryFault &Found) const {
  if (!Found.Later.At || Blurred.contains(Found.Memory))
    return false;
  for (const Candidate &Each : llvm::make_second_range(Races))
    if (Each.Fault.Memory == Found.Memory)
      return false;
  const auto IsOnData = [&](const Block *Branch) {
    return DataBranches.contains(Branch->terminator());
  };
  for (const auto &[Write, Places] : Code.G.Writes)
    if (llvm::any_of(
            Places,
            [&](const Region &R) { return R.Memory == Found.Memory; }) &&
        (Result.Doubtful.contains(Write) ||
         (!Write->is(Flag::Atomic) &&
          (!Result.Reached.contains(Write) ||
           llvm::any_of(Code.G.Flow.controllingBranches(*Write->Parent),
                        IsOnData)))))
      return false;
  return !Result.Doubtful.contains(Found.Earlier.At);
}

void Shadow::finish() {
  for (const auto &[S, Seen] : llvm::zip(Code.Steps, Footprints))
    if (Seen.Threads != 0)
      Result.Reached.insert(S.I);
  for (const Candidate &Found : llvm::make_second_range(Races)) {
    if (holdsForAnyData(Found))
      Result.Faults.push_back(Found.Fault);
    else
      Result.Doubtful.insert(Found.Picker);
  }
  if (!Given.IsLevel || Result.IsMisshapen)
    return;
  llvm::DenseSet<const Instruction *> Judged;
  for (const MemoryFault &Found : UnwrittenReads)
    if (Found.Later.At && Judged.insert(Found.Earlier.At).second &&
        isSurelyUnwritten(Found))
      Result.Faults.push_back(Found);
}

} // namespace synclint
