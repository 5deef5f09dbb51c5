//===- CarvedArrays.cpp - Parts of dynamic shared memory ------------------===//

#include "Analysis/Prover/CarvedArrays.h"

namespace synclint {

/// The address of \p Access, and the pointers from which it is worked out.
static llvm::SmallVector<const Instruction *>
derivationOf(const Instruction &Access) {
  llvm::SmallVector<const Instruction *> Steps = {Access.operand(0)};
  while (llvm::is_contained({Opcode::Copy, Opcode::Cast, Opcode::Offset},
                            Steps.back()->Op))
    Steps.push_back(Steps.back()->operand(0));
  return Steps;
}

/// Whether \p I names the place just after some elements, as many in every
/// thread and at all times. `last = a + n - 1` is inside the array.
static bool startsPart(Encoder &Thread, const Instruction &I) {
  const Instruction &Sum = *I.strip();
  if (I.Op != Opcode::Copy || !I.is(Flag::Assigns) || I.Name.empty() ||
      I.Context->Caller || Sum.Op != Opcode::Offset || Sum.Constant ||
      Thread.Where.G.Flow.loopOf(*I.Parent))
    return false;
  const Term Place = Thread.term(I);
  return !Place->has(PerThread) && Sum.stride() > 0 &&
         Thread.term(*Sum.operand(1))->constantPart() >= 0 &&
         llvm::all_of(Place->Monomials,
                      [](const Monomial &M) { return M.Coefficient > 0; });
}

const Instruction *findCarvedPart(Encoder &Thread, const Instruction &Load,
                                  const Instruction &Store) {
  const auto Read = derivationOf(Load), Written = derivationOf(Store);
  const Object *Memory = Read.back()->Memory;
  if (Read.back()->Op != Opcode::Address || Memory->Space != Object::Shared ||
      Written.back()->Op != Opcode::Address || Written.back()->Memory != Memory)
    return nullptr;
  // Only the size of dynamic memory is left open.
  if (Memory->Extents.empty() || Memory->Extents.front() != 0)
    return nullptr;
  for (const Instruction *Part : Read)
    if (startsPart(Thread, *Part))
      return llvm::any_of(Written,
                          [&](const Instruction *Step) {
                            return Thread.term(*Step) == Thread.term(*Part);
                          })
                 ? nullptr
                 : Part;
  return nullptr;
}

} // namespace synclint
