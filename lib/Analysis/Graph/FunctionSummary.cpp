//===- FunctionSummary.cpp - What a function and its callees do -----------===//

#include "Analysis/Graph/FunctionSummary.h"
#include "Analysis/Graph/DeadCode.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace {
/// A function that has no summary yet, with the callees that have none.
struct CallNode {
  synclint::Function *F;
  llvm::SmallVector<CallNode *, 2> Callees;
};
} // namespace

template <> struct llvm::GraphTraits<CallNode *> {
  using NodeRef = CallNode *;
  using ChildIteratorType = CallNode **;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
};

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
                     (I.Op >= Opcode::Launch && I.Op <= Opcode::Assume) ||
                     I.isAsync();
  Facts.HasAsync |= I.isAsync();
  Facts.Writes |= I.isAsync();
  if (I.is(Flag::Hidden))
    Facts.HiddenCalls.insert(&I);
  if (I.is(Flag::NoModel))
    Facts.WithoutModel.insert(&I);
  Facts.HasSources |= I.Op == Opcode::Register || I.Op == Opcode::ActiveMask ||
                      I.Op == Opcode::ClusterRank || I.Op == Opcode::Elect ||
                      I.isAsync() || I.is(Flag::Volatile) ||
                      (I.Op == Opcode::Unknown && I.scope() != Scope::Grid) ||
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
    if (I.reg() != Register::LinearId)
      Facts.Axes |= 1U << (llvm::to_underlying(I.reg()) % 3);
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
  Into.HasAsync |= From.HasAsync;
  Into.Writes |= From.Writes;
  Into.WritesPointers |= From.WritesPointers;
  Into.HasSources |= From.HasSources;
  Into.Axes |= From.Axes;
  Into.HasEffect |= From.HasEffect;
  Into.Globals.insert_range(From.Globals);
  Into.HiddenCalls.insert_range(From.HiddenCalls);
  Into.WithoutModel.insert_range(From.WithoutModel);
  Into.Incomplete.insert_range(From.Incomplete);
  if (!Into.Broken)
    Into.Broken = From.Broken;
}

const FunctionSummary *SummaryCache::finished(const Function &F) const {
  return F.HasBody ? ByFunction.lookup(&F) : nullptr;
}

const FunctionSummary &SummaryCache::of(Function &Root) {
  if (const FunctionSummary *Facts = ByFunction.lookup(&Root))
    return *Facts;
  std::deque<CallNode> Nodes = {{&Root}};
  llvm::DenseMap<const Function *, CallNode *> NodeOf = {{&Root, &Nodes[0]}};
  for (size_t Next = 0; Next < Nodes.size(); ++Next)
    for (const Block *B : Mod.define(*Nodes[Next].F).Code.Blocks)
      for (const Instruction *I : B->Instructions) {
        if (I->Op != Opcode::Call || !I->Callee->HasBody ||
            finished(*I->Callee))
          continue;
        CallNode *&Callee = NodeOf[I->Callee];
        if (!Callee)
          Callee = &Nodes.emplace_back(CallNode{I->Callee});
        Nodes[Next].Callees.push_back(Callee);
      }
  for (auto Component = llvm::scc_begin(&Nodes[0]); !Component.isAtEnd();
       ++Component)
    summarize(llvm::map_to_vector(llvm::reverse(*Component),
                                  std::mem_fn(&CallNode::F)));
  return *ByFunction.at(&Root);
}

void SummaryCache::summarize(llvm::ArrayRef<Function *> Component) {
  FunctionSummary &Facts = All.emplace_back();
  for (Function *F : Component) {
    if (F->ErrorLoc.isValid() && !Facts.Broken)
      Facts.Broken = F;
    if (!F->Omitted.empty())
      Facts.Incomplete.insert(F);
    for (const Block *B : F->Code.Blocks)
      for (const Instruction *I : B->Instructions) {
        record(Facts, *I);
        if (I->Op != Opcode::Call || !I->Callee->HasBody)
          continue;
        if (const FunctionSummary *Called = finished(*I->Callee))
          absorb(Facts, *Called);
        else
          Facts.IsRecursive = true;
      }
    Facts.Size = std::min(Facts.Size + trim(*F), MaxSize);
  }
  for (Function *F : Component) {
    Facts.SyncsInUserCode |= Facts.WidestSync && !F->InSystemHeader;
    Facts.HasEffect |= Facts.Writes || Facts.IsRecursive || !F->HasBody;
    ByFunction[F] = &Facts;
  }
}

/// Removes the dead code of \p F, and measures the rest.
unsigned SummaryCache::trim(Function &F) {
  removeDeadCode(F.Code,
                 [&](const Function &Callee) { return finished(Callee); });
  unsigned Size = 0;
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      const FunctionSummary *Called =
          I->Op == Opcode::Call ? finished(*I->Callee) : nullptr;
      Size = std::min(Size + 1 + (Called ? Called->Size : 0), MaxSize);
    }
  return Size;
}

} // namespace synclint
