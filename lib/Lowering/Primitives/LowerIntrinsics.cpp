//===- LowerIntrinsics.cpp - Calls that have a model ----------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Cub.h"
#include "Model/Intrinsics.h"

using namespace clang;

namespace synclint {
namespace {

class IntrinsicLowering : public PrimitiveBuilder {
public:
  using PrimitiveBuilder::PrimitiveBuilder;

  std::optional<Operand> callModelled(const CallSite &Site);
  Operand callPrimitive(const CallSite &Site, const Primitive &Row);

private:
  Operand callMemoryPrimitive(const CallSite &Site, const Primitive &Row);
};

} // namespace

static Register registerOf(Yields Index) {
  return Index == Yields::ThreadIndex  ? Register::ThreadIdx
         : Index == Yields::GroupIndex ? Register::BlockIdx
                                       : Register::BlockDim;
}

/// Whether a function may write through an argument of this type.
static bool isOutputPointer(const Expr *Argument) {
  const QualType Ty = Argument->getType();
  return Ty->isPointerType() && !Ty->getPointeeType().isConstQualified();
}

std::optional<Operand> IntrinsicLowering::callModelled(const CallSite &Site) {
  if (Site.Receiver)
    if (const auto Vector = builtinVariableOfType(Site.ReceiverType)) {
      if (!Site.Destination)
        return Operand::ofValue(Code.materialize(Code.builtinVector(*Vector)));
      Code.copy(Site.Destination, Code.builtinVector(*Vector), Site.ResultType);
      return Code.place(Site.Destination, Site.ResultType);
    }

  const FunctionDecl *Callee = Site.Callee;
  const bool Assigns = Callee && Callee->getOverloadedOperator() == OO_Equal;
  if (const ClassName Class = classNameOf(Site.ReceiverType)) {
    if (groupKindOf(Site.ReceiverType))
      return Assigns ? std::nullopt
                     : std::optional(lowerGroupOperation(Code, Site));
    if (isCubNamespace(namespaceOf(*Class.Decl)) &&
        isCubCollectiveClass(Class.Name))
      return lowerCub(Code, Site, Class);
    if (!isInNamespace(*Class.Decl, "cuda") ||
        !Context.getSourceManager().isInSystemHeader(Class.Decl->getLocation()))
      return std::nullopt;
    if (Class.Name == "atomic" || Class.Name == "atomic_ref")
      if (const auto Result = lowerAtomicMethod(Code, Site, Class))
        return Result;
    if (const auto Result = lowerAsyncMethod(Code, Site, Class))
      return Result;
    if (const Primitive *Row = findLibraryClass(Class.Name); Row && !Assigns)
      return callPrimitive(Site, *Row);
    return std::nullopt;
  }
  if (Site.Receiver || isa_and_nonnull<CXXMethodDecl>(Callee))
    return std::nullopt;
  if (Callee && isInNamespace(*Callee, GroupsNamespace)) {
    // Users add functions of their own to the namespace.
    if (hasFlag(findGroupOperation(Site.Name).Flags, Flag::NoModel) &&
        !Code.functionFor(*Callee).InSystemHeader)
      return std::nullopt;
    return lowerGroupOperation(Code, Site);
  }

  if (StringRef Name = Site.Name; Name.consume_front("__nvvm_read_ptx_sreg_"))
    if (Instruction *V = specialRegister(Name))
      return Code.fillResult(Site, V);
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
  if (const Function *Target = Callee ? &Code.functionFor(*Callee) : nullptr;
      Target && !Target->InSystemHeader &&
      (Target->HasBody || !isReservedName(Site.Name)))
    return std::nullopt;
  return callPrimitive(Site, *Row);
}

Operand IntrinsicLowering::callPrimitive(const CallSite &Site,
                                         const Primitive &Row) {
  const ArrayRef<const Expr *> Arguments = Site.Arguments;
  const Expr *First = Site.argument(Row, 'v');
  const Type Ty = Types.typeOf(Site.ResultType);
  const StringRef Called = Code.save(
      (Site.Name.empty() ? classNameOf(Site.ReceiverType).Name : Site.Name) +
      "()");
  const auto Unknown = [&](Scope Uniform) {
    return Code.callWithoutBody(Site, Site.Name,
                                B.unknown(IntType, Uniform, Called));
  };
  const auto Nothing = [&] {
    return Operand::ofValue(B.emit(Opcode::Undef, VoidType));
  };
  if (isAsync(Row.Result)) {
    if (const auto Result = lowerAsyncFunction(Code, Site, Row))
      return *Result;
    Primitive Plain = Row;
    Plain.Result = Yields::Varying;
    return callPrimitive(Site, Plain);
  }
  if (Row.Sync != Waits::Nobody)
    return callCooperative(Site, Row, {});

  switch (Row.Result) {
  case Yields::Pure:
    return Code.callWithoutBody(Site, Site.Name);
  case Yields::Commutative:
    return Code.callWithoutBody(Site, Site.Name, nullptr, Flag::Commutative);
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
  case Yields::ClusterRank:
    return Code.fillResult(Site, readCluster(Opcode::ClusterRank, Called));
  case Yields::ClusterSize:
    return Code.fillResult(Site, readCluster(Opcode::ClusterSize, Called));
  case Yields::MapRank: {
    const Expr *Rank = Site.argument(Row, 'l');
    if (!Rank)
      return Code.callWithoutBody(Site, Site.Name);
    Instruction *Pointer = Code.value(First, PointerType);
    return Operand::ofValue(mapRank(Pointer, Code.value(Rank)));
  }
  case Yields::LaneId:
    return Code.fillResult(Site, laneId());
  case Yields::ThreadIndex:
  case Yields::GroupIndex:
  case Yields::BlockShape: {
    // The axis is an argument, or the last letter of the name.
    const uint64_t Axis = First ? Code.value(First)->Constant.value_or(-1)
                                : StringRef("xyz").find(Site.Name.back());
    if (Axis > 2)
      return Unknown(Row.Result == Yields::ThreadIndex  ? Scope::Thread
                     : Row.Result == Yields::GroupIndex ? Scope::Block
                                                        : Scope::Grid);
    return Code.fillResult(Site, B.read(onAxis(registerOf(Row.Result), Axis)));
  }
  case Yields::FirstOperand:
    if (!First || Arguments.size() > 3)
      return Code.callWithoutBody(Site, Site.Name);
    if (Site.Name.ends_with("addressof"))
      return Operand::ofValue(Code.address(First));
    return Site.ReturnsReference ? Code.lower(First)
                                 : Code.fillResult(Site, Code.value(First));
  case Yields::Min:
  case Yields::Max:
  case Yields::Product: {
    const Expr *Second = Site.argument(Row, 'u');
    if (!Second || Arguments.size() > 2 || Site.Destination)
      return Code.callWithoutBody(Site, Site.Name);
    // In a pattern the overload is only a guess, so the operands decide.
    const Type Common = Site.Written->isTypeDependent() ? VoidType : Ty;
    Instruction *Left = Code.value(First, Common);
    Instruction *Result = B.binary(Row.Result == Yields::Min   ? Opcode::Min
                                   : Row.Result == Yields::Max ? Opcode::Max
                                                               : Opcode::Mul,
                                   Left, Code.value(Second, Common));
    return Common == VoidType ? Operand::ofValue(Result)
                              : Code.fillResult(Site, Result);
  }
  case Yields::Vector: {
    const auto Elements = Types.scalarsOf(Site.ResultType);
    if (!Site.Destination || Elements.size() != Arguments.size())
      return Code.callWithoutBody(Site, Site.Name);
    for (const auto &[Element, Argument] : llvm::zip(Elements, Arguments))
      Code.store(Operand::ofAddress(B.offset(Site.Destination, Element.Offset),
                                    Element.Ty),
                 Code.value(Argument));
    return Code.place(Site.Destination, Site.ResultType);
  }
  case Yields::Load:
  case Yields::VolatileLoad:
  case Yields::AtomicLoad:
  case Yields::Store:
  case Yields::Atomic:
  case Yields::CopyMemory:
    return callMemoryPrimitive(Site, Row);
  case Yields::Assume:
    if (First) {
      Block *Holds = B.createBlock(), *Fails = B.createBlock();
      Code.branchOn(First, Holds, Fails);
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
    return Code.callLaunchApi(Site, Row.Result);
  default:
    return callCooperative(Site, Row, {});
  }
}

Operand IntrinsicLowering::callMemoryPrimitive(const CallSite &Site,
                                               const Primitive &Row) {
  const Expr *Pointer = Site.argument(Row, 'p');
  const auto Pointee = [](const Expr *E) {
    const QualType Ty = E->IgnoreParenImpCasts()->getType();
    return Ty->isPointerType() ? Ty->getPointeeType() : QualType();
  };
  if (!Pointer)
    return Code.callWithoutBody(Site, Site.Name);

  if (Row.Result == Yields::CopyMemory) {
    const Expr *Count = Site.argument(Row, 'b');
    const Instruction *Size = Count ? Code.tryConstant(Count) : nullptr;
    if (!Size || Size->value() <= 0 || Size->value() > Object::Spacing / 4)
      return Code.callWithoutBody(Site, Site.Name);
    Instruction *To = Code.value(Pointer, PointerType);
    const Type Bytes = {Type::Opaque, static_cast<uint32_t>(Size->value())};
    const Operand From = Operand::ofAddress(
        Code.value(Site.argument(Row, 's'), PointerType), Bytes);
    if (const QualType Ty = Pointee(Pointer);
        Types.isKnown(Ty) && Types.sizeOf(Ty) == Size->value())
      Code.copy(To, From, Ty);
    else
      Code.store(Operand::ofAddress(To, Bytes), Code.load(From));
    return Operand::ofValue(To);
  }

  const QualType PointerTy = Pointer->getType();
  Operand Target = Code.dereference(
      Pointer, PointerTy->isPointerType() && !PointerTy->isVoidPointerType()
                   ? PointerTy->getPointeeType()
                   : Pointee(Pointer));
  SmallVector<Instruction *> Others;
  for (const Expr *Argument : Site.Arguments)
    if (Argument != Pointer)
      Others.push_back(Code.value(Argument));
  if (Row.Result == Yields::Load || Row.Result == Yields::VolatileLoad) {
    Target.IsVolatile |= Row.Result == Yields::VolatileLoad;
    if (!Site.Destination)
      return Operand::ofValue(Code.load(Target));
    Code.copy(Site.Destination, Target, Site.ResultType);
    return Code.place(Site.Destination, Site.ResultType);
  }
  if (Row.Result == Yields::AtomicLoad)
    return Code.fillResult(Site, atomicLoad(Target, {}));
  if (Row.Result == Yields::Store) {
    Instruction *Stored =
        Others.empty() ? B.emit(Opcode::Undef, Target.Ty) : Others.front();
    Code.store(Target, Stored);
    return Code.fillResult(Site, Stored);
  }
  const auto [Old, New] = emitAtomic(findAtomicOperation(Site.Name), Target,
                                     Others, Code.save(Site.Name + "()"));
  if (Site.Name.starts_with("__sync_bool") && !Others.empty())
    return Code.fillResult(Site, B.binary(Opcode::Eq, Old, Others.front()));
  return Code.fillResult(Site, givesNewValue(Site.Name) ? New : Old);
}

std::optional<Operand> lowerModelledCall(Emitter &Code, const CallSite &Site) {
  return IntrinsicLowering(Code).callModelled(Site);
}

Operand lowerIntrinsic(Emitter &Code, const CallSite &Site,
                       const Primitive &Row) {
  return IntrinsicLowering(Code).callPrimitive(Site, Row);
}

} // namespace synclint
