//===- LaunchTerms.cpp - A launch and its threads as terms ----------------===//

#include "Analysis/Prover/LaunchTerms.h"
#include "Analysis/Prover/Encoder.h"

namespace synclint {

static constexpr Wide MaxThreads = 1024;
static constexpr std::array<Wide, 3> MaxBlockShape = {1024, 1024, 64},
                                     MaxGridShape = {INT32_MAX, 65535, 65535};

static SymbolKey keyOf(Register Base, unsigned Axis,
                       Owner Of = Owner::Everyone) {
  return {SymbolKey::Register, Of, {llvm::to_underlying(onAxis(Base, Axis))}};
}

Interval rangeOf(Type Ty) {
  if (!Ty.isInteger())
    return {};
  const Wide Count = Wide{1} << Ty.bits();
  return Ty.Class == Type::Signed ? Interval{-Count / 2, Count / 2 - 1}
                                  : Interval{0, Count - 1};
}

static bool isNumber(const Instruction &I) {
  return I.Ty.isInteger() && I.Ty.Class != Type::Pointer;
}

static Term keeps(TermPool &Terms, Term Value, const Launch::Promise &Stated) {
  llvm::SmallVector<Term> Parts;
  if (Stated.Min)
    Parts.push_back(Terms.atMost(Terms.constant(*Stated.Min), Value));
  if (Stated.Max)
    Parts.push_back(Terms.atMost(Value, Terms.constant(*Stated.Max)));
  if (Stated.MultipleOf > 1)
    Parts.push_back(Terms.isZero(Terms.modulo(Value, *Stated.MultipleOf)));
  return Terms.all(Parts);
}

LaunchTerms::LaunchTerms(TermPool &Terms, const Graph &Kernel, const Launch &L,
                         Scope Group)
    : Group(Group), Terms(Terms), Kernel(Kernel), L(L) {
  std::array<Term, 3> HostBlock = {}, HostGrid = {};
  if (L.Site) {
    Host = std::make_unique<Encoder>(Encoder::Setting{Terms, *L.Host},
                                     ThreadTerms{Owner::Host});
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      HostBlock[Axis] = Host->term(*L.Site->operand(LaunchBlock + Axis));
      HostGrid[Axis] = Host->term(*L.Site->operand(LaunchGrid + Axis));
    }

    Facts.push_back(Host->reaches(*L.Site->Parent));
    Facts.push_back(
        Terms.equal(Host->term(*L.Site->operand(LaunchKernel)->strip()),
                    Terms.constant(Kernel.Entry.Address)));
    for (const Instruction *Passed :
         llvm::drop_begin(L.Site->Operands, LaunchArguments))
      for (const Launch::Promise &Stated : L.Promises)
        if (Stated.Parameter == Passed->parameterIndex() && isNumber(*Passed))
          Facts.push_back(
              keeps(Terms, Host->term(*Passed->operand(0)), Stated));
  }
  describeShapes(HostBlock, HostGrid);
}

LaunchTerms::~LaunchTerms() = default;

void LaunchTerms::describeShapes(llvm::ArrayRef<Term> HostBlock,
                                 llvm::ArrayRef<Term> HostGrid) {
  const Wide Limit =
      std::min<Wide>(Kernel.Entry.MaxThreads.value_or(MaxThreads), MaxThreads);
  Wide Room = Limit;
  for (const auto &Extent : L.Shape)
    Room = std::max<Wide>(Room / Extent.value_or(1), 1);

  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Interval Range = {1, std::min(Room, MaxBlockShape[Axis])};
    if (HostBlock[Axis])
      Range = intersect(Range, HostBlock[Axis]->Range);
    const Wide Warp = Kernel.WarpSize;
    if (L.Shape[Axis])
      BlockShape[Axis] = Terms.constant(*L.Shape[Axis]);
    else if (Axis == 0 && Group < Scope::Block && Range.High >= Warp)
      BlockShape[Axis] = Terms.multiply(
          Terms.symbol({SymbolKey::WarpsInRow}, {1, Range.High / Warp}), Warp);
    else
      BlockShape[Axis] = Terms.symbol(keyOf(Register::BlockDim, Axis), Range);

    Range = {1, std::min(MaxGridShape[Axis],
                         INT32_MAX / BlockShape[Axis]->Range.Low)};
    if (HostGrid[Axis])
      Range = intersect(Range, HostGrid[Axis]->Range);
    GridShape[Axis] = Terms.symbol(keyOf(Register::GridDim, Axis), Range);
    Terms.limitProduct(GridShape[Axis], BlockShape[Axis], INT32_MAX);
    if (L.Site) {
      Facts.push_back(Terms.equal(BlockShape[Axis], HostBlock[Axis]));
      Facts.push_back(Terms.equal(GridShape[Axis], HostGrid[Axis]));
    }
  }
  Fits =
      Terms.atMost(Terms.multiply(BlockShape[0],
                                  Terms.multiply(BlockShape[1], BlockShape[2])),
                   Terms.constant(Limit));
}

Term LaunchTerms::blockIndex(unsigned Axis, Owner Tag) {
  const auto &Cluster = Kernel.Entry.ClusterShape;
  if (Group == Scope::Cluster && Cluster) {
    const Wide Size = (*Cluster)[Axis];
    const Term Clusters =
        Terms.divide(Terms.add(GridShape[Axis], Size - 1), Size);
    return Terms.add(
        Terms.multiply(
            Terms.index({SymbolKey::ClusterIndex, Owner::Everyone, {Axis}},
                        Clusters),
            Size),
        Terms.index(keyOf(Register::BlockIdx, Axis, Tag), Terms.constant(Size),
                    PerThread));
  }
  const bool Shared = Group <= Scope::Block;
  const Term Index = Terms.index(
      keyOf(Register::BlockIdx, Axis, Shared ? Owner::Everyone : Tag),
      GridShape[Axis], Shared ? 0 : PerThread);
  Terms.limitProduct(Index, BlockShape[Axis], INT32_MAX - (MaxThreads - 1));
  return Index;
}

ThreadTerms LaunchTerms::anyThread(Owner Tag) {
  if (Group < Scope::Block)
    return place(Tag,
                 Terms.index({SymbolKey::Lane, Tag},
                             Terms.constant(laneCount(Group)), PerThread),
                 nullptr);
  ThreadTerms Thread{Tag};
  Thread.Linear = Terms.constant(0);
  for (unsigned Axis = 3; Axis-- > 0;) {
    Thread.Index[Axis] = Terms.index(keyOf(Register::ThreadIdx, Axis, Tag),
                                     BlockShape[Axis], PerThread);
    Thread.BlockIndex[Axis] = blockIndex(Axis, Tag);
    Thread.Linear = Terms.add(Terms.multiply(Thread.Linear, BlockShape[Axis]),
                              Thread.Index[Axis]);
  }
  Thread.Lane = Thread.Linear;
  Thread.Exists = Terms.truth(true);
  return Thread;
}

ThreadTerms LaunchTerms::lane(unsigned Lane,
                              std::optional<unsigned> GroupIndex) {
  return place(Owner(llvm::to_underlying(Owner::FirstLane) + Lane),
               Terms.constant(Lane),
               GroupIndex ? Terms.constant(*GroupIndex) : nullptr);
}

ThreadTerms LaunchTerms::place(Owner Tag, Term Lane, Term GroupIndex) {
  ThreadTerms Thread{Tag};
  Thread.Lane = Lane;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Thread.BlockIndex[Axis] = blockIndex(Axis, Owner::Everyone);
  const auto &[Width, Height, Depth] = BlockShape;
  const Wide Size = laneCount(Group);

  // Groups that do not straddle rows have y and z in common.
  if (!GroupIndex && Terms.modulo(Width, Size)->isFalse()) {
    const Term InRow =
        Terms.index({SymbolKey::GroupInRow}, Terms.divide(Width, Size));
    Thread.Index = {Terms.add(Terms.multiply(InRow, Size), Lane),
                    Terms.index({SymbolKey::Row}, Height),
                    Terms.index({SymbolKey::Plane}, Depth)};
    const Term Row =
        Terms.add(Thread.Index[1], Terms.multiply(Height, Thread.Index[2]));
    Thread.Linear = Terms.add(Thread.Index[0], Terms.multiply(Width, Row));
    Thread.Exists = Terms.truth(true);
    return Thread;
  }

  const Term Total = Terms.multiply(Width, Terms.multiply(Height, Depth));
  const Wide Groups =
      (std::min(Total->Range.High, MaxThreads) + Size - 1) / Size;
  if (!GroupIndex)
    GroupIndex = Terms.index({SymbolKey::Group}, Terms.constant(Groups));
  Thread.Linear = Terms.add(Terms.multiply(GroupIndex, Size), Lane);
  Thread.Exists = Terms.less(Thread.Linear, Total);
  const bool OneRow = Height->isTrue() && Depth->isTrue();
  const Term Row =
      OneRow ? Terms.constant(0) : Terms.divide(Thread.Linear, Width);
  const Term Plane =
      Depth->isTrue() ? Terms.constant(0) : Terms.divide(Row, Height);
  Thread.Index = {Terms.subtract(Thread.Linear, Terms.multiply(Row, Width)),
                  Terms.subtract(Row, Terms.multiply(Plane, Height)), Plane};
  return Thread;
}

Term LaunchTerms::read(Register R, const ThreadTerms &Thread) const {
  if (R == Register::LinearId)
    return Thread.Linear;
  const auto Number = static_cast<unsigned>(R);
  return std::array{Thread.Index, Thread.BlockIndex, BlockShape,
                    GridShape}[Number / 3][Number % 3];
}

const Instruction *LaunchTerms::passedFor(const Instruction &Argument) const {
  if (L.Site && Argument.Op != Opcode::Symbolic)
    for (const Instruction *Passed :
         llvm::drop_begin(L.Site->Operands, LaunchArguments))
      if (Passed->parameterIndex() == Argument.parameterIndex() &&
          Passed->byteOffset() == Argument.byteOffset() &&
          Passed->Ty == Argument.Ty && isNumber(*Passed))
        return Passed->operand(0);
  return nullptr;
}

Term LaunchTerms::argument(const Instruction &Argument) {
  if (const Instruction *Passed = passedFor(Argument))
    return Host->term(*Passed);

  const bool IsSymbolic = Argument.Op == Opcode::Symbolic;
  const auto Promise = llvm::find_if(L.Promises, [&](const Launch::Promise &P) {
    return Argument.Ty.isInteger() &&
           (IsSymbolic ? !P.Parameter && P.Name == Argument.Name
                       : P.Parameter == Argument.parameterIndex());
  });
  Interval Range = rangeOf(Argument.Ty);
  Wide Step = 1;
  if (Promise != L.Promises.end()) {
    Range = intersect(Range, {Promise->Min ? Wide{*Promise->Min} : -Infinity,
                              Promise->Max ? Wide{*Promise->Max} : Infinity});
    Step = std::max<Wide>(Promise->MultipleOf.value_or(1), 1);
    Range = {-floorDivide(-Range.Low, Step), floorDivide(Range.High, Step)};
    Range.High = std::max(Range.Low, Range.High);
  }
  if (IsSymbolic)
    return Terms.multiply(
        Terms.symbol(keyOfSymbolic(Argument), Range, Unmodelled | FromOutside),
        Step);
  const SymbolKey Key = {SymbolKey::Argument,
                         Owner::Everyone,
                         {Argument.parameterIndex(), Argument.byteOffset(),
                          typeCode(Argument.Ty)}};
  return Terms.multiply(Terms.symbol(Key, Range, FromOutside), Step);
}

} // namespace synclint
