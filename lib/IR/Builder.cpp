//===- Builder.cpp - Appends instructions to a function -------------------===//

#include "IR/Builder.h"
#include "IR/Evaluate.h"

namespace synclint {

Builder::Builder(Body &Code)
    : Code(Code), Current(Code.place(Code.createBlock())) {}

Block *Builder::current() {
  if (!Current)
    Current = Code.place(createBlock());
  return Current;
}

Instruction *Builder::emit(Opcode Op, Type Ty,
                           llvm::ArrayRef<Instruction *> Operands) {
  Instruction *I = Code.create(Op, Ty, Operands);
  I->Span = Span;
  current()->append(I);
  return I;
}

Instruction *Builder::constant(Type Ty, int64_t Value) {
  return emit(Opcode::Const, Ty)
      ->setValue(Ty.isInteger() ? wrapTo(Ty, Value) : Value);
}

Instruction *Builder::read(Register R) {
  return emit(Opcode::Register, UIntType)->setReg(R);
}

Instruction *Builder::unknown(Type Ty, Scope Uniform, llvm::StringRef Name) {
  Instruction *I = emit(Opcode::Unknown, Ty)->setScope(Uniform);
  I->Name = Name;
  return I;
}

Instruction *Builder::opaque(Type Ty, llvm::ArrayRef<Instruction *> Operands,
                             llvm::StringRef Name, Flag Flags) {
  Instruction *I = emit(Opcode::Opaque, Ty, Operands);
  I->Name = Name;
  I->Flags = Flags;
  return I;
}

Instruction *Builder::fold(Instruction *I) {
  if ((I->Constant = evaluate(*I))) {
    I->Op = Opcode::Const;
    I->setValue(*I->Constant);
    I->Operands.clear();
  }
  return I;
}

Instruction *Builder::convert(Instruction *V, Type Ty) {
  if (V->Ty == Ty || Ty.Class == Type::Void)
    return V;
  if (V->Ty.isInteger() && Ty.isInteger())
    return fold(emit(Opcode::Cast, Ty, V));
  return opaque(Ty, V, "convert", Flag::Pure);
}

static llvm::StringRef operatorName(Opcode Op) {
  static constexpr const char *Names[] = {"+",   "-",   "*",  "/", "%",
                                          "<<",  ">>",  "&",  "|", "^",
                                          "min", "max", "==", "<"};
  return Names[static_cast<unsigned>(Op) - static_cast<unsigned>(Opcode::Add)];
}

Instruction *Builder::binary(Opcode Op, Instruction *Left, Instruction *Right) {
  using enum Opcode;
  const bool Compares = Op == Eq || Op == Lt;
  const bool Commutes =
      llvm::is_contained({Add, Mul, And, Or, Xor, Min, Max, Eq}, Op);
  const Flag Flags = Commutes ? Flag::Commutative : Flag::None;
  if (!Left->Ty.isInteger() || !Right->Ty.isInteger()) {
    const Type Ty = Left->Ty.isInteger() ? Right->Ty : Left->Ty;
    return opaque(Compares ? BoolType : Ty, {Left, Right}, operatorName(Op),
                  Flag::Pure | Flags);
  }
  // Dependent code has no implicit conversions yet.
  Type Ty = Left->Ty;
  if (Op != Shl && Op != Shr) {
    if (std::pair(Right->Ty.Size, Right->Ty.Class) >
        std::pair(Ty.Size, Ty.Class))
      Ty = Right->Ty;
    Left = convert(Left, Ty);
    Right = convert(Right, Ty);
  }
  Instruction *I = emit(Op, Compares ? BoolType : Ty, {Left, Right});
  I->Flags = Flags;
  return fold(I);
}

Instruction *Builder::binary(Opcode Op, Instruction *Left, int64_t Right) {
  return binary(Op, Left,
                constant(Left->Ty.isInteger() ? Left->Ty : IntType, Right));
}

Instruction *Builder::logicalNot(Instruction *V) {
  return binary(Opcode::Eq, convert(V, BoolType), int64_t{0});
}

Instruction *Builder::select(Instruction *Condition, Instruction *Then,
                             Instruction *Else) {
  Else = convert(Else, Then->Ty);
  if (Condition->Constant)
    return *Condition->Constant ? Then : Else;
  return emit(Opcode::Select, Then->Ty, {Condition, Then, Else});
}

Instruction *Builder::hoist(Opcode Op, Type Ty) {
  Instruction *I = Hoisted.emplace_back(Code.create(Op, Ty));
  I->Span = Span;
  I->Parent = &Code.front();
  return I;
}

Instruction *Builder::addressOf(const Object &Memory) {
  Instruction *&I = Addresses[&Memory];
  if (!I) {
    I = hoist(Opcode::Address, PointerType);
    I->Memory = &Memory;
  }
  return I;
}

Instruction *Builder::offset(Instruction *Pointer, int64_t Bytes,
                             int64_t ArraySize) {
  if (Bytes == 0 && ArraySize == 0)
    return Pointer;
  Instruction *&Distance = Distances[Bytes];
  if (!Distance) {
    Distance = hoist(Opcode::Const, LongType);
    Distance->setValue(Bytes);
  }
  return index(Pointer, Distance, 1)->setArraySize(ArraySize);
}

Instruction *Builder::index(Instruction *Pointer, Instruction *Index,
                            int64_t Stride) {
  return emit(Opcode::Offset, PointerType,
              {convert(Pointer, PointerType),
               Index->Ty.isInteger() ? Index : convert(Index, LongType)})
      ->setStride(Stride);
}

const Object &Builder::declare(int64_t Size, llvm::StringRef Name) {
  const Object *Memory = Code.createObject({Object::Local, Size, Name});
  emit(Opcode::Declare, VoidType)->Memory = Memory;
  return *Memory;
}

void Builder::start(Block *B) {
  if (Current)
    jump(B);
  Current = Code.place(B);
}

void Builder::jump(Block *Target, Flag Flags) {
  emit(Opcode::Jump, VoidType)->Flags = Flags;
  std::exchange(Current, nullptr)->link(Target);
}

void Builder::branch(Instruction *Condition, Block *Then, Block *Else,
                     Flag Flags) {
  Condition = convert(Condition, BoolType);
  if (Condition->Constant || Then == Else) {
    jump(Condition->Constant == 0 ? Else : Then);
    return;
  }
  emit(Opcode::Branch, VoidType, Condition)->Flags = Flags;
  Current->link(Then);
  std::exchange(Current, nullptr)->link(Else);
}

void Builder::emitIf(Instruction *Condition, llvm::function_ref<void()> Then) {
  Block *Taken = createBlock(), *After = createBlock();
  branch(Condition, Taken, After);
  start(Taken);
  Then();
  start(After);
}

void Builder::terminate(Opcode Op, llvm::ArrayRef<Instruction *> Operands) {
  emit(Op, VoidType, Operands);
  Current = nullptr;
}

void Builder::finish(bool KeepReturns) {
  std::vector<Instruction *> &First = Code.front().Instructions;
  First.insert(First.begin(), Hoisted.begin(), Hoisted.end());
  Code.removeUnreachableBlocks();
  // Only neighbours merge, so that definitions stay ahead of their uses.
  Block *Last = &Code.front();
  for (Block *B : llvm::drop_begin(Code.Blocks))
    if (Last->Successors.size() == 1 && Last->Successors.front() == B &&
        B->Predecessors.size() == 1 &&
        !(KeepReturns && Last->terminator()->is(Flag::Returns)))
      Last->absorbSuccessor();
    else
      Last = B;
  Code.removeUnreachableBlocks();
}

} // namespace synclint
