//===- PromoteLocals.cpp - Turns local memory into values -----------------===//
//
// Each local object is cut into cells where its accesses begin and end. A cell
// is then a variable of the usual SSA construction. An access that may touch
// several cells chooses among them by comparing its pointer with their
// addresses, which folding often decides later.
//
// An access that spans cells joins their values, and one that takes part of a
// value extracts it. Extraction sees through joins, so a scalar stays itself
// while the union or the long array that holds it is copied about.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph/EscapeAnalysis.h"
#include "Analysis/Graph/Passes.h"
#include "Analysis/Graph/PointsTo.h"
#include <deque>

namespace synclint {

namespace {

/// An indexed access with more possible places than this cuts no cells.
constexpr int64_t MaxIndexedCells = 16;

struct Cell {
  const Object *Memory;
  int64_t Begin, End;
  Type Ty;
  bool IsRead = false;
  llvm::SmallVector<Block *, 2> Definitions;
  Instruction *Initial = nullptr;
};

/// Some bytes of a larger value.
struct Piece {
  int64_t Offset;
  Instruction *Value;
};

class Promoter {
public:
  Promoter(Graph &G, Module &Mod, bool IsHost, const PointsTo &Pointers)
      : G(G), Code(G.Code), IsHost(IsHost), Pointers(Pointers),
        AccessOf(Code.instructionCount()) {
    if (IsHost)
      Escaped.emplace(G, Mod, Pointers);
  }

  void run();

private:
  struct Local {
    llvm::SmallVector<int64_t> Cuts;
    /// Dominates its declaration and every access.
    Block *Home = nullptr;
    unsigned FirstCell = 0, CellCount = 0;
  };
  struct Access {
    const Instruction *By;
    Regions Read, Written;
  };

  Regions regionsOfCopy(const Instruction &Copy, CopyOperand Side) const;
  void collectAccesses();
  void cut(const Region &R, const Instruction &I);
  void createCells();
  llvm::SmallVector<unsigned> cellsIn(const Region &R) const;
  void placePhis();
  void renameAll();
  void rename(Block &B);
  void rewriteLoad(Instruction &Load, const Regions &Places);
  void rewriteStore(Instruction &Store, const Regions &Places);
  void rewriteCall(Instruction &Call, const Access &Effects);

  Instruction *add(const Instruction &Near, Opcode Op, Type Ty,
                   llvm::ArrayRef<Instruction *> Operands);
  Instruction *choose(const Instruction &Access, const Region &R,
                      unsigned Index, Instruction *Old, Instruction *New);
  Instruction *current(unsigned Index);
  Instruction *extract(const Instruction &Near, Instruction *V, int64_t Offset,
                       Type Ty);
  Instruction *extractFromPieces(const Instruction &Near,
                                 llvm::ArrayRef<Piece> Parts, int64_t Offset,
                                 Type Ty);
  Instruction *join(const Instruction &Near, llvm::ArrayRef<Piece> Parts,
                    Type Ty);
  Instruction *scale(const Instruction &Near, Opcode Op, Instruction *V,
                     int64_t Bytes);
  void assign(unsigned Index, Instruction *V) {
    Undo.emplace_back(Index, std::exchange(Values[Index], V));
  }

  Graph &G;
  Body &Code;
  const bool IsHost;
  const PointsTo &Pointers;
  std::optional<EscapeAnalysis> Escaped;
  llvm::MapVector<const Object *, Local> Locals;
  std::deque<Access> Accesses;
  /// By instruction.
  std::vector<Access *> AccessOf;
  std::vector<Cell> Cells;
  /// What each joined value is made of, in order and with no gaps.
  std::map<unsigned, llvm::SmallVector<Piece, 2>> Joined;
  /// By block.
  std::vector<llvm::SmallVector<std::pair<unsigned, Instruction *>, 0>> Phis;
  /// By block: its successors that have phis, and which operands are its own.
  std::vector<llvm::SmallVector<std::pair<Block *, unsigned>, 1>> Edges;
  /// By cell.
  std::vector<Instruction *> Values;
  std::vector<std::pair<unsigned, Instruction *>> Undo;
  /// The new instructions of the block being renamed, and of the entry.
  std::vector<Instruction *> Output, Initials;
};

} // namespace

Regions Promoter::regionsOfCopy(const Instruction &Copy,
                                CopyOperand Side) const {
  const Instruction &Pointer = *Copy.operand(Side);
  // A tensor map stands in for one of the two addresses.
  if (Pointer.Constant == 0)
    return {};
  Regions Places = Side == CopyTo ? Pointers.accessed(Copy)
                                  : Regions(Pointers.targetsOf(Pointer));
  const int64_t Bytes = Copy.operand(CopyBytes)->Constant.value_or(-1);
  for (Region &R : Places)
    if (Bytes > 0 && R.Memory->Space != Object::Local)
      R.Size = Bytes;
    else
      R = wholeOf(*R.Memory);
  return Places;
}

void Promoter::collectAccesses() {
  for (Block *B : Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      const auto Touch = [&](const Object *Memory) {
        Block *&Home = Locals[Memory].Home;
        Home = Memory->Argument ? &Code.front()
               : Home           ? G.Flow.commonDominator(Home, B)
                                : B;
      };
      const auto Add = [&](const Region &R, bool Writes) {
        if (R.Memory->Space != Object::Local) {
          if (Writes || I->Op == Opcode::Load)
            (Writes ? G.Writes[I] : G.Reads[I]).push_back(R);
          return;
        }
        Touch(R.Memory);
        cut(R, *I);
        Access *&Effects = AccessOf[I->Id];
        if (!Effects)
          Effects = &Accesses.emplace_back(Access{I});
        (Writes ? Effects->Written : Effects->Read).push_back(R);
      };

      if (I->Op == Opcode::Declare) {
        Touch(I->Memory);
      } else if (I->Op == Opcode::Load || I->Op == Opcode::Store) {
        for (const Region &R : Pointers.accessed(*I))
          Add(R, I->Op == Opcode::Store);
      } else if (I->Op == Opcode::AsyncCopy) {
        for (const Region &R : regionsOfCopy(*I, CopyTo))
          Add(R, true);
        for (const Region &R : regionsOfCopy(*I, CopyFrom))
          if (R.Memory->Space != Object::Local)
            G.Reads[I].push_back(R);
      } else if (I->Op == Opcode::Call) {
        const PointsTo::Reach Reached = Pointers.reachOf(*I);
        for (const Object *Memory : Reached.Writable)
          Add(wholeOf(*Memory), true);
        // On the device, a deferred call's results vary whatever it reads.
        if (IsHost || !G.Deferred.contains(I))
          for (const Object *Memory : Reached.Readable)
            Add(wholeOf(*Memory), false);
      }
      if (Escaped)
        for (const Object *Memory : Escaped->writtenBy(*I))
          Add(wholeOf(*Memory), true);
    }
}

void Promoter::cut(const Region &R, const Instruction &I) {
  llvm::SmallVector<int64_t> &Cuts = Locals[R.Memory].Cuts;
  if (R.Stride == 0) {
    Cuts.append({R.Offset, R.Offset + R.Size});
    return;
  }
  Cuts.append({R.Begin, R.End});
  // The elements of an array of floats are hardly ever worth telling apart.
  if (I.Op == Opcode::Call || R.Stride < R.Size ||
      (R.End - R.Begin) / R.Stride > MaxIndexedCells ||
      (R.Stride == R.Size && !I.Ty.isInteger()))
    return;
  for (int64_t At = R.Begin + llvm::mod(R.Offset - R.Begin, R.Stride);
       At < R.End; At += R.Stride)
    Cuts.append({At, At + R.Size});
}

void Promoter::createCells() {
  for (auto &[Memory, Info] : Locals) {
    Info.FirstCell = Cells.size();
    Info.Cuts.push_back(Memory->Size);
    llvm::sort(Info.Cuts);
    int64_t Begin = 0;
    for (const int64_t End : Info.Cuts)
      if (End > Begin && End <= Memory->Size) {
        Cells.push_back({Memory,
                         Begin,
                         End,
                         {Type::Opaque, static_cast<uint32_t>(End - Begin)}});
        Begin = End;
      }
    Info.CellCount = Cells.size() - Info.FirstCell;
  }
  for (const Access &Effects : Accesses) {
    const Instruction *I = Effects.By;
    const auto Visit = [&](const Regions &Places, bool Writes) {
      for (const Region &R : Places)
        for (const unsigned Index : cellsIn(R)) {
          Cell &C = Cells[Index];
          if (I->Op != Opcode::Call && !C.Ty.isInteger() &&
              I->Ty.Size == C.Ty.Size)
            C.Ty = I->Ty;
          C.IsRead |= !Writes;
          if (Writes &&
              (C.Definitions.empty() || C.Definitions.back() != I->Parent))
            C.Definitions.push_back(I->Parent);
        }
    };
    Visit(Effects.Read, false);
    Visit(Effects.Written, true);
  }
  Values.resize(Cells.size());
}

llvm::SmallVector<unsigned> Promoter::cellsIn(const Region &R) const {
  const Local &Info = Locals.find(R.Memory)->second;
  const auto Own = llvm::ArrayRef(Cells).slice(Info.FirstCell, Info.CellCount);
  const int64_t From = R.Stride ? R.Begin : R.Offset;
  const int64_t To = R.Stride ? R.End : R.Offset + R.Size;
  llvm::SmallVector<unsigned> Found;
  for (const Cell *C = llvm::partition_point(
           Own, [&](const Cell &Earlier) { return Earlier.End <= From; });
       C != Own.end() && C->Begin < To; ++C)
    if (R.overlaps(C->Begin, C->End))
      Found.push_back(C - Cells.data());
  return Found;
}

void Promoter::placePhis() {
  // One set of frontiers serves thousands of cells faster than a search each.
  std::vector<llvm::SmallVector<Block *, 2>> Frontiers(Code.Blocks.size());
  for (Block *Join : Code.Blocks)
    if (Join->Predecessors.size() > 1)
      for (Block *B : Join->Predecessors)
        for (; B != G.Flow.immediateDominator(*Join) &&
               (Frontiers[B->Id].empty() || Frontiers[B->Id].back() != Join);
             B = G.Flow.immediateDominator(*B))
          Frontiers[B->Id].push_back(Join);

  Phis.resize(Code.Blocks.size());
  for (const auto &[Index, C] : llvm::enumerate(Cells)) {
    const Block &Home = *Locals[C.Memory].Home;
    llvm::SmallVector<Block *> Pending(C.IsRead ? llvm::ArrayRef(C.Definitions)
                                                : llvm::ArrayRef<Block *>());
    while (!Pending.empty())
      for (Block *Join : Frontiers[Pending.pop_back_val()->Id]) {
        auto &Placed = Phis[Join->Id];
        if (Join == &Home || !G.Flow.dominates(Home, *Join) ||
            (!Placed.empty() && Placed.back().first == Index))
          continue;
        Instruction *Phi =
            Code.createNear(*Join->Instructions.front(), Opcode::Phi, C.Ty);
        Phi->Name = C.Memory->Name;
        Phi->Span = {};
        Phi->Operands.resize(Join->Predecessors.size());
        Placed.emplace_back(Index, Phi);
        Pending.push_back(Join);
      }
  }
}

Instruction *Promoter::add(const Instruction &Near, Opcode Op, Type Ty,
                           llvm::ArrayRef<Instruction *> Operands) {
  return Output.emplace_back(Code.createNear(Near, Op, Ty, Operands));
}

Instruction *Promoter::current(unsigned Index) {
  if (Values[Index])
    return Values[Index];
  Cell &C = Cells[Index];
  if (!C.Initial) {
    C.Initial = Initials.emplace_back(Code.createNear(
        *Code.front().terminator(),
        C.Memory->Argument ? Opcode::Argument : Opcode::Undef, C.Ty));
    C.Initial->Parent = &Code.front();
    if (C.Memory->Argument)
      C.Initial->setParameter(*C.Memory->Argument, C.Begin);
  }
  return C.Initial;
}

/// Multiplies or divides the bits of \p V so as to move them by \p Bytes.
Instruction *Promoter::scale(const Instruction &Near, Opcode Op, Instruction *V,
                             int64_t Bytes) {
  V = extract(Near, V, 0, {Type::Unsigned, V->Ty.Size});
  return add(Near, Op, ULongType,
             {add(Near, Opcode::Cast, ULongType, V),
              add(Near, Opcode::Const, ULongType, {})
                  ->setValue(int64_t{1} << (8 * Bytes))});
}

/// The value whose bytes are those of \p Parts.
Instruction *Promoter::join(const Instruction &Near,
                            llvm::ArrayRef<Piece> Parts, Type Ty) {
  llvm::SmallVector<Instruction *> Operands;
  int64_t Size = 0;
  bool AreIntegers = Ty.isInteger();
  for (const Piece &Part : Parts) {
    Operands.push_back(Part.Value);
    Size += Part.Value->Ty.Size;
    AreIntegers &= llvm::isPowerOf2_32(Part.Value->Ty.Size);
  }
  // The access leaves its object.
  if (Size != Ty.Size || Parts.empty())
    return add(Near, Opcode::Opaque, Ty, Operands);
  if (Parts.size() == 1)
    return extract(Near, Parts.front().Value, 0, Ty);

  Instruction *Sum = nullptr;
  if (AreIntegers)
    for (const Piece &Part : Parts) {
      Instruction *Bits = scale(Near, Opcode::Mul, Part.Value, Part.Offset);
      Sum = Sum ? add(Near, Opcode::Add, ULongType, {Sum, Bits}) : Bits;
    }
  Instruction *Whole = Sum ? add(Near, Opcode::Cast, Ty, Sum)
                           : add(Near, Opcode::Opaque, Ty, Operands);
  Joined[Whole->Id].assign(Parts.begin(), Parts.end());
  return Whole;
}

Instruction *Promoter::extractFromPieces(const Instruction &Near,
                                         llvm::ArrayRef<Piece> Parts,
                                         int64_t Offset, Type Ty) {
  const int64_t End = Offset + Ty.Size;
  const auto EndOf = [](const Piece &P) { return P.Offset + P.Value->Ty.Size; };
  const Piece *Part = llvm::partition_point(
      Parts, [&](const Piece &P) { return EndOf(P) <= Offset; });
  if (EndOf(*Part) >= End)
    return extract(Near, Part->Value, Offset - Part->Offset, Ty);
  llvm::SmallVector<Piece> Taken;
  for (; Part != Parts.end() && Part->Offset < End; ++Part) {
    const int64_t From = std::max(Offset, Part->Offset);
    const auto Size = static_cast<uint32_t>(std::min(End, EndOf(*Part)) - From);
    const Type Own = Part->Value->Ty;
    Taken.push_back(
        {From - Offset,
         extract(Near, Part->Value, From - Part->Offset,
                 Size == Own.Size ? Own : Type{Type::Opaque, Size})});
  }
  return join(Near, Taken, Ty);
}

/// The bytes of \p V from \p Offset on, as a value of type \p Ty.
Instruction *Promoter::extract(const Instruction &Near, Instruction *V,
                               int64_t Offset, Type Ty) {
  if (V->Ty == Ty && Offset == 0)
    return V;
  const Instruction &Source = *V->strip();
  if (Source.Op == Opcode::Const && Source.value() == 0)
    return add(Near, Opcode::Const, Ty, {});
  const bool AreIntegers = V->Ty.isInteger() && Ty.isInteger();
  if (AreIntegers && V->Ty.Size == Ty.Size)
    return add(Near, Opcode::Cast, Ty, V);
  if (Source.Ty != V->Ty || Ty.Size == 0 || Offset + Ty.Size > V->Ty.Size)
    return add(Near, Opcode::Opaque, Ty, V);

  if (const auto Parts = Joined.find(Source.Id); Parts != Joined.end())
    return extractFromPieces(Near, Parts->second, Offset, Ty);
  if (AreIntegers)
    return add(Near, Opcode::Cast, Ty,
               add(Near, Opcode::Cast, {Type::Unsigned, Ty.Size},
                   scale(Near, Opcode::Div, V, Offset)));
  if (Source.Op == Opcode::Argument && !Source.Ty.isInteger() &&
      G.Entry.Parameters[Source.parameterIndex()].ObjectSize != 0)
    return add(Near, Opcode::Argument, Ty, {})
        ->setParameter(Source.parameterIndex(), Source.byteOffset() + Offset);
  Instruction *Bytes = add(Near, Opcode::Opaque, Ty, V);
  if (Ty.Size == V->Ty.Size)
    Joined[Bytes->Id] = {{0, V}};
  return Bytes;
}

/// \p New if the access is to the cell, and otherwise \p Old.
Instruction *Promoter::choose(const Instruction &Access, const Region &R,
                              unsigned Index, Instruction *Old,
                              Instruction *New) {
  const Cell &C = Cells[Index];
  const bool Fits = R.Size == C.End - C.Begin && !R.Blurred &&
                    (R.Stride == 0 ? R.Offset == C.Begin
                                   : R.Stride >= R.Size &&
                                         (C.Begin - R.Offset) % R.Stride == 0);
  Instruction *Chosen = add(
      Access, Fits ? Opcode::Choose : Opcode::Opaque, Old->Ty,
      {Old, Access.operand(0), Fits ? extract(Access, New, 0, Old->Ty) : New});
  if (Fits)
    Chosen->setCellAddress(C.Memory->Base + C.Begin);
  if (R.Guessed)
    Chosen->set(Flag::Guessed);
  return Chosen;
}

void Promoter::rewriteLoad(Instruction &Load, const Regions &Places) {
  Instruction *V = nullptr;
  const auto Others = G.Reads.find(&Load);
  if (Others == G.Reads.end() && Places.size() == 1 &&
      Places.front().isExact()) {
    llvm::SmallVector<Piece> Parts;
    for (const unsigned Index : cellsIn(Places.front()))
      Parts.push_back(
          {Cells[Index].Begin - Places.front().Offset, current(Index)});
    V = join(Load, Parts, Load.Ty);
  } else {
    if (Others == G.Reads.end()) {
      V = add(Load, Opcode::Undef, Load.Ty, {});
    } else {
      V = Output.emplace_back(Code.clone(Load));
      Regions Shared = std::move(Others->second);
      G.Reads.erase(Others);
      G.Reads[V] = std::move(Shared);
    }
    for (const Region &R : Places)
      for (const unsigned Index : cellsIn(R)) {
        V = choose(Load, R, Index, V, current(Index));
        // A load that is from none of the other cells is from the first.
        if (V->Op == Opcode::Choose && V->operand(0)->Op == Opcode::Undef)
          V->Operands[0] = V->operand(2);
      }
  }
  Load.becomeCopyOf(V);
  Output.push_back(&Load);
}

void Promoter::rewriteStore(Instruction &Store, const Regions &Places) {
  const bool Shared = G.Writes.contains(&Store);
  const bool Certain =
      !Shared && Places.size() == 1 && Places.front().isExact();
  Instruction *Stored = add(Store, Opcode::Copy, Store.Ty, Store.operand(1));
  // A write through a reference is named after the variable that it changes.
  const Object &First = *Places.front().Memory;
  const bool Entire =
      Certain && First.Size == Store.Ty.Size && !First.Name.empty();
  Stored->Name = Entire || Store.Name.empty() ? First.Name : Store.Name;
  Stored->Flags = Store.Flags;
  if (Shared)
    Output.push_back(&Store);
  for (const Region &R : Places)
    for (const unsigned Index : cellsIn(R)) {
      if (!Cells[Index].IsRead)
        continue;
      if (Certain) {
        assign(Index, extract(Store, Stored, Cells[Index].Begin - R.Offset,
                              Cells[Index].Ty));
        continue;
      }
      Instruction *Updated =
          add(Store, Opcode::Copy, Cells[Index].Ty,
              choose(Store, R, Index, current(Index), Stored));
      Updated->Name = R.Memory->Name;
      Updated->set(Flag::Assigns);
      assign(Index, Updated);
    }
}

void Promoter::rewriteCall(Instruction &Call, const Access &Effects) {
  // A recursive call's arguments have gone to the parameters already.
  if (Call.is(Flag::Recursive))
    Call.Operands.clear();
  for (const Region &R : Effects.Read)
    for (const unsigned Index : cellsIn(R))
      Call.Operands.push_back(current(Index));
  Output.push_back(&Call);

  Instruction *Written = &Call;
  if (Call.is(Flag::Recursive)) {
    Written = add(Call, Opcode::Unknown, IntType, {});
    Written->Name = "a recursive call";
  }
  for (const Region &R : Effects.Written)
    for (const unsigned Index : cellsIn(R))
      if (Cells[Index].IsRead)
        assign(Index, add(Call, Opcode::Opaque, Cells[Index].Ty,
                          {current(Index), Written}));
}

void Promoter::rename(Block &B) {
  for (const auto &[Index, Phi] : Phis[B.Id]) {
    Output.push_back(Phi);
    assign(Index, Phi);
  }
  for (Instruction *I : B.Instructions) {
    if (I->Op == Opcode::Declare)
      continue;
    const Access *Effects = AccessOf[I->Id];
    if (I->is(Flag::Recursive) && !Effects)
      rewriteCall(*I, {I});
    else if (!Effects)
      Output.push_back(I);
    else if (I->Op == Opcode::Load)
      rewriteLoad(*I, Effects->Read);
    else if (I->Op == Opcode::Store)
      rewriteStore(*I, Effects->Written);
    else
      rewriteCall(*I, *Effects);
  }
  B.Instructions = Output;
  Output.clear();

  for (const auto &[Successor, Edge] : Edges[B.Id])
    for (const auto &[Index, Phi] : Phis[Successor->Id])
      Phi->Operands[Edge] = current(Index);
}

void Promoter::renameAll() {
  Edges.resize(Code.Blocks.size());
  for (Block *Join : Code.Blocks)
    if (!Phis[Join->Id].empty())
      for (const auto &[Edge, Before] : llvm::enumerate(Join->Predecessors))
        Edges[Before->Id].emplace_back(Join, Edge);
  std::vector<llvm::SmallVector<Block *, 2>> Children(Code.Blocks.size());
  for (Block *B : llvm::drop_begin(Code.Blocks))
    Children[G.Flow.immediateDominator(*B)->Id].push_back(B);
  // Each block comes with the length of the log when its dominator was done.
  llvm::SmallVector<std::pair<Block *, size_t>> Pending = {{&Code.front(), 0}};
  while (!Pending.empty()) {
    const auto [B, Mark] = Pending.pop_back_val();
    for (; Undo.size() > Mark; Undo.pop_back())
      Values[Undo.back().first] = Undo.back().second;
    rename(*B);
    for (Block *Child : Children[B->Id])
      Pending.emplace_back(Child, Undo.size());
  }
  std::vector<Instruction *> &First = Code.front().Instructions;
  First.insert(First.begin(), Initials.begin(), Initials.end());
}

void Promoter::run() {
  collectAccesses();
  createCells();
  placePhis();
  renameAll();
}

bool promoteLocals(Graph &G, Module &Mod, SummaryCache *Summaries,
                   uint64_t Limit) {
  PointsTo Pointers(G, Summaries);
  if (!Pointers.solve(Limit))
    return false;
  Promoter(G, Mod, /*IsHost=*/!Summaries, Pointers).run();
  return true;
}

} // namespace synclint
