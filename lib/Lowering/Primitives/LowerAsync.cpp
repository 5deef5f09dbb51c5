//===- LowerAsync.cpp - Libraries for copies, barriers and pipelines ------===//
//
// A pipeline of one thread keeps one number: how many of its groups of copies
// it has yet to wait for. A shared pipeline has two barriers for each stage,
// "full" and "empty". Each thread counts the stages that it has filled and
// emptied modulo twice their number, which gives both a stage and a parity.
//
//===----------------------------------------------------------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Intrinsics.h"

using namespace clang;

namespace synclint {
namespace {

/// cuda::thread_scope_block. The wider scopes are below it.
constexpr int64_t BlockScope = 2;
constexpr int64_t BarrierSize = 8, StageSize = 2 * BarrierSize;
constexpr Type ByteType = {Type::Unsigned, 1},
               CounterType = {Type::Unsigned, 2};
/// Offsets in a shared pipeline, which has 16 bytes in libcu++.
enum Field : uint8_t { Filled = 0, Emptied = 2, Stages = 4, State = 8 };

class AsyncLowering : public PrimitiveBuilder {
public:
  AsyncLowering(Emitter &Code, const CallSite &Site)
      : PrimitiveBuilder(Code), Site(Site), Name(Code.save(Site.Name + "()")) {}

  std::optional<Operand> callFunction(const Primitive &Row);
  std::optional<Operand> callBarrierMethod();
  std::optional<Operand> callPipelineMethod();
  std::optional<Operand> copyAsGroup(const Primitive &Row,
                                     Instruction *Descriptor);
  void awaitAsGroup() { awaitCopies(templateArgument(), Name); }

private:
  Instruction *barrier(const Expr *E);
  Instruction *count(const Expr *E);
  Instruction *templateArgument();
  Instruction *operate(Yields Operation, Instruction *Barrier,
                       Instruction *Number = nullptr, Flag Flags = Flag::None) {
    return emitBarrierOperation(Operation, Barrier, Number, Name, Flags);
  }
  Operand field(Instruction *Pipeline, Field Which) {
    return Operand::ofAddress(B.offset(Pipeline, Which),
                              Which == State ? PointerType : CounterType);
  }
  Operand finish(Instruction *Result = nullptr);

  void copySlice(Instruction *Descriptor, Instruction *To, Instruction *From,
                 Instruction *Bytes, Instruction *Barrier);
  std::optional<Operand> copyAsync();
  std::optional<Operand> makePipeline(const Primitive &Row);
  void stepOwnPipeline(Instruction *Pipeline, PipelineStep Step);
  Instruction *stepSharedPipeline(Instruction *Pipeline, PipelineStep Step);

  const CallSite &Site;
  const StringRef Name;
};

} // namespace

static ClassName classBehind(const Expr *E) {
  const QualType Ty = E->IgnoreParenImpCasts()->getType();
  return classNameOf(Ty->isPointerType() ? Ty->getPointeeType() : Ty);
}

/// Whether other blocks can arrive, or a phase ends by running a function.
static bool hasUnseenSide(const ClassName &Barrier) {
  if (Barrier.Name != "barrier")
    return false;
  if (Barrier.number(0) < BlockScope)
    return true;
  if (Barrier.Arguments.size() < 2 ||
      Barrier.Arguments[1].getKind() != TemplateArgument::Type)
    return false;
  const QualType Function = Barrier.Arguments[1].getAsType();
  return !Function->isVoidType() &&
         classNameOf(Function).Name != "__empty_completion";
}

static bool isAddress(const Expr *E) {
  const QualType Ty = E->getType();
  return Ty->isPointerType() || Ty->isArrayType() || Ty->isDependentType();
}

Instruction *AsyncLowering::barrier(const Expr *E) {
  Instruction *Address = addressOfObject(E);
  if (hasUnseenSide(classBehind(E)))
    operate(Yields::BarrierOpaque, Address);
  return Address;
}

/// An integer, or a cuda::aligned_size_t.
Instruction *AsyncLowering::count(const Expr *E) {
  if (!Types.isAggregate(E->getType()))
    return Code.value(E, LongType);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(
          E->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit());
      Construct && Construct->getNumArgs() == 1)
    return count(Construct->getArg(0));
  return Code.load(Operand::ofAddress(Code.address(E), LongType));
}

/// The number in `wait_prior<N>`. Zero for a call that has none.
Instruction *AsyncLowering::templateArgument() {
  const Expr *Callee =
      cast<CallExpr>(Site.Written)->getCallee()->IgnoreParenImpCasts();
  ArrayRef<TemplateArgumentLoc> Written;
  if (const auto *Unresolved = dyn_cast<OverloadExpr>(Callee))
    Written = Unresolved->template_arguments();
  else if (const auto *Resolved = dyn_cast<DeclRefExpr>(Callee))
    Written = Resolved->template_arguments();
  return !Written.empty() && Written.front().getArgument().getKind() ==
                                 TemplateArgument::Expression
             ? Code.value(Written.front().getSourceExpression(), LongType)
             : B.constant(LongType, 0);
}

Operand AsyncLowering::finish(Instruction *Result) {
  if (!Result || Result->Ty == VoidType)
    Result = B.emit(Opcode::Undef, Types.typeOf(Site.ResultType));
  return Site.Written->isTypeDependent() && !Site.Destination
             ? Operand::ofValue(Result)
             : Code.fillResult(Site, Result);
}

/// Which thread copies which bytes is not specified, so any division will do.
void AsyncLowering::copySlice(Instruction *Descriptor, Instruction *To,
                              Instruction *From, Instruction *Bytes,
                              Instruction *Barrier) {
  using enum Opcode;
  if (Descriptor) {
    Instruction *Size =
        B.convert(queryGroup(Code, Yields::Size, Descriptor), LongType);
    Instruction *Rank =
        B.convert(queryGroup(Code, Yields::Rank, Descriptor), LongType);
    Instruction *Each =
        B.binary(Div, B.binary(Sub, B.binary(Add, Bytes, Size), 1), Size);
    Instruction *Begin = B.binary(Min, B.binary(Mul, Rank, Each), Bytes);
    Bytes = B.binary(Min, Each, B.binary(Sub, Bytes, Begin));
    To = B.index(To, Begin, 1);
    From = B.index(From, Begin, 1);
  }
  emitCopy(To, From, Bytes, Barrier ? Completion::Barrier : Completion::Group,
           Barrier, Name);
}

/// cuda::memcpy_async([group,] to, from, size, barrier or pipeline)
std::optional<Operand> AsyncLowering::copyAsync() {
  const ArrayRef<const Expr *> All = Site.Arguments, Rest = All.take_back(4);
  if (All.size() < 4 || All.size() > 5 || !isAddress(Rest[0]) ||
      !isAddress(Rest[1]))
    return std::nullopt;
  Instruction *Descriptor =
      All.size() == 5 ? groupDescriptor(All.front(), {}) : nullptr;
  Instruction *To = Code.value(Rest[0], PointerType);
  Instruction *From = Code.value(Rest[1], PointerType);
  Instruction *Bytes = count(Rest[2]);
  copySlice(Descriptor, To, From, Bytes,
            classBehind(Rest[3]).Name == "barrier" ? barrier(Rest[3])
                                                   : nullptr);
  return finish();
}

/// memcpy_async(group, to, from, bytes), or (group, to, count, from, count).
std::optional<Operand> AsyncLowering::copyAsGroup(const Primitive &Row,
                                                  Instruction *Descriptor) {
  const ArrayRef<const Expr *> All = Site.Arguments;
  if (All.size() < 4 || All.size() > 5 || !isAddress(All[1]) ||
      !isAddress(All[All.size() - 2]))
    return std::nullopt;
  Instruction *To = Code.value(All[1], PointerType);
  Instruction *From = Code.value(All[All.size() - 2], PointerType);
  Instruction *Count = count(All.back()), *Bytes = Count;
  if (All.size() == 5) {
    const QualType Element(All[1]->getType()->getPointeeOrArrayElementType(),
                           0);
    Count = B.binary(Opcode::Min, Count, count(All[2]));
    Bytes = Types.isKnown(Element)
                ? B.binary(Opcode::Mul, Count, Types.sizeOf(Element))
                : B.opaque(LongType, Count);
  }
  PrimitiveOperands Operands;
  Operands.Group = Descriptor;
  Operands.Name = Site.Name;
  emitSync(Row, Operands);
  copySlice(Descriptor, To, From, Bytes, nullptr);
  commitCopies(Name);
  return finish(Count);
}

/// make_pipeline([group, state [, count of producers, or role]])
std::optional<Operand> AsyncLowering::makePipeline(const Primitive &Row) {
  const ArrayRef<const Expr *> All = Site.Arguments;
  if (!Site.Destination)
    return std::nullopt;
  if (All.empty()) {
    Code.store(Operand::ofAddress(Site.Destination, ByteType),
               B.constant(ByteType, 0));
    return Code.place(Site.Destination, Site.ResultType);
  }
  const int64_t StageCount =
      All.size() < 2 ? 0 : classBehind(All[1]).number(1).value_or(0);
  if (StageCount <= 0 || classBehind(All[1]).number(0) > BlockScope)
    return std::nullopt;

  Instruction *Descriptor = groupDescriptor(All[0], {});
  Instruction *Shared = Code.value(All[1], PointerType);
  Instruction *Size = queryGroup(Code, Yields::Size, Descriptor);
  Instruction *IsFirst =
      B.logicalNot(queryGroup(Code, Yields::Rank, Descriptor));
  const auto Sync = [&] {
    PrimitiveOperands Operands;
    Operands.Group = Descriptor;
    Operands.Name = Site.Name;
    emitSync(Row, Operands);
  };
  Instruction *Producers = All.size() > 2 ? Code.value(All[2]) : Size;
  if (All.size() > 2 && All[2]->getType()->isEnumeralType()) {
    // The producers, whose role is zero, count themselves after the last stage.
    const Operand Tally =
        Operand::ofAddress(B.offset(Shared, StageCount * StageSize), UIntType);
    B.emitIf(IsFirst, [&] { atomicStore(Tally, B.constant(UIntType, 0)); });
    Sync();
    emitAtomic(AtomicOperation::Add, Tally, B.logicalNot(Producers), Name);
    Sync();
    Producers = atomicLoad(Tally, Name);
  }
  B.emitIf(IsFirst, [&] {
    Instruction *Consumers =
        All.size() > 2 ? B.binary(Opcode::Sub, Size, Producers) : Size;
    for (int64_t At = 0; At < StageCount * StageSize; At += StageSize) {
      operate(Yields::BarrierInit, B.offset(Shared, At), Producers);
      operate(Yields::BarrierInit, B.offset(Shared, At + BarrierSize),
              Consumers);
    }
  });
  Sync();
  Code.store(field(Site.Destination, Filled), B.constant(CounterType, 0));
  Code.store(field(Site.Destination, Emptied), B.constant(CounterType, 0));
  Code.store(field(Site.Destination, Stages),
             B.constant(CounterType, StageCount));
  Code.store(field(Site.Destination, State), Shared);
  return Code.place(Site.Destination, Site.ResultType);
}

void AsyncLowering::stepOwnPipeline(Instruction *Pipeline, PipelineStep Step) {
  const Operand Pending = Operand::ofAddress(Pipeline, ByteType);
  if (Step == PipelineStep::Commit) {
    commitCopies(Name);
    Code.store(Pending, B.binary(Opcode::Add, Code.load(Pending), 1));
  } else if (Step == PipelineStep::Wait) {
    Instruction *Before = Code.load(Pending);
    B.emitIf(Before, [&] {
      Instruction *Left = B.binary(Opcode::Sub, Before, 1);
      awaitCopies(Left, Name);
      Code.store(Pending, Left);
    });
  }
}

Instruction *AsyncLowering::stepSharedPipeline(Instruction *Pipeline,
                                               PipelineStep Step) {
  using enum PipelineStep;
  const Operand Counter =
      field(Pipeline, Step == Acquire || Step == Commit ? Filled : Emptied);
  Instruction *Steps = Code.load(Counter);
  Instruction *StageCount = Code.load(field(Pipeline, Stages));
  Instruction *Stage =
      B.index(Code.load(field(Pipeline, State)),
              B.binary(Opcode::Rem, Steps, StageCount), StageSize);
  Instruction *Barrier =
      B.offset(Stage, Step == Commit || Step == Wait ? 0 : BarrierSize);
  if (Step == Acquire || Step == Wait) {
    // A producer waits for the round before, which for the first has ended.
    Instruction *Round = B.binary(Opcode::Div, Steps, StageCount);
    return operate(Yields::BarrierTest, Barrier,
                   Step == Acquire ? B.binary(Opcode::Xor, Round, 1) : Round,
                   Site.ResultType->isBooleanType()
                       ? Flag::Parity
                       : Flag::Parity | Flag::Blocks);
  }
  if (Step == Commit)
    operate(Yields::BarrierTrack, Barrier);
  operate(Yields::BarrierArrive, Barrier);
  Instruction *Period = B.binary(Opcode::Mul, StageCount, 2);
  Code.store(Counter,
             B.binary(Opcode::Rem, B.binary(Opcode::Add, Steps, 1), Period));
  return nullptr;
}

std::optional<Operand> AsyncLowering::callPipelineMethod() {
  const auto Step = findPipelineStep(Site.Name);
  const auto Reach = classNameOf(Site.ReceiverType).number(0);
  if (!Step || !Reach || !Site.Receiver)
    return std::nullopt;
  Instruction *Pipeline = addressOfObject(Site.Receiver);
  if (*Reach <= BlockScope)
    return finish(stepSharedPipeline(Pipeline, *Step));
  stepOwnPipeline(Pipeline, *Step);
  return finish(Site.ResultType->isBooleanType() ? B.constant(BoolType, 1)
                                                 : nullptr);
}

std::optional<Operand> AsyncLowering::callBarrierMethod() {
  if (isa_and_present<CXXConstructorDecl>(Site.Callee) &&
      !Site.Arguments.empty()) {
    operate(Yields::BarrierInit, Site.Destination,
            count(Site.Arguments.front()));
    return Code.place(Site.Destination, Site.ResultType);
  }
  const Primitive *Row = findBarrierMethod(Site.Name);
  if (!Row || !Site.Receiver)
    return std::nullopt;
  Instruction *Barrier = barrier(Site.Receiver);
  const Expr *Number = Site.argument(*Row, 'b');
  if (Row->Result == Yields::BarrierTest && Row->Operands.empty())
    return finish(operate(Row->Result, Barrier,
                          operate(Yields::BarrierArrive, Barrier), Row->Flags));
  return finish(operate(Row->Result, Barrier, Number ? count(Number) : nullptr,
                        Row->Flags));
}

std::optional<Operand> AsyncLowering::callFunction(const Primitive &Row) {
  if (Row.Result == Yields::MakePipeline)
    return makePipeline(Row);
  if (Row.Result == Yields::CopyTogether)
    return copyAsync();
  if (Site.Arguments.size() < Row.Operands.size())
    return std::nullopt;
  const auto Pointer = [&](char Role) {
    return Code.value(Site.argument(Row, Role), PointerType);
  };
  const auto Number = [&](char Role) {
    const Expr *Given = Site.argument(Row, Role);
    return Given ? count(Given) : nullptr;
  };
  const Expr *Named = Site.argument(Row, 'a');
  Instruction *Barrier = Named ? barrier(Named) : nullptr;
  switch (Row.Result) {
  case Yields::CopyAsync:
  case Yields::CopyInBulk: {
    Instruction *To = Pointer('p'), *From = Pointer('s'), *Bytes = Number('b');
    // Clang's builtins have the size at the end of their names.
    if (int64_t Size = -1; !Bytes)
      Bytes = B.constant(
          LongType,
          Site.Name.rsplit('_').second.getAsInteger(10, Size) ? -1 : Size);
    emitCopy(To, From, Bytes,
             Barrier ? Completion::BarrierBytes : Completion::Group, Barrier,
             Name);
    return finish();
  }
  case Yields::CommitCopies:
    commitCopies(Name);
    return finish();
  case Yields::AwaitCopies: {
    if (Site.Name.ends_with("wait_all"))
      commitCopies(Name);
    Instruction *Newest = Number('b');
    Newest = Newest ? Newest : templateArgument();
    awaitCopies(Newest, Name);
    if (const Expr *Pipeline = Site.argument(Row, 'p'))
      Code.store(Operand::ofAddress(addressOfObject(Pipeline), ByteType),
                 Newest);
    return finish();
  }
  default:
    if (Instruction *Bytes = Number('u'))
      operate(Yields::BarrierExpect, Barrier, Bytes);
    return finish(operate(Row.Result, Barrier, Number('b'), Row.Flags));
  }
}

std::optional<Operand> lowerAsyncFunction(Emitter &Code, const CallSite &Site,
                                          const Primitive &Row) {
  return AsyncLowering(Code, Site).callFunction(Row);
}

std::optional<Operand> lowerAsyncMethod(Emitter &Code, const CallSite &Site,
                                        const ClassName &Class) {
  if (Class.Name == "barrier")
    return AsyncLowering(Code, Site).callBarrierMethod();
  if (Class.Name == "pipeline")
    return AsyncLowering(Code, Site).callPipelineMethod();
  return std::nullopt;
}

std::optional<Operand> lowerAsyncOfGroup(Emitter &Code, const CallSite &Site,
                                         const Primitive &Row,
                                         Instruction *Descriptor) {
  if (Site.Name == "memcpy_async")
    return AsyncLowering(Code, Site).copyAsGroup(Row, Descriptor);
  if (Site.Name == "wait" || Site.Name == "wait_prior")
    AsyncLowering(Code, Site).awaitAsGroup();
  return std::nullopt;
}

} // namespace synclint
