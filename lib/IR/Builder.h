//===- Builder.h - Appends instructions to a function -----------*- C++ -*-===//

#ifndef SYNCLINT_IR_BUILDER_H
#define SYNCLINT_IR_BUILDER_H

#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace synclint {

/// Converts operands as needed and folds constants, so that callers need not
/// care whether the source was well typed.
class Builder {
public:
  explicit Builder(Body &Code);

  /// Given to each new instruction.
  SourceSpan Span;

  Instruction *emit(Opcode Op, Type Ty,
                    llvm::ArrayRef<Instruction *> Operands = {});
  Instruction *constant(Type Ty, int64_t Value);
  Instruction *read(Register R);
  Instruction *unknown(Type Ty, Scope Uniform, llvm::StringRef Name);
  Instruction *opaque(Type Ty, llvm::ArrayRef<Instruction *> Operands,
                      llvm::StringRef Name = {}, Flag Flags = Flag::None);
  /// The same kind of value as \p V, or its nearest in \p Ty.
  Instruction *convert(Instruction *V, Type Ty);
  Instruction *binary(Opcode Op, Instruction *Left, Instruction *Right);
  Instruction *binary(Opcode Op, Instruction *Left, int64_t Right);
  Instruction *logicalNot(Instruction *V);
  Instruction *select(Instruction *Condition, Instruction *Then,
                      Instruction *Else);
  Instruction *addressOf(const Object &Memory);
  Instruction *offset(Instruction *Pointer, int64_t Bytes,
                      int64_t ArraySize = 0);
  Instruction *index(Instruction *Pointer, Instruction *Index, int64_t Stride);
  /// A new local object, alive from here.
  const Object &declare(int64_t Size, llvm::StringRef Name = {});

  Block *createBlock() { return Code.createBlock(); }
  /// Continues in \p B, falling through into it.
  void start(Block *B);
  /// Runs what \p Then emits only if \p Condition holds.
  void emitIf(Instruction *Condition, llvm::function_ref<void()> Then);
  /// These end the block. What follows is unreachable until the next start.
  void jump(Block *Target, Flag Flags = Flag::None);
  void branch(Instruction *Condition, Block *Then, Block *Else,
              Flag Flags = Flag::None);
  void terminate(Opcode Op, llvm::ArrayRef<Instruction *> Operands = {});
  /// Ends the function. With \p KeepReturns, each return statement stays a
  /// jump.
  void finish(bool KeepReturns);

private:
  /// An instruction that all the function's blocks share.
  Instruction *hoist(Opcode Op, Type Ty);

  std::vector<Instruction *> Hoisted;
  llvm::SmallDenseMap<const Object *, Instruction *, 8> Addresses;
  std::map<int64_t, Instruction *> Distances;
  Instruction *fold(Instruction *I);
  Block *current();

  Body &Code;
  Block *Current;
};

} // namespace synclint

#endif
