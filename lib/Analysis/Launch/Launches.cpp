//===- Launches.cpp - How the host launches its kernels -------------------===//

#include "Analysis/Launch/Launches.h"

namespace synclint {

static constexpr unsigned MaxInstructions = 100'000, MaxRounds = 6;
/// Of a function that computes a size, such as a division that rounds up.
static constexpr unsigned MaxHelperSize = 300;
static constexpr size_t MaxShapes = 16;

HostFunction::HostFunction(Module &Mod, Function &Root,
                           InliningPlan::Rule Always,
                           llvm::DenseSet<const Function *> &Helpers)
    : Mod(Mod), Helpers(Helpers), Plan(Root, std::move(Always)) {
  for (unsigned Round = 1;; ++Round) {
    std::unique_ptr<Graph> Larger =
        Graph::build(Mod, Plan, nullptr, MaxInstructions);
    if (!Larger)
      return;
    G = std::move(Larger);
    const bool Forwards = followKernels();
    if (!(expandOperands() || Forwards) || Round == MaxRounds)
      return;
  }
}

/// Whether calls nest at most \p Depth deep in \p F, as in an accessor.
static bool isShallow(Module &Mod, Function &F, unsigned Depth) {
  for (const Block *B : Mod.define(F).Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->Op == Opcode::Call &&
          (Depth == 0 || !isShallow(Mod, *I->Callee, Depth - 1)))
        return false;
  return true;
}

bool HostFunction::expand(const Frame &Call) {
  // What goes into a library's container cannot be followed anyway.
  if (Call.Running->InSystemHeader && !isShallow(Mod, *Call.Running, 2))
    return false;
  if (Mod.define(*Call.Running).Code.instructionCount() <= MaxHelperSize)
    Helpers.insert(Call.Running);
  return Plan.expand(Call, /*Deep=*/false);
}

/// Returns whether a kernel is handed to a function that can be inlined.
bool HostFunction::followKernels() {
  Sites.clear();
  Lost.clear();
  bool Expanded = false;
  for (const Instruction *Address : G->all(Opcode::Const)) {
    const Function *Kernel = Address->Callee;
    if (!Kernel || !Kernel->IsKernel)
      continue;
    llvm::SmallSetVector<const Instruction *, 8> Holders;
    Holders.insert(Address);
    for (size_t Next = 0; Next < Holders.size(); ++Next)
      for (const Instruction *User : G->users(*Holders[Next])) {
        if (User->Op == Opcode::Launch &&
            User->operand(LaunchKernel) == Holders[Next]) {
          Sites[Kernel].insert(User);
        } else if (llvm::is_contained({Opcode::Call, Opcode::Store,
                                       Opcode::Return, Opcode::LaunchArgument},
                                      User->Op) ||
                   User->is(Flag::Hidden)) {
          Lost.insert(Kernel);
          if (const Frame *Callee = G->Deferred.lookup(User))
            Expanded |= expand(*Callee);
        } else if (User->Ty.Size >= PointerType.Size &&
                   (!User->Constant || User->Constant == Address->Constant)) {
          Holders.insert(User);
        }
      }
  }
  return Expanded;
}

/// Returns whether a small function computes something that a launch rests on.
bool HostFunction::expandOperands() {
  llvm::SetVector<const Instruction *> Needed;
  for (const Instruction *Site : G->all(Opcode::Launch)) {
    Needed.insert(Site);
    for (const Block *Controller : G->Flow.controllingBranches(*Site->Parent))
      Needed.insert(Controller->terminator());
  }
  bool Expanded = false;
  for (size_t Next = 0; Next < Needed.size(); ++Next) {
    const Instruction *I = Needed[Next];
    if (I->Constant || (I->Op == Opcode::LaunchArgument &&
                        (I->Ty.Class == Type::Pointer || !I->Ty.isInteger())))
      continue;
    const Frame *Callee = G->Deferred.lookup(I);
    if (Callee &&
        Mod.define(*Callee->Running).Code.instructionCount() <= MaxHelperSize)
      Expanded |= expand(*Callee);
    if (I->Op != Opcode::Load && I->Op != Opcode::Call)
      Needed.insert_range(I->Operands);
  }
  return Expanded;
}

static const Instruction *withoutCasts(const Instruction *I) {
  while (I->Op == Opcode::Copy ||
         (I->Op == Opcode::Cast && I->Ty.Size >= I->operand(0)->Ty.Size))
    I = I->operand(0);
  return I;
}

/// If \p Condition being \p Holds makes a value a constant, gives the two.
static std::optional<std::pair<const Instruction *, int64_t>>
pinnedBy(const Instruction &Condition, bool Holds) {
  const Instruction *Test = withoutCasts(&Condition);
  while (Test->Op == Opcode::Eq && Test->operand(0)->Ty == BoolType &&
         Test->operand(1)->Constant == 0) {
    Test = withoutCasts(Test->operand(0));
    Holds = !Holds;
  }
  if (Holds && Test->Op == Opcode::Eq)
    for (const unsigned Side : {0, 1})
      if (const auto Value = Test->operand(1 - Side)->Constant)
        return {{withoutCasts(Test->operand(Side)), *Value}};
  return std::nullopt;
}

/// The value that \p V has at \p Site, as in a case of `switch (threads)`.
static std::optional<int64_t> valueAt(const Instruction &V,
                                      const Instruction &Site,
                                      const ControlFlow &Flow) {
  for (const Block *B = Site.Parent; B; B = Flow.immediateDominator(*B)) {
    if (B->Predecessors.size() != 1 ||
        B->Predecessors.front()->Successors.size() != 2)
      continue;
    const Block &Branch = *B->Predecessors.front();
    if (const auto Pinned =
            pinnedBy(conditionOf(Branch), Branch.Successors.front() == B);
        Pinned && Pinned->first == withoutCasts(&V))
      return Pinned->second;
  }
  return std::nullopt;
}

/// Returns false unless \p V is one of a few constants.
static bool collectCases(const Instruction &V,
                         llvm::SmallSetVector<unsigned, 4> &Cases,
                         unsigned Depth = 0) {
  if (V.Constant) {
    Cases.insert(*V.Constant);
    return true;
  }
  if (Depth > 4 * MaxShapes)
    return false;
  if (V.Op == Opcode::Copy ||
      (V.Op == Opcode::Cast && V.Ty.Size >= UIntType.Size))
    return collectCases(*V.operand(0), Cases, Depth + 1);
  return V.Op == Opcode::Select &&
         collectCases(*V.operand(1), Cases, Depth + 4) &&
         collectCases(*V.operand(2), Cases, Depth + 4);
}

std::vector<Launch> HostFunction::launchesOf(const Function &Kernel) const {
  std::vector<Launch> Found;
  for (const Instruction *Site : Sites.lookup(&Kernel)) {
    std::vector<Launch> Variants = {{G.get(), Site}};
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      llvm::SmallSetVector<unsigned, 4> Cases;
      const Instruction &Extent = *Site->operand(LaunchBlock + Axis);
      if (const auto Pinned = valueAt(Extent, *Site, G->Flow))
        Cases.insert(*Pinned);
      else if (!collectCases(Extent, Cases) ||
               Cases.size() * Variants.size() > MaxShapes)
        continue;
      // Such a launch fails, and the kernel never runs.
      Cases.remove_if([](unsigned Case) { return Case == 0 || Case > 1024; });
      for (Launch Variant :
           Cases.empty() ? std::vector<Launch>() : std::exchange(Variants, {}))
        for (const unsigned Case : Cases) {
          Variant.Shape[Axis] = Case;
          Variants.push_back(Variant);
        }
    }
    llvm::append_range(Found, Variants);
  }
  return Found;
}

void mergeByShape(std::vector<Launch> &Launches) {
  std::set<decltype(Launch::Shape)> Shapes;
  for (const Launch &L : std::exchange(Launches, {}))
    if (Shapes.insert(L.Shape).second)
      Launches.push_back({nullptr, nullptr, L.Shape, L.Promises});
}

void completeShape(Launch &L, const Graph &Kernel, unsigned AxesRead) {
  for (const Instruction *Fact : Kernel.all(Opcode::Assume)) {
    const auto Pinned = pinnedBy(*Fact->operand(0), Fact->holds());
    if (!Pinned || !Kernel.Flow.controlDependences(*Fact->Parent).empty())
      continue;
    const auto [Size, Extent] = *Pinned;
    if (Size->Op != Opcode::Register)
      continue;
    const int Axis = llvm::to_underlying(Size->reg()) -
                     llvm::to_underlying(Register::BlockDim);
    if (Axis >= 0 && Axis < 3 && Extent > 0 && Extent <= 1024 && !L.Shape[Axis])
      L.Shape[Axis] = Extent;
  }
  for (unsigned Axis = 0; Axis < 3 && Kernel.Entry.BlockShape; ++Axis)
    L.Shape[Axis] = (*Kernel.Entry.BlockShape)[Axis];
  for (const unsigned Axis : {1, 2})
    if (!L.Shape[Axis] && (AxesRead >> Axis & 1) == 0)
      L.Shape[Axis] = 1;
}

} // namespace synclint
