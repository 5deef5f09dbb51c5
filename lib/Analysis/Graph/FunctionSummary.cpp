//===- FunctionSummary.cpp - What a function and its callees do -----------===//

#include "Analysis/Graph/FunctionSummary.h"
#include "Analysis/Graph/DeadCode.h"

namespace synclint {

static constexpr unsigned MaxSize = 1U << 30;

static bool isOwnLocal(const Instruction *Pointer) {
  while (Pointer->Op == Opcode::Offset)
    Pointer = Pointer->operand(0);
  return Pointer->Op == Opcode::Address &&
         Pointer->Memory->Space == Object::Local;
}

static void record(FunctionSummary &Facts, const Instruction &I) {
  Facts.HasEffect |= (I.isTerminator() && I.Op != Opcode::Return) ||
                     (I.Op >= Opcode::Launch && I.Op <= Opcode::Assume);
  if (I.is(Flag::Hidden))
    Facts.HiddenCalls.insert(&I);
  if (I.is(Flag::NoModel))
    Facts.WithoutModel.insert(&I);
  Facts.HasSources |=
      I.Op == Opcode::Register || I.Op == Opcode::ActiveMask ||
      I.is(Flag::Volatile) ||
      (I.Op == Opcode::Unknown && static_cast<Scope>(I.Imm) != Scope::Grid) ||
      (I.Memory && I.Memory->Space == Object::Shared);
  switch (I.Op) {
  case Opcode::Sync: {
    const auto Code = I.operand(SyncGroup)->Constant;
    Facts.HasUnknownScope |= !Code;
    Facts.WidestSync = std::max(Facts.WidestSync.value_or(Scope::Thread),
                                Code ? scopeOfGroup(*Code) : Scope::Block);
    break;
  }
  case Opcode::Exit:
    Facts.Exits = true;
    break;
  case Opcode::Store:
    if (!isOwnLocal(I.operand(0))) {
      Facts.Writes = true;
      Facts.WritesPointers |= I.Ty.Class == Type::Pointer || I.Ty.Size > 16;
    }
    break;
  case Opcode::Call:
    Facts.Writes |= !I.Callee->HasBody;
    break;
  case Opcode::Register:
    if (static_cast<Register>(I.Imm) != Register::LinearId)
      Facts.Axes |= 1U << (I.Imm % 3);
    break;
  case Opcode::Address:
    if (I.Memory->Space == Object::Shared || I.Memory->Space == Object::Global)
      Facts.Globals.insert(I.Memory);
    break;
  default:
    break;
  }
}

static void absorb(FunctionSummary &Into, const FunctionSummary &From) {
  Into.WidestSync = std::max(Into.WidestSync, From.WidestSync);
  Into.HasUnknownScope |= From.HasUnknownScope;
  Into.SyncsInUserCode |= From.SyncsInUserCode;
  Into.Exits |= From.Exits;
  Into.Writes |= From.Writes;
  Into.WritesPointers |= From.WritesPointers;
  Into.HasSources |= From.HasSources;
  Into.Axes |= From.Axes;
  Into.HasEffect |= From.HasEffect;
  Into.Globals.insert_range(From.Globals);
  Into.HiddenCalls.insert_range(From.HiddenCalls);
  Into.WithoutModel.insert_range(From.WithoutModel);
  Into.Omitted.insert_range(From.Omitted);
  if (!Into.Broken)
    Into.Broken = From.Broken;
}

const FunctionSummary &SummaryCache::of(Function &F) { return visit(F).Facts; }

SummaryCache::Node &SummaryCache::visit(Function &F) {
  std::unique_ptr<Node> &Slot = Nodes[&F];
  if (Slot)
    return *Slot;
  Slot = std::make_unique<Node>();
  Node &N = *Slot;
  N.Index = N.LowLink = Nodes.size();
  Stack.push_back(&N);

  if (Mod.define(F).ErrorLoc.isValid())
    N.Facts.Broken = &F;
  N.Facts.Omitted.insert_range(F.Omitted);
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      record(N.Facts, *I);
      if (I->Op != Opcode::Call || !I->Callee->HasBody)
        continue;
      Node &Callee = visit(*I->Callee);
      if (Callee.OnStack) {
        N.LowLink = std::min(N.LowLink, Callee.LowLink);
        N.Facts.IsRecursive = true;
      } else {
        absorb(N.Facts, Callee.Facts);
      }
    }
  N.Facts.SyncsInUserCode |= N.Facts.WidestSync && !F.InSystemHeader;
  N.Facts.HasEffect |= N.Facts.Writes || N.Facts.IsRecursive || !F.HasBody;
  trim(F, N.Facts);
  if (N.LowLink == N.Index)
    finishComponent(N);
  return N;
}

/// Removes the dead code of \p F, and measures the rest.
void SummaryCache::trim(Function &F, FunctionSummary &Facts) {
  const auto Finished = [&](Function &Callee) -> const FunctionSummary * {
    const Node *Called = Callee.HasBody ? &visit(Callee) : nullptr;
    return Called && !Called->OnStack ? &Called->Facts : nullptr;
  };
  removeDeadCode(F.Code, [&](Function &Callee) {
    const FunctionSummary *Called = Finished(Callee);
    return Called && !Called->HasEffect;
  });
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      const FunctionSummary *Called =
          I->Op == Opcode::Call ? Finished(*I->Callee) : nullptr;
      Facts.Size =
          std::min(Facts.Size + 1 + (Called ? Called->Size : 0), MaxSize);
    }
}

/// Functions that call each other share one summary.
void SummaryCache::finishComponent(Node &Root) {
  const auto First = std::find(Stack.rbegin(), Stack.rend(), &Root).base();
  for (const Node *Member : llvm::make_range(First, Stack.end())) {
    absorb(Root.Facts, Member->Facts);
    Root.Facts.Size = std::min(Root.Facts.Size + Member->Facts.Size, MaxSize);
  }
  for (Node *Member : llvm::make_range(First, Stack.end())) {
    Member->Facts = Root.Facts;
    Member->OnStack = false;
  }
  Root.OnStack = false;
  Stack.erase(First - 1, Stack.end());
}

} // namespace synclint
