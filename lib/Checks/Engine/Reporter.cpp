//===- Reporter.cpp - Gathers a translation unit's findings ---------------===//

#include "Checks/Engine/Reporter.h"
#include "clang/Lex/Lexer.h"

namespace synclint {

/// Of each sort of note that a repeat adds to a finding.
static constexpr size_t MaxRepeats = 4;

Site siteOf(const Instruction &I, const Frame &Outer) {
  Site Where = {I.Span, I.Context};
  std::optional<Site> InUserCode;
  while (Where.In->Caller &&
         (Where.In->Depth > Outer.Depth || Where.In->Running->InSystemHeader)) {
    if (!Where.In->Running->InSystemHeader)
      InUserCode = Where;
    Where = {Where.In->CallSite, Where.In->Caller, Where.In->Running};
  }
  return Where.In->Running->InSystemHeader ? InUserCode.value_or(Where) : Where;
}

Site siteOf(const Instruction &Affected, const Instruction &Cause) {
  const Frame *A = Affected.Context, *B = Cause.Context;
  while (A != B)
    if (A->Depth > B->Depth)
      A = A->Caller;
    else
      B = B->Caller;
  return siteOf(Affected, *A);
}

std::string Reporter::firstToken(SourceSpan Span) const {
  if (!Span.isValid())
    return "";
  const clang::SourceManager &Sources = Mod.Context.getSourceManager();
  llvm::SmallString<16> Buffer;
  return clang::Lexer::getSpelling(
             Sources.getSpellingLoc(Mod.range(Span).getBegin()), Buffer,
             Sources, Mod.Context.getLangOpts())
      .str();
}

void Reporter::beginKernel(KernelReport &Kernel, bool Instance) {
  Current = &Kernel;
  IsInstance = Instance;
  HasBlamed = false;
}

void Reporter::blame(SourceSpan Cause) {
  HasBlamed = true;
  Blamed[locate(Cause)].insert(Current->StandIn);
}

void Reporter::attachStandIns() {
  for (const Record &Seen : llvm::make_second_range(Records)) {
    std::set<Note> Keys;
    for (const Location &Cause : Seen.Causes)
      Keys.insert(Blamed[Cause].begin(), Blamed[Cause].end());
    if (!Keys.count(Note()))
      llvm::append_range(Seen.Found->StandIns, Keys);
  }
}

void Reporter::assume(SourceSpan Span, const llvm::Twine &What) {
  if (const Note New = note(Span, What);
      !llvm::is_contained(Current->Assumptions, New))
    Current->Assumptions.push_back(New);
}

void Reporter::noteInstance(Finding &New) {
  if (IsInstance)
    New.Notes.push_back({Current->Where, "in '" + Current->Name + "'"});
  RepeatPositions[&New] = New.Notes.size();
}

const Reporter::Record *Reporter::recordAt(const Site &Where,
                                           bool IsWarpLevel) const {
  const Location Place = locate(Where.Span);
  const auto Seen = Records.find(
      {Place.File, Place.Offset,
       IsWarpLevel ? Check::DivergentWarpSync : Check::DivergentBarrier});
  return Seen == Records.end() ? nullptr : &Seen->second;
}

bool Reporter::isFull(const Site &Where, bool IsWarpLevel) const {
  const Record *Seen = recordAt(Where, IsWarpLevel);
  return Seen && Seen->Causes.size() >= MaxRepeats &&
         Seen->Kernels.count(Current->Name);
}

Reporter::Novelty Reporter::recall(const Site &Where, SourceSpan Cause,
                                   bool IsWarpLevel) const {
  if (const auto Barrier = BarriersByCause.find(locate(Cause));
      IsWarpLevel && Barrier != BarriersByCause.end() &&
      Barrier->second->NamesCollective)
    return Novelty::None;
  const Record *Seen = recordAt(Where, IsWarpLevel);
  if (!Seen || !Seen->Causes.count(locate(Cause)))
    return Novelty::Fault;
  const std::set<std::string> &Kernels = Seen->Kernels;
  return IsInstance && Kernels.size() < MaxRepeats &&
                 !Kernels.count(Current->Name)
             ? Novelty::Note
             : Novelty::None;
}

void Reporter::addRepeat(Finding &Found, Note Repeat) {
  Found.Notes.insert(Found.Notes.begin() + RepeatPositions[&Found]++,
                     std::move(Repeat));
}

bool Reporter::joinBarrierFinding(SourceSpan Cause, const Site &Where,
                                  const std::string &What,
                                  const std::string &Harm) {
  const auto Seen = BarriersByCause.find(locate(Cause));
  if (Seen == BarriersByCause.end())
    return false;
  if (std::exchange(Seen->second->NamesCollective, true))
    return true;
  Finding &Found = *Seen->second->Found;
  if (Harm.empty()) {
    addRepeat(Found, note(Where.Span, "lanes of a warp can also miss " + What));
    return true;
  }
  Found.Message = Harm + ", and " + Found.Message;
  Found.Notes.insert(
      Found.Notes.begin(),
      note(Where.Span, What + " gets an undefined value from such a lane"));
  ++RepeatPositions[&Found];
  return true;
}

Reporter::Remedy *Reporter::remedyAt(Check Kind, const Site &Where) {
  const Location Place = locate(Where.Span);
  const auto Seen =
      Records.find({Place.File, Place.Offset, checkInfo(Kind).Family});
  if (Seen == Records.end())
    return nullptr;
  Seen->second.Cure.For = Seen->second.Found;
  return &Seen->second.Cure;
}

Finding *Reporter::open(Check Kind, const Site &Where, SourceSpan Cause) {
  const Location Place = locate(Where.Span);
  const Check Family = checkInfo(Kind).Family;
  Record &Seen = Records[{Place.File, Place.Offset, Family}];
  Causes.insert(locate(Cause));
  blame(Cause);
  const bool NewCause = Seen.Causes.insert(locate(Cause)).second;
  const bool NewKernel = Seen.Kernels.insert(Current->Name).second;
  if (Family == Check::DivergentBarrier)
    BarriersByCause.try_emplace(locate(Cause), &Seen);
  if (!Seen.Found) {
    Seen.Found = &Findings.emplace_back(Finding{Kind, Place});
    Seen.Found->Function = Where.In->Running->Name;
    Seen.Found->Cause = locate(Cause);
    return Seen.Found;
  }
  if (NewCause && Seen.Causes.size() <= MaxRepeats)
    addRepeat(*Seen.Found, note(Cause, "threads can also part here"));
  if (NewKernel && Seen.Kernels.size() <= MaxRepeats && IsInstance)
    addRepeat(*Seen.Found, {Current->Where, "also in '" + Current->Name + "'"});
  return nullptr;
}

} // namespace synclint
