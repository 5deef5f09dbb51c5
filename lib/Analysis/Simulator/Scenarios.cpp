//===- Scenarios.cpp - Chooses values for a launch ------------------------===//

#include "Analysis/Simulator/Scenarios.h"
#include "Analysis/Graph/SyncPoint.h"
#include "IR/Evaluate.h"

namespace synclint {

namespace {
/// The unknowns and the constants that a question mentions.
struct Leaves {
  llvm::SetVector<const Atom *> Symbols;
  llvm::SetVector<int64_t> Numbers;
  llvm::DenseSet<const Atom *> Seen;

  void addNumber(Wide Number) {
    if (Number > -(1 << 20) && Number < 1 << 20)
      for (const int64_t Near : {0, 1, -1})
        Numbers.insert(std::abs(static_cast<int64_t>(Number)) + Near);
  }
  void add(Term T) {
    if (T->constantPart() != 0)
      addNumber(T->constantPart());
    for (const Monomial &M : T->Monomials)
      for (const Atom *A : M.Factors) {
        if (A->Op == Atom::Symbol)
          Symbols.insert(A);
        else if (Seen.insert(A).second)
          llvm::for_each(A->Arguments, [&](Term Inner) { add(Inner); });
      }
  }
  void addUsualNumbers() {
    Numbers.insert_range(
        std::array<int64_t, 9>{1, 0, 2, 4, 32, 128, 16, 256, 1024});
  }
};
} // namespace

ScenarioMaker::ScenarioMaker(const Graph &G, const Launch &L)
    : G(G), L(L), Described(Terms, G, L, Scope::Block) {
  if (!L.Site)
    return;
  Encoder Host({Terms, *L.Host}, {Owner::Host});
  Facts = TermPool::conjuncts(Host.reaches(*L.Site->Parent));
  if (const Term Kernel = Host.term(*L.Site->operand(LaunchKernel)->strip());
      !Kernel->constant())
    Facts.push_back(Terms.equal(Kernel, Terms.constant(G.Entry.Address)));
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    HostBlock[Axis] = Host.term(*L.Site->operand(LaunchBlock + Axis));
    HostGrid[Axis] = Host.term(*L.Site->operand(LaunchGrid + Axis));
    Facts.push_back(Terms.less(Terms.constant(0), HostGrid[Axis]));
    Leaves Found;
    Found.add(HostBlock[Axis]);
    for (const Atom *Symbol : Found.Symbols)
      ShapeSymbols.try_emplace(Symbol, Axis);
  }
  dropUnrelatedFacts();
}

/// Most of a host's conditions are checks for errors, which say nothing of what
/// the kernel gets, and would only have to be satisfied.
void ScenarioMaker::dropUnrelatedFacts() {
  Leaves Related;
  for (const Instruction *Argument : G.all(Opcode::Argument))
    if (Argument->Ty.isInteger() && Argument->Ty.Class != Type::Pointer)
      Related.add(termOf(*Argument));
  const size_t Passed = Related.Symbols.size();
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Related.add(HostBlock[Axis]);
    Related.add(HostGrid[Axis]);
  }
  const auto IsRelated = [&](Term Fact) {
    Leaves Own;
    Own.add(Fact);
    return Own.Symbols.empty() ||
           llvm::any_of(Own.Symbols, [&](const Atom *Symbol) {
             return Related.Symbols.contains(Symbol);
           });
  };
  for (size_t Known = 0;
       std::exchange(Known, Related.Symbols.size()) != Related.Symbols.size();)
    for (const Term Fact : llvm::make_filter_range(Facts, IsRelated))
      Related.add(Fact);
  llvm::erase_if(Facts, std::not_fn(IsRelated));
  HostSymbols.insert_range(llvm::drop_begin(Related.Symbols, Passed));
}

std::vector<Extents3> ScenarioMaker::shapesOf(const Graph &G, const Launch &L) {
  std::array<bool, 3> IsRead = {};
  for (const Instruction *I : G.all(Opcode::Register))
    if (I->reg() < Register::BlockIdx || I->reg() == Register::LinearId)
      IsRead[llvm::to_underlying(I->reg()) % 3] = true;
  const std::vector<SyncPoint> Points = syncPointsOf(G);
  const bool HasBarrier =
      llvm::any_of(Points, [](const SyncPoint &P) { return !P.isWarpLevel(); });
  const unsigned Warp = G.WarpSize, Bound = G.Entry.MaxThreads.value_or(1024);

  std::vector<Extents3> Found;
  const auto Add = [&](int64_t X, int64_t Y, int64_t Z) {
    Extents3 Shape = {unsigned(X), unsigned(Y), unsigned(Z)};
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Shape[Axis] = L.Shape[Axis].value_or(IsRead[Axis] ? Shape[Axis] : 1);
    const uint64_t Threads = uint64_t{Shape[0]} * Shape[1] * Shape[2];
    if (Threads != 0 && Threads <= (L.Shape[0] ? 1024 : Bound) &&
        !llvm::is_contained(Found, Shape))
      Found.push_back(Shape);
  };
  // Roles are given by the index, so a smaller block would lack some.
  if (G.Entry.MaxThreads && !IsRead[1] &&
      (!G.all(Opcode::BarrierInit).empty() ||
       llvm::any_of(Points, std::mem_fn(&SyncPoint::IsCounted)))) {
    Add(Bound, 1, 1);
    return Found;
  }
  const bool HasRows = IsRead[1] && L.Shape[1] != 1U;
  for (unsigned Threads = HasBarrier ? 2 * Warp : Warp; Threads <= 1024;
       Threads *= 2) {
    const unsigned Depth = IsRead[2] ? 2 : 1,
                   Side = 1U << (llvm::Log2_32(Threads / Depth) + 1) / 2;
    if (HasRows)
      Add(Side, Threads / Depth / Side, Depth);
    Add(HasRows ? Warp : Threads, HasRows ? Threads / Warp : 1, 1);
  }
  if (!HasRows)
    Add(Bound, 1, 1);
  for (const Instruction *I : G.all(Opcode::Address))
    if (const auto &Extents = I->Memory->Extents;
        !Extents.empty() && Extents.size() == 1U + HasRows &&
        Extents.back() * (HasRows ? Extents.front() : 1) >=
            (HasBarrier ? Warp + 1 : 2))
      Add(Extents.back(), HasRows ? Extents.front() : 1, 1);
  if (Found.empty() || HasRows)
    Add(std::min(Warp, Bound), 1, 1);
  return Found;
}

std::array<Choice, 6> ScenarioMaker::usualChoices(const Extents3 &Shape) {
  const int64_t Tile = std::max(Shape[0], 8U);
  return {{{Shape, 3 * Tile, true, false, 0},
           {Shape, Tile + Tile / 2 + 1, false, true, 1},
           {Shape, Tile / 2 + 1, true, false, 2},
           {Shape, 4, false, false, 3},
           {Shape, 6, true, false, 4},
           {Shape, 2, true, false, 5}}};
}

Wide ScenarioMaker::valueOf(const Atom &Symbol, const Choice &C,
                            bool IsTwin) const {
  const auto Axis = ShapeSymbols.find(&Symbol);
  const bool IsFlag = Symbol.Range.High - Symbol.Range.Low <= 1;
  Wide Chosen = C.Size;
  if (IsTwin && Axis == ShapeSymbols.end() && !IsFlag)
    Chosen = unrelated(Symbol.Id);
  else if (const auto Given = C.Overrides.find(&Symbol);
           Given != C.Overrides.end())
    Chosen = Given->second;
  else if (Axis != ShapeSymbols.end())
    Chosen = C.Shape[Axis->second];
  else if (IsFlag || Symbol.Key.What == SymbolKey::Iteration ||
           Symbol.Key.What == SymbolKey::LastIteration)
    Chosen = IsFlag ? C.Flags : C.Seed % 2;
  // A template's parameters are mostly the sizes of blocks, or small counts.
  else if (Symbol.Key.What == SymbolKey::TemplateParameter)
    Chosen = C.Seed >= 3 ? C.Size : C.Shape[0];
  return std::clamp(Chosen, Symbol.Range.Low, Symbol.Range.High);
}

Wide ScenarioMaker::evaluate(Term T, const Choice &C, bool IsTwin,
                             llvm::DenseMap<const Atom *, Wide> &Memo) const {
  const auto OfAtom = [&](const Atom &A) -> Wide {
    const auto Argument = [&](unsigned Index) {
      return evaluate(A.Arguments[Index], C, IsTwin, Memo);
    };
    switch (A.Op) {
    case Atom::Symbol:
      return valueOf(A, C, IsTwin);
    case Atom::Quotient:
      return floorDivide(Argument(0), std::max<Wide>(Argument(1), 1));
    case Atom::IfThenElse:
      return Argument(Argument(0) ? 1 : 2);
    case Atom::NonNegative:
      return Argument(0) >= 0;
    case Atom::IsZero:
      return Argument(0) == 0;
    case Atom::All:
      return llvm::all_of(llvm::seq<unsigned>(A.Arguments.size()), Argument);
    }
    llvm_unreachable("covered switch");
  };
  unsigned __int128 Sum = 0;
  for (const Monomial &M : T->Monomials) {
    unsigned __int128 Product = M.Coefficient;
    for (const Atom *Factor : M.Factors) {
      const auto Found = Memo.find(Factor);
      const Wide V = Found == Memo.end() ? OfAtom(*Factor) : Found->second;
      Product *= Memo[Factor] = V;
    }
    Sum += Product;
  }
  return static_cast<Wide>(Sum);
}

Wide ScenarioMaker::evaluate(Term T, const Choice &C, bool IsTwin) const {
  llvm::DenseMap<const Atom *, Wide> Memo;
  return evaluate(T, C, IsTwin, Memo);
}

Value ScenarioMaker::valueOf(Term T, Type Ty, const Choice &C) const {
  Leaves Found;
  Found.add(T);
  const bool IsFree = llvm::any_of(
      Found.Symbols, [&](const Atom *A) { return !ShapeSymbols.contains(A); });
  return applyCast(Ty, {static_cast<int64_t>(evaluate(T, C)),
                        static_cast<int64_t>(evaluate(T, C, /*IsTwin=*/true)),
                        uint8_t(IsFree ? Free : 0)});
}

unsigned ScenarioMaker::countViolations(const Choice &C) const {
  llvm::DenseMap<const Atom *, Wide> Memo;
  unsigned Count = llvm::count_if(
      Facts, [&](Term Fact) { return evaluate(Fact, C, false, Memo) == 0; });
  for (unsigned Axis = 0; Axis < 3 && L.Site; ++Axis)
    Count += evaluate(HostBlock[Axis], C, false, Memo) != C.Shape[Axis];
  return Count;
}

/// Changes one unknown at a time, for as long as that helps.
bool ScenarioMaker::satisfyFacts(Choice &C) const {
  constexpr size_t MaxSymbols = 24, MaxNumbers = 40;
  for (unsigned Violations = countViolations(C); Violations != 0;) {
    Leaves Found;
    for (const Term Fact : Facts)
      if (evaluate(Fact, C) == 0)
        Found.add(Fact);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (evaluate(HostBlock[Axis], C) != C.Shape[Axis])
        Found.add(HostBlock[Axis]);
    Found.addUsualNumbers();
    const unsigned Before = Violations;
    for (const Atom *Symbol :
         Found.Symbols.getArrayRef().take_front(MaxSymbols))
      for (const int64_t Number :
           Found.Numbers.getArrayRef().take_front(MaxNumbers)) {
        Choice Tried = C;
        Tried.Overrides[Symbol] = Number;
        if (const unsigned Left =
                Violations == Before ? countViolations(Tried) : Before;
            Left < Violations) {
          Violations = Left;
          C = std::move(Tried);
        }
      }
    if (Violations == Before)
      return false;
  }
  return true;
}

Term ScenarioMaker::termOf(const Instruction &Input) {
  if (Input.Op == Opcode::Argument)
    return Described.argument(Input);
  if (Input.Name.starts_with("sizeof") || Input.Name.starts_with("alignof"))
    return Terms.constant(4);
  return Terms.symbol({SymbolKey::TemplateParameter,
                       Owner::Everyone,
                       {typeCode(Input.Ty)},
                       Input.Name},
                      rangeOf(Input.Ty));
}

std::vector<Choice> ScenarioMaker::steer(const Choice &From,
                                         const Instruction &Condition) {
  constexpr size_t MaxSlice = 24, MaxSymbols = 2, MaxNumbers = 5;
  Leaves Found;
  llvm::SetVector<const Instruction *> Slice;
  Slice.insert(&Condition);
  for (size_t Next = 0; Next < std::min(Slice.size(), MaxSlice); ++Next) {
    const Instruction &I = *Slice[Next]->strip();
    if (I.Constant)
      Found.addNumber(*I.Constant);
    else if ((I.Op == Opcode::Argument || I.Op == Opcode::Symbolic) &&
             I.Ty.Class != Type::Pointer)
      Found.add(termOf(I));
    else if (I.Op != Opcode::Load)
      Slice.insert_range(I.Operands);
  }
  Found.addUsualNumbers();
  std::vector<Choice> Others;
  for (const int64_t Number :
       Found.Numbers.getArrayRef().take_front(MaxNumbers))
    for (const Atom *Symbol :
         Found.Symbols.getArrayRef().take_front(MaxSymbols))
      if (Number >= 0 && !ShapeSymbols.contains(Symbol) &&
          Symbol->Range.contains({Number, Number}) &&
          valueOf(*Symbol, From, false) != Number)
        Others.emplace_back(From).Overrides[Symbol] = Number;
  return Others;
}

std::optional<Scenario> ScenarioMaker::make(Choice &Wanted) {
  if (!satisfyFacts(Wanted))
    return std::nullopt;
  Scenario Made{Wanted.Shape};
  Made.Seed = Wanted.Seed;
  Made.CommonData =
      std::array<int64_t, 4>{3, Wanted.Size, 1, 0}[Wanted.Seed % 4];
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Made.Grid[Axis] = L.Site ? valueOf(HostGrid[Axis], UIntType, Wanted)
                             : Value{2, unrelated(Axis + 77), Free};
    Made.BlockIndex[Axis] = Wanted.IsLastBlock ? Made.Grid[Axis].Bits - 1 : 0;
  }
  for (const Opcode Op : {Opcode::Argument, Opcode::Symbolic})
    for (const Instruction *I : G.all(Op)) {
      // Each pointer has memory of its own. A dependent type may be one.
      const int64_t Pointer =
          (int64_t{1} << 61) + (int64_t(Made.Inputs.size()) << 44);
      Value &V = Made.Inputs[I];
      if (I->Ty.Class == Type::Pointer)
        V = Value::of(Pointer);
      else if (I->Ty.isInteger())
        V = valueOf(termOf(*I), I->Ty, Wanted);
      else if (I->Ty.Size == DependentSize)
        V = {Wanted.Size, unrelated(I->Id), Free};
      else
        V = Value::of(mix(Pointer, Wanted.Seed), Free);
    }
  for (const auto &[Symbol, Number] : Wanted.Overrides)
    Made.IsLevel &= Symbol->Range.High <= 1 || Number == Wanted.Size ||
                    HostSymbols.contains(Symbol);
  return Made;
}

} // namespace synclint
