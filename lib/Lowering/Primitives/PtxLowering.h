//===- PtxLowering.h - One instruction of an asm statement ------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_PRIMITIVES_PTXLOWERING_H
#define SYNCLINT_LOWERING_PRIMITIVES_PTXLOWERING_H

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Ptx.h"

namespace synclint {

/// What each register of an asm statement holds.
using PtxValues = llvm::StringMap<Instruction *>;

/// The carry flag, under a name that no register can have.
inline constexpr llvm::StringLiteral CarryFlag = "<carry>";

class PtxLowering : PrimitiveBuilder {
public:
  PtxLowering(Emitter &Code, const PtxInstruction &Ptx, PtxValues &Values);

  /// Does nothing for a label or a jump. If the instruction \p Spins, the
  /// statement repeats it until it succeeds.
  void run(bool Spins);
  /// Null if there is none.
  Instruction *guard();

private:
  llvm::ArrayRef<llvm::StringRef> words(char Role) const {
    return wordsOf(Ptx, Row, Role);
  }
  bool has(llvm::StringRef Qualifier) const {
    return hasQualifier(Ptx.Mnemonic, Qualifier);
  }
  Instruction *value(llvm::ArrayRef<llvm::StringRef> Words);
  Instruction *value(const PtxOperand &Operand);
  /// Null if the instruction has no such operand.
  Instruction *input(char Role);
  Instruction *address(char Role);
  Operand memory();

  Instruction *execute(bool Spins);
  Instruction *compute();
  Instruction *accessRow(PrimitiveOperands &Operands);
  Instruction *executeAsync(bool Spins);
  void copyInBulk();
  void writeAddresses();
  Instruction *partFor(llvm::StringRef Destination, Instruction *Result);

  const PtxInstruction &Ptx;
  const Primitive &Row;
  PtxValues &Values;
  const llvm::StringRef Name;
  const llvm::ArrayRef<llvm::StringRef> Destinations;
  /// Of the first destination.
  Type Ty;
};

/// The result of an instruction on integers or predicates. Null, with nothing
/// emitted, for any other.
Instruction *lowerPtxArithmetic(Builder &B, llvm::StringRef Mnemonic,
                                llvm::ArrayRef<Instruction *> Inputs);

} // namespace synclint

#endif
