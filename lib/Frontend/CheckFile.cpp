//===- CheckFile.cpp - Parses one file and analyses it --------------------===//

#include "Frontend/CheckFile.h"
#include "Checks/Analyze.h"
#include "Frontend/ArchitecturePlan.h"
#include "Frontend/Encoding.h"
#include "Frontend/FileParser.h"
#include "Frontend/MissingHeaders.h"
#include "Frontend/PortabilityLayers.h"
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

class FileChecker {
public:
  FileChecker(const FileRequest &Request, StringRef File,
              const DeviceCommand &Command, Workspace &Files, Repository &Repo)
      : Request(Request), Command(Command), Files(Files), Repo(Repo),
        Parser(File, Command, Files, Repo, Request.CacheDirectory) {}

  Expected<FileResult> run();

private:
  Result check(const Compilation &Unit);
  void describe(const Compilation &Unit);
  void addDetail(std::string Line);
  void withdrawRespeltRepairs(Result &Analysis) const;
  bool isUnsupported(const Compilation &Unit, const PlannedPass &Pass) const;
  void keepOnlyVerdicts(Result &Analysis, StringRef Architecture);

  const FileRequest &Request;
  const DeviceCommand &Command;
  Workspace &Files;
  Repository &Repo;
  FileParser Parser;
  Solver Search;
  FileResult Checked;
  size_t ErrorsOfFirst = 0;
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

Result FileChecker::check(const Compilation &Unit) {
  describe(Unit);
  addUserFiles(Unit, Checked.UserFiles);
  AnalysisTime -= TimeRecord::getCurrentTime();
  Result Analysis = analyze(Unit.context(), Unit.Log, Request.Analysis, Search);
  AnalysisTime += TimeRecord::getCurrentTime();
  withdrawRespeltRepairs(Analysis);
  append_range(Analysis.Failures,
               findEncodingErrors(Unit.context().getSourceManager()));
  if (std::optional<Note> Unread =
          findInactiveLayer(Unit.preprocessor(), Unit.Log, Unit.Own.Files))
    Analysis.Failures.push_back(std::move(*Unread));
  // Not at the include, so that a run says it once however many files it hits.
  for (const std::string &Submodule :
       submodulesHolding(Unit.Log.MissingIncludes, Command.Flags.ClangFlags,
                         Repo, Files.files()))
    Analysis.Remarks.push_back(
        {{Repo.root() + "/.gitmodules"},
         "the submodule '" + Submodule +
             "' is not checked out, so its "
             "headers are missing; run 'git submodule update --init'"});
  return Analysis;
}

/// Whether the file was not written for an architecture that we guessed: it has
/// more errors there, and none of them in the code that the guess was for.
bool FileChecker::isUnsupported(const Compilation &Unit,
                                const PlannedPass &Pass) const {
  const clang::SourceManager &Sources = Unit.context().getSourceManager();
  return Unit.Log.Errors.size() > ErrorsOfFirst &&
         none_of(Unit.Log.Errors, [&](const ParseLog::Error &Error) {
           clang::SourceLocation Loc = Sources.getExpansionLoc(Error.Loc);
           unsigned Offset = Sources.getFileOffset(Loc);
           return Loc.isValid() && any_of(Pass.NewCode, [&](const auto &Code) {
                    const auto &[File, First, Last] = Code;
                    return Sources.getFilename(Loc) == File &&
                           First <= Offset && Offset <= Last;
                  });
         });
}

void FileChecker::keepOnlyVerdicts(Result &Analysis, StringRef Architecture) {
  addDetail(formatv("parts of the file do not compile for {0}, and are checked "
                    "only for other architectures",
                    Architecture));
  erase_if(Analysis.Kernels, [](const KernelReport &Kernel) {
    return Kernel.Status == Outcome::NotAnalysed;
  });
  Analysis.Failures.clear();
  Analysis.Remarks.clear();
}

Expected<FileResult> FileChecker::run() {
  if (const std::optional<Toolkit> &Cuda = Command.Cuda)
    addDetail(formatv("using the headers of CUDA {0}.{1} in {2}", Cuda->Major,
                      Cuda->Minor, Cuda->IncludeDirectory));
  else
    addDetail(formatv("using the built-in {0} headers",
                      Command.Language == Dialect::HIP ? "HIP" : "CUDA"));

  std::string Main = Command.mainArchitecture();
  Expected<std::unique_ptr<Compilation>> Unit = Parser.parse(Main);
  if (!Unit)
    return Unit.takeError();
  std::vector<PlannedPass> Plan =
      planArchitectures(**Unit, Command, Request.Analysis);
  for (const PlannedPass &Pass : Plan) {
    const std::string &Architecture = Pass.Architectures.front();
    if (Architecture != Main) {
      Unit->reset();
      if (!(Unit = Parser.parse(Architecture, Pass.MayBorrowLibraries)))
        return Unit.takeError();
    }
    bool IsFirst = &Pass == &Plan.front();
    Result Analysis = check(**Unit);
    if (IsFirst)
      ErrorsOfFirst = (*Unit)->Log.Errors.size();
    else if (Command.Flags.Architectures.empty() && isUnsupported(**Unit, Pass))
      keepOnlyVerdicts(Analysis, Architecture);

    addDetail(
        "parsed for " + Architecture +
        (Pass.Architectures.size() > 1
             ? ", which is like " + join(drop_begin(Pass.Architectures), ", ")
             : ""));
    for (const std::string &Alike :
         ArrayRef(Pass.Architectures)
             .take_front(Plan.size() > 1 ? Pass.Architectures.size() : 1))
      Checked.Passes.push_back({Alike, Analysis});
  }

  if (sys::Process::GetEnv("SYNCLINT_PRINT_TIME"))
    errs() << formatv("analysis: {0:f3} s in {1} passes\n",
                      AnalysisTime.getProcessTime(), Plan.size());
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
