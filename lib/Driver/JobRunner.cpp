//===- JobRunner.cpp - Gets results from the cache or workers -------------===//

#include "Driver/JobRunner.h"
#include "Driver/JobEncoding.h"
#include "Driver/JobPlan.h"
#include "Report/Formats.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace std::chrono;

namespace synclint {

static constexpr StringLiteral EraseLine = "\r\033[K";

/// Precompiled headers are large, so a long run cannot wait until its end.
constexpr size_t FilesBetweenPrunings = 16;

const std::string &JobRunner::resolve(StringRef Path) {
  auto [It, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && !Path.empty())
    It->second = realPath(Path);
  return It->second;
}

std::vector<std::string> JobRunner::spellingsOf(StringRef RealPath) const {
  std::vector<std::string> Names;
  for (const auto &[Name, Real] : RealPaths)
    if (Real == RealPath)
      Names.push_back(Name.str());
  return Names;
}

void JobRunner::finish(CheckedFile &File, JobResult Outcome) {
  forEachLocation(Outcome,
                  [&](Location &Where) { Where.File = resolve(Where.File); });
  for (std::string &Path : Outcome.UserFiles)
    Path = resolve(Path);
  for (Note &Failure : Outcome.Analysis.Failures)
    if (Failure.Where.File.empty())
      Failure.Where.File = File.Work.RealPath;

  std::vector<Dependency> ProjectFiles;
  for (const Dependency &Read : Outcome.Dependencies)
    if (Read.wasRead() &&
        isWithin(resolve(sys::path::parent_path(Read.Path)), Root))
      ProjectFiles.push_back({Read.Asked, resolve(Read.Path), Read.Answer});
  Outcome.Dependencies = std::move(ProjectFiles);
  File.Outcome = std::move(Outcome);

  ++Finished;
  // A line that wraps could not be erased.
  constexpr size_t NameWidth = 60;
  if (Progress.is_displayed())
    Progress << EraseLine << '[' << Finished << '/' << Total << "] "
             << toPrintable(
                    relativeTo(File.Work.RealPath, Root).take_back(NameWidth));
}

static seconds progressInterval() {
  unsigned Seconds = 30;
  if (auto Given = sys::Process::GetEnv("SYNCLINT_PROGRESS_SECONDS"))
    StringRef(*Given).getAsInteger(10, Seconds);
  return seconds(Seconds);
}

/// A log cannot erase a line, and some CI systems end a job that is silent.
void JobRunner::logProgress() {
  static const seconds Interval = progressInterval();
  const steady_clock::time_point Now = steady_clock::now();
  if (Progress.is_displayed() || Now - LastLogged < Interval)
    return;
  LastLogged = Now;
  Progress << formatv("synclint: {0} of {1} files done after {2} s\n", Finished,
                      Total, duration_cast<seconds>(Now - Started).count());
}

static Expected<JobResult> receive(Expected<std::string> Bytes) {
  if (!Bytes)
    return Bytes.takeError();
  if (std::optional<JobResult> Outcome = decodeResult(*Bytes))
    return std::move(*Outcome);
  return createStringError("its process ended without a result");
}

void JobRunner::runTogether(MutableArrayRef<CheckedFile> Files,
                            DependencyChecker &Disk) {
  std::vector<CheckedFile *> Missed;
  for (CheckedFile &File : Files) {
    std::optional<JobResult> Kept =
        Results ? Results->load(File.Work, Disk) : std::nullopt;
    if (!Kept) {
      Missed.push_back(&File);
      continue;
    }
    Kept->Details.emplace_back("the result came from the cache");
    finish(File, std::move(*Kept));
  }

  auto Task = [&](size_t Index) {
    Job Work = Missed[Index]->Work;
    if (Results)
      Work.Request.CacheDirectory = Results->headerFolder();
    return encodeResult(runJob(Work));
  };
  size_t Left = Missed.size();
  auto Done = [&](size_t Index, Expected<std::string> Bytes) {
    CheckedFile &File = *std::exchange(Missed[Index], nullptr);
    JobResult Outcome;
    if (Error E = receive(std::move(Bytes)).moveInto(Outcome))
      Outcome.Analysis.Failures.push_back(
          {{File.Work.RealPath},
           "this file was not analysed: " + toString(std::move(E))});
    if (Results) {
      Results->store(File.Work, Outcome);
      if (--Left % FilesBetweenPrunings == 0)
        Results->prune();
    }
    finish(File, std::move(Outcome));
  };
  if (!Missed.empty())
    runInWorkers(Missed.size(), Limits, Task, Done, [&] { logProgress(); });
  for (const CheckedFile *File : Missed)
    if (File)
      Unfinished.insert(File->Work.RealPath);
}

std::vector<CheckedFile> JobRunner::run(ArrayRef<Job> Jobs) {
  Finished = 0;
  Total = Jobs.size();
  Started = LastLogged = steady_clock::now();
  if (Progress.is_displayed())
    Progress << "[0/" << Total << ']';

  std::vector<CheckedFile> Checked;
  StringSet<> Included;
  DependencyChecker Disk;
  while (!Jobs.empty()) {
    size_t Start = Checked.size();
    for (unsigned Depth = Jobs.front().Depth;
         !Jobs.empty() && Jobs.front().Depth == Depth;) {
      const Job &Work = Jobs.consume_front();
      if (Included.contains(Work.RealPath))
        ++Finished;
      else
        Checked.push_back({Work, {}});
    }
    auto Batch = MutableArrayRef(Checked).drop_front(Start);
    runTogether(Batch, Disk);
    for (const CheckedFile &File : Batch)
      Included.insert_range(File.Outcome.UserFiles);
  }
  if (Progress.is_displayed())
    Progress << EraseLine;
  erase_if(Checked, [&](const CheckedFile &File) {
    return Unfinished.contains(File.Work.RealPath);
  });
  return Checked;
}

} // namespace synclint
