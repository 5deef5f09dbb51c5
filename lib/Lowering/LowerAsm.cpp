//===- LowerAsm.cpp - Inline assembly -------------------------------------===//

#include "Lowering/FunctionLowering.h"
#include "Model/Ptx.h"

using namespace clang;

namespace synclint {

void FunctionLowering::lowerAsm(const GCCAsmStmt &Asm) {
  PtxValues Values;
  SmallVector<Operand> Outputs;
  const auto Bind = [&](unsigned Index, Instruction *V) {
    Values[("%" + Twine(Index)).str()] = V;
  };
  for (unsigned I = 0; I < Asm.getNumOutputs(); ++I) {
    Outputs.push_back(lower(Asm.getOutputExpr(I)));
    // An output that no modelled instruction writes may be anything.
    Bind(I,
         Asm.isOutputPlusConstraint(I)
             ? load(Outputs.back())
             : B.unknown(Outputs.back().Ty, Scope::Thread, "inline assembly"));
  }
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I) {
    Instruction *V = value(Asm.getInputExpr(I));
    Bind(Asm.getNumOutputs() + I, V);
    if (unsigned Tied = 0;
        !StringRef(Asm.getInputConstraint(I)).getAsInteger(10, Tied))
      Bind(Tied, V);
  }

  const std::string Text = Asm.getAsmString();
  std::vector<PtxInstruction> Instructions = parsePtx(Text);
  bool Jumps = IsHost;
  for (PtxInstruction &Ptx : Instructions) {
    for (auto &Words : Ptx.Operands)
      for (StringRef &Word : Words)
        if (Word.starts_with("%["))
          Word = Whole.save(
              "%" + Twine(Asm.getNamedOperand(Word.drop_front(2).rtrim(']'))));
    Jumps |=
        Ptx.Mnemonic.starts_with("br") && !Ptx.Mnemonic.starts_with("brev");
    lowerPtx(Ptx, Values);
  }
  for (const auto &[Index, Output] : llvm::enumerate(Outputs))
    store(Output, Jumps ? B.unknown(Output.Ty, Scope::Thread, "inline assembly")
                        : Values[("%" + Twine(Index)).str()]);
}

Instruction *FunctionLowering::ptxValue(ArrayRef<StringRef> Words,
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

void FunctionLowering::lowerPtx(const PtxInstruction &Ptx, PtxValues &Values) {
  const Primitive &Row = findPtxInstruction(Ptx.Mnemonic);
  const unsigned Count = Ptx.Operands.size();
  const auto Words = [&](char Role) {
    const auto Index = findOperand(Row, Role, Count);
    return Index ? ArrayRef<StringRef>(Ptx.Operands[*Index])
                 : ArrayRef<StringRef>();
  };
  const auto Input = [&](char Role) {
    return Words(Role).empty() ? nullptr : ptxValue(Words(Role), Values);
  };
  const ArrayRef<StringRef> Destinations = Words('d');
  const Instruction *Old =
      Destinations.empty() ? nullptr : Values.lookup(Destinations.front());
  const Type Ty = Old ? Old->Ty : UIntType;
  const StringRef Name = Whole.save(Ptx.Mnemonic);
  const auto Memory = [&] {
    const ArrayRef<StringRef> Address = Words('p');
    Instruction *Pointer = Address.empty() ? B.emit(Opcode::Undef, PointerType)
                                           : ptxValue(Address.front(), Values);
    if (Address.size() > 1)
      Pointer = B.index(Pointer, ptxValue(Address.drop_front(), Values), 1);
    const size_t Elements =
        std::max({Destinations.size(), Words('v').size(), size_t{1}});
    return Operand::ofAddress(
        B.convert(Pointer, PointerType),
        Elements == 1
            ? Ty
            : Type{Type::Opaque, static_cast<uint32_t>(Elements * Ty.Size)});
  };

  Instruction *Result = nullptr;
  const auto Execute = [&] {
    PrimitiveOperands Operands;
    Operands.Mask = Input('m');
    Operands.Value = Input('v');
    Operands.Lane = Input('l');
    Operands.Id = Input('i');
    Operands.Count = Input('c');
    Operands.Name = Name;
    Operands.ResultType = Ty;
    // Bits 8 to 12 of a shuffle's clamp operand hold 32 minus the width.
    if (Instruction *Clamp = Input('w'))
      Operands.Width =
          B.binary(Opcode::Sub, B.constant(Clamp->Ty, 32),
                   B.binary(Opcode::And, B.binary(Opcode::Shr, Clamp, 8), 31));

    switch (Row.Result) {
    case Yields::Trap:
    case Yields::Exit:
      return B.terminate(Row.Result == Yields::Trap ? Opcode::Trap
                                                    : Opcode::Exit);
    case Yields::Load:
    case Yields::AtomicLoad: {
      Operand From = Memory();
      From.IsVolatile = Row.Result == Yields::AtomicLoad;
      Result = load(From);
      return;
    }
    case Yields::Store:
    case Yields::Atomic:
      if (Row.Sync != Waits::Nobody)
        emitSync(Row, Operands);
      Result = B.unknown(Ty, Scope::Thread, Name);
      return store(Memory(), Operands.Value ? Operands.Value : Result);
    case Yields::FirstOperand:
      Result = Operands.Value;
      return;
    case Yields::Pure:
      if (Row.Sync == Waits::Nobody && Count > 0) {
        SmallVector<Instruction *> Inputs;
        for (const auto &Operand : llvm::drop_begin(Ptx.Operands))
          Inputs.push_back(ptxValue(Operand, Values));
        const auto Op = findPtxArithmetic(Ptx.Mnemonic);
        Result = Op && Inputs.size() == 2
                     ? B.binary(*Op, B.convert(Inputs[0], UIntType),
                                B.convert(Inputs[1], UIntType))
                     : B.opaque(Ty, Inputs);
        return;
      }
      [[fallthrough]];
    default:
      Result = emitCooperative(Row, Operands);
    }
  };

  Instruction *Guard =
      Ptx.Guard.empty() ? nullptr : ptxValue(Ptx.Guard, Values);
  if (Guard && Ptx.GuardIsNegated)
    Guard = B.logicalNot(Guard);
  const bool Controls = Row.Sync != Waits::Nobody ||
                        Row.Result == Yields::Trap ||
                        Row.Result == Yields::Exit;
  if (Guard && Controls) {
    emitIf(Guard, Execute);
    Result = B.unknown(Ty, Scope::Thread, Name);
  } else {
    Execute();
  }
  // An address in brackets is no destination, but only outputs are read back.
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

} // namespace synclint
