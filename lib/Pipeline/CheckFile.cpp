//===- CheckFile.cpp - Parses one file and analyses it --------------------===//

#include "Pipeline/CheckFile.h"
#include "Checks/Analyze.h"
#include "Frontend/Arch/ArchitecturePlan.h"
#include "Frontend/Arch/HostPass.h"
#include "Frontend/Files/Encoding.h"
#include "Frontend/Parse/MissingHeaders.h"
#include "Frontend/Parse/PortabilityLayers.h"
#include "Lowering/AST/Locations.h"
#include "Model/SyncWords.h"
#include "Pipeline/Coverage.h"
#include "Report/Merge.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Timer.h"

using namespace llvm;

namespace synclint {
namespace {

/// How many of a parse's errors -v shows.
constexpr size_t ErrorsShown = 20;
/// How many sets of macros a file is parsed with, beyond the command's.
constexpr unsigned MaxGuessedDefinitions = 16;

class FileChecker {
public:
  FileChecker(const FileRequest &Request, StringRef File,
              const DeviceCommand &Command, Workspace &Files, Repository &Repo)
      : Request(Request), Command(Command), Files(Files), Repo(Repo),
        Parser(File, Command, Files, Repo, Request.CacheDirectory),
        Regions(Command.Flags) {}

  Expected<FileResult> run();

private:
  Error checkWith(const std::vector<std::string> &Definitions);
  Expected<SmallVector<ArchitectureClass>>
  planFor(const ParsedFile &Parsed,
          const std::vector<std::string> &Definitions);
  Expected<ExportedCode> exportAs(ExportKind Kind,
                                  const std::vector<std::string> &Definitions);
  Result check(ParsedFile &Parsed, const Target &For, const Imports &Given);
  void describe(const Compilation &Unit);
  void addDetail(std::string Line);
  void withdrawRespeltRepairs(Result &Analysis) const;

  const FileRequest &Request;
  const DeviceCommand &Command;
  Workspace &Files;
  Repository &Repo;
  FileParser Parser;
  Solver Smt;
  FileResult Checked;
  Coverage Regions;
  ResultMerger Merged;
  unsigned Passes = 0;
  bool HasKernels = false, HasSyncPoints = false;
  TimeRecord AnalysisTime;
};

void FileChecker::addDetail(std::string Line) {
  if (!is_contained(Checked.Details, Line))
    Checked.Details.push_back(std::move(Line));
}

void FileChecker::describe(const Compilation &Unit) {
  for (const std::string &Line : Unit.Details)
    addDetail(Line);
  for (const ParseLog::MissingInclude &Missing : Unit.Log.MissingIncludes)
    addDetail("cannot find '" + Missing.Name + "'");
  const clang::SourceManager &Sources = Unit.context().getSourceManager();
  for (const ParseLog::Error &Error :
       ArrayRef(Unit.Log.Errors).take_front(ErrorsShown))
    addDetail("parse error at " +
              Sources.getFileLoc(Error.Loc).printToString(Sources) + ": " +
              Error.Message);
}

void addUserFiles(const Compilation &Unit, std::set<std::string> &Names) {
  const clang::SourceManager &Sources = Unit.context().getSourceManager();
  for (clang::FileID Id : Unit.Own.Files) {
    SmallString<256> Name(Sources.getFileEntryRefForID(Id)->getName());
    Sources.getFileManager().makeAbsolutePath(Name);
    Names.emplace(Name);
  }
}

/// A repair copies the lines that it moves, and must not copy our spelling.
void FileChecker::withdrawRespeltRepairs(Result &Analysis) const {
  for (Finding &Found : Analysis.Findings) {
    const auto Respelt = find_if(Found.Repair, [&](const Edit &Change) {
      return !Files.isAsWritten(Change.Where.File, Change.Where.Offset,
                                Change.Where.Length);
    });
    if (Respelt == Found.Repair.end())
      continue;
    Found.Notes.push_back({Respelt->Where,
                           "no automatic repair: it would move code that only "
                           "nvcc can read; guard the work by hand"});
    Found.Repair.clear();
  }
}

Expected<ExportedCode>
FileChecker::exportAs(ExportKind Kind,
                      const std::vector<std::string> &Definitions) {
  const Target For{Command.mainArchitecture(), Definitions,
                   /*IsHostPass=*/Kind != ExportKind::Bodies};
  Expected<ParsedFile> Parsed = Parser.parse(For);
  if (!Parsed)
    return Parsed.takeError();
  SmallVector<ArchitectureClass> Plan;
  if (!For.IsHostPass) {
    Regions.addLeftOut(*Parsed, For);
    if (Error E = planFor(*Parsed, Definitions).moveInto(Plan))
      return E;
  }
  ExportedCode Code = exportCode(Parsed->Unit->context(), Parsed->Unit->Log,
                                 Request.Analysis, Kind, Checked.Links);
  Code.HasVariants |= Plan.size() > 1;
  return Code;
}

Expected<SmallVector<ArchitectureClass>>
FileChecker::planFor(const ParsedFile &Parsed,
                     const std::vector<std::string> &Definitions) {
  return planArchitectures(Command, *Parsed.Source, [&](StringRef Name) {
    return Parser.scan({Name.str(), Definitions});
  });
}

Result FileChecker::check(ParsedFile &Parsed, const Target &For,
                          const Imports &Given) {
  Compilation &Unit = *Parsed.Unit;
  ParseLog &Log = Unit.Log;
  describe(Unit);
  addUserFiles(Unit, Checked.UserFiles);
  Log.SyncMacros = Parsed.Source->macrosYielding(spellsSyncPoint);
  Log.KernelMacros = Parsed.Source->macrosYielding(
      [](StringRef Token) { return Token == "__global__"; });
  Log.AbsentSubmodules = submodulesHolding(
      Log.MissingIncludes, Command.Flags.ClangFlags, Repo, Files.files());
  Log.IsLockstep = Command.isLockstep(For.Architecture);
  Regions.addLeftOut(Parsed, For);

  AnalysisTime -= TimeRecord::getCurrentTime();
  Result Analysis =
      analyze(Unit.context(), Log, Request.Analysis, Smt, Given, Checked.Links);
  AnalysisTime += TimeRecord::getCurrentTime();
  ++Passes;
  withdrawRespeltRepairs(Analysis);
  append_range(Analysis.Failures,
               findEncodingErrors(Unit.context().getSourceManager()));
  if (std::optional<Note> Unread =
          findInactiveLayer(Unit.preprocessor(), Unit.Log, Unit.Own.Files))
    Analysis.Failures.push_back(std::move(*Unread));
  // Not at the include, so that a run says it once however many files it hits.
  for (const std::string &Submodule : Log.AbsentSubmodules)
    Analysis.Remarks.push_back(
        {{Repo.root() + "/.gitmodules"},
         "the submodule '" + Submodule +
             "' is not checked out, so its "
             "headers are missing; run 'git submodule update --init'"});
  return Analysis;
}

/// Code that does not compile for a guess of ours is taken not to be built that
/// way. Returns whether all of the code that the parse read has a report.
static bool excuseErrors(Result &Analysis, StringRef Guess,
                         ArrayRef<Location> Except) {
  auto IsExcused = [&](const Location &Where) {
    return none_of(Except, [&](const Location &Range) {
      return Range.File == Where.File && Range.Offset <= Where.Offset &&
             Where.Offset < Range.Offset + Range.Length;
    });
  };
  for (KernelReport &Kernel : Analysis.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed &&
        IsExcused(Kernel.Reason.Where)) {
      Note Reason = std::exchange(Kernel.Reason, {});
      Kernel.Status = Outcome::CheckedOnAssumptions;
      Kernel.Assumptions.push_back(
          {Reason.Where, formatv("it is not built {0}, since it does not "
                                 "compile that way: {1}",
                                 Guess, Reason.Message)});
    }
  const size_t Failures = Analysis.Failures.size();
  erase_if(Analysis.Failures,
           [&](const Note &Failure) { return IsExcused(Failure.Where); });
  Analysis.Remarks.clear();
  return Analysis.Failures.size() == Failures;
}

/// Checks each architecture that the file tells apart under these -D flags.
Error FileChecker::checkWith(const std::vector<std::string> &Definitions) {
  Target For{Command.mainArchitecture(), Definitions};
  ParsedFile Parsed;
  if (Error E = Parser.parse(For).moveInto(Parsed))
    return E;
  Imports Given = Request.Given;
  if (launchesMayDependOnPass(*Parsed.Source)) {
    addDetail("also parsed the launches as the host's compiler sees them");
    // Two ASTs at once would double the peak of memory.
    Parsed = {};
    if (Error E = exportAs(ExportKind::HostPass, Definitions)
                      .moveInto(Given.Code.emplace_back()))
      return E;
    if (Error E = Parser.parse(For).moveInto(Parsed))
      return E;
  }
  SmallVector<ArchitectureClass> Plan;
  if (Error E = planFor(Parsed, Definitions).moveInto(Plan))
    return E;

  const std::string Defined = join(Definitions, " ");
  const bool HadKernels = HasKernels;
  ResultMerger Merger;
  size_t Architectures = 0;
  // Where the first parse lacks a header, that and not the architecture is the
  // likely cause of an error in code which it left out.
  std::vector<Location> Unexcused;
  for (const ArchitectureClass &Alike : Plan) {
    if (std::exchange(For.Architecture, Alike.front()) != Alike.front()) {
      Parsed = {};
      if (Error E = Parser.parse(For).moveInto(Parsed))
        return E;
    }
    Result Analysis = check(Parsed, For, Given);
    addDetail("parsed for " + For.Architecture +
              (Defined.empty() ? "" : " with " + Defined) +
              (Alike.size() > 1
                   ? ", which is like " + join(drop_begin(Alike), ", ")
                   : ""));

    const ParseLog &Log = Parsed.Unit->Log;
    bool IsAccountedFor = true;
    if (!Log.Errors.empty() && !Defined.empty() && HadKernels)
      IsAccountedFor = excuseErrors(Analysis, "with " + Defined, {});
    else if (!Log.Errors.empty() && Architectures > 0 &&
             Command.Flags.Architectures.empty())
      IsAccountedFor =
          excuseErrors(Analysis, "for " + For.Architecture, Unexcused);
    if (Architectures == 0 && !Log.MissingIncludes.empty())
      for (clang::SourceRange Range : Log.SkippedRanges)
        Unexcused.push_back(
            locateText(Parsed.Unit->context(),
                       clang::CharSourceRange::getCharRange(Range)));
    if (IsAccountedFor)
      Regions.addCompiled(*Parsed.Source);

    for (const KernelReport &Kernel : Analysis.Kernels) {
      HasKernels |= Kernel.IsKernel;
      HasSyncPoints |= Kernel.SyncPoints > 0;
    }
    for (Finding &Found : Analysis.Findings)
      Found.Architectures = Alike;
    Architectures += Alike.size();
    Merger.add(Analysis);
  }

  Result Analysis = Merger.take();
  for (Finding &Found : Analysis.Findings) {
    if (Found.Architectures.size() == Architectures)
      Found.Architectures.clear();
    if (!Defined.empty())
      Found.Notes.push_back(
          {Found.Where, "only when compiled with " + Defined});
  }
  Merged.add(Analysis);
  return Error::success();
}

Expected<FileResult> FileChecker::run() {
  if (Request.Export) {
    if (Error E = exportAs(*Request.Export, {}).moveInto(Checked.Exported))
      return E;
    Checked.Dependencies = Files.disk().dependencies();
    return std::move(Checked);
  }

  if (const std::optional<Toolkit> &Cuda = Command.Cuda)
    addDetail(formatv("using the headers of CUDA {0}.{1} in {2}", Cuda->Major,
                      Cuda->Minor, Cuda->IncludeDirectory));
  else
    addDetail(formatv("using the built-in {0} headers",
                      Command.Language == Dialect::HIP ? "HIP" : "CUDA"));

  if (Error E = checkWith({}))
    return E;
  for (unsigned Guesses = 0; Guesses < MaxGuessedDefinitions; ++Guesses) {
    std::optional<std::vector<std::string>> Definitions =
        Regions.nextDefinitions(Parser, HasKernels || HasSyncPoints);
    if (!Definitions)
      break;
    if (Error E = checkWith(*Definitions))
      return E;
  }
  Checked.Analysis = Merged.take();
  Regions.report(Checked.Analysis);

  if (sys::Process::GetEnv("SYNCLINT_PRINT_TIME"))
    errs() << formatv("analysis: {0:f3} s in {1} passes\n",
                      AnalysisTime.getProcessTime(), Passes)
           << "preprocessor scans: " << Parser.scanCount() << '\n';
  Checked.Dependencies = Files.disk().dependencies();
  return std::move(Checked);
}

std::string absolute(StringRef Path, StringRef WorkingDirectory) {
  SmallString<256> Absolute(Path);
  sys::path::make_absolute(WorkingDirectory, Absolute);
  sys::path::remove_dots(Absolute);
  return std::string(Absolute);
}

Error checkReadable(StringRef File, vfs::FileSystem &FS) {
  auto Text = FS.getBufferForFile(File);
  if (!Text)
    return createStringError("cannot read the file: " +
                             Text.getError().message());
  if ((*Text)->getBuffer().contains('\0'))
    return createStringError("the file is binary, or in UTF-16");
  return Error::success();
}

} // namespace

Expected<FileResult> checkFile(const FileRequest &Request) {
  SmallString<256> WorkingDirectory(Request.WorkingDirectory);
  if (WorkingDirectory.empty())
    if (std::error_code EC = sys::fs::current_path(WorkingDirectory))
      return errorCodeToError(EC);
  Workspace Files(WorkingDirectory);
  for (const auto &[Path, Text] : Request.Contents)
    Files.addSource(absolute(Path, WorkingDirectory), Text);

  std::string File = absolute(Request.File, WorkingDirectory);
  if (Error E = checkReadable(File, Files.files()))
    return E;
  Expected<DeviceCommand> Command = DeviceCommand::create(
      File, Request.Flags, WorkingDirectory, Files.files());
  if (!Command)
    return Command.takeError();
  Repository Repo = Repository::around(File, WorkingDirectory, Files.files());
  return FileChecker(Request, File, *Command, Files, Repo).run();
}

} // namespace synclint
