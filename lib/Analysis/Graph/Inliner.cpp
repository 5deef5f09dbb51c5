//===- Inliner.cpp - Copies lowered functions into a graph ----------------===//
//
// A recursive function is inlined once, and that copy stands for every depth:
// its parameters merge the arguments of all the calls, and an inner call's
// result is the copy's own. Data flow then finds the fixed point.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph/Inliner.h"
#include "IR/Evaluate.h"

namespace synclint {

namespace {

constexpr unsigned MaxCallDepth = 1000, MaxTableSize = 2000;

class Inliner {
public:
  Inliner(Graph &G, Module &Mod, InliningPlan &Plan, SummaryCache *Summaries,
          unsigned Limit)
      : G(G), Code(G.Code), Mod(Mod), Plan(Plan), Summaries(Summaries),
        Limit(Limit) {}

  bool run();

private:
  /// A function that is being inlined.
  struct Activation {
    llvm::SmallVector<Instruction *> Parameters;
    llvm::SmallVector<Instruction *> InnerResults, InnerGroups;
  };

  Instruction *add(const Instruction &Near, Opcode Op, Type Ty,
                   llvm::ArrayRef<Instruction *> Operands = {});
  Instruction *adapt(const Instruction &Near, Instruction *V, Type Ty);
  Instruction *entryArgument(const Instruction &Near, unsigned Index);
  Instruction *inlineBody(Frame &F, const Instruction &Near,
                          llvm::ArrayRef<Instruction *> Arguments);
  Instruction *call(Frame &Caller, const Instruction &Original,
                    llvm::ArrayRef<Instruction *> Arguments);
  Instruction *recurse(Activation &Running, Instruction *Call);
  bool isTableOfTemplate(Function &Callee) const;

  Graph &G;
  Body &Code;
  Module &Mod;
  InliningPlan &Plan;
  SummaryCache *Summaries;
  unsigned Limit;
  Block *Current = nullptr;
  /// Stands for all the arguments that their callees ignore.
  Instruction *NoPointer = nullptr;
  llvm::DenseMap<const Function *, Activation *> Active;
  /// The group operands of all the sync points so far.
  std::vector<Instruction *> Groups;
  unsigned Inlinings = 0;
  bool TooLarge = false;
};

} // namespace

Instruction *Inliner::add(const Instruction &Near, Opcode Op, Type Ty,
                          llvm::ArrayRef<Instruction *> Operands) {
  Instruction *I = Code.createNear(Near, Op, Ty, Operands);
  Current->append(I);
  return I;
}

/// Types can differ where a template's pattern is called or calls.
Instruction *Inliner::adapt(const Instruction &Near, Instruction *V, Type Ty) {
  if (!V && Ty.Class != Type::Void)
    return add(Near, Opcode::Undef, Ty);
  if (Ty.Class == Type::Void || V->Ty == Ty)
    return V;
  return add(
      Near, V->Ty.isInteger() && Ty.isInteger() ? Opcode::Cast : Opcode::Opaque,
      Ty, V);
}

Instruction *Inliner::entryArgument(const Instruction &Near, unsigned Index) {
  const Parameter &Declared = G.Entry.Parameters[Index];
  const bool Varies = Plan.ArgumentsVary && Declared.Name != "this";
  const auto Varying = [&](Type Ty) {
    Instruction *V = add(Near, Opcode::Unknown, Ty);
    V->Name = "an argument that each thread gets for itself";
    return V;
  };
  if (Declared.ObjectSize == 0 && Varies)
    return Varying(Declared.Ty);
  if (Declared.ObjectSize == 0)
    return Declared.IsCoalescedGroup
               ? add(Near, Opcode::ActiveMask, Declared.Ty)
               : add(Near, Opcode::Argument, Declared.Ty)->setParameter(Index);
  Instruction *Address = add(Near, Opcode::Address, PointerType);
  Address->Memory = G.createObject(
      {Object::Local, Declared.ObjectSize, Declared.Name, 0, Index});
  if (Declared.IsCoalescedGroup)
    add(Near, Opcode::Store, ULongType,
        {Address, add(Near, Opcode::ActiveMask, ULongType)});
  else if (const Type Bytes = {Type::Opaque,
                               static_cast<uint32_t>(Declared.ObjectSize)};
           Varies)
    add(Near, Opcode::Store, Bytes, {Address, Varying(Bytes)});
  return Address;
}

bool Inliner::run() {
  Current = Code.place(Code.createBlock());
  Instruction Start;
  Start.Context = &Plan.root();
  Start.Span = G.Entry.Loc;
  NoPointer = add(Start, Opcode::Undef, PointerType);
  llvm::SmallVector<Instruction *> Arguments;
  for (unsigned Index = 0; Index < G.Entry.Parameters.size(); ++Index)
    Arguments.push_back(entryArgument(Start, Index));
  Instruction *Result = inlineBody(Plan.root(), Start, Arguments);
  if (TooLarge)
    return false;
  add(Start, Opcode::Return, VoidType,
      Result ? llvm::ArrayRef(Result) : llvm::ArrayRef<Instruction *>());
  Code.removeUnreachableBlocks();
  return true;
}

/// Spares the later passes the many copies of addresses and of arguments.
static void foldEarly(Instruction &I) {
  if (I.Op == Opcode::Address)
    I.Constant = I.Memory->Base;
  else if (I.isArithmetic())
    I.Constant = evaluate(I);
}

Instruction *Inliner::inlineBody(Frame &F, const Instruction &Near,
                                 llvm::ArrayRef<Instruction *> Arguments) {
  const Function &Callee = Mod.define(*F.Running);
  G.Inlined.insert(&Callee);
  ++Inlinings;
  Activation Running;
  for (const auto &[Index, Declared] : llvm::enumerate(Callee.Parameters)) {
    Instruction *V =
        adapt(Near, Index < Arguments.size() ? Arguments[Index] : nullptr,
              Declared.Ty);
    if (Summaries && Summaries->of(*F.Running).IsRecursive)
      V = add(Near, Opcode::Merge, V->Ty, V);
    Running.Parameters.push_back(V);
  }
  Active[&Callee] = &Running;
  const size_t EarlierGroups = Groups.size();

  std::vector<Instruction *> Values(Callee.Code.instructionCount());
  llvm::SmallVector<Block *> Starts = {Current};
  for (size_t I = 1; I < Callee.Code.Blocks.size(); ++I)
    Starts.push_back(Code.createBlock());
  llvm::SmallDenseMap<const Object *, const Object *, 8> Locals;
  Block *End = nullptr;
  Instruction *Result = nullptr;

  for (const Block *From : Callee.Code.Blocks) {
    if (From->Id != 0)
      Current = Code.place(Starts[From->Id]);
    for (const Instruction *Original : From->Instructions) {
      TooLarge |= Code.instructionCount() > Limit || Inlinings > Limit ||
                  F.Depth > MaxCallDepth;
      if (TooLarge)
        return nullptr;
      if (Original->Op == Opcode::Param) {
        Values[Original->Id] = Running.Parameters[Original->parameterIndex()];
        continue;
      }
      if (Original->Op == Opcode::Undef && Original->Ty == PointerType) {
        Values[Original->Id] = NoPointer;
        continue;
      }
      // Addresses come first, so such a local is never used.
      if (Original->Op == Opcode::Declare && !Locals.contains(Original->Memory))
        continue;
      llvm::SmallVector<Instruction *, 4> Operands;
      // A jump into the middle of an expression can pass a definition.
      for (const Instruction *Operand : Original->Operands)
        Operands.push_back(Values[Operand->Id]
                               ? Values[Operand->Id]
                               : add(Near, Opcode::Undef, Operand->Ty));
      if (Original->Op == Opcode::Return) {
        End = Current;
        Result = Operands.empty() ? nullptr : Operands.front();
        continue;
      }
      // No note names the copy of a constant.
      if (Original->Op == Opcode::Copy && Operands.front()->Constant) {
        Values[Original->Id] = Operands.front();
        continue;
      }
      if (Original->Op == Opcode::Call) {
        Values[Original->Id] = call(F, *Original, Operands);
        continue;
      }
      Instruction *I = Code.clone(*Original);
      I->Context = &F;
      llvm::copy(Operands, I->Operands.begin());
      if (I->Memory && I->Memory->Space == Object::Local) {
        const Object *&Local = Locals[I->Memory];
        I->Memory = Local = Local ? Local : G.createObject(*I->Memory);
      }
      if (I->Op == Opcode::Sync)
        Groups.push_back(I->operand(SyncGroup));
      foldEarly(*I);
      Current->append(I);
      Values[Original->Id] = I;
    }
    for (const Block *Successor : From->Successors)
      Current->link(Starts[Successor->Id]);
  }

  Active.erase(&Callee);
  for (Instruction *Inner : Running.InnerResults)
    if (Result)
      Inner->Operands.push_back(Result);
  for (Instruction *Inner : Running.InnerGroups)
    llvm::append_range(Inner->Operands,
                       llvm::drop_begin(Groups, EarlierGroups));
  // A function that never returns leaves the rest of its caller unreachable.
  Current = End ? End : Code.place(Code.createBlock());
  return Result;
}

/// Without a template's arguments, a large table of constants never folds. All
/// that inlining would show is that it is as uniform as what goes in.
bool Inliner::isTableOfTemplate(Function &Callee) const {
  if (!Summaries || !G.Entry.IsDependent || !Callee.IsConstexpr)
    return false;
  const FunctionSummary &Facts = Summaries->of(Callee);
  return Facts.Size > MaxTableSize && !Facts.WidestSync && !Facts.HasSources;
}

/// HostFunction would find that it needs such a call, but only in another
/// round.
static bool forwardsKernel(const Instruction &Call) {
  return !Call.Callee->InSystemHeader &&
         llvm::any_of(Call.Operands, [](const Instruction *Argument) {
           const Instruction &Value = *Argument->strip();
           return Value.Op == Opcode::Const && Value.Callee &&
                  Value.Callee->IsKernel;
         });
}

Instruction *Inliner::call(Frame &Caller, const Instruction &Original,
                           llvm::ArrayRef<Instruction *> Arguments) {
  // Most calls are inlined, and need no place in the graph.
  Instruction Call = Original;
  Call.Context = &Caller;
  Call.Operands.assign(Arguments.begin(), Arguments.end());
  Activation *Running = Active.lookup(Call.Callee);
  if (Running && Summaries)
    return recurse(*Running, Code.clone(Call));
  Frame *Inner = Call.Callee->HasBody && !isTableOfTemplate(*Call.Callee)
                     ? &Plan.frameFor(Caller, Original)
                     : nullptr;
  if (Inner && !Running &&
      (Plan.inlines(*Inner) || (!Summaries && forwardsKernel(Call)))) {
    Instruction *Result = inlineBody(*Inner, Call, Arguments);
    return TooLarge ? nullptr : adapt(Call, Result, Call.Ty);
  }
  Instruction *Kept = Code.clone(Call);
  if (Inner)
    G.Deferred[Kept] = Inner;
  Current->append(Kept);
  return Kept;
}

Instruction *Inliner::recurse(Activation &Running, Instruction *Call) {
  if (const FunctionSummary &Facts = Summaries->of(*Call->Callee);
      Facts.WidestSync) {
    Instruction *Group = Facts.HasUnknownScope
                             ? Running.InnerGroups.emplace_back(
                                   add(*Call, Opcode::Merge, ULongType))
                             : add(*Call, Opcode::Const, ULongType)
                                   ->setValue(groupCode(*Facts.WidestSync));
    Instruction *Zero = add(*Call, Opcode::Const, IntType);
    Instruction *Sync =
        add(*Call, Opcode::Sync, VoidType,
            {Group, add(*Call, Opcode::Const, ULongType)->setValue(-1), Zero,
             Zero});
    // It may return at once, so it orders no accesses.
    Sync->Flags = Flag::Library | Flag::ArrivesOnly;
    Sync->Name = Call->Callee->Name;
  }
  Call->set(Flag::Recursive);
  Current->append(Call);
  for (const auto &[Merged, Argument] :
       llvm::zip(Running.Parameters, Call->Operands)) {
    Merged->Operands.push_back(adapt(*Call, Argument, Merged->Ty));
    // The call stands for the locals that it can read through the pointer.
    if (Merged->Ty.Class == Type::Pointer)
      Merged->Operands.push_back(Call);
  }
  return Running.InnerResults.emplace_back(add(*Call, Opcode::Merge, Call->Ty));
}

bool inlineCalls(Graph &G, Module &Mod, InliningPlan &Plan,
                 SummaryCache *Summaries, unsigned Limit) {
  return Inliner(G, Mod, Plan, Summaries, Limit).run();
}

} // namespace synclint
