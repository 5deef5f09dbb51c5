//===- EscapeAnalysis.cpp - Host variables that other code can change -----===//

#include "Analysis/Graph/EscapeAnalysis.h"

namespace synclint {

/// A function that lies deeper than this below a call may do anything.
static constexpr unsigned MaxDepth = 6;

/// The C library, the GPU runtimes and the stream operators are done with their
/// arguments when they return, and call nothing of the user's.
static bool isSelfContained(const Function &F) {
  return F.InSystemHeader &&
         (!F.Name.contains("::") || F.Name.ends_with("operator<<") ||
          F.Name.ends_with("operator>>"));
}

EscapeAnalysis::EscapeAnalysis(const Graph &G, Module &Mod,
                               const PointsTo &Pointers)
    : G(G), Mod(Mod), Pointers(Pointers), Positions(G.Code.instructionCount()) {
  unsigned Position = 0;
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      Positions[I->Id] = ++Position;
      if (I->Op == Opcode::Store)
        visitStore(*I);
      else if (I->Op == Opcode::Call)
        visitCall(*I);
    }
}

void EscapeAnalysis::add(const Object &Memory, const Instruction &At) {
  if (Memory.Space != Object::Local || Since.contains(&Memory))
    return;
  // What escapes in one iteration has escaped throughout the next.
  const Block *First = At.Parent;
  bool InLoop = false;
  for (const Block *B : llvm::drop_begin(G.Code.Blocks, At.Parent->Id))
    for (const Block *Header : B->Successors)
      if (Header->Id <= First->Id) {
        First = Header;
        InLoop = true;
      }
  Since.try_emplace(
      &Memory, Positions[(InLoop ? First->Instructions.front() : &At)->Id]);
}

void EscapeAnalysis::visitStore(const Instruction &Store) {
  for (const Region &Place : Pointers.accessed(Store)) {
    // The caller's object may be known to others, who can overwrite this value.
    if (Place.Memory->Argument)
      add(*Place.Memory, Store);
    if (Place.Memory->Argument || Place.Memory->Space != Object::Local)
      for (const Region &Stored : Pointers.targetsOf(*Store.operand(1)))
        add(*Stored.Memory, Store);
  }
}

void EscapeAnalysis::visitCall(const Instruction &Call) {
  const PointsTo::Reach Reached = Pointers.reachOf(Call);
  const auto IsLocal = [](const Object *Memory) {
    return Memory->Space == Object::Local;
  };
  if (llvm::none_of(Reached.Writable, IsLocal))
    return;
  llvm::SmallPtrSet<const Object *, 8> Direct;
  for (const auto &[Index, Argument] : llvm::enumerate(Call.Operands))
    for (const Region &R : Pointers.targetsOf(*Argument)) {
      Direct.insert(R.Memory);
      if (IsLocal(R.Memory) && Reached.Writable.contains(R.Memory) &&
          keeps(*Call.Callee, Index, /*Indirect=*/false, 0))
        add(*R.Memory, Call);
    }
  for (const Object *Memory : Reached.Writable)
    if (IsLocal(Memory) && !Direct.contains(Memory) &&
        llvm::any_of(llvm::seq<unsigned>(Call.Operands.size()),
                     [&](unsigned Index) {
                       return keeps(*Call.Callee, Index, /*Indirect=*/true, 0);
                     }))
      add(*Memory, Call);
}

/// Whether \p F may store the address in a parameter or, with \p Indirect, one
/// that it loads from there.
bool EscapeAnalysis::keeps(Function &F, unsigned Parameter, bool Indirect,
                           unsigned Depth) {
  if (isSelfContained(F))
    return false;
  // The C++ library copies what it is given, but for these.
  if (F.InSystemHeader && F.Name.starts_with("std::"))
    return Indirect || F.Name == "std::ref" || F.Name == "std::tie";
  if (!F.HasBody || Depth > MaxDepth || Mod.define(F).ErrorLoc.isValid())
    return true;
  const auto [Known, IsNew] =
      Keeps.try_emplace({&F, Parameter, Indirect}, true);
  if (!IsNew)
    return Known->second;

  // A lowered function has no phis, so each value comes before its uses.
  llvm::DenseSet<const Instruction *> Derived;
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      if (I->Op == Opcode::Param && I->parameterIndex() == Parameter)
        Derived.insert(I);
      for (const auto &[Index, Operand] : llvm::enumerate(I->Operands)) {
        if (!Derived.contains(Operand))
          continue;
        if ((I->Op == Opcode::Store && Index == 1) || I->is(Flag::Hidden) ||
            (I->Op == Opcode::Call &&
             keeps(*I->Callee, Index, Indirect, Depth + 1)))
          return true;
        if (I->Ty.Size >= PointerType.Size &&
            (Indirect || I->Op != Opcode::Load))
          Derived.insert(I);
      }
    }
  return Known->second = false;
}

/// Whether \p Pointer comes from memory or a call, and so may be a kept one.
static bool isFetched(const Instruction *Pointer) {
  while (Pointer->Op == Opcode::Offset || Pointer->Op == Opcode::Copy)
    Pointer = Pointer->operand(0);
  return Pointer->Op != Opcode::Address && Pointer->Op != Opcode::Param;
}

bool EscapeAnalysis::writesThroughPointers(Function &F, unsigned Depth) {
  if (isSelfContained(F))
    return false;
  if (!F.HasBody || Depth > MaxDepth || Mod.define(F).ErrorLoc.isValid())
    return true;
  if (const auto [Known, IsNew] = Writes.try_emplace(&F, true); !IsNew)
    return Known->second;
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->is(Flag::Hidden) ||
          (I->Op == Opcode::Store && isFetched(I->operand(0))) ||
          (I->Op == Opcode::Call &&
           (writesThroughPointers(*I->Callee, Depth + 1) ||
            llvm::any_of(llvm::enumerate(I->Operands), [&](const auto &Passed) {
              return Passed.value()->Ty.Class == Type::Pointer &&
                     !I->pointsToConstant(Passed.index()) &&
                     isFetched(Passed.value()) && !isSelfContained(*I->Callee);
            }))))
        return true;
  return Writes[&F] = false;
}

llvm::SmallVector<const Object *>
EscapeAnalysis::writtenBy(const Instruction &I) {
  if (I.Op != Opcode::Call && I.Op != Opcode::Store)
    return {};
  llvm::SmallVector<const Object *> Written;
  for (const auto &[Memory, Position] : Since)
    if (Position < Positions[I.Id])
      Written.push_back(Memory);
  if (Written.empty() || I.Op == Opcode::Call)
    return !Written.empty() && writesThroughPointers(*I.Callee, 0)
               ? Written
               : decltype(Written)();
  // A variable has a name, and what an unknown pointer leads to has none.
  if (!I.Ty.isInteger() ||
      llvm::all_of(Pointers.accessed(I), [](const Region &R) {
        return R.Memory->Space == Object::Local || !R.Memory->Name.empty();
      }))
    return {};
  return Written;
}

} // namespace synclint
