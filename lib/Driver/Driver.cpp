//===- Driver.cpp - One run of the command line ---------------------------===//
//
// options -> Plan -> JobRunner -> Linker -> one Report -> NOLINT -> baseline
//   -> print
//
//===----------------------------------------------------------------------===//

#include "Driver/Driver.h"
#include "Driver/Gather.h"
#include "Driver/JobPlan.h"
#include "Driver/JobRunner.h"
#include "Driver/Linker.h"
#include "Driver/Notebooks.h"
#include "Driver/Repairer.h"
#include "Frontend/Files/Repository.h"
#include "Report/Baseline.h"
#include "Report/Fingerprint.h"
#include "Report/Formats.h"
#include "Report/NoLint.h"
#include "Support/AtomicWrite.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace synclint {
namespace {

class Driver {
public:
  Driver(const DriverOptions &Opts, std::string WorkingDirectory,
         raw_ostream &Out, raw_ostream &Err)
      : Opts(Opts), WorkingDirectory(std::move(WorkingDirectory)), Out(Out),
        Err(Err) {}

  ExitStatus run();

private:
  std::string resolve(StringRef Path) const;
  Sources makeSources() const;
  JobRunner makeRunner(Sources &Files);
  std::vector<CheckedFile> runJobs(JobRunner &Runner);
  Error readBaseline();
  void writeBaseline(Report &Run, Sources &Files);
  /// All that \p Checked found, less what is excluded or suppressed by NOLINT.
  Report assemble(ArrayRef<CheckedFile> Checked, Sources &Files);
  void print(const Report &Run, Sources &Files);
  std::string projectOf(StringRef File) const;
  bool mayChange(const Job &Work, StringRef File) const;
  /// Repairs what it can, and returns what the user is still to be told.
  Report repair(JobRunner &Runner, ArrayRef<CheckedFile> Checked,
                Sources &Files);
  void printPatches(const Repairer &Repairs, Report &Run);

  const DriverOptions &Opts;
  std::string WorkingDirectory;
  raw_ostream &Out, &Err;
  ConfigurationFinder Configurations;
  Plan Planned;
  std::optional<Baseline> Known;
};

} // namespace

std::string Driver::resolve(StringRef Path) const {
  return realPath(Path.starts_with('/') ? Path.str()
                                        : WorkingDirectory + '/' + Path.str());
}

Sources Driver::makeSources() const {
  // GitHub and GitLab map paths from the checkout, wherever a step runs.
  std::string Root = Planned.Root;
  if (auto Workspace = sys::Process::GetEnv(Opts.Output == Format::GitLab
                                                ? "CI_PROJECT_DIR"
                                                : "GITHUB_WORKSPACE"))
    if (std::string Real = resolve(*Workspace); isWithin(Root, Real))
      Root = Real;
  Sources Files(WorkingDirectory, Root);
  for (const auto &[File, Name] : Planned.Names)
    Files.setName(File, Name);
  addNotebookCells(Planned.Jobs, Files);
  return Files;
}

/// The nearest folder that holds \p Folder and \p Path.
static StringRef widen(StringRef Folder, StringRef Path) {
  while (!isWithin(Path, Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

JobRunner Driver::makeRunner(Sources &Files) {
  // A repair must know all the readers of each file that it may change.
  StringRef Root = Planned.Root;
  if (Opts.Repairs != RepairMode::None)
    for (const Job &Work : Planned.Jobs)
      Root = widen(Root, projectOf(Work.RealPath));

  std::optional<Cache> Results;
  if (!Opts.CacheDirectory.empty() && !Planned.Jobs.empty()) {
    std::string Folder = resolve(Opts.CacheDirectory);
    if (Error E = Cache::open(Folder, Opts.CacheBytes, Planned.Root)
                      .moveInto(Results))
      printRemarks(
          Note{{Folder}, "running without a cache: " + toString(std::move(E))},
          Files, Err);
  }
  return {{Opts.Jobs, Opts.Timeout}, std::move(Results), Root, Err};
}

/// After an interrupt, the run becomes one of the files that were finished.
std::vector<CheckedFile> Driver::runJobs(JobRunner &Runner) {
  const InterruptGuard Guard;
  std::vector<CheckedFile> Checked = Runner.run(Planned.Jobs);
  if (!InterruptGuard::isInterrupted())
    linkFiles(Planned, Runner, Checked);
  if (!InterruptGuard::isInterrupted())
    return Checked;
  const std::set<std::string> &Left = Runner.unfinished();
  erase_if(Planned.Jobs,
           [&](const Job &Work) { return Left.contains(Work.RealPath); });
  Planned.Errors.push_back(
      {{},
       "the run was interrupted with " + std::to_string(Left.size()) +
           (Left.size() == 1 ? " file" : " files") + " still to check"});
  return Checked;
}

Error Driver::readBaseline() {
  if (Opts.Baseline.empty())
    return Error::success();
  auto Buffer = MemoryBuffer::getFile(resolve(Opts.Baseline));
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return parseBaseline(**Buffer).moveInto(Known);
}

static Error saveBaseline(const Baseline &Fresh, const Report &Run) {
  if (!Run.Errors.empty())
    return createStringError("some of the input was not read");
  // Renaming would replace a device such as /dev/null.
  if (sys::fs::exists(Fresh.Path) && !sys::fs::is_regular_file(Fresh.Path))
    return createStringError("this is not a regular file");
  return writeAtomically(Fresh.Path, printBaseline(Fresh));
}

void Driver::writeBaseline(Report &Run, Sources &Files) {
  Baseline Fresh{resolve(Opts.WriteBaseline), recordBaseline(Run, Files)};
  if (Error E = saveBaseline(Fresh, Run))
    Run.Errors.push_back(
        {{Fresh.Path},
         "the baseline was not written: " + toString(std::move(E))});
  else
    Known = std::move(Fresh);
}

static std::set<Check> checksEnabledEverywhere(ArrayRef<Job> Jobs) {
  std::set<Check> Enabled;
  for (const CheckInfo &Info : allChecks())
    if (all_of(Jobs, [&](const Job &Work) {
          return Work.Request.Analysis.Checks.contains(Info.Id);
        }))
      Enabled.insert(Info.Id);
  return Enabled;
}

Report Driver::assemble(ArrayRef<CheckedFile> Checked, Sources &Files) {
  Report Run = gatherReport(Planned, Checked, Configurations);
  assignFingerprints(Run, Files);
  applyNoLint(Run, Files, checksEnabledEverywhere(Planned.Jobs),
              Opts.ReportUnusedNoLint);
  return Run;
}

void Driver::print(const Report &Run, Sources &Files) {
  switch (Opts.Output) {
  case Format::Text:
    printText(Run, Files, Opts.Repairs == RepairMode::Print ? Err : Out);
    break;
  case Format::JSON:
    printJSON(Run, Files, Out);
    break;
  case Format::SARIF:
    printSARIF(withStoredLocations(Run, Files), Files, Out);
    break;
  case Format::GitHub:
    printGitHub(withStoredLocations(Run, Files), Files, Out);
    if (auto Page = sys::Process::GetEnv("GITHUB_STEP_SUMMARY"))
      if (Error E = appendJobSummary(Run, Files, *Page))
        printRemarks(Note{{*Page},
                          "the job's summary was not written: " +
                              toString(std::move(E))},
                     Files, Err);
    break;
  case Format::GitLab:
    printGitLab(withStoredLocations(Run, Files), Files, Out);
    break;
  }
  Out.flush();
  printStatus(Run, Files, Opts.Verbose, Err);
}

std::string Driver::projectOf(StringRef File) const {
  return Repository::around(File, WorkingDirectory, *vfs::getRealFileSystem())
      .root();
}

bool Driver::mayChange(const Job &Work, StringRef File) const {
  // A checkout within another one, such as a submodule, is another project.
  std::string Own = projectOf(File);
  auto Owns = [&](StringRef Folder) {
    return isWithin(File, Folder) &&
           (isWithin(Folder, Own) || !sys::fs::exists(Own + "/.git"));
  };
  return Owns(projectOf(Work.RealPath)) ||
         any_of(make_first_range(Planned.Names), Owns);
}

void Driver::printPatches(const Repairer &Repairs, Report &Run) {
  StringRef Base = WorkingDirectory;
  for (StringRef File : make_first_range(Repairs.rewrites()))
    Base = widen(Base, File);
  if (Base != WorkingDirectory)
    Run.Remarks.push_back({{}, "apply the patch in " + Base.str()});
  for (const auto &[File, Change] : Repairs.rewrites())
    printPatch(relativeTo(File, Base), Change, Out);
  Out.flush();
}

Report Driver::repair(JobRunner &Runner, ArrayRef<CheckedFile> Checked,
                      Sources &Files) {
  auto SeeRepairs = [](const Repairer &Repairs, Sources &Texts) {
    for (const auto &[File, Change] : Repairs.rewrites())
      Texts.setText(File, Change.After);
  };
  Repairer Repairs(Runner, Checked);
  Repairs.run(
      [&](const Job &Work, StringRef File) { return mayChange(Work, File); },
      [&](const Repairer &SoFar) {
        Sources Texts = makeSources();
        SeeRepairs(SoFar, Texts);
        Report Run = assemble(SoFar.checked(), Texts);
        if (Known)
          applyBaseline(*Known, Run, Texts);
        return Run;
      });

  Report Run;
  if (Opts.Repairs == RepairMode::Print) {
    Run = assemble(Checked, Files);
    printPatches(Repairs, Run);
  } else {
    std::vector<Note> Errors = Repairs.write();
    SeeRepairs(Repairs, Files);
    Run = assemble(Repairs.checked(), Files);
    append_range(Run.Errors, Errors);
    for (const auto &[File, Function] : Repairs.repaired())
      Run.Remarks.push_back({{File}, "repaired '" + Function + "'"});
  }
  Repairs.explain(Run);
  return Run;
}

ExitStatus Driver::run() {
  Planned = makePlan(Opts, WorkingDirectory, Configurations);
  if (Error E = readBaseline())
    Planned.Errors.push_back(
        {{resolve(Opts.Baseline)},
         "cannot read the baseline: " + toString(std::move(E))});

  Sources Files = makeSources();
  JobRunner Runner = makeRunner(Files);
  std::vector<CheckedFile> Checked = runJobs(Runner);
  if (Opts.Verbose) {
    std::vector<Note> Details = Planned.Details;
    for (const CheckedFile &File : Checked)
      for (const std::string &Line : File.Outcome.Details)
        Details.push_back({{File.Work.RealPath}, Line});
    printRemarks(Details, Files, Err);
  }

  Report Run =
      Opts.Repairs == RepairMode::None || InterruptGuard::isInterrupted()
          ? assemble(Checked, Files)
          : repair(Runner, Checked, Files);
  if (!Opts.WriteBaseline.empty())
    writeBaseline(Run, Files);
  if (Known)
    applyBaseline(*Known, Run, Files);
  print(Run, Files);
  return exitStatus(Run);
}

ExitStatus runDriver(const DriverOptions &Opts, raw_ostream &Out,
                     raw_ostream &Err) {
  SmallString<128> WorkingDirectory;
  if (std::error_code EC = sys::fs::real_path(".", WorkingDirectory)) {
    Err << "synclint: error: cannot find the working directory: "
        << EC.message() << '\n';
    return ExitIncomplete;
  }
  return Driver(Opts, WorkingDirectory.str().str(), Out, Err).run();
}

} // namespace synclint
