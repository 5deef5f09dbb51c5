//===- AccessPairs.cpp - Accesses that two threads could race on ----------===//

#include "Analysis/Memory/AccessPairs.h"
#include "Analysis/Graph/SyncPoint.h"
#include <map>

namespace synclint {

namespace {

/// Recognises addresses of the form `base + stride * threadIdx.x`, in which the
/// base is the same for all threads and at all times.
class ThreadSlots {
public:
  /// Whether each thread makes both accesses to a slot of its own.
  bool areOwn(const Instruction &A, const Instruction &B);

private:
  struct Form {
    /// Equal numbers stand for equal expressions.
    unsigned Number;
    int64_t Stride;
  };
  std::optional<Form> formOf(const Instruction &I, unsigned Depth = 0);
  std::optional<Form> compute(const Instruction &I, unsigned Depth);
  unsigned number(Opcode Op, int64_t A, int64_t B = 0, int64_t C = 0) {
    return Numbers.try_emplace({Op, A, B, C}, Numbers.size()).first->second;
  }

  llvm::DenseMap<const Instruction *, std::optional<Form>> Forms;
  std::map<std::tuple<Opcode, int64_t, int64_t, int64_t>, unsigned> Numbers;
};

} // namespace

std::optional<ThreadSlots::Form> ThreadSlots::formOf(const Instruction &I,
                                                     unsigned Depth) {
  if (const auto Found = Forms.find(&I); Found != Forms.end())
    return Found->second;
  const std::optional<Form> Computed =
      Depth < 32 ? compute(*I.strip(), Depth + 1) : std::nullopt;
  return Forms[&I] = Computed;
}

std::optional<ThreadSlots::Form> ThreadSlots::compute(const Instruction &I,
                                                      unsigned Depth) {
  constexpr int64_t MaxStride = 1 << 20;
  if (I.Constant)
    return Form{number(Opcode::Const, *I.Constant), 0};
  if (I.Op == Opcode::Argument)
    return Form{number(I.Op, I.Id), 0};
  if (I.Op == Opcode::Register)
    return Form{number(I.Op, llvm::to_underlying(I.reg())),
                I.reg() == Register::ThreadIdx ||
                    I.reg() == Register::LinearId};
  if (!I.isArithmetic() || I.Ty.Size < 4)
    return std::nullopt;
  const std::optional<Form> Left = formOf(*I.operand(0), Depth),
                            Right = I.Op == Opcode::Cast
                                        ? Form{}
                                        : formOf(*I.operand(1), Depth);
  if (!Left || !Right ||
      std::max(std::abs(Left->Stride), std::abs(Right->Stride)) > MaxStride)
    return std::nullopt;
  const int64_t Scale = I.Op == Opcode::Offset ? I.stride()
                        : I.Op == Opcode::Sub  ? -1
                                               : 1;
  const unsigned Number = number(I.Op, Left->Number, Right->Number,
                                 Scale * 256 + I.Ty.Size * 8 + I.Ty.Class);
  if (llvm::is_contained(
          {Opcode::Add, Opcode::Sub, Opcode::Offset, Opcode::Cast}, I.Op))
    return Form{Number, Left->Stride + Scale * Right->Stride};
  if (Left->Stride == 0 && Right->Stride == 0)
    return Form{Number, 0};
  for (const unsigned Side : {0, 1})
    if (const auto Factor = I.operand(Side)->Constant;
        I.Op == Opcode::Mul && Factor > 0 && Factor <= MaxStride)
      return Form{Number, *Factor * (Left->Stride + Right->Stride)};
  return std::nullopt;
}

bool ThreadSlots::areOwn(const Instruction &A, const Instruction &B) {
  if (A.Op == Opcode::Call || B.Op == Opcode::Call || A.isAsync() ||
      B.isAsync())
    return false;
  const auto First = formOf(*A.operand(0)), Second = formOf(*B.operand(0));
  return First && Second && First->Number == Second->Number &&
         std::abs(First->Stride) >= std::max(A.Ty.Size, B.Ty.Size);
}

/// Whether each sync point that orders anything orders all that the block does.
static bool hasOnlyPlainBarriers(const Graph &G) {
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->isAsync() || I->Op == Opcode::MapRank ||
          (I->Op == Opcode::Sync && resolveSync(*I, G.WarpSize).IsCounted))
        return false;
  return true;
}

/// Whether \p Load only guesses what a compare-and-swap of the same place will
/// find. A stale guess costs another round, and nothing else.
static bool seedsCompareAndSwap(const Graph &G, const Instruction &Load) {
  if (Load.Op != Opcode::Load || Load.is(Flag::Atomic))
    return false;
  const Loop *Retry = nullptr;
  // What happens to the guess before a round has put it to the test.
  llvm::SmallVector<const Instruction *> Uses;
  llvm::SmallDenseSet<const Instruction *> Untested = {&Load};
  llvm::SmallSetVector<const Instruction *, 8> Holders;
  Holders.insert(&Load);
  for (size_t Next = 0; Next < Holders.size(); ++Next)
    for (const Instruction *User : G.users(*Holders[Next])) {
      const bool IsUntested = Untested.contains(Holders[Next]);
      if (llvm::is_contained({Opcode::Copy, Opcode::Cast, Opcode::Phi},
                             User->Op) ||
          (User->Op == Opcode::Opaque && User->Operands.size() == 1)) {
        Holders.insert(User);
        if (IsUntested && User->Op != Opcode::Phi)
          Untested.insert(User);
      } else if (User->Op == Opcode::Eq) {
        for (const Instruction *Operand : User->Operands)
          if (const Instruction &Old = *Operand->strip();
              !Retry && Old.Op == Opcode::Load && Old.is(Flag::Atomic) &&
              Old.operand(0)->strip() == Load.operand(0)->strip())
            Retry = G.Flow.loopOf(*Old.Parent);
      } else if (IsUntested && User->Op != Opcode::Lt) {
        Uses.push_back(User);
      }
    }
  return Retry && llvm::all_of(Uses, [&](const Instruction *Use) {
           return Retry->contains(Use->Parent);
         });
}

Regions regionsOf(const Graph &G, const Instruction &Access) {
  Regions Places = G.Reads.lookup(&Access);
  llvm::append_range(Places, G.Writes.lookup(&Access));
  return Places;
}

AccessPairs findAccessPairs(const Graph &G, ConflictAnalysis &Conflicts,
                            bool IsOneRow) {
  llvm::DenseMap<const Object *,
                 llvm::SmallVector<std::pair<const Instruction *, Region>>>
      WritesTo;
  for (const auto &[Write, Places] : G.Writes)
    for (const Region &R : Places)
      WritesTo[R.Memory].emplace_back(Write, R);

  const bool TrustsBarriers = hasOnlyPlainBarriers(G);
  ThreadSlots Slots;
  AccessPairs Pairs;
  const auto Consider = [&](const Instruction &Access, const Region &Place) {
    for (const auto &[Write, Written] : WritesTo[Place.Memory]) {
      if ((Pairs.contains(&Access) && Pairs.contains(Write)) ||
          (Access.is(Flag::Atomic) && Write->is(Flag::Atomic)) ||
          (Write == &Access && Place.Memory->Space != Object::Shared) ||
          !Written.overlaps(Place))
        continue;
      if (TrustsBarriers && ((IsOneRow && Slots.areOwn(Access, *Write)) ||
                             !Conflicts.mayMeet(Access, *Write)))
        continue;
      Pairs.try_emplace(&Access, Write);
      Pairs.try_emplace(Write, &Access);
    }
  };
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if ((I->Op == Opcode::Load || G.Writes.contains(I) || I->isAsync()) &&
          !seedsCompareAndSwap(G, *I))
        for (const Region &Place : regionsOf(G, *I))
          Consider(*I, Place);
  return Pairs;
}

} // namespace synclint
