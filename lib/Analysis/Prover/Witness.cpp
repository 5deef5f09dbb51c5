//===- Witness.cpp - A concrete case of a finding -------------------------===//

#include "Analysis/Prover/Witness.h"
#include "Analysis/Graph/Replay.h"
#include "Analysis/Prover/WarpReplay.h"
#include "IR/Evaluate.h"

namespace synclint {

/// In instructions times threads. Past it, a witness shows only two warps.
static constexpr uint64_t MaxReplayOfBlock = 500'000;

std::optional<std::string> nameOfArgument(const Function &Entry,
                                          const Instruction &I) {
  const Parameter &Declared = Entry.Parameters[I.parameterIndex()];
  if (Declared.Name.empty() || I.Ty.Class == Type::Pointer || !I.Ty.isInteger())
    return std::nullopt;
  if (Declared.ObjectSize == 0 ||
      (Declared.Fields.empty() && Declared.ObjectSize == I.Ty.Size))
    return Declared.Name.str();
  for (const auto &[Offset, Field] : Declared.Fields)
    if (Offset == I.byteOffset())
      return Declared.Name.str() + "." + Field;
  return std::nullopt;
}

static std::string print(Type Ty, Wide Value) {
  return Ty.Class == Type::Signed
             ? std::to_string(static_cast<int64_t>(Value))
             : std::to_string(static_cast<uint64_t>(Value));
}

static bool isOfGrid(Register R) {
  return (R >= Register::BlockIdx && R < Register::BlockDim) ||
         (R >= Register::GridDim && R < Register::LinearId);
}

/// Whether the host works \p Root out from constants and from its own
/// parameters, so that its term allows only values that it can have.
static bool isSpelledOut(const Instruction *Root) {
  if (!Root)
    return false;
  llvm::SmallSetVector<const Instruction *, 16> Seen;
  Seen.insert(Root);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Instruction &I = *Seen[Next];
    if (I.Constant || I.Op == Opcode::Argument)
      continue;
    if (!I.isArithmetic() && I.Op != Opcode::Copy && I.Op != Opcode::Select)
      return false;
    Seen.insert_range(I.Operands);
  }
  return true;
}

namespace {

/// One block of one launch, in numbers, and two of its threads.
class Case {
public:
  Case(ThreadPair &Threads, llvm::ArrayRef<const Instruction *> Inputs)
      : Threads(Threads), G(Threads.First.Where.G),
        Shape(*Threads.First.Where.Launch), Inputs(Inputs) {}

  bool solve(Solver &Smt, Term Goal, const Block &Where);

  unsigned threadCount() const { return extent(0) * extent(1) * extent(2); }
  unsigned rankOf(const Encoder &Thread) const {
    return valueOf(Thread.Thread.Linear);
  }
  /// The value of an Argument or a Register in the thread of rank \p Rank.
  std::optional<int64_t> input(const Instruction &I, unsigned Rank) const;
  Witness describe(unsigned First, unsigned Second) const;

private:
  Wide valueOf(Term T) const { return Values.at(T); }
  unsigned extent(unsigned Axis) const {
    return valueOf(Shape.BlockShape[Axis]);
  }
  std::array<unsigned, 3> indexOf(unsigned Rank) const;
  bool fitsLaunch() const;

  ThreadPair &Threads;
  const Graph &G;
  LaunchTerms &Shape;
  llvm::SmallVector<const Instruction *> Inputs;
  llvm::DenseMap<Term, Wide> Values;
};

} // namespace

bool Case::solve(Solver &Smt, Term Goal, const Block &Where) {
  const std::array<const ThreadTerms *, 2> Both = {&Threads.First.Thread,
                                                   &Threads.Second.Thread};
  // In the order in which they are made small.
  llvm::SetVector<Term> Wanted;
  for (const Loop *L = Threads.First.Where.Shared; L; L = L->getParentLoop())
    Wanted.insert(Threads.First.iteration(*L));
  Wanted.insert_range(llvm::reverse(Shape.BlockShape));
  for (const ThreadTerms *Thread : Both) {
    Wanted.insert_range(Thread->BlockIndex);
    Wanted.insert_range(llvm::reverse(Thread->Index));
  }
  for (const Instruction *Input : Inputs)
    if (Input->Op == Opcode::Argument)
      Wanted.insert(Shape.argument(*Input));
  Wanted.insert_range(Shape.GridShape);
  for (const ThreadTerms *Thread : Both)
    Wanted.insert(Thread->Linear);

  std::vector<Term> Conditions = Threads.factsAt(Where);
  llvm::append_range(Conditions, llvm::ArrayRef{Goal, Shape.Fits});
  const auto Found =
      Smt.findCase(Threads.First.Terms.all(Conditions), Wanted.getArrayRef());
  if (!Found)
    return false;
  for (const auto &[T, Value] : llvm::zip(Wanted, *Found))
    Values[T] = Value;
  // The note has no words for threads of different blocks.
  return llvm::all_of(llvm::seq(3U), [&](unsigned Axis) {
    return valueOf(Shape.GridShape[Axis]) * extent(Axis) <= INT32_MAX &&
           valueOf(Both[0]->BlockIndex[Axis]) ==
               valueOf(Both[1]->BlockIndex[Axis]);
  });
}

std::array<unsigned, 3> Case::indexOf(unsigned Rank) const {
  return {Rank % extent(0), Rank / extent(0) % extent(1),
          Rank / extent(0) / extent(1)};
}

std::optional<int64_t> Case::input(const Instruction &I, unsigned Rank) const {
  if (I.Op == Opcode::Argument) {
    if (!llvm::is_contained(Inputs, &I) || !nameOfArgument(G.Entry, I))
      return std::nullopt;
    return wrapTo(I.Ty, static_cast<int64_t>(valueOf(Shape.argument(I))));
  }
  if (I.reg() == Register::LinearId)
    return Rank;
  if (I.reg() < Register::BlockIdx)
    return indexOf(Rank)[llvm::to_underlying(I.reg())];
  return valueOf(Shape.read(I.reg(), Threads.First.Thread));
}

/// The solver picks any value for what it cannot follow on the host, such as
/// the result of a call. The user may well know that one to be impossible.
bool Case::fitsLaunch() const {
  const Instruction *Site = Shape.site();
  const auto AllSpelledOut = [&](unsigned First) {
    return llvm::all_of(llvm::ArrayRef(Site->Operands).slice(First, 3),
                        isSpelledOut);
  };
  return Site && AllSpelledOut(LaunchBlock) &&
         llvm::all_of(Inputs, [&](const Instruction *I) {
           if (I->Op == Opcode::Argument) {
             const Wide Value = valueOf(Shape.argument(*I));
             return isSpelledOut(Shape.passedFor(*I)) &&
                    rangeOf(I->Ty).contains({Value, Value});
           }
           return !isOfGrid(I->reg()) || AllSpelledOut(LaunchGrid);
         });
}

Witness Case::describe(unsigned First, unsigned Second) const {
  Witness Found;
  Found.FitsLaunch = fitsLaunch();
  Found.First = indexOf(First);
  Found.Second = indexOf(Second);
  const auto List = [&](const std::string &Name, std::string Value) {
    if (!llvm::is_contained(llvm::make_first_range(Found.Values), Name))
      Found.Values.emplace_back(Name, std::move(Value));
  };
  if (!Found.FitsLaunch || !Shape.showsShape())
    List("blockDim",
         llvm::formatv("({0},{1},{2})", extent(0), extent(1), extent(2)));
  auto Sorted = Inputs;
  llvm::sort(Sorted, [](const Instruction *A, const Instruction *B) {
    const auto Key = [](const Instruction *I) {
      return I->Op == Opcode::Argument
                 ? std::tuple(0, I->parameterIndex(), I->byteOffset())
                 : std::tuple(1, static_cast<unsigned>(I->reg()), int64_t{0});
    };
    return Key(A) < Key(B);
  });
  for (const Instruction *I : Sorted) {
    const bool IsArgument = I->Op == Opcode::Argument;
    const auto Name = IsArgument ? nameOfArgument(G.Entry, *I)
                      : isOfGrid(I->reg())
                          ? std::optional(registerName(I->reg()))
                          : std::nullopt;
    const Term T = IsArgument ? Shape.argument(*I)
                              : Shape.read(I->reg(), Threads.First.Thread);
    if (Name && (!T->constant() || (Shape.site() && !Found.FitsLaunch)))
      List(*Name, print(I->Ty, *input(*I, First)));
  }
  return Found;
}

std::optional<Witness> findWitness(Solver &Smt, ThreadPair &Threads, Term Goal,
                                   const Block &Where, const Instruction &Sync,
                                   bool NeedsSecond) {
  const Graph &G = Threads.First.Where.G;
  Replay Run(G, Sync);
  Case Values(Threads, Run.inputs());
  if (!Run.isClosed() || !Values.solve(Smt, Goal, Where))
    return std::nullopt;
  const auto ArrivalsOf = [&](unsigned Rank) {
    return Run.run([&](const Instruction &I) { return Values.input(I, Rank); });
  };

  const unsigned First = Values.rankOf(Threads.First),
                 Second = Values.rankOf(Threads.Second);
  const auto Comes = ArrivalsOf(First);
  const auto Misses =
      NeedsSecond ? ArrivalsOf(Second) : std::vector<Replay::Arrival>();
  if (!Comes || !Misses)
    return std::nullopt;
  const auto Alone = llvm::find_if(*Comes, [&](const Replay::Arrival &A) {
    return !llvm::binary_search(*Misses, A);
  });
  if (Alone == Comes->end())
    return std::nullopt;

  Witness Found = Values.describe(First, Second);
  if (Alone->size() == 1)
    Found.Iteration = Alone->front() + 1;
  if (!NeedsSecond)
    return Found;
  const unsigned Count = Values.threadCount();
  const bool ShowsAll =
      Threads.First.Where.Launch->Group >= Scope::Block &&
      uint64_t{Count} * G.Code.instructionCount() * Comes->size() <=
          MaxReplayOfBlock;
  for (const unsigned Rank : llvm::seq(Count)) {
    const unsigned Warp = Rank / G.WarpSize;
    if (!ShowsAll && Warp != First / G.WarpSize && Warp != Second / G.WarpSize)
      continue;
    const auto Own = ArrivalsOf(Rank);
    if (!Own) {
      Found.Arrivals.clear();
      break;
    }
    Found.Arrivals[Warp].push_back(llvm::binary_search(*Own, *Alone));
  }
  return Found;
}

std::optional<Witness> findUndefinedReadWitness(Solver &Smt,
                                                ThreadPair &Threads, Term Goal,
                                                const Instruction &Shuffle) {
  const Graph &G = Threads.First.Where.G;
  llvm::SmallSetVector<const Instruction *, 8> Inputs;
  for (const Instruction *Part : {Shuffle.operand(1), Shuffle.operand(3)})
    Inputs.insert_range(Replay(G, *Part).inputs());
  Case Values(Threads, Inputs.getArrayRef());
  if (!Values.solve(Smt, Goal, *Shuffle.Parent))
    return std::nullopt;
  const unsigned Base =
      llvm::alignDown(Values.rankOf(Threads.First), G.WarpSize);
  const auto Read = findUndefinedRead(
      G, Shuffle, std::min(G.WarpSize, Values.threadCount() - Base),
      [&](const Instruction &I, unsigned Lane) {
        return Values.input(I, Base + Lane);
      });
  if (!Read)
    return std::nullopt;
  Witness Found = Values.describe(Base + Read->Reader, Base + Read->Reader);
  Found.SourceLane = Read->Source;
  Found.Store = Read->Store;
  return Found;
}

} // namespace synclint
