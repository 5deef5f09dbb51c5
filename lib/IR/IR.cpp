//===- IR.cpp - The intermediate representation ---------------------------===//

#include "IR/IR.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace synclint {

static constexpr int Variadic = OpcodeInfo::Variadic;
static constexpr OpcodeInfo OpcodeTable[] = {
#define OPCODE(Id, Spelling, Count, First, Second)                             \
  {Spelling, Count, {First, Second}},
#include "IR/Opcodes.def"
};

const OpcodeInfo &opcodeInfo(Opcode Op) {
  return OpcodeTable[llvm::to_underlying(Op)];
}

std::optional<Opcode> findOpcode(llvm::StringRef Spelling) {
  for (const auto &[Index, Info] : llvm::enumerate(OpcodeTable))
    if (Info.Spelling == Spelling)
      return static_cast<Opcode>(Index);
  return std::nullopt;
}

std::string registerName(Register R) {
  if (R == Register::LinearId)
    return "the thread's rank";
  static constexpr const char *Names[] = {"threadIdx.", "blockIdx.",
                                          "blockDim.", "gridDim."};
  const auto Index = static_cast<unsigned>(R);
  return std::string(Names[Index / 3]) + "xyz"[Index % 3];
}

const Instruction *Instruction::strip() const {
  const Instruction *I = this;
  while (I->Op == Opcode::Copy)
    I = I->operand(0);
  return I;
}

void Instruction::becomeCopyOf(Instruction *Source) {
  Op = Opcode::Copy;
  Operands.assign({Source});
}

void Block::append(Instruction *I) {
  I->Parent = this;
  Instructions.push_back(I);
}

void Block::insertBeforeTerminator(Instruction *I) {
  I->Parent = this;
  Instructions.insert(Instructions.end() - 1, I);
}

void Block::link(Block *Successor) {
  Successors.push_back(Successor);
  Successor->Predecessors.push_back(this);
}

void Block::unlink(unsigned SuccessorIndex) {
  Block *Target = Successors[SuccessorIndex];
  Successors.erase(Successors.begin() + SuccessorIndex);
  auto *Edge = llvm::find(Target->Predecessors, this);
  const auto Position = Edge - Target->Predecessors.begin();
  Target->Predecessors.erase(Edge);
  for (Instruction *I : Target->Instructions)
    if (I->Op == Opcode::Phi)
      I->Operands.erase(I->Operands.begin() + Position);
}

void Block::absorbSuccessor() {
  Block *Next = Successors.front();
  assert(Successors.size() == 1 && Next->Predecessors.size() == 1);
  Instructions.pop_back();
  for (Instruction *I : std::exchange(Next->Instructions, {}))
    append(I);
  Successors = std::exchange(Next->Successors, {});
  for (Block *Successor : Successors)
    llvm::replace(Successor->Predecessors, Next, this);
}

void Block::printAsOperand(llvm::raw_ostream &OS, bool) const {
  OS << 'b' << Id;
}

Block *Body::createBlock() {
  return new (Memory.Blocks.Allocate()) Block{this};
}

Block *Body::place(Block *B) {
  B->Id = Blocks.size();
  Blocks.push_back(B);
  return B;
}

Instruction *Body::create(Opcode Op, Type Ty,
                          llvm::ArrayRef<Instruction *> Operands) {
  auto *I = new (Memory.Instructions.Allocate()) Instruction;
  I->Op = Op;
  I->Id = NextId++;
  I->Ty = Ty;
  I->Operands.assign(Operands.begin(), Operands.end());
  return I;
}

Instruction *Body::createNear(const Instruction &Near, Opcode Op, Type Ty,
                              llvm::ArrayRef<Instruction *> Operands) {
  Instruction *I = create(Op, Ty, Operands);
  I->Parent = Near.Parent;
  I->Context = Near.Context;
  I->Span = Near.Span;
  return I;
}

Instruction *Body::clone(const Instruction &I) {
  auto *Clone = new (Memory.Instructions.Allocate()) Instruction(I);
  Clone->Id = NextId++;
  return Clone;
}

Object *Body::createObject(const Object &Like) {
  return new (Memory.Objects.Allocate()) Object(Like);
}

void Body::removeUnreachableBlocks() {
  llvm::BitVector Reached(Blocks.size());
  Reached.set(0);
  llvm::SmallVector<Block *> Pending = {&front()};
  while (!Pending.empty())
    for (Block *Successor : Pending.pop_back_val()->Successors)
      if (!Reached.test(Successor->Id)) {
        Reached.set(Successor->Id);
        Pending.push_back(Successor);
      }

  for (Block *B : std::exchange(Blocks, {})) {
    if (Reached.test(B->Id))
      place(B);
    else
      while (!B->Successors.empty())
        B->unlink(0);
  }
}

} // namespace synclint
