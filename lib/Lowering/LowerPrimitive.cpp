//===- LowerPrimitive.cpp - Calls that have a model -----------------------===//

#include "Lowering/FunctionLowering.h"
#include "Model/Cub.h"
#include "Model/Intrinsics.h"
#include "Model/Ptx.h"

using namespace clang;

namespace synclint {

static Flag without(Flag Set, Flag Removed) {
  return static_cast<Flag>(llvm::to_underlying(Set) &
                           ~llvm::to_underlying(Removed));
}

static Register registerOf(Yields Index) {
  return Index == Yields::ThreadIndex  ? Register::ThreadIdx
         : Index == Yields::GroupIndex ? Register::BlockIdx
                                       : Register::BlockDim;
}

Instruction *FunctionLowering::laneId() {
  return B.binary(Opcode::Rem, B.read(Register::LinearId), Mod.WarpSize);
}

Instruction *FunctionLowering::noteNoModel(StringRef Name) {
  Instruction *Assumption =
      B.unknown(IntType, Scope::Thread,
                Mod.save("'" + Name +
                         "', which has no model, waits for no other thread "
                         "and writes only through its operands"));
  Assumption->set(Flag::NoModel);
  return Assumption;
}

void FunctionLowering::storeAnywhere(Instruction *Pointer, Type Ty,
                                     Instruction *V) {
  store(
      Operand::ofAddress(
          B.index(Pointer, B.unknown(LongType, Scope::Grid, {}), Ty.Size), Ty),
      V);
}

/// Whether a function may write through an argument of this type.
static bool isOutputPointer(const Expr *Argument) {
  const QualType Ty = Argument->getType();
  return Ty->isPointerType() && !Ty->getPointeeType().isConstQualified();
}

Instruction *FunctionLowering::specialRegister(StringRef Name) {
  const auto Special = findPtxRegister(Name);
  if (!Special)
    return nullptr;
  if (Special->Class == PtxRegister::Other)
    return B.unknown(UIntType, Special->Uniform, Mod.save("%" + Name));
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
  if (Callee && isInNamespace(*Callee, GroupsNamespace)) {
    // Users add functions of their own to the namespace.
    if (hasFlag(findGroupOperation(Site.Name).Flags, Flag::NoModel) &&
        !Mod.function(*Callee).InSystemHeader)
      return std::nullopt;
    return callGroupOperation(Site);
  }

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
  if (const Function *Target = Callee ? &Mod.function(*Callee) : nullptr;
      Target && !Target->InSystemHeader &&
      (Target->HasBody || !isReservedName(Site.Name)))
    return std::nullopt;
  return callPrimitive(Site, *Row);
}

Operand FunctionLowering::callPrimitive(const CallSite &Site,
                                        const Primitive &Row) {
  const ArrayRef<const Expr *> Arguments = Site.Arguments;
  const Expr *First = Site.argument(Row, 'v');
  const Type Ty = Types.typeOf(Site.ResultType);
  const StringRef Called = Mod.save(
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
    if (hasFlag(Row.Flags, Flag::NoModel) && !Site.Name.empty() &&
        !isa_and_present<CXXConstructorDecl>(Site.Callee) &&
        (namesSync(Site.Name) || namesStore(Site.Name) ||
         llvm::any_of(Arguments, isOutputPointer)))
      noteNoModel(Site.Name);
    return Unknown(Scope::Thread);
  case Yields::PerBlock:
    return Unknown(Scope::Block);
  case Yields::PerCluster:
    return Unknown(Scope::Cluster);
  case Yields::PerGrid:
    return Unknown(Scope::Grid);
  case Yields::LaneId:
    return fillResult(Site, laneId());
  case Yields::ThreadIndex:
  case Yields::GroupIndex:
  case Yields::BlockShape: {
    // The axis is an argument, or the last letter of the name.
    const uint64_t Axis = First ? value(First)->Constant.value_or(-1)
                                : StringRef("xyz").find(Site.Name.back());
    if (Axis > 2)
      return Unknown(Row.Result == Yields::ThreadIndex  ? Scope::Thread
                     : Row.Result == Yields::GroupIndex ? Scope::Block
                                                        : Scope::Grid);
    return fillResult(Site, B.read(onAxis(registerOf(Row.Result), Axis)));
  }
  case Yields::FirstOperand:
    if (!First || Arguments.size() > 3)
      return callWithoutBody(Site, Site.Name);
    if (Site.Name.ends_with("addressof"))
      return Operand::ofValue(address(First));
    return Site.ReturnsReference ? lower(First)
                                 : fillResult(Site, value(First));
  case Yields::Min:
  case Yields::Max:
  case Yields::Product: {
    const Expr *Second = Site.argument(Row, 'u');
    if (!Second || Arguments.size() > 2 || Site.Destination)
      return callWithoutBody(Site, Site.Name);
    // In a pattern the overload is only a guess, so the operands decide.
    const Type Common = Site.Written->isTypeDependent() ? VoidType : Ty;
    Instruction *Left = value(First, Common);
    Instruction *Result = B.binary(Row.Result == Yields::Min   ? Opcode::Min
                                   : Row.Result == Yields::Max ? Opcode::Max
                                                               : Opcode::Mul,
                                   Left, value(Second, Common));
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
    if (First) {
      Block *Holds = B.createBlock(), *Fails = B.createBlock();
      branchOn(First, Holds, Fails);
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
  const Expr *Pointer = Site.argument(Row, 'p');
  const auto Pointee = [](const Expr *E) {
    const QualType Ty = E->IgnoreParenImpCasts()->getType();
    return Ty->isPointerType() ? Ty->getPointeeType() : QualType();
  };
  if (!Pointer)
    return callWithoutBody(Site, Site.Name);

  if (Row.Result == Yields::CopyMemory) {
    const Expr *Count = Site.argument(Row, 'b');
    const Instruction *Size = Count ? tryConstant(Count) : nullptr;
    if (!Size || Size->Imm <= 0 || Size->Imm > Object::Spacing / 4)
      return callWithoutBody(Site, Site.Name);
    Instruction *To = value(Pointer, PointerType);
    const Type Bytes = {Type::Opaque, static_cast<uint32_t>(Size->Imm)};
    const Operand From =
        Operand::ofAddress(value(Site.argument(Row, 's'), PointerType), Bytes);
    if (const QualType Ty = Pointee(Pointer);
        Types.isKnown(Ty) && Types.sizeOf(Ty) == Size->Imm)
      copy(To, From, Ty);
    else
      store(Operand::ofAddress(To, Bytes), load(From));
    return Operand::ofValue(To);
  }

  const QualType PointerTy = Pointer->getType();
  Operand Target = dereference(Pointer, PointerTy->isPointerType() &&
                                                !PointerTy->isVoidPointerType()
                                            ? PointerTy->getPointeeType()
                                            : Pointee(Pointer));
  SmallVector<Instruction *> Others;
  for (const Expr *Argument : Site.Arguments)
    if (Argument != Pointer)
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
          : B.unknown(Target.Ty, Scope::Thread, Mod.save(Site.Name + "()"));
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

  llvm::SmallPtrSet<const Expr *, 4> Taken;
  const auto Find = [&](char Role) -> const Expr * {
    const auto *Found = findOperand<const Expr *>(Row, Role, Written);
    if (!Found)
      return nullptr;
    Taken.insert(*Found);
    return *Found;
  };
  const auto Input = [&](char Role) {
    const Expr *Argument = Find(Role);
    return Argument ? value(Argument) : nullptr;
  };
  if (const Expr *Members = Find('g'); Members && !Operands.Group)
    Operands.Group = groupDescriptor(Members, Members->getType());
  Operands.Mask = Input('m');
  Operands.Value = Input('v');
  Operands.Lane = Input('l');
  Operands.Width = Input('w');
  Operands.Clamp = Input('k');
  Operands.Id = Input('i');
  Operands.Count = Input('c');
  const Expr *Output = Find('o');
  // With no value operand, the other arguments are inputs and outputs.
  const bool PassesOn = Row.Result == Yields::Varying && !Operands.Value;
  for (const Expr *Argument : Site.Arguments)
    if (!PassesOn && !Taken.contains(Argument))
      lower(Argument);
  Operands.Name = Site.Name;
  Operands.ResultType = Operands.Value && Row.Result >= Yields::ShuffleIndex &&
                                Row.Result <= Yields::ShuffleXor
                            ? Operands.Value->Ty
                            : Types.typeOf(Site.ResultType);
  Instruction *Result = emitCooperative(Row, Operands);
  if (PassesOn) {
    CallSite Rest = Site;
    Rest.Receiver = nullptr;
    return callWithoutBody(Rest, Site.Name, Result);
  }
  if (Output) {
    const QualType Ty = Output->getType();
    const Operand Place = Ty->isPointerType()
                              ? dereference(Output, Ty->getPointeeType())
                              : lower(Output);
    if (!Types.isAggregate(Ty))
      store(Place, B.opaque(Place.Ty, Result));
  }
  return Site.Written->isTypeDependent() ? Operand::ofValue(Result)
                                         : fillResult(Site, Result);
}

Instruction *FunctionLowering::emitSync(const Primitive &Row,
                                        PrimitiveOperands &Operands) {
  switch (Row.Sync) {
  case Waits::Nobody:
  case Waits::Warp:
    Operands.Group = group(scopeOfLanes(Mod.WarpSize));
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
    // An overload that takes no group is about the calling thread alone.
    Operands.Group =
        Operands.Group ? groupCodeOf(Operands.Group) : group(Scope::Thread);
    break;
  }
  // AMD's masked collectives assert that the mask is just the active lanes.
  // Its __syncwarp() with no mask only orders memory among those.
  const bool IsWavefront = Context.getLangOpts().HIP && Row.Sync == Waits::Warp;
  const bool HasMask = Operands.Mask;
  if (!HasMask)
    Operands.Mask =
        Row.Sync == Waits::Nobody || (IsWavefront && Row.Operands.contains('m'))
            ? B.emit(Opcode::ActiveMask, ULongType)
            : B.constant(ULongType, -1);
  if (Row.Sync == Waits::Nobody)
    return B.emit(Opcode::Undef, VoidType);

  Instruction *Zero = B.constant(IntType, 0);
  const auto Emit = [&](Instruction *Members, Flag Flags) {
    Instruction *Sync =
        B.emit(Opcode::Sync, VoidType,
               {Members, Operands.Mask, Operands.Id ? Operands.Id : Zero,
                Operands.Count ? Operands.Count : Zero});
    Sync->Name = Operands.Name;
    Sync->Flags = Flags;
    return Sync;
  };
  if (hasFlag(Row.Flags, Flag::AlignsWarp))
    Emit(group(scopeOfLanes(Mod.WarpSize)),
         Flag::AlignsWarp | Flag::ArrivesOnly);
  if (IsWavefront)
    return Emit(Operands.Group,
                HasMask ? Flag::Unexcused | Flag::ExactMask : Flag::Unexcused);
  return Emit(Operands.Group,
              without(Row.Flags, Flag::AlignsWarp | Flag::NoModel));
}

Instruction *FunctionLowering::emitCooperative(const Primitive &Row,
                                               PrimitiveOperands Operands) {
  Instruction *Sync = emitSync(Row, Operands);
  // Bits 8 to 12 of a shuffle's clamp operand hold 32 minus the width.
  if (Instruction *Clamp = Operands.Clamp)
    Operands.Width =
        B.binary(Opcode::Sub, B.constant(Clamp->Ty, 32),
                 B.binary(Opcode::And, B.binary(Opcode::Shr, Clamp, 8), 31));
  const Type Ty = Operands.ResultType;
  const StringRef Called = Mod.save(Operands.Name + "()");
  const auto Named = [&](Instruction *I) {
    I->Name = Called;
    return I;
  };
  Instruction *Input =
      Operands.Value ? Operands.Value : B.emit(Opcode::Undef, IntType);
  // The lanes that happen to be active agree, whichever they are.
  Instruction *Key =
      Row.Sync == Waits::Nobody
          ? B.unknown(ULongType, scopeOfLanes(Mod.WarpSize), Called)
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
        {Operands.Count ? group(scopeOfLanes(Mod.WarpSize)) : Operands.Group,
         Operands.Count ? B.unknown(IntType, scopeOfLanes(Mod.WarpSize), Called)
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
