//===- PrimitiveBuilder.h - What all kinds of primitive share ---*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVEBUILDER_H
#define SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVEBUILDER_H

#include "Lowering/Primitives/Primitives.h"
#include "Model/Atomics.h"

namespace synclint {

/// The operands of a primitive, by role. Any may be null.
struct PrimitiveOperands {
  Instruction *Group = nullptr, *Mask = nullptr, *Value = nullptr,
              *Lane = nullptr, *Width = nullptr, *Clamp = nullptr,
              *Id = nullptr, *Count = nullptr;
  llvm::StringRef Name;
  Type ResultType;
};

class PrimitiveBuilder {
public:
  explicit PrimitiveBuilder(Emitter &Code)
      : Code(Code), B(Code.B), Context(Code.Context), Types(Code.Types),
        WarpSize(Code.WarpSize) {}

  Instruction *emitSync(const Primitive &Row, PrimitiveOperands &Operands);
  Instruction *groupDescriptor(const clang::Expr *E, clang::QualType Ty);
  /// The address of the object that \p E is or points to.
  Instruction *addressOfObject(const clang::Expr *E);

  struct AtomicValues {
    Instruction *Old, *New;
  };
  /// A comparison has two inputs: what is expected, and what is then stored.
  AtomicValues emitAtomic(AtomicOperation Operation, const Operand &Target,
                          llvm::ArrayRef<Instruction *> Inputs,
                          llvm::StringRef Name);
  /// C++'s form, which updates \p Expected and gives whether it stored.
  Instruction *compareExchange(const Operand &Target, const Operand &Expected,
                               Instruction *Desired, llvm::StringRef Name);

protected:
  using Expr = clang::Expr;
  using QualType = clang::QualType;

  /// Emits the sync point of \p Row, if it has one, and its result.
  Instruction *emitCooperative(const Primitive &Row,
                               PrimitiveOperands Operands);
  /// Does the same, with the operands that a call gives.
  Operand callCooperative(const CallSite &Site, const Primitive &Row,
                          PrimitiveOperands Operands);
  Instruction *group(Scope S) { return B.constant(ULongType, groupCode(S)); }
  Instruction *groupOfType(QualType Ty);
  Instruction *groupCodeOf(Instruction *Descriptor);
  Instruction *laneId();
  Instruction *specialRegister(llvm::StringRef Name);
  /// Lists the assumption that \p Name waits for nobody. Gives a varying value.
  Instruction *noteNoModel(llvm::StringRef Name);
  /// Stores \p V somewhere in the object that \p Pointer points into.
  void storeAnywhere(Instruction *Pointer, Type Ty, Instruction *V);
  /// A new local variable, which carries a value past a join.
  Operand variable(Instruction *Initial);
  Instruction *atomicLoad(const Operand &From, llvm::StringRef Name);
  void atomicStore(const Operand &To, Instruction *V);
  Instruction *mapRank(Instruction *Pointer, Instruction *Rank);
  Instruction *readCluster(Opcode Query, llvm::StringRef Name);

  Instruction *emitAsync(Opcode Op, llvm::ArrayRef<Instruction *> Operands,
                         llvm::StringRef Name, Type Ty = VoidType);
  Instruction *emitCopy(Instruction *To, Instruction *From, Instruction *Bytes,
                        Completion Kind, Instruction *Barrier,
                        llvm::StringRef Name);
  void commitCopies(llvm::StringRef Name, Completion Kind = Completion::Group);
  void awaitCopies(Instruction *Newest, llvm::StringRef Name,
                   Completion Kind = Completion::Group);
  /// \p Number is a count, a token or a parity. Null stands for 1.
  Instruction *emitBarrierOperation(Yields Operation, Instruction *Barrier,
                                    Instruction *Number, llvm::StringRef Name,
                                    Flag Flags = Flag::None);

  /// Where a tile's descriptor has the code of its parent.
  static constexpr int64_t ParentShift = 16;

  Emitter &Code;
  Builder &B;
  clang::ASTContext &Context;
  TypeLayout &Types;
  const unsigned WarpSize;
};

Operand lowerIntrinsic(Emitter &Code, const CallSite &Site,
                       const Primitive &Row);
Operand lowerGroupOperation(Emitter &Code, const CallSite &Site);
/// A method of cuda::atomic or cuda::atomic_ref. Gives nothing, and emits
/// nothing, for one that it does not know.
std::optional<Operand> lowerAtomicMethod(Emitter &Code, const CallSite &Site,
                                         const ClassName &Class);
/// These three likewise give nothing for a form that they do not know.
std::optional<Operand> lowerAsyncFunction(Emitter &Code, const CallSite &Site,
                                          const Primitive &Row);
std::optional<Operand> lowerAsyncMethod(Emitter &Code, const CallSite &Site,
                                        const ClassName &Class);
/// For a group's wait it emits only what comes before the group's barrier.
std::optional<Operand> lowerAsyncOfGroup(Emitter &Code, const CallSite &Site,
                                         const Primitive &Row,
                                         Instruction *Descriptor);
/// A thread's rank in a group, the group's size, or the same of a tile.
Instruction *queryGroup(Emitter &Code, Yields Query, Instruction *Descriptor);
Operand lowerCub(Emitter &Code, const CallSite &Site, const ClassName &Class);

} // namespace synclint

#endif
