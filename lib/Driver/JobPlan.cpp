//===- JobPlan.cpp - From the command line to a list of jobs --------------===//

#include "Driver/JobPlan.h"
#include "Config/CheckList.h"
#include "Driver/FolderSearch.h"
#include "Driver/IncludeOrder.h"
#include "Frontend/Command/Flags.h"
#include "Frontend/Command/GpuDatabase.h"
#include "Frontend/Files/Encoding.h"
#include "Report/Formats.h"
#include "Support/Nesting.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace synclint {

std::string realPath(StringRef Path) {
  SmallString<128> Real;
  if (fs::real_path(Path, Real)) {
    Real = Path;
    path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return Real.str().str();
}

static std::string makeAbsolute(StringRef Path, StringRef Folder) {
  SmallString<128> Absolute(Path);
  path::make_absolute(Folder, Absolute);
  path::remove_dots(Absolute);
  return Absolute.str().str();
}

/// Builds often compile a file again for each target that it is part of.
static bool parseAlike(const CompileCommand &A, const CompileCommand &B) {
  auto Translate = [](const CompileCommand &Command) {
    return expectedToOptional(translateFlags(
        Command.CommandLine, Command.Directory, *vfs::getRealFileSystem()));
  };
  std::optional<CompileFlags> Flags = Translate(A);
  return Flags && A.Directory == B.Directory && Flags == Translate(B);
}

namespace {

class Planner {
public:
  Planner(const DriverOptions &Opts, StringRef WorkingDirectory,
          ConfigurationFinder &Configurations)
      : Opts(Opts), WorkingDirectory(WorkingDirectory),
        Configurations(Configurations) {
    Out.Root = WorkingDirectory;
  }

  Plan run();

private:
  /// A file to check, and its jobs: one for each way in which it is compiled.
  struct Input {
    IncludeNode Node;
    std::vector<Job> Jobs;
  };

  struct SearchedFolder {
    FolderContents Found;
    /// Whether the configuration excludes anything in it.
    bool Excluded = false;
  };

  bool loadDatabase();
  void search(const std::string &Folder);
  void addPath(StringRef Typed);
  void addFolder(StringRef Typed, StringRef Folder);
  /// Returns whether the file may hold GPU code.
  bool addFile(const std::string &Path, bool Searched);
  void addJobs(const std::string &Path, Job Work, StringRef Text);
  void addHostFile(const std::string &Path);
  void setCommand(FileRequest &Request, const CompileCommand &Command,
                  const Configuration &Config) const;
  std::vector<CompileCommand> commandsFor(const std::string &Path,
                                          const std::string &Real) const;
  void widenRoot(StringRef Path);
  void fail(const Note &Error);
  void fail(StringRef Path, const Twine &Message) {
    fail({{Path.str()}, Message.str()});
  }

  const DriverOptions &Opts;
  StringRef WorkingDirectory;
  ConfigurationFinder &Configurations;
  /// These three are keyed by real path.
  std::map<std::string, std::vector<CompileCommand>> GpuCommands;
  std::map<std::string, Input> Inputs;
  std::set<std::string> HostFiles;
  StringMap<SearchedFolder> Folders;
  GpuMacros Macros;
  Plan Out;
};

} // namespace

void Planner::fail(const Note &Error) {
  if (!is_contained(Out.Errors, Error))
    Out.Errors.push_back(Error);
}

void Planner::widenRoot(StringRef Path) {
  while (!isWithin(Path, Out.Root))
    Out.Root = path::parent_path(Out.Root).str();
}

bool Planner::loadDatabase() {
  std::string Path = realPath(makeAbsolute(Opts.Database, WorkingDirectory));
  if (!fs::is_regular_file(Path))
    Path += "/compile_commands.json";
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer) {
    fail(
        Path,
        "cannot read the compilation database: " + Buffer.getError().message() +
            "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    return false;
  }
  // Clang parses the database as YAML, which lets much pass and prints the
  // rest.
  StringRef Text = (*Buffer)->getBuffer();
  if (std::optional<std::string> Message = findEncodingError(Text)) {
    fail(Path, *Message);
    return false;
  }
  Text.consume_front("\xEF\xBB\xBF");
  std::string Problem = toString(parseJSON(toUTF8(Text)).takeError());
  std::unique_ptr<clang::tooling::CompilationDatabase> Database;
  if (Problem.empty())
    Database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
        Text, Problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Database) {
    fail(Path, "the compilation database is malformed: " + Problem);
    return false;
  }

  for (CompileCommand &Command : Database->getAllCompileCommands()) {
    Command.Directory =
        makeAbsolute(Command.Directory, path::parent_path(Path));
    Command.Filename = makeAbsolute(Command.Filename, Command.Directory);
    if (isDeviceLink(Command))
      continue;
    if (!isGpuCommand(Command)) {
      HostFiles.insert(realPath(Command.Filename));
      continue;
    }
    std::vector<CompileCommand> &Known =
        GpuCommands[realPath(Command.Filename)];
    if (none_of(Known, [&](auto &Other) { return parseAlike(Command, Other); }))
      Known.push_back(std::move(Command));
  }
  if (GpuCommands.empty() && Opts.Paths.empty())
    fail(Path, "the compilation database holds no GPU source");
  return true;
}

/// A file that the database lacks borrows the flags of the nearest that it has.
std::vector<CompileCommand>
Planner::commandsFor(const std::string &Path, const std::string &Real) const {
  if (auto It = GpuCommands.find(Real); It != GpuCommands.end())
    return It->second;
  CompileCommand Command(WorkingDirectory, Path, {}, "");
  auto Nearness = [&](const auto &Entry) {
    return llvm::mismatch(Real, Entry.first).first - Real.begin();
  };
  auto Nearest = llvm::max_element(
      GpuCommands, [&](auto &A, auto &B) { return Nearness(A) < Nearness(B); });
  if (Nearest != GpuCommands.end()) {
    Command = Nearest->second.front();
    Command.Filename = Path;
  }
  return {Command};
}

void Planner::setCommand(FileRequest &Request, const CompileCommand &Command,
                         const Configuration &Config) const {
  Request.File = Command.Filename;
  Request.WorkingDirectory = Command.Directory;
  Request.Flags = Command.CommandLine;
  append_range(Request.Flags, Config.Flags);
  append_range(Request.Flags, Command.Directory == WorkingDirectory
                                  ? Opts.Flags
                                  : anchorFlags(Opts.Flags, WorkingDirectory));
}

void Planner::addHostFile(const std::string &Path) {
  if (Configurations.findExcluding(Path))
    return;
  Expected<const Configuration &> Config = Configurations.find(Path);
  // Nothing else reads this file, so its configuration must not fail the run.
  if (!Config)
    return consumeError(Config.takeError());
  Job &Work = Out.HostFiles.emplace_back(
      Job{.RealPath = Path, .Kind = sourceKindOf(Path)});
  setCommand(Work.Request, commandsFor(Path, Path).front(), *Config);
}

void Planner::addJobs(const std::string &Path, Job Work, StringRef Text) {
  Expected<const Configuration &> Config = Configurations.find(Path);
  if (!Config)
    return handleAllErrors(Config.takeError(),
                           [&](const ConfigurationError &E) { fail(E.Fault); });
  Options &Analysis = Work.Request.Analysis = Config->Analysis;
  applyCheckList(Opts.Checks, Analysis.Checks);
  if (Analysis.Checks.empty())
    return fail("", "no checks are enabled");
  if (Opts.BlockDim)
    Analysis.BlockDim = Opts.BlockDim;
  std::string Instantiations =
      Work.Signs.InCode ? Config->instantiationsFor(Text) : "";

  bool IsHeader =
      Work.Kind == SourceKind::GpuHeader || Work.Kind == SourceKind::CxxHeader;
  Input &File = Inputs[Work.RealPath] = {
      {Work.RealPath, includedNames(Text),
       /*CanWait=*/Work.Searched && IsHeader && !Work.Signs.InStrings &&
           Instantiations.empty()}};
  for (const CompileCommand &Command : commandsFor(Path, Work.RealPath)) {
    FileRequest &Request = File.Jobs.emplace_back(Work).Request;
    setCommand(Request, Command, *Config);
    if (!Instantiations.empty())
      Request.Contents[Request.File] = Text.str() + Instantiations;
  }
}

bool Planner::addFile(const std::string &Path, bool Searched) {
  Job Work{.RealPath = realPath(Path), .Kind = sourceKindOf(Path)};
  bool IsInDatabase = GpuCommands.contains(Work.RealPath);
  Work.Searched = Searched && !IsInDatabase;
  if (Work.Searched && Inputs.contains(Work.RealPath))
    return true;
  if (const Configuration *Config = Configurations.findExcluding(Path)) {
    (Opts.Paths.empty() ? Out.Details : Out.Remarks)
        .push_back({{Work.RealPath},
                    "excluded by " +
                        relativeTo(Config->Path, WorkingDirectory).str()});
    return true;
  }

  auto Fail = [&](const Twine &Message) {
    fail(Work.RealPath, Message);
    return true;
  };
  if (fs::exists(Path) && !fs::is_regular_file(Path))
    return Fail("this is not a regular file");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return Fail("cannot read this file: " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  if (std::optional<std::string> Message = findEncodingError(Text))
    return Fail(*Message);
  if (Text.contains('\0'))
    return Fail("this is a binary file, not source code; exclude it in "
                ".synclint.yaml, or save it as UTF-8");
  Work.Signs = findGpuSigns(Work.Kind, Text, Macros);
  Work.Signs.InCode |= IsInDatabase;
  if (!Work.Signs.InCode)
    HostFiles.insert(Work.RealPath);
  if (Work.Searched && !Work.Signs)
    return false;
  if (Work.Kind == SourceKind::Other && !Work.Signs)
    return Fail("this file holds no GPU source");
  addJobs(Path, std::move(Work), Text);
  return true;
}

void Planner::search(const std::string &Folder) {
  SearchedFolder &Entry = Folders[Folder];
  Entry.Found = searchFolder(Folder, [&](StringRef Path) {
    bool IsExcluded = Configurations.findExcluding(Path);
    Entry.Excluded |= IsExcluded;
    return IsExcluded;
  });
  for (const std::string &File : Entry.Found.Files)
    if (!is_contained({SourceKind::Python, SourceKind::Notebook},
                      sourceKindOf(File)))
      if (auto Buffer = MemoryBuffer::getFile(File))
        Macros.learn((*Buffer)->getBuffer());
}

void Planner::addFolder(StringRef Typed, StringRef Folder) {
  const auto &[Found, Excluded] = Folders[Folder];
  bool HasSource = false;
  for (const std::string &File : Found.Files) {
    if (!addFile(File, /*Searched=*/true))
      continue;
    HasSource = true;
    SmallString<128> Name(Typed);
    path::append(Name, relativeTo(File, Folder));
    Out.Names.try_emplace(File, path::remove_leading_dotslash(Name));
  }
  append_range(Out.Errors, Found.Errors);
  append_range(Out.Remarks, Found.Remarks);
  append_range(HasSource ? Out.Details : Out.Remarks, Found.Skipped);
  if (!HasSource && !Excluded)
    fail(Folder, "this folder holds no GPU source");
}

void Planner::addPath(StringRef Typed) {
  if (Typed.empty())
    return fail("", "an empty argument is not a path");
  std::string Path = makeAbsolute(Typed, WorkingDirectory);
  std::string Real = realPath(Path);
  Out.Names.try_emplace(Real, Typed);
  if (fs::exists(Real))
    widenRoot(Real);
  if (fs::is_directory(Real))
    return addFolder(Typed, Real);
  addFile(realPath(path::parent_path(Path)) + '/' + path::filename(Path).str(),
          /*Searched=*/false);
}

Plan Planner::run() {
  if (!Opts.Database.empty() && !loadDatabase())
    return std::move(Out);
  // One folder may define the macros that mark another's device code.
  for (StringRef Typed : Opts.Paths)
    if (std::string Real = realPath(makeAbsolute(Typed, WorkingDirectory));
        !Typed.empty() && fs::is_directory(Real))
      search(Real);
  for (StringRef Typed : Opts.Paths)
    addPath(Typed);
  if (Opts.Paths.empty())
    for (const std::string &File : make_first_range(GpuCommands)) {
      widenRoot(File);
      addFile(File, /*Searched=*/false);
    }

  Out.IsSearch = Opts.Paths.empty() || !Folders.empty();
  Out.IsShard = Opts.ShardCount > 1;
  for (const std::string &File : HostFiles)
    addHostFile(File);

  std::vector<IncludeNode> Nodes;
  for (Input &File : make_second_range(Inputs))
    Nodes.push_back(std::move(File.Node));
  std::map<unsigned, std::vector<Job>> ByDepth;
  for (auto [File, Place] :
       zip_equal(make_second_range(Inputs), orderByIncludes(Nodes))) {
    if (Place.Tree % Opts.ShardCount != Opts.Shard)
      continue;
    for (Job &Work : File.Jobs) {
      Work.Depth = Place.Depth;
      ByDepth[Place.Depth].push_back(std::move(Work));
    }
  }
  for (std::vector<Job> &Jobs : make_second_range(ByDepth))
    std::move(Jobs.begin(), Jobs.end(), std::back_inserter(Out.Jobs));
  return std::move(Out);
}

Plan makePlan(const DriverOptions &Opts, StringRef WorkingDirectory,
              ConfigurationFinder &Configurations) {
  return Planner(Opts, WorkingDirectory, Configurations).run();
}

} // namespace synclint
