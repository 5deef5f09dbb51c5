//===- LowerAsm.cpp - Inline assembly -------------------------------------===//

#include "Lowering/Primitives/PtxLowering.h"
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
  void lowerPtxWithJumps(llvm::ArrayRef<PtxInstruction> Instructions,
                         PtxValues &Values);
};

} // namespace

/// Whether a later instruction jumps back to a label before \p Ptx.
static bool isInLoop(ArrayRef<PtxInstruction> All, const PtxInstruction &Ptx) {
  const size_t Index = &Ptx - All.data();
  for (const PtxInstruction &Label : All.take_front(Index))
    for (const PtxInstruction &Jump :
         Label.Label.empty() ? ArrayRef<PtxInstruction>() : All.slice(Index))
      if (const Primitive &Row = findPtxInstruction(Jump.Mnemonic);
          Row.Result == Yields::Jump &&
          llvm::is_contained(wordsOf(Jump, Row, 'v'), Label.Label))
        return true;
  return false;
}

static bool accessesMemory(const Primitive &Row) {
  return isAsync(Row.Result) ||
         (Row.Result >= Yields::Load && Row.Result <= Yields::Atomic);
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
    // A jump forward may skip an access.
    Controls |=
        !Code.IsHost && (controls(Row) || (Jumps && accessesMemory(Row) &&
                                           !isInLoop(Instructions, Ptx)));
  }
  // Most jumps only spin on a flag, which is not worth a loop in the graph.
  if (Jumps && Controls)
    lowerPtxWithJumps(Instructions, Values);
  else
    for (const PtxInstruction &Ptx : Instructions)
      PtxLowering(Code, Ptx, Values).run(isInLoop(Instructions, Ptx));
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
      PtxLowering(Code, Ptx, Values).run(isInLoop(Instructions, Ptx));
      continue;
    }
    Spill();
    Instruction *Taken =
        hasFlag(Row.Flags, Flag::NoModel)
            ? B.unknown(BoolType, scopeOfLanes(WarpSize), "inline assembly")
            : PtxLowering(Code, Ptx, Values).guard();
    Block *Next = B.createBlock();
    B.branch(Taken ? Taken : B.constant(BoolType, 1), Targets[Nearest], Next);
    B.start(Next);
  }
}

void lowerAsm(Emitter &Code, const GCCAsmStmt &Asm) {
  AsmLowering(Code).lowerAsm(Asm);
}

} // namespace synclint
