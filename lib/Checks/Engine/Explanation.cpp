//===- Explanation.cpp - The notes of a finding ---------------------------===//

#include "Checks/Engine/Explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace synclint {

/// A longer chain of calls or of variables is cut in the middle.
static constexpr size_t MaxChain = 6;

std::string spelled(const Instruction &Sync) {
  return Sync.Name.str() + (Sync.Name.contains('.') ? "" : "()");
}

static std::string quoted(const Function &F) {
  if (F.Name.ends_with("(lambda)::operator()"))
    return "a lambda";
  return "'" + F.Name.str() + "'";
}

std::string describe(const SyncPoint &Point, const Site &Where) {
  const std::string Kind = Point.isWarpLevel() ? "collective" : "barrier";
  if (Where.Called)
    return "the " + (Point.At->is(Flag::Library) ? Kind : spelled(*Point.At)) +
           " in this call to " + quoted(*Where.Called);
  if (Point.At->is(Flag::Library))
    return "the " + Kind + " in this call to '" + Point.At->Name.str() + "'";
  return "this " + spelled(*Point.At);
}

std::string describe(const std::array<unsigned, 3> &Thread) {
  return llvm::formatv("thread ({0},{1},{2})", Thread[0], Thread[1], Thread[2]);
}

static void appendShortened(std::vector<Note> &To, llvm::ArrayRef<Note> Chain) {
  if (Chain.size() > MaxChain) {
    llvm::append_range(To, Chain.take_front(MaxChain / 2));
    Chain = Chain.take_back(MaxChain / 2);
  }
  llvm::append_range(To, Chain);
}

void Explanation::add(SourceSpan Span, const llvm::Twine &Message) {
  // Some values, such as the zeros of `= {}`, are written nowhere.
  if (Span.isValid())
    Found.Notes.push_back(Out.note(Span, Message));
}

void Explanation::addCallsTo(const SyncPoint &Point, const Site &From) {
  std::vector<Note> Chain;
  for (Site Step = siteOf(*Point.At); Step.In != From.In;
       Step = {Step.In->CallSite, Step.In->Caller, Step.In->Running})
    Chain.insert(Chain.begin(),
                 Out.note(Step.Span, quoted(*Step.In->Running) + " calls " +
                                         (Step.Called ? quoted(*Step.Called)
                                                      : spelled(*Point.At)) +
                                         " here"));
  appendShortened(Found.Notes, Chain);
}

void Explanation::addCallers(const Site &From) {
  std::vector<Note> Chain;
  for (const Frame *F = From.In; F->Caller; F = F->Caller)
    if (!F->Caller->Running->InSystemHeader)
      Chain.push_back(Out.note(F->CallSite, "in the call to " +
                                                quoted(*F->Running) + " from " +
                                                quoted(*F->Caller->Running)));
  appendShortened(Found.Notes, Chain);
}

void Explanation::addWitness(const Witness &Case, const Launch &L,
                             const Function &Kernel,
                             const llvm::Twine &Outcome) {
  std::string Given = Case.FitsLaunch ? "this launch" : "";
  for (const auto &[Index, Value] : llvm::enumerate(Case.Values))
    Given += (Given.empty()                          ? ""
              : Index == (Case.FitsLaunch ? 0U : 1U) ? " and "
                                                     : ", ") +
             Value.first + " = " + Value.second;
  add(Case.FitsLaunch ? siteOf(*L.Site).Span : Kernel.Loc,
      "with " + Given + ", " + describe(Case.First) + " " + Outcome);
  Found.HasExample = true;
  for (const auto &[Warp, Lanes] : Case.Arrivals) {
    std::string &Marks = Found.Arrivals.emplace_back(Warp, "").second;
    for (const bool Arrives : Lanes)
      Marks += Arrives ? '#' : '.';
  }
}

void Explanation::addJumps(const Block &Branch) {
  // A constant condition marks an edge that is never taken.
  const auto IsOtherWayIn = [&](const Block *From) {
    return From != &Branch &&
           (From->Successors.size() == 1 || !conditionOf(*From).Constant);
  };
  for (const Block *Arm : Branch.Successors) {
    const Instruction &End = *Arm->terminator();
    if (End.Op != Opcode::Jump || End.Context != Branch.terminator()->Context ||
        End.Context->Running->InSystemHeader ||
        llvm::any_of(Arm->Predecessors, IsOtherWayIn))
      continue;
    if (const std::string Word = Out.firstToken(End.Span);
        llvm::is_contained({"break", "continue", "goto", "return"}, Word))
      add(End.Span, "only some of them take this '" + Word + "'");
  }
}

/// In YAML's flow style, so that it can be pasted from one line.
static std::optional<std::string> asConfiguration(const Precondition &Fact,
                                                  const Launch &L,
                                                  const Function &Kernel) {
  if (!Kernel.IsKernel || !Fact.Bound ||
      llvm::StringRef(Fact.Subject).contains('.'))
    return std::nullopt;
  const std::string Bound = std::to_string(*Fact.Bound);
  std::string Entry = "block-dim: " + Bound;
  if (!Fact.Subject.empty())
    Entry = "arguments: {" + Fact.Subject + ": {" +
            (Fact.Relation == Precondition::MultipleOf ? "multiple-of: "
                                                       : "min: ") +
            Bound + "}}";
  // A stated shape is for launches out of sight, and has all three extents.
  else if (L.Site || L.Shape[1] != 1U || L.Shape[2] != 1U)
    return std::nullopt;
  const std::string Quote = Kernel.Name.contains(':') ? "\"" : "";
  return "kernels: {" + Quote + Kernel.Name.str() + Quote + ": {" + Entry +
         "}}";
}

std::vector<Note> describe(const Precondition &Fact, const Launch &L,
                           const Function &Kernel, const Reporter &Out) {
  const std::string Width = registerName(Register::BlockDim);
  const std::string Subject = Fact.Subject.empty() ? Width : Fact.Subject,
                    Bound = Fact.Bound ? std::to_string(*Fact.Bound) : Width;
  const auto [Words, Test] =
      Fact.Relation == Precondition::MultipleOf
          ? std::pair("a multiple of", "% " + Bound + " == 0")
      : Fact.Relation == Precondition::AtLeast
          ? std::pair("at least", ">= " + Bound)
          : std::pair("at most", "<= " + Bound);
  const auto Stated = asConfiguration(Fact, L, Kernel);
  std::vector<Note> Notes = {Out.note(
      Kernel.Loc,
      llvm::formatv("safe if {0} is {1} {2}: add assert({3} {4}){5}",
                    Fact.Subject.empty() ? Subject : "'" + Subject + "'", Words,
                    Bound, Subject, Test,
                    Stated ? ", or state it in .synclint.yaml" : ""))};
  if (Stated)
    Notes.push_back(Out.note(Kernel.Loc, "for .synclint.yaml: " + *Stated));
  return Notes;
}

/// The shortest way from \p Root to where the difference starts. Each step says
/// how the one before it rests on it.
static std::vector<Cause> traceBack(const Uniformity &Uniform,
                                    const Instruction &Root, Scope Group) {
  std::vector<std::pair<Cause, size_t>> Steps = {{{Cause::Operand, &Root}, 0}};
  llvm::DenseSet<const Instruction *> Seen = {&Root};
  size_t Last = 0;
  for (; Last + 1 <= Steps.size(); ++Last) {
    const Cause Here = Steps[Last].first;
    const auto Causes = Here.How == Cause::RacingWrite
                            ? llvm::SmallVector<Cause>()
                            : Uniform.causes(*Here.From, Group);
    for (const Cause &Next : Causes)
      if (Seen.insert(Next.From).second)
        Steps.emplace_back(Next, Last);
    if (Causes.empty() || Last + 1 == Steps.size())
      break;
  }
  std::vector<Cause> Path;
  for (size_t At = Last; At != 0; At = Steps[At].second)
    Path.insert(Path.begin(), Steps[At].first);
  return Path;
}

static bool namesVariable(const Instruction &I) {
  return I.Op == Opcode::Copy && I.is(Flag::Assigns) && !I.Name.empty() &&
         !I.Name.starts_with("__") && !I.Context->Running->InSystemHeader;
}

static std::string describeByName(const Instruction &I) {
  return I.Name.empty()           ? "a value that differs between threads"
         : I.Name.ends_with("()") ? "the result of " + I.Name.str()
                                  : I.Name.str();
}

static std::string describeSource(const Instruction &I, Scope Group) {
  switch (I.Op) {
  case Opcode::Register:
    return registerName(I.reg());
  case Opcode::Load:
    if (I.is(Flag::Atomic) && !I.Name.empty())
      return describeByName(I);
    return (I.is(Flag::Volatile) && Group <= Scope::Block
                ? "a volatile or atomic load"
                : "a load from shared memory") +
           (I.Name.empty() ? std::string() : " of '" + I.Name.str() + "'");
  case Opcode::ActiveMask:
    return "which lanes are active";
  case Opcode::Call:
    return "the result of " + quoted(*I.Callee);
  default:
    return describeByName(I);
  }
}

void Explanation::addCauses(const Uniformity &Uniform, const Instruction &Root,
                            Scope Group) {
  // Each note is a subject, how it rests on the next, and that next one.
  std::vector<Note> Chain;
  std::string Subject =
      Root.Op == Opcode::Branch ? "this condition" : "the mask";
  SourceSpan Where = siteOf(Root).Span;
  std::string Relation;
  const auto Relate = [&](const char *How) {
    if (Relation.empty())
      Relation = How;
  };
  const auto Close = [&](const std::string &Object, SourceSpan At) {
    Chain.push_back(Out.note(
        At, Subject + " " + (Relation.empty() ? "depends on" : Relation) + " " +
                Object));
    Relation.clear();
  };

  const Instruction *Previous = &Root;
  for (const Cause &Step : traceBack(Uniform, Root, Group)) {
    const Instruction &I = *Step.From;
    if (Step.How == Cause::RacingWrite) {
      const std::string Name =
          Previous->Name.empty() ? "memory" : "'" + Previous->Name.str() + "'";
      Relation.clear();
      Close("a read of " + Name, siteOf(*Previous).Span);
      Chain.push_back(Out.note(
          siteOf(I).Span,
          "another thread can write " + Name +
              " here, with no barrier between the write and the read"));
      appendShortened(Found.Notes, Chain);
      return add(siteOf(*Previous).Span,
                 "a barrier between the two may be all that is missing");
    }
    if (Step.How == Cause::LoopExit) {
      Relate("comes from a loop whose length depends on");
    } else if (Previous->Op == Opcode::Load) {
      Relate("is loaded from an address that depends on");
    } else if (Previous->is(Flag::Gates) && Previous->operand(0) == &I &&
               !Previous->Name.empty() &&
               !Previous->Context->Running->InSystemHeader) {
      if (const std::string Name = "'" + Previous->Name.str() + "'";
          Name != Subject) {
        if (!Chain.empty() || !Relation.empty() || Subject.front() == '\'')
          Close(Name, Where);
        Subject = Name;
      }
      Where = Previous->Span;
      Relation = "is set differently under this condition, which depends on";
    }
    if (const std::string Name = "'" + I.Name.str() + "'"; namesVariable(I)) {
      // That a condition depends on a variable in it goes without saying.
      if (!Relation.empty() || (Subject.front() == '\'' && Name != Subject))
        Close(Name, Where);
      Subject = Name;
      Where = I.Span;
    }
    Previous = &I;
  }
  const bool ShowsSource = Relation.empty() && Previous->Op == Opcode::Register;
  Close(describeSource(*Previous, Group),
        ShowsSource ? siteOf(*Previous).Span : Where);
  appendShortened(Found.Notes, Chain);
}

} // namespace synclint
