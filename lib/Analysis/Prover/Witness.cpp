//===- Witness.cpp - A concrete case of a finding -------------------------===//

#include "Analysis/Prover/Witness.h"
#include "Analysis/Graph/Replay.h"
#include "IR/Evaluate.h"

namespace synclint {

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

std::optional<Witness> findWitness(Solver &Smt, ThreadPair &Threads, Term Goal,
                                   const Block &Where, const Instruction &Sync,
                                   bool NeedsSecond) {
  const Encoder::Setting &Setting = Threads.First.Where;
  const Graph &G = Setting.G;
  TermPool &Terms = Setting.Terms;
  LaunchTerms &Shape = *Setting.Launch;
  Replay Run(G, Sync);
  if (!Run.isClosed())
    return std::nullopt;
  const std::array<const ThreadTerms *, 2> Both = {&Threads.First.Thread,
                                                   &Threads.Second.Thread};

  // In the order in which they are made small.
  llvm::SetVector<Term> Wanted;
  for (const Loop *L = Setting.Shared; L; L = L->getParentLoop())
    Wanted.insert(Threads.First.iteration(*L));
  Wanted.insert_range(llvm::reverse(Shape.BlockShape));
  for (const ThreadTerms *Thread : Both) {
    Wanted.insert_range(Thread->BlockIndex);
    Wanted.insert_range(llvm::reverse(Thread->Index));
  }
  for (const Instruction *Input : Run.inputs())
    if (Input->Op == Opcode::Argument)
      Wanted.insert(Shape.argument(*Input));
  Wanted.insert_range(Shape.GridShape);
  for (const ThreadTerms *Thread : Both)
    Wanted.insert(Thread->Linear);

  std::vector<Term> Conditions = Threads.factsAt(Where);
  llvm::append_range(Conditions, llvm::ArrayRef{Goal, Shape.Fits});
  const auto Case = Smt.findCase(Terms.all(Conditions), Wanted.getArrayRef());
  if (!Case)
    return std::nullopt;
  const auto ValueOf = [&](Term T) {
    return (*Case)[llvm::find(Wanted, T) - Wanted.begin()];
  };
  for (const auto &[Blocks, Size] :
       llvm::zip(Shape.GridShape, Shape.BlockShape))
    if (ValueOf(Blocks) * ValueOf(Size) > INT32_MAX)
      return std::nullopt;
  const auto TermOf = [&](const Instruction &I, const ThreadTerms &Thread) {
    return I.Op == Opcode::Argument ? Shape.argument(I)
                                    : Shape.read(I.reg(), Thread);
  };
  const auto Arrivals = [&](const ThreadTerms &Thread) {
    return Run.run([&](const Instruction &I) -> std::optional<int64_t> {
      if (I.Op == Opcode::Argument && !nameOfArgument(G.Entry, I))
        return std::nullopt;
      return wrapTo(I.Ty, static_cast<int64_t>(ValueOf(TermOf(I, Thread))));
    });
  };

  const auto First = Arrivals(*Both[0]);
  const auto Second =
      NeedsSecond ? Arrivals(*Both[1]) : std::vector<Replay::Arrival>();
  if (!First || !Second)
    return std::nullopt;
  const auto Alone = llvm::find_if(*First, [&](const Replay::Arrival &A) {
    return !llvm::binary_search(*Second, A);
  });
  if (Alone == First->end())
    return std::nullopt;

  Witness Found;
  if (Alone->size() == 1)
    Found.Iteration = Alone->front() + 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Found.First[Axis] = ValueOf(Both[0]->Index[Axis]);
    Found.Second[Axis] = ValueOf(Both[1]->Index[Axis]);
    // The note has no words for threads of different blocks.
    if (ValueOf(Both[0]->BlockIndex[Axis]) !=
        ValueOf(Both[1]->BlockIndex[Axis]))
      return std::nullopt;
  }
  const auto List = [&](const std::string &Name, std::string Value) {
    if (!llvm::is_contained(llvm::make_first_range(Found.Values), Name))
      Found.Values.emplace_back(Name, std::move(Value));
  };
  if (!Shape.showsShape())
    List("blockDim",
         llvm::formatv("({0},{1},{2})",
                       print(UIntType, ValueOf(Shape.BlockShape[0])),
                       print(UIntType, ValueOf(Shape.BlockShape[1])),
                       print(UIntType, ValueOf(Shape.BlockShape[2]))));
  auto Inputs = llvm::to_vector(Run.inputs());
  llvm::sort(Inputs, [](const Instruction *A, const Instruction *B) {
    const auto Key = [](const Instruction *I) {
      return I->Op == Opcode::Argument
                 ? std::tuple(0, I->parameterIndex(), I->byteOffset())
                 : std::tuple(1, static_cast<unsigned>(I->reg()), int64_t{0});
    };
    return Key(A) < Key(B);
  });
  for (const Instruction *I : Inputs) {
    const Term T = TermOf(*I, *Both[0]);
    const Register R =
        I->Op == Opcode::Register ? I->reg() : Register::LinearId;
    const bool OfGrid = (R >= Register::BlockIdx && R < Register::BlockDim) ||
                        (R >= Register::GridDim && R < Register::LinearId);
    const auto Name = I->Op == Opcode::Argument ? nameOfArgument(G.Entry, *I)
                      : OfGrid                  ? std::optional(registerName(R))
                                                : std::nullopt;
    if (Name && !T->constant())
      List(*Name, print(I->Ty, ValueOf(T)));
  }
  return Found;
}

} // namespace synclint
