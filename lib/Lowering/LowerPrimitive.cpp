//===- LowerPrimitive.cpp - Calls that have a model -----------------------===//

#include "Lowering/FunctionLowering.h"
#include "Model/Cub.h"
#include "Model/Intrinsics.h"
#include "Model/Ptx.h"

using namespace clang;

namespace synclint {

Instruction *FunctionLowering::laneId() {
  return B.binary(Opcode::Rem, B.read(Register::LinearId), Whole.WarpSize);
}

Instruction *FunctionLowering::specialRegister(StringRef Name) {
  const auto Special = findPtxRegister(Name);
  if (!Special)
    return nullptr;
  if (Special->Class == PtxRegister::Other)
    return B.unknown(UIntType, Special->Uniform, Whole.save("%" + Name));
  return Special->Class == PtxRegister::Lane ? laneId()
                                             : B.read(Special->Which);
}

std::optional<Operand> FunctionLowering::callModelled(const CallSite &Site) {
  if (Site.Receiver)
    if (const auto Vector = builtinVariableOfType(Site.ReceiverType)) {
      if (!Site.Destination)
        return Operand::ofValue(materialize(builtinVector(*Vector)));
      copy(Site.Destination, builtinVector(*Vector), Site.ResultType);
      return place(Site.Destination, Site.ResultType);
    }

  const FunctionDecl *Callee = Site.Callee;
  const bool Assigns = Callee && Callee->getOverloadedOperator() == OO_Equal;
  if (const ClassName Class = classNameOf(Site.ReceiverType)) {
    if (groupKindOf(Site.ReceiverType))
      return Assigns ? std::nullopt : std::optional(callGroupOperation(Site));
    if (isCubNamespace(namespaceOf(*Class.Decl)) &&
        isCubCollectiveClass(Class.Name))
      return callCub(Site, Class);
    if (isInNamespace(*Class.Decl, "cuda") && !Assigns &&
        Context.getSourceManager().isInSystemHeader(Class.Decl->getLocation()))
      if (const Primitive *Row = findLibraryClass(Class.Name))
        return callPrimitive(Site, *Row);
    return std::nullopt;
  }
  if (Site.Receiver || isa_and_nonnull<CXXMethodDecl>(Callee))
    return std::nullopt;
  if (Callee && isInNamespace(*Callee, GroupsNamespace))
    return callGroupOperation(Site);

  if (StringRef Name = Site.Name; Name.consume_front("__nvvm_read_ptx_sreg_"))
    if (Instruction *V = specialRegister(Name))
      return fillResult(Site, V);
  const Primitive *Row =
      findIntrinsic(Callee ? namespaceOf(*Callee) : "", Site.Name);
  if (!Row && !Site.Arguments.empty() &&
      Site.Arguments.front()->getType()->isPointerType())
    Row = findRandomDraw(
        Site.Name,
        classNameOf(Site.Arguments.front()->getType()->getPointeeType()).Name);
  if (!Row)
    return std::nullopt;
  // Users may have a `max` or an `atomicMaxFloat` of their own, or declare an
  // intrinsic again to please their editor.
  if (const Function *Target = Callee ? &Whole.function(*Callee) : nullptr;
      Target && !Target->InSystemHeader &&
      (Target->HasBody || !isReservedName(Site.Name)))
    return std::nullopt;
  return callPrimitive(Site, *Row);
}

Operand FunctionLowering::callPrimitive(const CallSite &Site,
                                        const Primitive &Row) {
  const ArrayRef<const Expr *> Arguments = Site.Arguments;
  const Type Ty = Types.typeOf(Site.ResultType);
  const StringRef Called = Whole.save(
      (Site.Name.empty() ? classNameOf(Site.ReceiverType).Name : Site.Name) +
      "()");
  const auto Unknown = [&](Scope Uniform) {
    return callWithoutBody(Site, Site.Name,
                           B.unknown(IntType, Uniform, Called));
  };
  const auto Nothing = [&] {
    return Operand::ofValue(B.emit(Opcode::Undef, VoidType));
  };
  if (Row.Sync != Waits::Nobody)
    return callCooperative(Site, Row, {});

  switch (Row.Result) {
  case Yields::Pure:
    return callWithoutBody(Site, Site.Name);
  case Yields::Commutative:
    return callWithoutBody(Site, Site.Name, nullptr, Flag::Commutative);
  case Yields::Varying:
    return Unknown(Scope::Thread);
  case Yields::PerBlock:
    return Unknown(Scope::Block);
  case Yields::PerCluster:
    return Unknown(Scope::Cluster);
  case Yields::PerGrid:
    return Unknown(Scope::Grid);
  case Yields::LaneId:
    return fillResult(Site, laneId());
  case Yields::FirstOperand:
    if (Arguments.empty() || Arguments.size() > 2)
      return callWithoutBody(Site, Site.Name);
    if (Site.Name.ends_with("addressof"))
      return Operand::ofValue(address(Arguments.front()));
    return Site.ReturnsReference ? lower(Arguments.front())
                                 : fillResult(Site, value(Arguments.front()));
  case Yields::Min:
  case Yields::Max:
  case Yields::Product: {
    if (Arguments.size() != 2 || Site.Destination)
      return callWithoutBody(Site, Site.Name);
    // In a pattern the overload is only a guess, so the operands decide.
    const Type Common = Site.Whole->isTypeDependent() ? VoidType : Ty;
    Instruction *Left = value(Arguments[0], Common);
    Instruction *Result = B.binary(Row.Result == Yields::Min   ? Opcode::Min
                                   : Row.Result == Yields::Max ? Opcode::Max
                                                               : Opcode::Mul,
                                   Left, value(Arguments[1], Common));
    return Common == VoidType ? Operand::ofValue(Result)
                              : fillResult(Site, Result);
  }
  case Yields::Vector: {
    const auto Elements = Types.scalarsOf(Site.ResultType);
    if (!Site.Destination || Elements.size() != Arguments.size())
      return callWithoutBody(Site, Site.Name);
    for (const auto &[Element, Argument] : llvm::zip(Elements, Arguments))
      store(Operand::ofAddress(B.offset(Site.Destination, Element.Offset),
                               Element.Ty),
            value(Argument));
    return place(Site.Destination, Site.ResultType);
  }
  case Yields::Load:
  case Yields::AtomicLoad:
  case Yields::Store:
  case Yields::Atomic:
  case Yields::CopyMemory:
    return callMemoryPrimitive(Site, Row);
  case Yields::Assume:
    if (!Arguments.empty()) {
      Block *Holds = B.createBlock(), *Fails = B.createBlock();
      branchOn(Arguments.front(), Holds, Fails);
      B.start(Fails);
      B.terminate(Opcode::Trap);
      B.start(Holds);
    }
    return Nothing();
  case Yields::Trap:
  case Yields::Exit:
    B.terminate(Row.Result == Yields::Trap ? Opcode::Trap : Opcode::Exit);
    return Nothing();
  case Yields::Launch:
  case Yields::LaunchWithConfig:
  case Yields::KernelQuery:
    return callLaunchApi(Site, Row.Result);
  default:
    return callCooperative(Site, Row, {});
  }
}

Operand FunctionLowering::callMemoryPrimitive(const CallSite &Site,
                                              const Primitive &Row) {
  const ArrayRef<const Expr *> Arguments = Site.Arguments;
  const auto Pointee = [](const Expr *E) {
    const QualType Ty = E->IgnoreParenImpCasts()->getType();
    return Ty->isPointerType() ? Ty->getPointeeType() : QualType();
  };
  if (Arguments.empty())
    return callWithoutBody(Site, Site.Name);

  if (Row.Result == Yields::CopyMemory) {
    const Instruction *Size =
        Arguments.size() == 3 ? tryConstant(Arguments[2]) : nullptr;
    if (!Size || Size->Imm <= 0 || Size->Imm > Object::Spacing / 4)
      return callWithoutBody(Site, Site.Name);
    Instruction *To = value(Arguments[0], PointerType);
    const Type Bytes = {Type::Opaque, static_cast<uint32_t>(Size->Imm)};
    const Operand From =
        Operand::ofAddress(value(Arguments[1], PointerType), Bytes);
    if (const QualType Ty = Pointee(Arguments[0]);
        Types.isKnown(Ty) && Types.sizeOf(Ty) == Size->Imm)
      copy(To, From, Ty);
    else
      store(Operand::ofAddress(To, Bytes), load(From));
    return Operand::ofValue(To);
  }

  const QualType PointerTy = Arguments[0]->getType();
  Operand Target =
      dereference(Arguments[0],
                  PointerTy->isPointerType() && !PointerTy->isVoidPointerType()
                      ? PointerTy->getPointeeType()
                      : Pointee(Arguments[0]));
  SmallVector<Instruction *> Others;
  for (const Expr *Argument : Arguments.drop_front())
    Others.push_back(value(Argument));
  if (Row.Result == Yields::Load || Row.Result == Yields::AtomicLoad) {
    Target.IsVolatile |= Row.Result == Yields::AtomicLoad;
    if (!Site.Destination)
      return Operand::ofValue(load(Target));
    copy(Site.Destination, Target, Site.ResultType);
    return place(Site.Destination, Site.ResultType);
  }
  Instruction *Stored =
      Row.Result == Yields::Store && !Others.empty()
          ? Others.front()
          : B.unknown(Target.Ty, Scope::Thread, Whole.save(Site.Name + "()"));
  // The operands count as used, though the result does not follow from them.
  Others.push_back(Stored);
  store(Target,
        Row.Result == Yields::Store ? Stored : B.opaque(Target.Ty, Others));
  return fillResult(Site, Stored);
}

Operand FunctionLowering::callCooperative(const CallSite &Site,
                                          const Primitive &Row,
                                          PrimitiveOperands Operands) {
  SmallVector<const Expr *> Written;
  if (Operands.Group && (Site.Receiver || Site.Arguments.empty() ||
                         isa_and_present<CXXMethodDecl>(Site.Callee)))
    Written.push_back(nullptr);
  llvm::append_range(Written, Site.Arguments);

  // What has no role is passed on, so that outputs are written.
  CallSite Rest = Site;
  Rest.Receiver = nullptr;
  const auto Take = [&](char Role, Instruction *&Slot) {
    const auto Index = findOperand(Row, Role, Written.size());
    if (!Index || Slot)
      return;
    Slot = Role == 'g'
               ? groupDescriptor(Written[*Index], Written[*Index]->getType())
               : value(Written[*Index]);
  };
  Take('g', Operands.Group);
  Take('m', Operands.Mask);
  Take('v', Operands.Value);
  Take('l', Operands.Lane);
  Take('w', Operands.Width);
  Take('i', Operands.Id);
  Take('c', Operands.Count);
  Operands.Name = Site.Name;
  Operands.ResultType = Operands.Value && Row.Result >= Yields::ShuffleIndex &&
                                Row.Result <= Yields::ShuffleXor
                            ? Operands.Value->Ty
                            : Types.typeOf(Site.ResultType);
  Instruction *Result = emitCooperative(Row, Operands);
  if (Row.Result == Yields::Varying && !Operands.Value)
    return callWithoutBody(Rest, Site.Name, Result);
  for (const Expr *Argument : Site.Arguments)
    if (Row.Result == Yields::Agreed && Argument != Site.Arguments.front() &&
        Argument->getType()->isPointerType())
      store(dereference(Argument, Argument->getType()->getPointeeType()),
            Result);
  return Site.Whole->isTypeDependent() ? Operand::ofValue(Result)
                                       : fillResult(Site, Result);
}

Instruction *FunctionLowering::emitSync(const Primitive &Row,
                                        PrimitiveOperands &Operands) {
  switch (Row.Sync) {
  case Waits::Nobody:
  case Waits::Warp:
    Operands.Group = group(scopeOfLanes(Whole.WarpSize));
    break;
  case Waits::Warpgroup:
    Operands.Group = group(Scope::Lanes128);
    break;
  case Waits::Block:
    Operands.Group = group(Scope::Block);
    break;
  case Waits::Cluster:
    Operands.Group = group(Scope::Cluster);
    break;
  case Waits::Group:
    Operands.Group = groupCodeOf(Operands.Group);
    break;
  }
  if (!Operands.Mask)
    Operands.Mask = Row.Sync == Waits::Nobody
                        ? B.emit(Opcode::ActiveMask, ULongType)
                        : B.constant(ULongType, -1);
  if (Row.Sync == Waits::Nobody)
    return B.emit(Opcode::Undef, VoidType);

  Instruction *Zero = B.constant(IntType, 0);
  Instruction *Sync =
      B.emit(Opcode::Sync, VoidType,
             {Operands.Group, Operands.Mask, Operands.Id ? Operands.Id : Zero,
              Operands.Count ? Operands.Count : Zero});
  Sync->Name = Operands.Name;
  Sync->Flags = Row.Flags;
  // AMD's masked collectives assert that the mask is just the active lanes.
  if (Context.getLangOpts().HIP && Row.Sync == Waits::Warp)
    Sync->Flags = Flag::Unexcused;
  return Sync;
}

Instruction *FunctionLowering::emitCooperative(const Primitive &Row,
                                               PrimitiveOperands Operands) {
  Instruction *Sync = emitSync(Row, Operands);
  const Type Ty = Operands.ResultType;
  const StringRef Called = Whole.save(Operands.Name + "()");
  const auto Named = [&](Instruction *I) {
    I->Name = Called;
    return I;
  };
  Instruction *Input =
      Operands.Value ? Operands.Value : B.emit(Opcode::Undef, IntType);
  // The lanes that happen to be active agree, whichever they are.
  Instruction *Key =
      Row.Sync == Waits::Nobody
          ? B.unknown(ULongType, scopeOfLanes(Whole.WarpSize), Called)
          : Operands.Mask;
  switch (Row.Result) {
  case Yields::Pure:
    return B.emit(Opcode::Undef, Ty);
  case Yields::ActiveMask:
    Operands.Mask->Ty = Ty;
    return Named(Operands.Mask);
  case Yields::Agreed:
    // A counted barrier gathers only some warps of the block.
    return Named(B.emit(
        Opcode::Reduce, Ty,
        {Operands.Count ? group(scopeOfLanes(Whole.WarpSize)) : Operands.Group,
         Operands.Count
             ? B.unknown(IntType, scopeOfLanes(Whole.WarpSize), Called)
             : Key,
         Input}));
  case Yields::Ballot:
  case Yields::MatchAny:
    return Named(
        B.emit(Row.Result == Yields::Ballot ? Opcode::Ballot : Opcode::MatchAny,
               Ty, {Operands.Group, Key, Input}));
  case Yields::Partition:
    return Named(B.emit(Opcode::MatchAny, ULongType,
                        {Operands.Group, Operands.Group, Input}));
  case Yields::ShuffleIndex:
  case Yields::ShuffleUp:
  case Yields::ShuffleDown:
  case Yields::ShuffleXor:
    return Named(
        B.emit(Opcode::Shuffle, Input->Ty,
               {Input, Operands.Lane ? Operands.Lane : B.constant(IntType, 0),
                Operands.Width ? Operands.Width : Operands.Group, Sync},
               static_cast<int64_t>(Row.Result) -
                   static_cast<int64_t>(Yields::ShuffleIndex)));
  default:
    return B.opaque(Ty, {Input, B.unknown(IntType, Scope::Thread, Called)});
  }
}

} // namespace synclint
