//===- LowerAtomics.cpp - Atomic operations -------------------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"

using namespace clang;

namespace synclint {

Instruction *PrimitiveBuilder::atomicLoad(const Operand &From, StringRef Name) {
  Instruction *Load = B.emit(Opcode::Load, From.Ty, From.V);
  Load->Flags = Flag::Atomic | Flag::Volatile;
  Load->Name = Name;
  return Load;
}

void PrimitiveBuilder::atomicStore(const Operand &To, Instruction *V) {
  Instruction *Store =
      B.emit(Opcode::Store, To.Ty, {To.V, B.convert(V, To.Ty)});
  Store->Flags = Flag::Atomic | Flag::Assigns;
  Store->Name = To.Name;
}

/// What an update stores. \p Inputs ends with the operand.
static Instruction *combine(Builder &B, AtomicOperation Operation,
                            Instruction *Old, ArrayRef<Instruction *> Inputs) {
  using enum AtomicOperation;
  const Type Ty = Old->Ty;
  if (Operation == Exchange && Inputs.size() == 1)
    return Inputs.front();
  if (!Ty.isInteger() || Operation == Other ||
      Inputs.size() != (Operation == CompareExchange ? 2 : 1) ||
      (Ty.Class == Type::Pointer && Operation != CompareExchange)) {
    SmallVector<Instruction *> All(Inputs);
    All.push_back(Old);
    return B.opaque(Ty, All);
  }
  Instruction *V = B.convert(Inputs.back(), Ty);
  switch (Operation) {
  case CompareExchange:
    return B.select(B.binary(Opcode::Eq, Old, B.convert(Inputs.front(), Ty)), V,
                    Old);
  case Increment: {
    Instruction *Next = B.binary(Opcode::Add, Old, 1);
    Instruction *Below = B.binary(Opcode::Lt, Old, V);
    return B.select(Below, Next, B.constant(Ty, 0));
  }
  case Decrement:
    // Zero wraps around to the largest number, as the type is unsigned.
    return B.binary(Opcode::Min, B.binary(Opcode::Sub, Old, 1), V);
  case Add:
    return B.binary(Opcode::Add, Old, V);
  case Sub:
    return B.binary(Opcode::Sub, Old, V);
  case Min:
    return B.binary(Opcode::Min, Old, V);
  case Max:
    return B.binary(Opcode::Max, Old, V);
  case And:
    return B.binary(Opcode::And, Old, V);
  case Or:
    return B.binary(Opcode::Or, Old, V);
  case Xor:
    return B.binary(Opcode::Xor, Old, V);
  default:
    llvm_unreachable("not an update");
  }
}

PrimitiveBuilder::AtomicValues
PrimitiveBuilder::emitAtomic(AtomicOperation Operation, const Operand &Target,
                             ArrayRef<Instruction *> Inputs, StringRef Name) {
  if (Operation == AtomicOperation::Store) {
    Instruction *V =
        Inputs.size() == 1 ? Inputs.front() : B.opaque(Target.Ty, Inputs);
    atomicStore(Target, V);
    return {V, V};
  }
  Instruction *Old = atomicLoad(Target, Name);
  if (Operation == AtomicOperation::Load)
    return {Old, Old};
  Instruction *New = combine(B, Operation, Old, Inputs);
  atomicStore(Target, New);
  return {Old, New};
}

Instruction *PrimitiveBuilder::compareExchange(const Operand &Target,
                                               const Operand &Expected,
                                               Instruction *Desired,
                                               StringRef Name) {
  Instruction *Wanted = Code.load(Expected);
  Instruction *Old = emitAtomic(AtomicOperation::CompareExchange, Target,
                                {Wanted, Desired}, Name)
                         .Old;
  Code.store(Expected, Old);
  return B.binary(Opcode::Eq, Old, Wanted);
}

Instruction *lowerAtomic(Emitter &Code, const AtomicExpr &Atomic) {
  using enum AtomicOperation;
  constexpr StringRef Name = "an atomic operation";
  PrimitiveBuilder Primitives(Code);
  const StringRef Builtin = Atomic.getOpAsString();
  const AtomicOperation Operation =
      Builtin.ends_with("init") ? Store : findAtomicOperation(Builtin);
  const QualType Ty = Atomic.getValueType();
  const Operand Target = Code.dereference(Atomic.getPtr(), Ty);
  // The generic forms of GCC's builtins pass all values by address.
  const bool ByAddress =
      (Builtin.starts_with("__atomic") || Builtin.starts_with("__scoped")) &&
      Operation <= CompareExchange && !Builtin.ends_with("_n");
  const auto Input = [&](const Expr *E) {
    return ByAddress ? Code.load(Code.dereference(E, Ty)) : Code.value(E);
  };
  if (Operation == CompareExchange) {
    const Operand Expected = Code.dereference(Atomic.getVal1(), Ty);
    return Primitives.compareExchange(Target, Expected, Input(Atomic.getVal2()),
                                      Name);
  }
  SmallVector<Instruction *, 1> Inputs;
  // The pointer and the order are all that __atomic_clear and its kin take.
  if (Operation != Load && (Operation == Store || Atomic.getNumSubExprs() > 2))
    Inputs.push_back(Input(Atomic.getVal1()));
  const auto [Old, New] =
      Primitives.emitAtomic(Operation, Target, Inputs, Name);
  if (ByAddress && Operation != Store)
    Code.store(Code.dereference(
                   Operation == Load ? Atomic.getVal1() : Atomic.getVal2(), Ty),
               Old);
  return givesNewValue(Builtin) ? New : Old;
}

static AtomicOperation operationOf(const CallSite &Site) {
  using enum AtomicOperation;
  if (!Site.Name.empty() || !Site.Callee)
    return Site.Name == "wait" ? Load : findAtomicOperation(Site.Name);
  switch (Site.Callee->getOverloadedOperator()) {
  case OO_None:
    return isa<CXXConversionDecl>(Site.Callee) ? Load : Other;
  case OO_Equal:
    return Store;
  case OO_PlusPlus:
  case OO_PlusEqual:
    return Add;
  case OO_MinusMinus:
  case OO_MinusEqual:
    return Sub;
  case OO_AmpEqual:
    return And;
  case OO_PipeEqual:
    return Or;
  case OO_CaretEqual:
    return Xor;
  default:
    return Other;
  }
}

std::optional<Operand> lowerAtomicMethod(Emitter &Code, const CallSite &Site,
                                         const ClassName &Class) {
  if (Class.Arguments.empty() ||
      Class.Arguments.front().getKind() != TemplateArgument::Type ||
      Site.ReceiverType->isDependentType())
    return std::nullopt;
  const QualType Ty = Class.Arguments.front().getAsType();
  // An atomic is its value, and an atomic_ref a pointer to one.
  const bool IsReference = Class.Name == "atomic_ref";
  if (const auto *Constructor =
          dyn_cast_if_present<CXXConstructorDecl>(Site.Callee)) {
    if (Site.Arguments.size() != 1 || Constructor->isCopyOrMoveConstructor())
      return std::nullopt;
    if (IsReference)
      Code.store(Operand::ofAddress(Site.Destination, PointerType),
                 Code.address(Site.Arguments.front()));
    else
      Code.store(Code.place(Site.Destination, Ty),
                 Code.value(Site.Arguments.front()));
    return Code.place(Site.Destination, Site.ResultType);
  }

  const AtomicOperation Operation = operationOf(Site);
  const OverloadedOperatorKind Operator =
      Site.Callee ? Site.Callee->getOverloadedOperator() : OO_None;
  const bool Steps = Operator == OO_PlusPlus || Operator == OO_MinusMinus;
  const size_t Needed = Operation == AtomicOperation::CompareExchange
                            ? 2
                            : Operation != AtomicOperation::Load && !Steps;
  if (!Site.Receiver || Operation == AtomicOperation::Other ||
      Site.Arguments.size() < Needed)
    return std::nullopt;

  PrimitiveBuilder Primitives(Code);
  Instruction *Address = Primitives.addressOfObject(Site.Receiver);
  if (IsReference)
    Address = Code.load(Operand::ofAddress(Address, PointerType));
  const Operand Target = Code.place(Address, Ty);
  const StringRef Name =
      Code.save((Site.Name.empty() ? Class.Name : Site.Name) + "()");
  if (Operation == AtomicOperation::CompareExchange) {
    const Operand Expected = Code.lower(Site.Arguments[0]);
    return Code.fillResult(
        Site, Primitives.compareExchange(Target, Expected,
                                         Code.value(Site.Arguments[1]), Name));
  }
  SmallVector<Instruction *, 1> Inputs;
  if (Operation != AtomicOperation::Load)
    Inputs.push_back(Steps ? Code.B.constant(IntType, 1)
                           : Code.value(Site.Arguments.front()));
  const auto [Old, New] =
      Primitives.emitAtomic(Operation, Target, Inputs, Name);
  const bool IsPostfix = Steps && !Site.Arguments.empty();
  return Code.fillResult(Site, Operator != OO_None && !IsPostfix ? New : Old);
}

} // namespace synclint
