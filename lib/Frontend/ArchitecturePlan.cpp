//===- ArchitecturePlan.cpp - Which architectures to parse for ------------===//

#include "Frontend/ArchitecturePlan.h"
#include "Frontend/Branches.h"
#include "Frontend/DeviceOutline.h"

using namespace llvm;

namespace synclint {
namespace {

/// Parts of the names of the macros that the toolkit's headers define for some
/// architectures only. Branches cannot tell for which.
constexpr StringRef FeatureMacros[] = {"NV_HAS_FEATURE_SM_", "_CG_HAS_",
                                       "_CUDA_PIPELINE_", "__cccl_lib_"};

/// The starts of <nv/target>'s names for architectures.
constexpr StringRef TargetMacros[] = {"NV_PROVIDES_SM_", "NV_IS_EXACTLY_SM_"};

struct Candidate {
  std::string Name;
  unsigned WarpSize;
  /// By branch.
  BitVector Sees;
  /// By goal.
  BitVector Meets;
};

/// Something that a pass should show: a branch compiled, or left out.
struct Goal {
  /// Null for a size of warp.
  const Branch *Code;
  bool Compiled;
};

class Planner {
public:
  Planner(const Compilation &Main, const DeviceCommand &Command,
          UserSource &Source);

  void setGoals(const Options &Opts);
  std::vector<PlannedPass> groupAlike() const;
  std::vector<PlannedPass> coverGoals() const;

private:
  void dropRefused();
  void dropTrapping(const DeviceOutline &Outline, ArrayRef<size_t> Varying);
  void discardDeadCode();
  void addGoal(Goal Wanted, function_ref<bool(const Candidate &)> IsMetBy);
  bool varies(size_t Index) const {
    return !all_equal(map_range(
        Candidates, [&](const Candidate &C) { return C.Sees[Index]; }));
  }

  const Compilation &Main;
  UserSource &Source;
  Branches Conditions;
  std::vector<Candidate> Candidates;
  /// Whether the build names none, so that the candidates are our guesses.
  bool IsGuessing;
  BitVector SeenByMain;
  std::vector<Goal> Goals;
};

Planner::Planner(const Compilation &Main, const DeviceCommand &Command,
                 UserSource &Source)
    : Main(Main), Source(Source), Conditions(Source, Main.preprocessor()),
      IsGuessing(Command.Flags.Architectures.empty()) {
  std::vector<std::string> Names = Command.Flags.Architectures;
  if (Names.empty())
    for (StringRef Name : usualArchitectures(Command.Language))
      Names.push_back(Name.str());
  for (const std::string &Name : Names) {
    unsigned Lanes = warpSize(Name, Command.Flags.ClangFlags);
    Candidates.push_back(
        {Name, Lanes, Conditions.seenWith(architectureMacros(Name, Lanes))});
  }
  SeenByMain = Candidates.front().Sees;
  if (IsGuessing)
    dropRefused();
  discardDeadCode();
}

/// Code for the host, for other vendors and for debugging says nothing about
/// what a macro or a function does here.
void Planner::discardDeadCode() {
  // Branches cannot evaluate all that Clang can, so the two have to agree.
  std::map<const RawToken *, const RawToken *> SkippedByEnd;
  for (clang::SourceRange Range : Main.Log.SkippedRanges)
    if (ArrayRef<RawToken> Code = Source.tokensOf(Range); !Code.empty())
      SkippedByEnd[Code.end()] = Code.begin();
  std::vector<UserSource::Stretch> Dead;
  for (const auto &[Index, Each] : enumerate(Conditions.all())) {
    if (Each.What != Branch::Kind::Conditional || varies(Index) ||
        Candidates.front().Sees[Index])
      continue;
    auto Skipped = SkippedByEnd.lower_bound(Each.Tokens.end());
    if (Skipped != SkippedByEnd.end() &&
        std::less()(Skipped->second, Each.Tokens.begin()))
      Dead.emplace_back(Each.File, Each.Tokens);
  }
  Source.discard(Dead);
}

void Planner::dropRefused() {
  BitVector Refusals(Conditions.all().size());
  for (const auto &[Index, Each] : enumerate(Conditions.all()))
    Refusals[Index] = Each.What == Branch::Kind::Refusal && varies(Index);
  auto IsRefused = [&](const Candidate &C) {
    return C.Sees.anyCommon(Refusals);
  };
  if (!all_of(Candidates, IsRefused))
    erase_if(Candidates, IsRefused);
}

void Planner::dropTrapping(const DeviceOutline &Outline,
                           ArrayRef<size_t> Varying) {
  BitVector AddsKernel(Conditions.all().size());
  for (size_t Index : Varying) {
    const Branch &Each = Conditions.all()[Index];
    AddsKernel[Index] =
        !SeenByMain[Index] && Outline.mayAddKernel(*Each.File, Each.Tokens);
  }
  auto OnlyTraps = [&](const Candidate &C) {
    std::vector<ArrayRef<RawToken>> Unseen;
    for (size_t Index : Varying)
      if (const Branch &Each = Conditions.all()[Index];
          Each.What == Branch::Kind::Conditional && !C.Sees[Index])
        Unseen.push_back(Each.Tokens);
    return !C.Sees.anyCommon(AddsKernel) && Outline.allKernelsTrap(Unseen);
  };
  if (!OnlyTraps(Candidates.front()))
    erase_if(Candidates, OnlyTraps);
}

void Planner::addGoal(Goal Wanted,
                      function_ref<bool(const Candidate &)> IsMetBy) {
  Goals.push_back(Wanted);
  for (Candidate &C : Candidates)
    C.Meets.push_back(IsMetBy(C));
}

void Planner::setGoals(const Options &Opts) {
  std::vector<size_t> Varying;
  std::vector<ArrayRef<RawToken>> Uncompiled;
  for (const auto &[Index, Each] : enumerate(Conditions.all()))
    if (!Each.Tokens.empty() && Each.What != Branch::Kind::Refusal &&
        varies(Index)) {
      Varying.push_back(Index);
      if (!SeenByMain[Index])
        Uncompiled.push_back(Each.Tokens);
    }

  DeviceOutline Outline(Main.context(), Main.Own.Written, Source, Uncompiled,
                        Opts);
  if (IsGuessing)
    dropTrapping(Outline, Varying);
  for (size_t Index : Varying) {
    const Branch &Each = Conditions.all()[Index];
    bool IsComparison = Each.What == Branch::Kind::Comparison;
    if (IsComparison ? !Outline.valueMatters(Each.Tokens.front())
                     : !Outline.matters(*Each.File, Each.Tokens))
      continue;
    addGoal({&Each, true}, [&](const Candidate &C) { return C.Sees[Index]; });
    if (!IsComparison &&
        !Outline.absenceMatters(Each.Tokens, SeenByMain[Index]))
      continue;
    BitVector Instead(Conditions.all().size());
    for (size_t Other : Each.Alternatives)
      Instead[Other] = !Outline.isDeadEnd(Conditions.all()[Other].Tokens);
    addGoal({&Each, false},
            [&](const Candidate &C) { return C.Sees.anyCommon(Instead); });
  }
  if (Outline.warpSizeMatters())
    for (unsigned Lanes : {32, 64})
      addGoal({}, [&](const Candidate &C) { return C.WarpSize == Lanes; });
}

std::vector<PlannedPass> Planner::groupAlike() const {
  std::vector<PlannedPass> Passes;
  std::vector<BitVector> Kinds;
  for (const Candidate &C : Candidates) {
    size_t Kind = find(Kinds, C.Meets) - Kinds.begin();
    if (Kind == Kinds.size()) {
      Kinds.push_back(C.Meets);
      Passes.emplace_back();
    }
    Passes[Kind].Architectures.push_back(C.Name);
  }
  return Passes;
}

std::vector<PlannedPass> Planner::coverGoals() const {
  std::vector<PlannedPass> Passes;
  BitVector Open(Goals.size(), true);
  auto Gain = [&](const Candidate &C) {
    BitVector New = C.Meets;
    return New &= Open;
  };
  for (const Candidate *Next = &Candidates.front();
       Passes.empty() || Gain(*Next).any();) {
    PlannedPass &Pass = Passes.emplace_back(PlannedPass{{Next->Name}});
    BitVector New = Gain(*Next);
    for (unsigned Index : New.set_bits())
      if (const auto &[Code, Compiled] = Goals[Index]; Code && Compiled)
        Pass.NewCode.emplace_back(Code->File->Name.str(),
                                  Code->File->offsetOf(Code->Tokens.front()),
                                  Code->File->offsetOf(Code->Tokens.back()));
    Open.reset(New);
    Next =
        &*max_element(Candidates, [&](const Candidate &A, const Candidate &B) {
          return Gain(A).count() < Gain(B).count();
        });
  }
  return Passes;
}

} // namespace

std::vector<PlannedPass> planArchitectures(const Compilation &Main,
                                           const DeviceCommand &Command,
                                           const Options &Opts) {
  const std::vector<std::string> &Named = Command.Flags.Architectures;
  UserSource Source(Main.context().getSourceManager(), Main.Own.Files);
  if (Named.size() > 1 && Source.mentions(FeatureMacros)) {
    std::vector<PlannedPass> Passes;
    for (const std::string &Name : Named)
      Passes.push_back({{Name}});
    return Passes;
  }
  if (Named.size() == 1 || (Command.Language == Dialect::CUDA &&
                            !Source.mentions({"__CUDA_ARCH_", "_PTX_ARCH"}) &&
                            !Source.mentions(TargetMacros)))
    return {{Named.empty() ? std::vector{Command.mainArchitecture()} : Named}};

  Source.lex(Main.preprocessor());
  Planner Choice(Main, Command, Source);
  Choice.setGoals(Opts);
  std::vector<PlannedPass> Passes =
      Named.empty() ? Choice.coverGoals() : Choice.groupAlike();
  // HIP's headers fix the size of a wavefront, and <nv/target> its macros.
  if (Passes.size() > 1 && Command.Language == Dialect::CUDA &&
      !Source.mentions(TargetMacros) && !Source.mentions(FeatureMacros))
    for (PlannedPass &Pass : Passes)
      Pass.MayBorrowLibraries = true;
  return Passes;
}

} // namespace synclint
