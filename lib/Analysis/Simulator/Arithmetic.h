//===- Arithmetic.h - Pure instructions on simulated values -----*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_ARITHMETIC_H
#define SYNCLINT_ANALYSIS_SIMULATOR_ARITHMETIC_H

#include "Analysis/Simulator/Value.h"
#include "IR/IR.h"

namespace synclint {

/// The size that the lowering gives to a type which rests on a template
/// parameter. The simulator takes such a type as float.
inline constexpr int64_t DependentSize = 4096;

/// For an arithmetic \p Op but Cast and Offset, on operands of type \p Ty.
Value applyBinary(Opcode Op, Type Ty, const Value &Left, const Value &Right);
Value applyCast(Type To, const Value &From);

/// What is known of an Opaque instruction.
struct OpaqueOperation {
  enum Kind : uint8_t {
    Other,
    Literal,
    Convert,
    Binary,
    AtMost,
    Counting,
    Rounding,
    Blur
  };

  explicit OpaqueOperation(const Instruction &I);
  /// Where the meaning is not known, equal operands still give equal results.
  Value apply(const Instruction &I, llvm::ArrayRef<Value> Operands,
              unsigned Seed) const;

  Kind What = Other;
  Opcode Op = Opcode::Undef;
  uint64_t Key = 0;
  int64_t (*Count)(uint64_t, unsigned Bits) = nullptr;
  double (*Round)(double) = nullptr;

private:
  std::optional<Value> applyExactly(const Instruction &I,
                                    llvm::ArrayRef<Value> Operands) const;
};

} // namespace synclint

#endif
