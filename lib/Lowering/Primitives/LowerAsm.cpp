//===- LowerAsm.cpp - Inline assembly -------------------------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Ptx.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace synclint {
namespace {

class AsmLowering : public PrimitiveBuilder {
public:
  using PrimitiveBuilder::PrimitiveBuilder;

  void lowerAsm(const GCCAsmStmt &Asm);

private:
  using PtxValues = llvm::StringMap<Instruction *>;

  void lowerPtxWithJumps(llvm::ArrayRef<PtxInstruction> Instructions,
                         PtxValues &Values);
  Instruction *ptxGuard(const PtxInstruction &Ptx, PtxValues &Values);
  void lowerPtx(const PtxInstruction &Ptx, PtxValues &Values);
  Instruction *ptxValue(llvm::ArrayRef<llvm::StringRef> Words,
                        PtxValues &Values);
};

} // namespace

/// The carry flag, under a name that no register can have.
static constexpr llvm::StringLiteral CarryFlag = "<carry>";

static ArrayRef<StringRef> wordsOf(const PtxInstruction &Ptx,
                                   const Primitive &Row, char Role) {
  const auto *Found = findOperand<PtxOperand>(Row, Role, Ptx.Operands);
  // Not every form of an instruction has a destination.
  if (!Found || (Role == 'd' && (Found->IsAddress || Found->Words.empty() ||
                                 llvm::isDigit(Found->Words.front().front()))))
    return {};
  return Found->Words;
}

/// Whether it matters which threads execute an instruction.
static bool controls(const Primitive &Row) {
  return Row.Sync != Waits::Nobody || Row.Result == Yields::Trap ||
         Row.Result == Yields::Exit;
}

void AsmLowering::lowerAsm(const GCCAsmStmt &Asm) {
  PtxValues Values;
  SmallVector<Operand> Outputs;
  const auto Bind = [&](unsigned Index, Instruction *V) {
    Values[("%" + Twine(Index)).str()] = V;
  };
  for (unsigned I = 0; I < Asm.getNumOutputs(); ++I) {
    Outputs.push_back(Code.lower(Asm.getOutputExpr(I)));
    // An output that no modelled instruction writes may be anything.
    Bind(I,
         Asm.isOutputPlusConstraint(I)
             ? Code.load(Outputs.back())
             : B.unknown(Outputs.back().Ty, Scope::Thread, "inline assembly"));
  }
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I) {
    Instruction *V = Code.value(Asm.getInputExpr(I));
    Bind(Asm.getNumOutputs() + I, V);
    if (unsigned Tied = 0;
        !StringRef(Asm.getInputConstraint(I)).getAsInteger(10, Tied))
      Bind(Tied, V);
  }

  const std::string Text = Asm.getAsmString();
  std::vector<PtxInstruction> Instructions = parsePtx(
      Text, Context.getTargetInfo().getTriple().isAMDGPU() ? AsmDialect::Amd
                                                           : AsmDialect::Ptx);
  bool Jumps = Code.IsHost, Controls = false;
  for (PtxInstruction &Ptx : Instructions) {
    for (PtxOperand &Operand : Ptx.Operands)
      for (StringRef &Word : Operand.Words)
        if (Word.starts_with("%["))
          Word = Code.save(
              "%" + Twine(Asm.getNamedOperand(Word.drop_front(2).rtrim(']'))));
    const Primitive &Row = findPtxInstruction(Ptx.Mnemonic);
    Jumps |= Row.Result == Yields::Jump;
    Controls |= controls(Row) && !Code.IsHost;
  }
  // Most jumps only spin on a flag, which is not worth a loop in the graph.
  if (Jumps && Controls)
    lowerPtxWithJumps(Instructions, Values);
  else
    for (const PtxInstruction &Ptx : Instructions)
      lowerPtx(Ptx, Values);
  for (const auto &[Index, Output] : llvm::enumerate(Outputs))
    Code.store(Output, Jumps && !Controls ? B.unknown(Output.Ty, Scope::Thread,
                                                      "inline assembly")
                                          : Values[("%" + Twine(Index)).str()]);
}

void AsmLowering::lowerPtxWithJumps(ArrayRef<PtxInstruction> Instructions,
                                    PtxValues &Values) {
  // Registers cross a label in local variables, which promotion removes again.
  llvm::MapVector<StringRef, Operand> Slots;
  const auto AddSlot = [&](StringRef Word) {
    if (Slots.contains(Word))
      return;
    Instruction *&Held = Values[Word];
    if (!Held)
      Held = B.unknown(ULongType, Scope::Thread, "inline assembly");
    Slots[Word] =
        Operand::ofAddress(B.addressOf(B.declare(Held->Ty.Size)), Held->Ty);
  };
  const auto Spill = [&] {
    for (const auto &[Word, Slot] : Slots)
      Code.store(Slot, Values[Word]);
  };
  AddSlot(CarryFlag);
  llvm::MapVector<const PtxInstruction *, Block *> Targets;
  for (const PtxInstruction &Ptx : Instructions) {
    if (!Ptx.Label.empty())
      Targets[&Ptx] = B.createBlock();
    llvm::for_each(wordsOf(Ptx, findPtxInstruction(Ptx.Mnemonic), 'd'),
                   AddSlot);
  }

  for (const PtxInstruction &Ptx : Instructions) {
    const Primitive &Row = findPtxInstruction(Ptx.Mnemonic);
    if (Block *Here = Targets.lookup(&Ptx)) {
      Spill();
      B.start(Here);
      for (const auto &[Word, Slot] : Slots)
        Values[Word] = Code.load(Slot);
      continue;
    }
    // Braces let a statement use one name for several labels.
    const PtxInstruction *Nearest = nullptr;
    for (const PtxInstruction *Label : llvm::make_first_range(Targets))
      if (Row.Result == Yields::Jump &&
          llvm::is_contained(wordsOf(Ptx, Row, 'v'), Label->Label) &&
          (!Nearest || std::abs(Label - &Ptx) < std::abs(Nearest - &Ptx)))
        Nearest = Label;
    if (!Nearest) {
      if (Row.Result == Yields::Jump)
        noteNoModel(Ptx.Mnemonic);
      lowerPtx(Ptx, Values);
      continue;
    }
    Spill();
    Instruction *Taken =
        hasFlag(Row.Flags, Flag::NoModel)
            ? B.unknown(BoolType, scopeOfLanes(WarpSize), "inline assembly")
            : ptxGuard(Ptx, Values);
    Block *Next = B.createBlock();
    B.branch(Taken ? Taken : B.constant(BoolType, 1), Targets[Nearest], Next);
    B.start(Next);
  }
}

Instruction *AsmLowering::ptxGuard(const PtxInstruction &Ptx,
                                   PtxValues &Values) {
  if (Ptx.Guard.empty())
    return nullptr;
  Instruction *Guard = ptxValue(Ptx.Guard, Values);
  return Ptx.GuardIsNegated ? B.logicalNot(Guard) : Guard;
}

Instruction *AsmLowering::ptxValue(ArrayRef<StringRef> Words,
                                   PtxValues &Values) {
  SmallVector<Instruction *> Parts;
  for (const StringRef Word : Words) {
    int64_t Number = 0;
    Instruction *V = Values.lookup(Word);
    if (!V && !Word.rtrim('U').getAsInteger(0, Number))
      V = B.constant(Number > INT32_MAX ? UIntType : IntType, Number);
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

void AsmLowering::lowerPtx(const PtxInstruction &Ptx, PtxValues &Values) {
  const Primitive &Row = findPtxInstruction(Ptx.Mnemonic);
  if (Ptx.Mnemonic.empty() || Row.Result == Yields::Jump)
    return;
  const auto Words = [&](char Role) { return wordsOf(Ptx, Row, Role); };
  const auto Input = [&](char Role) {
    return Words(Role).empty() ? nullptr : ptxValue(Words(Role), Values);
  };
  const ArrayRef<StringRef> Destinations = Words('d');
  const Instruction *Old =
      Destinations.empty() ? nullptr : Values.lookup(Destinations.front());
  const unsigned Size = ptxTypeSize(Ptx.Mnemonic);
  const Type Ty = Old ? Old->Ty : Size == 8 ? ULongType : UIntType;
  const StringRef Name = Code.save(Ptx.Mnemonic);
  const auto Memory = [&] {
    const ArrayRef<StringRef> Address = Words('p');
    Instruction *Pointer = Address.empty() ? B.emit(Opcode::Undef, PointerType)
                                           : ptxValue(Address.front(), Values);
    if (Address.size() > 1)
      Pointer = B.index(Pointer, ptxValue(Address.drop_front(), Values), 1);
    const size_t Elements =
        std::max({Destinations.size(), Words('v').size(), size_t{1}});
    Type Accessed =
        Destinations.empty() && Size < 4 ? Type{Type::Unsigned, Size} : Ty;
    if (Elements > 1)
      Accessed = {Type::Opaque,
                  static_cast<uint32_t>(Elements * Accessed.Size)};
    // A copy moves at most 16 bytes.
    if (const Instruction *Bytes = Input('b'))
      Accessed = {Type::Opaque, static_cast<uint32_t>(std::clamp<int64_t>(
                                    Bytes->Constant.value_or(16), 1, 16))};
    return Operand::ofAddress(B.convert(Pointer, PointerType), Accessed);
  };
  const auto WriteAddresses = [&] {
    // AMD's assembly does not mark its addresses.
    const bool Stores =
        namesStore(Ptx.Mnemonic) && !Ptx.Mnemonic.ends_with("time");
    bool Matters = Stores || namesSync(Ptx.Mnemonic);
    for (const PtxOperand &Operand : Ptx.Operands) {
      for (const StringRef Word : Operand.Words)
        if (Instruction *Address = Values.lookup(Word);
            Address && Address->Ty.isInteger() &&
            (Stores || Operand.IsAddress)) {
          Matters = true;
          storeAnywhere(Address, {Type::Opaque, 1},
                        B.unknown(IntType, Scope::Thread, Name));
        }
    }
    if (Matters)
      noteNoModel(Name);
  };

  Instruction *Guard = ptxGuard(Ptx, Values);
  const auto Compute = [&] {
    SmallVector<Instruction *> Inputs;
    for (const PtxOperand &Operand : llvm::drop_begin(Ptx.Operands))
      Inputs.push_back(ptxValue(Operand.Words, Values));
    if (llvm::is_contained({"addc", "madc", "subc"}, Name.split('.').first))
      Inputs.push_back(ptxValue(CarryFlag, Values));
    const auto Op = findPtxArithmetic(Ptx.Mnemonic);
    if (Op == Opcode::Cast && Inputs.size() == 1)
      return B.convert(Inputs.front(), UIntType);
    if (Op && Op != Opcode::Cast && Inputs.size() == 2)
      return B.binary(*Op, B.convert(Inputs[0], UIntType),
                      B.convert(Inputs[1], UIntType));
    Instruction *Computed = B.opaque(Ty, Inputs);
    if (Name.contains(".cc.")) {
      if (Guard)
        Inputs.append({Guard, ptxValue(CarryFlag, Values)});
      Values[CarryFlag] = B.opaque(UIntType, Inputs);
    }
    return Computed;
  };

  Instruction *Result = nullptr;
  const auto Execute = [&] {
    if (hasFlag(Row.Flags, Flag::NoModel) && !Code.IsHost)
      WriteAddresses();
    PrimitiveOperands Operands;
    Operands.Mask = Input('m');
    Operands.Value = Input('v');
    Operands.Lane = Input('l');
    Operands.Id = Input('i');
    Operands.Count = Input('c');
    Operands.Name = Name;
    Operands.ResultType = Ty;
    Operands.Clamp = Input('k');

    switch (Row.Result) {
    case Yields::Trap:
    case Yields::Exit:
      return B.terminate(Row.Result == Yields::Trap ? Opcode::Trap
                                                    : Opcode::Exit);
    case Yields::Load:
    case Yields::AtomicLoad: {
      Operand From = Memory();
      From.IsVolatile = Row.Result == Yields::AtomicLoad;
      Result = Code.load(From);
      return;
    }
    case Yields::Store:
    case Yields::Atomic:
      if (Row.Sync != Waits::Nobody)
        emitSync(Row, Operands);
      Result = B.unknown(Ty, Scope::Thread, Name);
      return Code.store(Memory(), Operands.Value ? Operands.Value : Result);
    case Yields::AsyncStore: {
      Instruction *Assumption =
          B.unknown(IntType, Scope::Grid,
                    Code.save("what '" + Name +
                              "' stores is waited for before it is read"));
      return Assumption->set(Flag::NoModel);
    }
    case Yields::FirstOperand:
      Result = Operands.Value;
      return;
    case Yields::Pure:
      if (Row.Sync == Waits::Nobody) {
        Result = Destinations.empty() ? nullptr : Compute();
        return;
      }
      [[fallthrough]];
    default:
      Result = emitCooperative(Row, Operands);
    }
  };

  if (Guard && controls(Row)) {
    B.emitIf(Guard, Execute);
    Result = B.unknown(Ty, Scope::Thread, Name);
  } else {
    Execute();
  }
  for (const StringRef Word : Result ? Destinations : ArrayRef<StringRef>()) {
    Instruction *&Slot = Values[Word];
    const Type Held = Slot ? Slot->Ty : Result->Ty;
    Instruction *New = Result;
    if (Word != Destinations.front() && Row.Sync != Waits::Nobody)
      New = B.unknown(Held, Scope::Thread, Name);
    else if (Destinations.size() > 1 && Row.Sync == Waits::Nobody)
      New = B.opaque(Held, Result);
    Slot = Guard && Slot ? B.opaque(Held, {Guard, Slot, New}) : New;
  }
}

void lowerAsm(Emitter &Code, const GCCAsmStmt &Asm) {
  AsmLowering(Code).lowerAsm(Asm);
}

} // namespace synclint
