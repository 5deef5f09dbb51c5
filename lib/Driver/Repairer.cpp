//===- Repairer.cpp - Tries repairs and keeps those that work -------------===//

#include "Driver/Repairer.h"
#include "Report/Sources.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {

static bool reads(const CheckedFile &Reader, StringRef File) {
  return Reader.Work.RealPath == File ||
         any_of(Reader.Outcome.Dependencies,
                [&](const Dependency &Read) { return Read.Path == File; });
}

static const std::string &fileOf(const Finding &Repairable) {
  return Repairable.Repair.front().Where.File;
}

Repairer::Key Repairer::keyOf(const Finding &Found) {
  std::string Text;
  for (const Edit &Change : Found.Repair)
    Text += Change.Text;
  // Races in one function can have repairs of equal text.
  if (checkInfo(Found.Kind).Family == Check::DataRace)
    Text += Found.Message;
  return {fileOf(Found), Found.Function, Text};
}

/// Reads \p File, unless it is no longer what the jobs saw.
bool Repairer::load(const std::string &File) {
  if (Rewrites.contains(File))
    return true;
  std::string Text = Sources("", "").text(File).str();
  uint64_t Digest = xxh3_64bits(Text);
  for (const auto &[Work, Outcome] : Checked) {
    auto Given = Work.Request.Contents.find(Work.Request.File);
    bool Differs = Work.RealPath == File &&
                   Given != Work.Request.Contents.end() &&
                   !StringRef(Given->second).starts_with(Text);
    if (Differs || any_of(Outcome.Dependencies, [&](const Dependency &Read) {
          return Read.Path == File && Read.Answer != Digest;
        })) {
      Stale.insert(File);
      return false;
    }
  }
  Rewrites[File] = {Text, Text};
  return true;
}

/// One finding for each repair that is still to be tried, in order of location.
/// A repair within another one, as of a lambda, waits for the next round.
std::vector<Finding> Repairer::candidates(const Report &Run,
                                          Permission MayChange) {
  std::vector<Finding> Batch;
  for (const Finding &Found : Run.Findings) {
    if (Found.Repair.empty() || Refusals.contains(keyOf(Found)))
      continue;
    const Location &First = Found.Repair.front().Where,
                   &Last = Found.Repair.back().Where;
    if (none_of(Checked, [&](const CheckedFile &Reader) {
          return reads(Reader, First.File) &&
                 MayChange(Reader.Work, First.File);
        })) {
      Refusals[keyOf(Found)] = "this file is outside the project; to have it "
                               "changed, name it on the command line";
      continue;
    }
    auto Overlaps = [&](const Finding &Other) {
      const Location &Begin = Other.Repair.front().Where,
                     &End = Other.Repair.back().Where;
      return Begin.File == First.File &&
             Begin.Offset <= Last.Offset + Last.Length &&
             First.Offset <= End.Offset + End.Length;
    };
    if (none_of(Batch, Overlaps) && load(First.File))
      Batch.push_back(Found);
  }
  return Batch;
}

std::map<size_t, JobResult>
Repairer::recheck(const Texts &Current, const std::set<std::string> &Files) {
  std::vector<size_t> Indices;
  std::vector<Job> Jobs;
  for (auto [Index, Reader] : enumerate(Checked)) {
    if (none_of(Files, [&](StringRef File) { return reads(Reader, File); }))
      continue;
    Job Work = Reader.Work;
    Work.Depth = 0;
    auto &Contents = Work.Request.Contents;
    for (const auto &[File, Change] : Current) {
      if (!reads(Reader, File))
        continue;
      // A job's own text may end in instantiations from the configuration.
      std::string Suffix;
      if (File == Work.RealPath && Contents.contains(Work.Request.File))
        Suffix = Contents[Work.Request.File].substr(Change.Before.size());
      for (const std::string &Name : Runner.spellingsOf(File))
        Contents[Name] = Change.After + Suffix;
      if (File == Work.RealPath)
        Contents[Work.Request.File] = Change.After + Suffix;
    }
    Indices.push_back(Index);
    Jobs.push_back(std::move(Work));
  }

  std::map<size_t, JobResult> Outcomes;
  for (auto [Index, Again] : zip_equal(Indices, Runner.run(Jobs))) {
    // Text from memory is no dependency, but the job reads it all the same.
    Again.Outcome.Dependencies = Checked[Index].Outcome.Dependencies;
    Outcomes[Index] = std::move(Again.Outcome);
  }
  return Outcomes;
}

/// What is wrong with \p After, given that the findings at \p Mended should be
/// gone.
static std::optional<StringRef> compare(const JobResult &Before,
                                        const JobResult &After,
                                        const std::set<Location> &Mended) {
  auto Trouble = [](const JobResult &Outcome) {
    const Result &Found = Outcome.Analysis;
    return std::array<size_t, 4>{
        Outcome.Errors.size(), Found.Failures.size(), Found.Remarks.size(),
        size_t(count_if(Found.Kernels, [](const KernelReport &Kernel) {
          return Kernel.Status == Outcome::NotAnalysed;
        }))};
  };
  if (!all_of_zip(Trouble(After), Trouble(Before), std::less_equal<>()))
    return "the new text could not be checked as fully as the old; make the "
           "change by hand";

  std::multiset<std::tuple<StringRef, StringRef, Check>> Allowed;
  for (const Finding &Found : Before.Analysis.Findings)
    if (!Mended.contains(Found.Where))
      Allowed.emplace(Found.Where.File, Found.Function,
                      checkInfo(Found.Kind).Family);
  for (const Finding &Found : After.Analysis.Findings)
    if (!Allowed.extract(
            {Found.Where.File, Found.Function, checkInfo(Found.Kind).Family}))
      return "the new text still had a finding, or a new one; make the change "
             "by hand";
  return std::nullopt;
}

/// Splits \p Batch so that no job reads files of two parts.
std::vector<std::vector<Finding>>
Repairer::independentParts(ArrayRef<Finding> Batch) const {
  IntEqClasses Parts(Batch.size());
  for (const CheckedFile &Reader : Checked) {
    std::optional<unsigned> First;
    for (auto [Index, Found] : enumerate(Batch))
      if (reads(Reader, fileOf(Found)))
        First = Parts.join(First.value_or(Index), Index);
  }
  Parts.compress();
  std::vector<std::vector<Finding>> Split(Parts.getNumClasses());
  for (auto [Index, Found] : enumerate(Batch))
    Split[Parts[Index]].push_back(Found);
  return Split;
}

/// The first fault in the new results of the jobs that \p Part affects.
std::optional<StringRef>
Repairer::judge(ArrayRef<Finding> Part,
                const std::map<size_t, JobResult> &Outcomes) const {
  std::set<Location> Mended;
  for (const auto &[Index, Outcome] : Outcomes)
    for (const Finding &Found : Checked[Index].Outcome.Analysis.Findings)
      if (any_of(Part, [&](const Finding &Tried) {
            return Tried.Repair == Found.Repair;
          }))
        Mended.insert(Found.Where);
  for (const auto &[Index, Outcome] : Outcomes)
    if (auto Fault = compare(Checked[Index].Outcome, Outcome, Mended))
      return Fault;
  return std::nullopt;
}

void Repairer::attempt(std::vector<std::vector<Finding>> &Parts) {
  std::set<Edit> Edits;
  std::set<std::string> Files;
  for (ArrayRef<Finding> Part : Parts)
    for (const Finding &Found : Part) {
      Edits.insert(Found.Repair.begin(), Found.Repair.end());
      Files.insert(fileOf(Found));
    }
  Texts Current = Rewrites;
  for (const auto &[Where, Text] : reverse(Edits))
    Current[Where.File].After.replace(Where.Offset, Where.Length, Text);
  std::map<size_t, JobResult> All = recheck(Current, Files);

  for (std::vector<Finding> &Part : Parts) {
    std::map<size_t, JobResult> Outcomes;
    for (auto &[Index, Outcome] : All)
      if (any_of(Part, [&](const Finding &Found) {
            return reads(Checked[Index], fileOf(Found));
          }))
        Outcomes[Index] = std::move(Outcome);
    if (std::optional<StringRef> Fault = judge(Part, Outcomes)) {
      // Halving finds the first repair that fails, or some that work.
      if (Part.size() == 1)
        Refusals[keyOf(Part.front())] = *Fault;
      Part.resize(Part.size() / 2);
      continue;
    }
    for (auto &[Index, Outcome] : Outcomes)
      Checked[Index].Outcome = std::move(Outcome);
    for (const Finding &Found : std::exchange(Part, {})) {
      Rewrites[fileOf(Found)] = Current[fileOf(Found)];
      Repaired.emplace(fileOf(Found), Found.Function);
    }
  }
  llvm::erase_if(Parts, [](ArrayRef<Finding> Part) { return Part.empty(); });
}

void Repairer::run(Permission MayChange, Reporter Assemble) {
  // Each round removes a finding or refuses a repair, so the rounds end.
  while (true) {
    std::vector<std::vector<Finding>> Parts =
        independentParts(candidates(Assemble(*this), MayChange));
    if (Parts.empty())
      break;
    while (!Parts.empty())
      attempt(Parts);
  }
  std::erase_if(Rewrites, [](const auto &Entry) {
    return Entry.second.Before == Entry.second.After;
  });
}

std::vector<Note> Repairer::write() {
  std::vector<Note> Errors;
  std::set<std::string> Unwritten;
  auto Fail = [&](const std::string &File, const Twine &Why) {
    Errors.push_back({{File}, ("the repair was not written: " + Why).str()});
    Unwritten.insert(File);
  };
  for (const std::string &File : Stale)
    Fail(File, "it has changed since it was read");
  for (const auto &[File, Change] : Rewrites)
    if (Error E = writeRewrite(File, Change))
      Fail(File, toString(std::move(E)));

  for (const std::string &File : Unwritten)
    Rewrites.erase(File);
  std::erase_if(Repaired, [&](const auto &Function) {
    return Unwritten.contains(Function.first);
  });
  for (auto &[Index, Outcome] : recheck(Rewrites, Unwritten))
    Checked[Index].Outcome = std::move(Outcome);
  return Errors;
}

void Repairer::explain(Report &Run) const {
  for (Finding &Found : Run.Findings) {
    auto Refusal =
        Found.Repair.empty() ? Refusals.end() : Refusals.find(keyOf(Found));
    if (Refusal == Refusals.end())
      continue;
    Found.Notes.push_back(
        {Found.Where, ("no automatic repair: " + Refusal->second).str()});
    Found.Repair.clear();
  }
}

} // namespace synclint
