//===- LowerPtx.cpp - One instruction of an asm statement -----------------===//

#include "Lowering/Primitives/PtxLowering.h"

using namespace llvm;

namespace synclint {

PtxLowering::PtxLowering(Emitter &Code, const PtxInstruction &Ptx,
                         PtxValues &Values)
    : PrimitiveBuilder(Code), Ptx(Ptx), Row(findPtxInstruction(Ptx.Mnemonic)),
      Values(Values), Name(Code.save(Ptx.Mnemonic)), Destinations(words('d')) {
  const Instruction *Old =
      Destinations.empty() ? nullptr : Values.lookup(Destinations.front());
  Ty = Old ? Old->Ty : ptxTypeSize(Name) == 8 ? ULongType : UIntType;
}

Instruction *PtxLowering::guard() {
  if (Ptx.Guard.empty())
    return nullptr;
  Instruction *Guard = B.convert(value(Ptx.Guard), BoolType);
  return Ptx.GuardIsNegated ? B.logicalNot(Guard) : Guard;
}

Instruction *PtxLowering::value(ArrayRef<StringRef> Words) {
  SmallVector<Instruction *> Parts;
  for (const StringRef Word : Words) {
    int64_t Number = 0;
    Instruction *V = Values.lookup(Word);
    if (!V && !Word.rtrim('U').getAsInteger(0, Number))
      V = B.constant(isInt<32>(Number)    ? IntType
                     : isUInt<32>(Number) ? UIntType
                                          : LongType,
                     Number);
    if (!V)
      V = specialRegister(Word.ltrim('%'));
    // A floating-point literal, or else a register of another statement.
    if (!V)
      V = B.unknown(IntType,
                    Word.find_first_of("0123456789-") == 0 ? Scope::Grid
                                                           : Scope::Thread,
                    "inline assembly");
    Parts.push_back(V);
  }
  return Parts.size() == 1 ? Parts.front() : B.opaque(LongType, Parts);
}

Instruction *PtxLowering::value(const PtxOperand &Operand) {
  Instruction *V = value(Operand.Words);
  return Operand.IsNegated ? B.logicalNot(V) : V;
}

Instruction *PtxLowering::input(char Role) {
  const auto *Found = findOperand<PtxOperand>(Row, Role, Ptx.Operands);
  return Found && !Found->Words.empty() ? value(*Found) : nullptr;
}

Instruction *PtxLowering::address(char Role) {
  const ArrayRef<StringRef> Words = words(Role);
  if (Words.empty())
    return B.emit(Opcode::Undef, PointerType);
  Instruction *Pointer = B.convert(value(Words.front()), PointerType);
  for (const StringRef Distance : Words.drop_front())
    Pointer = B.index(Pointer, value(Distance), 1);
  return Pointer;
}

Operand PtxLowering::memory() {
  const uint32_t Size = ptxTypeSize(Name);
  const ArrayRef<StringRef> Held =
      Destinations.empty() ? words('v') : Destinations;
  Type Accessed = ptxIntegerType(Name.rsplit('.').second)
                      .value_or(Type{Type::Opaque, Size});
  if (Held.size() > 1) {
    Accessed = {Type::Opaque, static_cast<uint32_t>(Held.size() * Size)};
  } else if (const Instruction *Register =
                 Held.empty() ? nullptr : Values.lookup(Held.front());
             Register && Register->Ty.Size == Size &&
             Row.Result != Yields::Atomic) {
    // The bits are only moved, and may be a pointer's or a float's.
    Accessed = Register->Ty;
  }
  return Operand::ofAddress(address('p'), Accessed);
}

void PtxLowering::writeAddresses() {
  // AMD's assembly does not mark its addresses.
  const bool Stores = namesStore(Name) && !Name.ends_with("time");
  bool Matters = Stores || namesSync(Name);
  for (const PtxOperand &Operand : Ptx.Operands)
    for (const StringRef Word : Operand.Words)
      if (Instruction *Address = Values.lookup(Word);
          Address && Address->Ty.isInteger() && (Stores || Operand.IsAddress)) {
        Matters = true;
        storeAnywhere(Address, {Type::Opaque, 1},
                      B.unknown(IntType, Scope::Thread, Name));
      }
  if (Matters)
    noteNoModel(Name);
}

Instruction *PtxLowering::compute() {
  SmallVector<Instruction *> Inputs;
  for (const PtxOperand &Operand : drop_begin(Ptx.Operands))
    Inputs.push_back(value(Operand));
  if (Destinations.size() == 1)
    if (Instruction *Exact = lowerPtxArithmetic(B, Name, Inputs))
      return Exact;
  if (is_contained({"addc", "madc", "subc"}, Name.split('.').first))
    Inputs.push_back(value(CarryFlag));
  Instruction *Computed = B.opaque(Ty, Inputs);
  if (has("cc")) {
    if (Instruction *Guard = guard())
      Inputs.append({Guard, value(CarryFlag)});
    Values[CarryFlag] = B.opaque(UIntType, Inputs);
  }
  return Computed;
}

/// The first lanes give the address of a row each, whoever gets its elements.
Instruction *PtxLowering::accessRow(PrimitiveOperands &Operands) {
  const int64_t Rows = (has("m16n16") ? 16 : 8) * (has("x4")   ? 4
                                                   : has("x2") ? 2
                                                               : 1);
  const Operand Place = Operand::ofAddress(address('p'), {Type::Opaque, 16});
  Instruction *HasRow = B.binary(Opcode::Lt, laneId(), Rows);
  const auto IfHasRow = [&](function_ref<void()> Access) {
    Rows < WarpSize ? B.emitIf(HasRow, Access) : Access();
  };
  if (Row.Result == Yields::StoreRow) {
    Instruction *Gathered = emitCooperative(Row, Operands);
    IfHasRow([&] { Code.store(Place, Gathered); });
    return nullptr;
  }
  const Operand Loaded = variable(B.emit(Opcode::Undef, Place.Ty));
  IfHasRow([&] { Code.store(Loaded, Code.load(Place)); });
  Operands.Value = Code.load(Loaded);
  return emitCooperative(Row, Operands);
}

void PtxLowering::copyInBulk() {
  const auto Null = [&] { return B.constant(PointerType, 0); };
  const bool ToGlobal = has("bulk_group");
  Instruction *Barrier = ToGlobal ? Null() : address('a');
  // Other blocks then run the same instruction, and count off bytes here.
  if (Name.contains("multicast") || has("cta_group::2"))
    emitAsync(Opcode::BarrierOpaque, Barrier, Name);
  // Only the host knows where a tensor map leads, and how large its box is.
  const bool IsTensor = has("tensor");
  Instruction *To = IsTensor && ToGlobal ? Null() : address('p');
  Instruction *From =
      words('s').empty() || (IsTensor && !ToGlobal) ? Null() : address('s');
  Instruction *Bytes = input('b');
  if (!Bytes)
    Bytes = B.constant(
        LongType,
        IsTensor ? -1
                 : static_cast<int64_t>(std::max<size_t>(words('v').size(), 1) *
                                        ptxTypeSize(Name)));
  Instruction *Copy =
      emitCopy(To, From, Bytes,
               ToGlobal ? Completion::BulkGroup : Completion::BarrierBytes,
               Barrier, Name);
  if (has("reduce") || has("red"))
    Copy->set(Flag::Atomic);
}

Instruction *PtxLowering::executeAsync(bool Spins) {
  const auto Number = [&](int64_t Default) {
    Instruction *Given = input('b');
    return Given ? Given : B.constant(IntType, Default);
  };
  switch (Row.Result) {
  case Yields::CopyAsync: {
    Instruction *To = address('p'), *From = address('s');
    emitCopy(To, From, Number(-1), Completion::Group, nullptr, Name);
    return nullptr;
  }
  case Yields::CopyInBulk:
    copyInBulk();
    return nullptr;
  case Yields::CommitCopies:
  case Yields::AwaitCopies: {
    const Completion Kind =
        has("bulk") ? Completion::BulkGroup : Completion::Group;
    if (Row.Result == Yields::CommitCopies || has("wait_all"))
      commitCopies(Name, Kind);
    if (Row.Result == Yields::AwaitCopies)
      awaitCopies(Number(0), Name, Kind);
    return nullptr;
  }
  default:
    break;
  }

  Instruction *Barrier = address('a');
  Flag Flags = has("relaxed") ? Row.Flags | Flag::Relaxed : Row.Flags;
  if (Spins && Row.Result == Yields::BarrierTest)
    Flags = Flags | Flag::Blocks;
  if (Row.Result == Yields::BarrierArrive && has("expect_tx")) {
    emitBarrierOperation(Yields::BarrierExpect, Barrier, Number(0), Name);
    return emitBarrierOperation(Row.Result, Barrier, nullptr, Name, Flags);
  }
  Instruction *Result =
      emitBarrierOperation(Row.Result, Barrier, input('b'), Name, Flags);
  // Without noinc, the arrival only takes back the count that it adds.
  if (has("noinc"))
    emitBarrierOperation(Yields::BarrierArrive, Barrier, nullptr, Name,
                         Flag::Relaxed);
  return Result;
}

Instruction *PtxLowering::execute(bool Spins) {
  if (hasFlag(Row.Flags, Flag::NoModel) && !Code.IsHost)
    writeAddresses();
  if (isAsync(Row.Result))
    return executeAsync(Spins);
  PrimitiveOperands Operands;
  Operands.Mask = input('m');
  Operands.Value = input('v');
  Operands.Lane = input('l');
  Operands.Id = input('i');
  Operands.Count = input('c');
  Operands.Clamp = input('k');
  Operands.Name = Name;
  Operands.ResultType = Ty;

  switch (Row.Result) {
  case Yields::Trap:
  case Yields::Exit:
    B.terminate(Row.Result == Yields::Trap ? Opcode::Trap : Opcode::Exit);
    return nullptr;
  case Yields::Load:
  case Yields::VolatileLoad: {
    Operand From = memory();
    From.IsVolatile = Row.Result == Yields::VolatileLoad;
    return Code.load(From);
  }
  case Yields::AtomicLoad:
    return atomicLoad(memory(), {});
  case Yields::Store:
  case Yields::AtomicStore:
    if (Operands.Value && Row.Result == Yields::Store)
      Code.store(memory(), Operands.Value);
    else if (Operands.Value)
      atomicStore(memory(), Operands.Value);
    return nullptr;
  case Yields::Atomic: {
    if (Row.Sync != Waits::Nobody)
      emitSync(Row, Operands);
    const AtomicOperation Operation =
        Operands.Value ? findAtomicOperation(Name) : AtomicOperation::Other;
    SmallVector<Instruction *, 2> Inputs;
    if (Operands.Value)
      Inputs.push_back(Operands.Value);
    if (Operation == AtomicOperation::CompareExchange && !words('u').empty())
      Inputs.push_back(input('u'));
    return emitAtomic(Operation, memory(), Inputs, Name).Old;
  }
  case Yields::LoadRow:
  case Yields::StoreRow:
    return accessRow(Operands);
  case Yields::FirstOperand:
    return Operands.Value;
  case Yields::MapRank:
    return Operands.Lane ? mapRank(Operands.Value, Operands.Lane) : nullptr;
  case Yields::Pure:
    if (Row.Sync == Waits::Nobody)
      return Destinations.empty() ? nullptr : compute();
    [[fallthrough]];
  default:
    return emitCooperative(Row, Operands);
  }
}

Instruction *PtxLowering::partFor(StringRef Destination, Instruction *Result) {
  const Instruction *Old = Values.lookup(Destination);
  const Type Held = Old ? Old->Ty : Result->Ty;
  // An election gives the leader's lane first, and then the predicate.
  const StringRef Main =
      Row.Result == Yields::Elect ? Destinations.back() : Destinations.front();
  if (Destinations.size() > 1 &&
      (Row.Sync == Waits::Nobody || Row.Result == Yields::LoadRow))
    return B.opaque(Held, Result);
  return Destination == Main
             ? Result
             : B.unknown(Old ? Held : UIntType, Scope::Thread, Name);
}

void PtxLowering::run(bool Spins) {
  if (Name.empty() || Row.Result == Yields::Jump)
    return;
  Instruction *Guard = guard();
  const bool OnlyComputes = Row.Sync == Waits::Nobody &&
                            !hasFlag(Row.Flags, Flag::NoModel) &&
                            is_contained({Yields::Pure, Yields::FirstOperand,
                                          Yields::MapRank, Yields::Varying},
                                         Row.Result);
  if (!Guard || OnlyComputes) {
    Instruction *Result = execute(Spins);
    for (const StringRef Word : Result ? Destinations : ArrayRef<StringRef>()) {
      Instruction *New = partFor(Word, Result);
      Instruction *&Held = Values[Word];
      Held = Guard && Held ? B.select(Guard, New, Held) : New;
    }
    return;
  }

  SmallVector<Operand> Slots;
  for (const StringRef Word : Destinations) {
    Instruction *Old = Values.lookup(Word);
    Slots.push_back(variable(Old ? Old : B.emit(Opcode::Undef, Ty)));
  }
  B.emitIf(Guard, [&] {
    if (Instruction *Result = execute(Spins))
      for (const auto &[Word, Slot] : zip(Destinations, Slots))
        Code.store(Slot, partFor(Word, Result));
  });
  for (const auto &[Word, Slot] : zip(Destinations, Slots))
    Values[Word] = Code.load(Slot);
}

} // namespace synclint
