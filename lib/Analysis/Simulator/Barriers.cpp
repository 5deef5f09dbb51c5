//===- Barriers.cpp - Asynchronous copies and barriers in memory ----------===//

#include "Analysis/Simulator/Machine.h"

namespace synclint {

Machine::Barrier *Machine::barrierAt(const Thread &T, const Value &Address,
                                     bool Creates) {
  const std::optional<Shadow::Place> Where = Memory.findShared(Address, T.Rank);
  const std::tuple Key(Where ? Where->Rank : 0, Address.Bits);
  if (!Where || Address.has(Data) || (!Creates && !Barriers.contains(Key))) {
    IsProtocolOpaque = true;
    return nullptr;
  }
  // Other values of what is free could make it another barrier.
  IsProtocolOpaque |= Code.G.Entry.IsDependent;
  Barrier &B = Barriers[Key];
  B.Where = *Where;
  return &B;
}

void Machine::runAsync(Thread &T, const Step &S) {
  const Instruction &I = *S.I;
  if (S.Op == Opcode::AsyncCopy)
    return startCopy(T, S);
  if (S.Op == Opcode::AwaitCopies)
    return awaitCopies(T, S);
  if (S.Op == Opcode::CommitCopies) {
    CopyQueue &Queue = T.Copies[I.completion() == Completion::BulkGroup];
    Queue.Groups.push_back(std::exchange(Queue.Open, {}));
    return;
  }
  if (S.Op == Opcode::BarrierTest) {
    T.State = test(T, S) ? Thread::Ready : Thread::Testing;
    return;
  }

  Barrier *B = barrierAt(T, operand(T, S, 0), S.Op == Opcode::BarrierInit);
  T.Registers[S.Result] = Value::of(B ? B->Phase : 0, Varies);
  if (!B) {
    // It may be any barrier that the arrival is for.
    for (Barrier &Any : llvm::make_second_range(Barriers))
      Any.IsOpaque = true;
    return;
  }
  const Value Amount = S.Operands.size() > 1 ? operand(T, S, 1) : Value();
  switch (S.Op) {
  case Opcode::BarrierInit:
    *B = {B->Where, static_cast<uint32_t>(Threads.size() + BarrierCount++), 0,
          Amount.Bits, Amount.Bits};
    B->IsOpaque = !Amount.isExact();
    break;
  case Opcode::BarrierArrive:
    B->IsOpaque |= !Amount.isExact();
    if (!I.is(Flag::Relaxed))
      release(T, B->Joined);
    else
      IsProtocolOpaque = true;
    B->LastArrival = event(T, S);
    if (Event *First = std::exchange(T.Release, nullptr))
      *First = B->LastArrival;
    B->Pending -= Amount.Bits;
    B->Count -= I.is(Flag::Drops) ? Amount.Bits : 0;
    break;
  case Opcode::BarrierExpect:
    B->IgnoresBytes |= !Amount.isExact();
    (Amount.Bits < 0 ? B->Delivered : B->Expected) += std::abs(Amount.Bits);
    B->LastExpect = event(T, S);
    if (!B->HasCopies || B->ExpectingPhase)
      B->ExpectingPhase = B->Phase;
    break;
  case Opcode::BarrierTrack:
    for (PendingCopy *Copy : T.Copies[0].Open)
      Copy->Done.push_back({B->Agent, static_cast<uint32_t>(B->Phase + 1)});
    for (const auto &Group : T.Copies[0].Groups)
      for (PendingCopy *Copy : Group)
        Copy->Done.push_back({B->Agent, static_cast<uint32_t>(B->Phase + 1)});
    if (T.Copies[0].Groups.empty())
      T.Copies[0].Open.clear();
    break;
  default:
    B->IsOpaque = true;
  }
  IsProtocolOpaque |= B->IsOpaque;
  advance(*B);
}

/// A copy takes no time here. Only its stamps say who may rely on it.
void Machine::startCopy(Thread &T, const Step &S) {
  const Completion How = S.I->completion();
  const Value &Bytes = operand(T, S, CopyBytes);
  PendingCopy &Copy = Copies.emplace_back();
  Barrier *B = nullptr;
  bool IsLate = false;
  if (How <= Completion::BulkGroup) {
    T.Copies[How == Completion::BulkGroup].Open.push_back(&Copy);
  } else if ((B = barrierAt(T, operand(T, S, CopyBarrier)))) {
    if (How == Completion::BarrierBytes) {
      B->IgnoresBytes |= Bytes.Bits < 0 || !Bytes.isExact();
      B->Delivered += Bytes.Bits;
    }
    // Without its bytes, the phase has not waited for this copy to start.
    const int64_t Phase =
        B->IgnoresBytes ? B->ExpectingPhase.value_or(B->Phase) : B->Phase;
    IsLate = Phase < B->Phase && !B->Passers.empty();
    B->HasCopies = true;
    Copy.Done.push_back({B->Agent, static_cast<uint32_t>(Phase + 1)});
  }
  if (How > Completion::BulkGroup && (!B || B->IsOpaque)) {
    Memory.noteGap();
    return;
  }
  Result.Steps += 8 + std::clamp<int64_t>(Bytes.Bits, 0, 1 << 16);
  for (const bool Writes : {false, true})
    Memory.copy(S, T, iteration(T, S),
                operand(T, S, Writes ? CopyTo : CopyFrom), Bytes, Writes, Copy,
                IsLate);
  if (B)
    advance(*B);
}

void Machine::awaitCopies(Thread &T, const Step &S) {
  CopyQueue &Queue = T.Copies[S.I->completion() == Completion::BulkGroup];
  const Value &Count = operand(T, S, 0);
  // A count that is not known may be zero.
  const size_t Left =
      Count.isExact() ? std::min<size_t>(Count.Bits, Queue.Groups.size()) : 0;
  for (const auto &Group : llvm::drop_end(Queue.Groups, Left))
    for (PendingCopy *Copy : Group) {
      Copy->Done.push_back(T.Now);
      Copy->IsAwaited = true;
    }
  Queue.Groups.erase(Queue.Groups.begin(), Queue.Groups.end() - Left);
}

void Machine::advance(Barrier &B) {
  if (B.Pending > 0 || (!B.IgnoresBytes && B.Expected != B.Delivered))
    return;
  B.Joined.add({B.Agent, static_cast<uint32_t>(++B.Phase)});
  B.Joined.join(B.Outcome);
  B.Outcome = freeze(B.Joined);
  B.Pending += B.Count;
  B.Expected = B.Delivered = 0;
  B.LastAcquired = {};
  checkOverrun(B);
  B.Passers.clear();
}

/// A parity tells only two phases apart. So each warp that waits for one must
/// be sure to have seen it before the next can end.
void Machine::checkOverrun(const Barrier &B) {
  llvm::SmallDenseSet<unsigned> SafeWarps;
  for (const Passer *Each : B.Passers)
    if (B.Outcome->covers(Each->When))
      SafeWarps.insert(Each->Wait.Thread / WarpSize);
  MemoryFault Found = {MemoryFault::Overrun, {},         {}, B.Where.Memory,
                       B.Where.Offset,       B.Phase - 2};
  for (const Passer *Each : B.Passers)
    if (!SafeWarps.contains(Each->Wait.Thread / WarpSize) &&
        Each->Wait.At->is(Flag::Parity)) {
      Found.Later = Found.Later.At && Found.Later.Thread < Each->Wait.Thread
                        ? Found.Later
                        : Each->Wait;
      Found.LastThread = std::max(Found.LastThread, Each->Wait.Thread);
    }
  if (!Found.Later.At || ProtocolFault || Found.Phase < 0)
    return;
  for (const Passer *Each : B.Passers)
    if (Each->Wait.At == Found.Later.At && Each->Release.At &&
        B.Outcome->covers(Each->When))
      Found.Earlier = Each->Release;
  ProtocolFault = Found;
}

bool Machine::test(Thread &T, const Step &S) {
  Barrier *B = barrierAt(T, operand(T, S, 0));
  const Value &Phase = operand(T, S, 1);
  T.Registers[S.Result] = Value::of(1, Varies);
  if (!B || B->IsOpaque || Phase.has(Unknown | Data)) {
    IsProtocolOpaque = true;
    T.Stretch = newStretch();
    Memory.noteGap();
    return true;
  }
  if (S.I->is(Flag::Parity) ? (B->Phase & 1) == (Phase.Bits & 1)
                            : B->Phase <= Phase.Bits)
    return false;
  if (!S.I->is(Flag::Relaxed) && B->Outcome) {
    if (!B->LastAcquired.second || B->LastAcquired.first != T.Past) {
      Clock Both;
      Both.join(T.Past);
      Both.join(B->Outcome);
      B->LastAcquired = {T.Past, freeze(Both)};
    }
    T.Past = B->LastAcquired.second;
  }
  Passer &Seen = Passers.emplace_back(Passer{event(T, S), {}, T.Now});
  B->Passers.push_back(&Seen);
  T.Release = &Seen.Release;
  Result.Steps += 4;
  return true;
}

/// A test is taken to wait for as long as others can go on. It then fails, but
/// only once if nothing comes of that.
bool Machine::failStalledTests() {
  bool Failed = false;
  for (Thread &T : Threads) {
    if (T.State != Thread::Testing)
      continue;
    const Step &S = Code.Steps[T.Next - 1];
    if (S.I->is(Flag::Blocks) ||
        std::exchange(T.FailedAt, Progress) == Progress)
      continue;
    T.Registers[S.Result] = Value::of(0, Varies);
    T.State = Thread::Ready;
    Failed = true;
  }
  return Failed;
}

void Machine::reportDeadlock() {
  // Of the barriers that threads wait for, one that has some of what it needs
  // is more likely the cause than one that nobody has come to.
  std::optional<MemoryFault> Best;
  int BestScore = -1;
  const Barrier *BestBarrier = nullptr;
  for (const Thread &T : Threads) {
    const Step &S = Code.Steps[std::max(T.Next, 1U) - 1];
    const Barrier *B =
        T.State == Thread::Testing ? barrierAt(T, operand(T, S, 0)) : nullptr;
    if (!B)
      continue;
    if (B == BestBarrier)
      Best->LastThread = T.id();
    const bool LacksBytes = B->Pending <= 0;
    const int Score = LacksBytes              ? 3
                      : B->Pending < B->Count ? 2
                                              : B->Phase == 0;
    if (Score <= BestScore)
      continue;
    BestScore = Score;
    BestBarrier = B;
    Best = {LacksBytes ? MemoryFault::WrongBytes : MemoryFault::MissingArrivals,
            LacksBytes && B->LastExpect.At ? B->LastExpect : B->LastArrival,
            event(T, S),
            B->Where.Memory,
            B->Where.Offset,
            B->Phase,
            LacksBytes ? B->Delivered : B->Count - B->Pending,
            LacksBytes ? B->Expected : B->Count,
            T.id()};
  }
  if (!ProtocolFault || (Best && BestScore >= 2))
    ProtocolFault = Best;
}

} // namespace synclint
