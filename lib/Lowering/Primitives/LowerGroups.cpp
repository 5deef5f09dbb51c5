//===- LowerGroups.cpp - Cooperative groups -------------------------------===//
//
// A group object is one integer, its descriptor. For a coalesced group that is
// the mask of its lanes. For the others it is the constant groupCode, plus for
// a tile the code of its parent in the upper half. Folding then finds out what
// a plain thread_group holds.
//
//===----------------------------------------------------------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"

using namespace clang;

namespace synclint {
namespace {

class GroupLowering : public PrimitiveBuilder {
public:
  using PrimitiveBuilder::PrimitiveBuilder;

  Operand callGroupOperation(const CallSite &Site);
  Instruction *queryGroup(Yields Query, Instruction *Descriptor);

private:
  Instruction *makeTile(const CallSite &Site, const Primitive &Row,
                        Instruction *Parent);
  Operand invokeOne(const CallSite &Site, const Primitive &Row,
                    Instruction *Descriptor);
};

} // namespace

Instruction *GroupLowering::queryGroup(Yields Query, Instruction *Descriptor) {
  using Opcode::Add, Opcode::And, Opcode::Div, Opcode::Eq, Opcode::IsConstant,
      Opcode::Lt, Opcode::Mul, Opcode::Reduce, Opcode::Rem, Opcode::Shr,
      Opcode::Sub;
  const auto Volume = [&](Register Base) {
    Instruction *Product = B.convert(B.read(Base), ULongType);
    for (unsigned Axis = 1; Axis < 3; ++Axis)
      Product = B.binary(Mul, Product, B.read(onAxis(Base, Axis)));
    return Product;
  };
  Instruction *Kind = groupCodeOf(Descriptor);
  Instruction *Rank = B.convert(B.read(Register::LinearId), ULongType);
  const auto Is = [&](Instruction *V, Scope S) {
    return B.binary(Eq, V, groupCode(S));
  };
  // Each alternative is built only if it can apply, as reading an axis of the
  // block's shape says something about the launch.
  const auto Choose = [&](Instruction *Condition, auto Then, auto Else) {
    if (Condition->Constant)
      return *Condition->Constant ? Then() : Else();
    Instruction *First = Then();
    return B.select(Condition, First, Else());
  };
  const auto IfKnown = [&](Instruction *V, auto Known, Instruction *Otherwise) {
    Instruction *Condition =
        V->Constant ? B.constant(BoolType, 1) : B.emit(IsConstant, BoolType, V);
    return B.select(B.binary(And, Condition, B.convert(V, BoolType)), Known(),
                    Otherwise);
  };
  const auto SizeOf = [&](Instruction *V) {
    return Choose(
        B.binary(Lt, V, groupCode(Scope::Block)), [&] { return V; },
        [&] {
          Instruction *Blocks = Choose(
              Is(V, Scope::Grid), [&] { return Volume(Register::GridDim); },
              [&] {
                return B.select(Is(V, Scope::Block), B.constant(ULongType, 1),
                                readCluster(Opcode::ClusterSize, {}));
              });
          return B.binary(Mul, Volume(Register::BlockDim), Blocks);
        });
  };
  const auto GridRank = [&] {
    Instruction *Block = B.constant(ULongType, 0);
    for (unsigned Axis = 3; Axis-- > 0;)
      Block = B.binary(
          Add, B.binary(Mul, Block, B.read(onAxis(Register::GridDim, Axis))),
          B.read(onAxis(Register::BlockIdx, Axis)));
    return B.binary(Add, B.binary(Mul, Block, Volume(Register::BlockDim)),
                    Rank);
  };
  const auto ClusterRank = [&] {
    Instruction *Threads = Volume(Register::BlockDim);
    return B.binary(
        Add, Rank,
        B.binary(Mul, Threads,
                 readCluster(Opcode::ClusterRank, "the block's rank")));
  };
  const auto Agreed = [&](Instruction *Input) {
    return B.emit(Reduce, ULongType, {Kind, B.constant(IntType, 0), Input});
  };

  Instruction *Varying =
      B.unknown(ULongType, Scope::Thread, "the thread's rank");
  Instruction *Parent = B.binary(Shr, Descriptor, ParentShift);
  switch (Query) {
  case Yields::Rank:
    return IfKnown(
        Kind,
        [&] {
          return Choose(
              B.binary(Lt, Kind, groupCode(Scope::Cluster)),
              [&] { return B.binary(Rem, Rank, Kind); },
              [&] {
                return Choose(Is(Kind, Scope::Grid), GridRank, ClusterRank);
              });
        },
        Varying);
  case Yields::Size:
    return IfKnown(
        Kind, [&] { return SizeOf(Kind); }, B.opaque(ULongType, Kind));
  case Yields::TileRank:
    return IfKnown(
        Parent,
        [&] { return B.binary(Div, B.binary(Rem, Rank, Parent), Kind); },
        Agreed(Varying));
  default:
    return IfKnown(
        Parent,
        [&] {
          return B.binary(
              Div, B.binary(Sub, B.binary(Add, SizeOf(Parent), Kind), 1), Kind);
        },
        B.unknown(ULongType, Scope::Grid, {}));
  }
}

/// The call that invoke_one() makes of \p Callable with the arguments after it.
static CallSite describeInvocation(const CallSite &Site, const Expr &Callable,
                                   ASTContext &Context) {
  CallSite Call;
  Call.Written = Site.Written;
  Call.Arguments.assign(std::next(llvm::find(Site.Arguments, &Callable)),
                        Site.Arguments.end());
  Call.Callee =
      dyn_cast_if_present<FunctionDecl>(Callable.getReferencedDeclOfCallee());
  const CXXRecordDecl *Class = classNameOf(Callable.getType()).Decl;
  if (!Class || !Class->hasDefinition())
    return Call;
  Call.Receiver = &Callable;
  for (const NamedDecl *Member : Class->getDefinition()->lookup(
           Context.DeclarationNames.getCXXOperatorName(OO_Call)))
    if (const FunctionDecl *Operator = Member->getAsFunction();
        Operator &&
        (!Call.Callee || Operator->getNumParams() == Call.Arguments.size()))
      Call.Callee = Operator;
  return Call;
}

/// Whether this_thread_block() sets up \p Scratch behind a barrier. Where the
/// GPU reserves memory for that, from sm_80 on, the class is empty.
static bool needsSetUp(const Expr *Scratch) {
  const CXXRecordDecl *Class =
      Scratch ? Scratch->getType()->getAsCXXRecordDecl() : nullptr;
  return Class && Class->hasDefinition() && !Class->isEmpty();
}

Operand GroupLowering::invokeOne(const CallSite &Site, const Primitive &Row,
                                 Instruction *Descriptor) {
  Instruction *Chosen = B.unknown(BoolType, Scope::Thread, "invoke_one()");
  if (const Expr *Callable = Site.argument(Row, 'f'))
    B.emitIf(Chosen, [&] {
      const CallSite Call = describeInvocation(Site, *Callable, Context);
      if (!Call.Callee) {
        Code.callWithoutBody(Site, Site.Name, noteNoModel(Site.Name));
        return;
      }
      Code.invoke(*Call.Callee,
                  Code.lowerArguments(Call, &Code.definitionOf(*Call.Callee)));
    });
  PrimitiveOperands Operands;
  Operands.Group = Descriptor;
  Operands.Value = Chosen;
  Operands.Name = Site.Name;
  Operands.ResultType = Types.typeOf(Site.ResultType);
  return Code.fillResult(
      Site, emitCooperative({"", Waits::Group, Yields::Agreed, "", Row.Flags},
                            Operands));
}

Operand GroupLowering::callGroupOperation(const CallSite &Site) {
  const bool IsMethod = groupKindOf(Site.ReceiverType).has_value();
  const Primitive &Row =
      findGroupOperation(Site.Name, groupKindOf(Site.ReceiverType));
  const bool Converts = isa_and_present<CXXConversionDecl>(Site.Callee);
  Instruction *Descriptor = nullptr;
  if (IsMethod && (Converts || Row.Operands.starts_with("g")))
    Descriptor = groupDescriptor(Site.Receiver, Site.ReceiverType);
  else if (const Expr *Members = Site.argument(Row, 'g'))
    Descriptor = groupDescriptor(Members, {});
  if (Converts && Descriptor)
    return Operand::ofValue(Descriptor);
  if (Row.Result == Yields::NewGroup) {
    if (needsSetUp(Site.argument(Row, 'p'))) {
      PrimitiveOperands Operands;
      Operands.Name = Site.Name;
      emitSync({"", Waits::Block, Yields::Pure, "", Flag::Library}, Operands);
    }
    if (Site.Name == "this_thread")
      return Operand::ofValue(group(Scope::Thread));
    Instruction *Static = groupOfType(Site.ResultType);
    return Operand::ofValue(Static ? Static
                                   : B.emit(Opcode::ActiveMask, ULongType));
  }
  if (!Descriptor)
    return !Row.Operands.contains('g') ? lowerIntrinsic(Code, Site, Row)
                                       : Code.callWithoutBody(Site, Site.Name);

  // A block does all the work of its barrier in barrier_wait().
  if (Site.Name == "barrier_arrive" &&
      Descriptor->Constant == groupCode(Scope::Block))
    return Code.fillResult(Site, B.constant(IntType, 0));
  if (Row.Result == Yields::TileCount &&
      groupKindOf(Site.ReceiverType) == GroupKind::Coalesced) {
    Instruction *Count =
        B.emit(Opcode::Reduce, UIntType,
               {Descriptor, B.constant(IntType, 0), Descriptor});
    Count->Name = "meta_group_size()";
    Count->set(Flag::OfParent);
    return Code.fillResult(Site, Count);
  }

  const auto Vector = [&](Register Base) {
    if (!Site.Destination)
      return Code.builtinVector(Base);
    Code.copy(Site.Destination, Code.builtinVector(Base), Site.ResultType);
    return Code.place(Site.Destination, Site.ResultType);
  };
  switch (Row.Result) {
  case Yields::Tile:
    return Operand::ofValue(makeTile(Site, Row, Descriptor));
  case Yields::Rank:
  case Yields::Size:
  case Yields::TileRank:
  case Yields::TileCount:
    return Code.fillResult(Site, queryGroup(Row.Result, Descriptor));
  case Yields::ThreadIndex:
  case Yields::GroupIndex:
  case Yields::BlockShape:
    if (Descriptor->Constant == groupCode(Scope::Block))
      return Vector(Row.Result == Yields::ThreadIndex  ? Register::ThreadIdx
                    : Row.Result == Yields::GroupIndex ? Register::BlockIdx
                                                       : Register::BlockDim);
    return Code.fillResult(Site, B.unknown(IntType,
                                           Row.Result == Yields::BlockShape
                                               ? Scope::Grid
                                               : Scope::Thread,
                                           Code.save(Site.Name + "()")));
  case Yields::InvokeOne:
    return invokeOne(Site, Row, Descriptor);
  default: {
    if (const auto Result = lowerAsyncOfGroup(Code, Site, Row, Descriptor))
      return *Result;
    PrimitiveOperands Operands;
    Operands.Group = Descriptor;
    return callCooperative(Site, Row, Operands);
  }
  }
}

Instruction *GroupLowering::makeTile(const CallSite &Site, const Primitive &Row,
                                     Instruction *Parent) {
  // Such a tile holds some of its parent's lanes, as a partition does.
  if (groupKindOf(Site.ResultType) == GroupKind::Coalesced)
    return B.emit(Opcode::MatchAny, ULongType,
                  {Parent, Parent,
                   B.unknown(IntType, Scope::Thread, "the thread's rank")});

  Instruction *Size = groupOfType(Site.ResultType);
  if (const auto *Template = dyn_cast<OverloadExpr>(
          cast<CallExpr>(Site.Written)->getCallee()->IgnoreParenImpCasts());
      Template && Template->getNumTemplateArgs() > 0 &&
      Template->getTemplateArgs()->getArgument().getKind() ==
          TemplateArgument::Expression)
    Size = Code.value(Template->getTemplateArgs()->getSourceExpression(),
                      ULongType);
  if (const Expr *Width = Site.argument(Row, 'w'); !Size)
    Size =
        Width ? Code.value(Width, ULongType) : B.emit(Opcode::Undef, ULongType);

  if (Size->Constant > WarpSize) {
    PrimitiveOperands Operands;
    Operands.Group = Parent;
    Operands.Name = Site.Name;
    emitSync({"", Waits::Group, Yields::Pure, "", Flag::Library}, Operands);
  }
  // A tile of unknown size is marked by the minimum with the warp's size.
  Instruction *Unsized = B.binary(Opcode::Min, Size, WarpSize);
  Instruction *ParentCode =
      B.select(B.emit(Opcode::IsConstant, BoolType, Parent),
               groupCodeOf(Parent), B.constant(ULongType, 0));
  return B.select(B.emit(Opcode::IsConstant, BoolType, Size),
                  B.binary(Opcode::Or, Size,
                           B.binary(Opcode::Shl, ParentCode, ParentShift)),
                  Unsized);
}

Instruction *queryGroup(Emitter &Code, Yields Query, Instruction *Descriptor) {
  return GroupLowering(Code).queryGroup(Query, Descriptor);
}

Operand lowerGroupOperation(Emitter &Code, const CallSite &Site) {
  return GroupLowering(Code).callGroupOperation(Site);
}

} // namespace synclint
