//===- PrimitiveBuilder.cpp - What all kinds of primitive share -----------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Ptx.h"

using namespace clang;

namespace synclint {

static Flag without(Flag Set, Flag Removed) {
  return static_cast<Flag>(llvm::to_underlying(Set) &
                           ~llvm::to_underlying(Removed));
}

Instruction *PrimitiveBuilder::laneId() {
  return B.binary(Opcode::Rem, B.read(Register::LinearId), WarpSize);
}

Instruction *PrimitiveBuilder::noteNoModel(StringRef Name) {
  Instruction *Assumption =
      B.unknown(IntType, Scope::Thread,
                Code.save("'" + Name +
                          "', which has no model, waits for no other thread "
                          "and writes only through its operands"));
  Assumption->set(Flag::NoModel);
  return Assumption;
}

void PrimitiveBuilder::storeAnywhere(Instruction *Pointer, Type Ty,
                                     Instruction *V) {
  Code.store(
      Operand::ofAddress(
          B.index(Pointer, B.unknown(LongType, Scope::Grid, {}), Ty.Size), Ty),
      V);
}

Instruction *PrimitiveBuilder::addressOfObject(const Expr *E) {
  return E->getType()->isPointerType() ? Code.value(E, PointerType)
                                       : Code.address(E);
}

Operand PrimitiveBuilder::variable(Instruction *Initial) {
  return Operand::ofAddress(Code.materialize(Operand::ofValue(Initial)),
                            Initial->Ty);
}

Instruction *PrimitiveBuilder::mapRank(Instruction *Pointer,
                                       Instruction *Rank) {
  if (!Pointer || !Pointer->Ty.isInteger())
    Pointer = Pointer ? B.convert(Pointer, PointerType)
                      : B.emit(Opcode::Undef, PointerType);
  return B.emit(Opcode::MapRank, Pointer->Ty,
                {Pointer, B.convert(Rank, UIntType)});
}

Instruction *PrimitiveBuilder::readCluster(Opcode Query, StringRef Name) {
  Instruction *I = B.emit(Query, UIntType);
  I->Name = Name;
  return I;
}

Instruction *PrimitiveBuilder::emitAsync(Opcode Op,
                                         ArrayRef<Instruction *> Operands,
                                         StringRef Name, Type Ty) {
  Instruction *I = B.emit(Op, Ty, Operands);
  I->Name = Name;
  return I;
}

Instruction *PrimitiveBuilder::emitCopy(Instruction *To, Instruction *From,
                                        Instruction *Bytes, Completion Kind,
                                        Instruction *Barrier, StringRef Name) {
  return emitAsync(Opcode::AsyncCopy,
                   {B.convert(To, PointerType), B.convert(From, PointerType),
                    B.convert(Bytes, LongType),
                    Barrier ? Barrier : B.constant(PointerType, 0)},
                   Name)
      ->setCompletion(Kind);
}

void PrimitiveBuilder::commitCopies(StringRef Name, Completion Kind) {
  emitAsync(Opcode::CommitCopies, {}, Name)->setCompletion(Kind);
}

void PrimitiveBuilder::awaitCopies(Instruction *Newest, StringRef Name,
                                   Completion Kind) {
  emitAsync(Opcode::AwaitCopies, B.convert(Newest, LongType), Name)
      ->setCompletion(Kind);
}

Instruction *PrimitiveBuilder::emitBarrierOperation(Yields Operation,
                                                    Instruction *Barrier,
                                                    Instruction *Number,
                                                    StringRef Name,
                                                    Flag Flags) {
  Barrier = B.convert(Barrier, PointerType);
  const auto Emit = [&](Opcode Op, Type Ty) {
    Instruction *I = emitAsync(Op,
                               {Barrier, Number ? B.convert(Number, LongType)
                                                : B.constant(LongType, 1)},
                               Name, Ty);
    I->Flags = Flags;
    return I;
  };
  switch (Operation) {
  case Yields::BarrierInit:
    return Emit(Opcode::BarrierInit, VoidType);
  case Yields::BarrierArrive:
    return Emit(Opcode::BarrierArrive, ULongType);
  case Yields::BarrierComplete:
    if (Number)
      Number = B.binary(Opcode::Mul, B.convert(Number, LongType), -1);
    [[fallthrough]];
  case Yields::BarrierExpect:
    return Emit(Opcode::BarrierExpect, VoidType);
  case Yields::BarrierTest:
    return Emit(Opcode::BarrierTest, BoolType);
  case Yields::BarrierTrack:
    return emitAsync(Opcode::BarrierTrack, Barrier, Name);
  case Yields::BarrierOpaque:
    return emitAsync(Opcode::BarrierOpaque, Barrier, Name);
  default:
    llvm_unreachable("not an operation on a barrier");
  }
}

Instruction *PrimitiveBuilder::specialRegister(StringRef Name) {
  const auto Special = findPtxRegister(Name);
  if (!Special)
    return nullptr;
  switch (Special->Class) {
  case PtxRegister::Index:
    return B.read(Special->Which);
  case PtxRegister::Lane:
    return laneId();
  case PtxRegister::ClusterRank:
    return readCluster(Opcode::ClusterRank, Code.save("%" + Name));
  case PtxRegister::ClusterSize:
    return readCluster(Opcode::ClusterSize, Code.save("%" + Name));
  case PtxRegister::Other:
    return B.unknown(UIntType, Special->Uniform, Code.save("%" + Name));
  }
  llvm_unreachable("covered switch");
}

Instruction *PrimitiveBuilder::groupOfType(QualType Ty) {
  const auto Kind = groupKindOf(Ty);
  if (Kind == GroupKind::Block)
    return group(Scope::Block);
  if (Kind == GroupKind::Cluster)
    return group(Scope::Cluster);
  if (Kind == GroupKind::Grid)
    return group(Scope::Grid);
  if (Kind != GroupKind::Tile)
    return nullptr;
  const auto Size = classNameOf(Ty).number(0);
  return Size ? B.constant(ULongType, *Size) : nullptr;
}

Instruction *PrimitiveBuilder::groupDescriptor(const Expr *E, QualType Ty) {
  Instruction *Held = nullptr;
  if (E) {
    const Expr *Written = E->IgnoreParenImpCasts();
    const bool IsPointer = Written->getType()->isPointerType();
    Ty = IsPointer ? Written->getType()->getPointeeType() : Written->getType();
    Operand Group =
        IsPointer ? Code.dereference(Written, Ty) : Code.lower(Written);
    // A template's reference to a group refers to one descriptor.
    if (Group.IsAddress && Ty->isDependentType() && !Group.IsPart &&
        isa_and_present<ParmVarDecl>(Written->getReferencedDeclOfCallee()))
      Group.Ty = ULongType;
    Held = B.convert(Code.load(Group), ULongType);
  }
  Instruction *Static = groupOfType(Ty);
  if (!Static)
    return Held ? Held : B.emit(Opcode::Undef, ULongType);
  // Only the object knows a tile's parent.
  if (Held && groupKindOf(Ty) == GroupKind::Tile)
    return B.select(B.emit(Opcode::IsConstant, BoolType, Held), Held, Static);
  return Static;
}

Instruction *PrimitiveBuilder::groupCodeOf(Instruction *Descriptor) {
  Instruction *Kind = B.binary(Opcode::And, Descriptor, (1 << ParentShift) - 1);
  return Kind->Constant
             ? Kind
             : B.select(B.emit(Opcode::IsConstant, BoolType, Descriptor), Kind,
                        Descriptor);
}

Operand PrimitiveBuilder::callCooperative(const CallSite &Site,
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
    return Argument ? Code.value(Argument) : nullptr;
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
      Code.lower(Argument);
  Operands.Name = Site.Name;
  Operands.ResultType = Operands.Value && Row.Result >= Yields::ShuffleIndex &&
                                Row.Result <= Yields::ShuffleXor
                            ? Operands.Value->Ty
                            : Types.typeOf(Site.ResultType);
  Instruction *Result = emitCooperative(Row, Operands);
  if (PassesOn) {
    CallSite Rest = Site;
    Rest.Receiver = nullptr;
    return Code.callWithoutBody(Rest, Site.Name, Result);
  }
  if (Output) {
    const QualType Ty = Output->getType();
    const Operand Place = Ty->isPointerType()
                              ? Code.dereference(Output, Ty->getPointeeType())
                              : Code.lower(Output);
    if (!Types.isAggregate(Ty))
      Code.store(Place, B.opaque(Place.Ty, Result));
  }
  return Site.Written->isTypeDependent() ? Operand::ofValue(Result)
                                         : Code.fillResult(Site, Result);
}

/// Whether the lanes meet only to hand over registers, as in a shuffle.
static bool onlyExchangesValues(const Primitive &Row) {
  return (Row.Sync == Waits::Warp || Row.Sync == Waits::Group) &&
         Row.Result != Yields::Pure && !hasFlag(Row.Flags, Flag::Library);
}

Instruction *PrimitiveBuilder::emitSync(const Primitive &Row,
                                        PrimitiveOperands &Operands) {
  switch (Row.Sync) {
  case Waits::Nobody:
  case Waits::Warp:
    Operands.Group = group(scopeOfLanes(WarpSize));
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
    if (onlyExchangesValues(Row))
      Sync->set(Flag::Relaxed);
    return Sync;
  };
  if (hasFlag(Row.Flags, Flag::AlignsWarp))
    Emit(group(scopeOfLanes(WarpSize)), Flag::AlignsWarp | Flag::ArrivesOnly);
  if (IsWavefront)
    return Emit(Operands.Group,
                HasMask ? Flag::Unexcused | Flag::ExactMask : Flag::Unexcused);
  return Emit(Operands.Group,
              without(Row.Flags, Flag::AlignsWarp | Flag::NoModel));
}

Instruction *PrimitiveBuilder::emitCooperative(const Primitive &Row,
                                               PrimitiveOperands Operands) {
  Instruction *Sync = emitSync(Row, Operands);
  // Bits 8 to 12 of a shuffle's clamp operand hold 32 minus the width.
  if (Instruction *Clamp = Operands.Clamp)
    Operands.Width =
        B.binary(Opcode::Sub, B.constant(Clamp->Ty, 32),
                 B.binary(Opcode::And, B.binary(Opcode::Shr, Clamp, 8), 31));
  const Type Ty = Operands.ResultType;
  const StringRef Called = Code.save(Operands.Name + "()");
  const auto Named = [&](Instruction *I) {
    I->Name = Called;
    return I;
  };
  Instruction *Input =
      Operands.Value ? Operands.Value : B.emit(Opcode::Undef, IntType);
  // The lanes that happen to be active agree, whichever they are.
  Instruction *Key = Row.Sync == Waits::Nobody
                         ? B.unknown(ULongType, scopeOfLanes(WarpSize), Called)
                         : Operands.Mask;
  switch (Row.Result) {
  case Yields::Pure:
    return B.emit(Opcode::Undef, Ty);
  case Yields::ActiveMask:
    Operands.Mask->Ty = Ty;
    return Named(Operands.Mask);
  case Yields::Elect:
    return Named(B.emit(Opcode::Elect, BoolType, Operands.Mask));
  case Yields::Agreed:
    // A counted barrier gathers only some warps of the block.
    return Named(B.emit(
        Opcode::Reduce, Ty,
        {Operands.Count ? group(scopeOfLanes(WarpSize)) : Operands.Group,
         Operands.Count ? B.unknown(IntType, scopeOfLanes(WarpSize), Called)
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
                Operands.Width ? Operands.Width : Operands.Group, Sync})
            ->setShuffleMode(static_cast<ShuffleMode>(
                llvm::to_underlying(Row.Result) -
                llvm::to_underlying(Yields::ShuffleIndex))));
  default:
    return B.opaque(Ty, {Input, B.unknown(IntType, Scope::Thread, Called)});
  }
}

Instruction *lowerGroup(Emitter &Code, const Expr &Group) {
  return PrimitiveBuilder(Code).groupDescriptor(&Group, {});
}

void emitBarrier(Emitter &Code, Scope Group, StringRef Name) {
  PrimitiveOperands Operands;
  Operands.Group = Code.B.constant(ULongType, groupCode(Group));
  Operands.Name = Name;
  PrimitiveBuilder(Code).emitSync({"", Waits::Group, Yields::Pure}, Operands);
}

} // namespace synclint
