//===- Main.cpp - The synclint command ------------------------------------===//

#include "Config/CheckList.h"
#include "Config/ConfigurationFinder.h"
#include "Driver/Driver.h"
#include "Driver/SourceKind.h"
#include "Frontend/Command/Flags.h"
#include "Report/CheckPages.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace synclint;

namespace {

enum class Color : uint8_t { Auto, Always, Never };

/// Made only after dropLibraryOptions(), so that no name clashes.
struct CommandLine {
  cl::list<std::string> Paths{
      cl::Positional, cl::desc("[FILE|FOLDER]... [-- nvcc or clang flags]")};
  cl::opt<std::string> Database{
      "p", cl::value_desc("DIR"),
      cl::desc("Use DIR/compile_commands.json; with no path, check all its GPU "
               "files")};
  cl::opt<unsigned> Jobs{
      "j", cl::Prefix, cl::value_desc("N"),
      cl::desc("Check N files at once (default: one a core, memory allowing)")};
  cl::list<std::string> Checks{
      "checks", cl::value_desc("LIST"),
      cl::desc("Switch checks on and off with globs, as in clang-tidy")};
  cl::opt<std::string> BlockDim{
      "block-dim", cl::value_desc("X[,Y[,Z]]"),
      cl::desc("The block shape of kernels whose launch is not visible")};
  cl::opt<Format> Output{
      "format", cl::desc("How to print the findings"),
      cl::values(
          clEnumValN(Format::Text, "text", "As a compiler does (default)"),
          clEnumValN(Format::JSON, "json", "With each kernel's outcome"),
          clEnumValN(Format::SARIF, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github",
                     "Annotations for GitHub Actions"),
          clEnumValN(Format::GitLab, "gitlab",
                     "A Code Quality report for GitLab"))};
  cl::opt<bool> Fix{"fix", cl::desc("Repair what can be repaired safely")};
  cl::opt<bool> Diff{"diff",
                     cl::desc("Print the repairs as a patch; change nothing")};
  cl::opt<std::string> Baseline{
      "baseline", cl::value_desc("FILE"),
      cl::desc("Report only what FILE does not record")};
  cl::opt<std::string> WriteBaseline{
      "write-baseline", cl::value_desc("FILE"),
      cl::desc("Record today's findings in FILE")};
  cl::opt<bool> ReportUnusedNoLint{
      "report-unused-nolint",
      cl::desc(
          "Warn of NOLINT comments for cuda-* checks that suppress nothing")};
  cl::opt<std::string> Shard{"shard", cl::value_desc("I/N"),
                             cl::desc("Check part I of N, counting from 1")};
  cl::opt<unsigned> Timeout{
      "timeout", cl::init(600), cl::value_desc("SECONDS"),
      cl::desc("Give up on a file after this long (default: 600; 0: never)")};
  cl::opt<std::string> CacheDirectory{
      "cache-dir", cl::value_desc("DIR"),
      cl::desc("Keep the cache in DIR (default: ~/.cache/synclint)")};
  cl::opt<unsigned> CacheSize{
      "cache-size", cl::init(2048), cl::value_desc("MIB"),
      cl::desc("Keep the cache below this size (default: 2048)")};
  cl::opt<bool> NoCache{"no-cache",
                        cl::desc("Neither read nor write the cache")};
  cl::opt<std::string> Explain{"explain", cl::value_desc("CHECK"),
                               cl::desc("Print a check's manual page")};
  cl::opt<bool> ListChecks{"list-checks",
                           cl::desc("List the checks and whether each is on")};
  cl::opt<bool> Verbose{
      "v",
      cl::desc("Also print each kernel's outcome and assumptions, and how each "
               "file was parsed")};
  cl::alias LongVerbose{"verbose", cl::aliasopt(Verbose)};
  cl::opt<Color> UseColor{
      "color", cl::desc("When to use colour"), cl::ValueOptional,
      cl::values(clEnumValN(Color::Auto, "auto", "On a terminal (default)"),
                 clEnumValN(Color::Always, "always", "Always"),
                 clEnumValN(Color::Always, "", "Always"),
                 clEnumValN(Color::Never, "never", "Never"))};
};

} // namespace

/// LLVM's libraries register thousands of options, which must not be accepted.
static void dropLibraryOptions() {
  SmallPtrSet<cl::Option *, 32> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (!is_contained({"h", "help", "version"}, Name))
      Foreign.insert(Option);
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

static void chooseColors(Color When, raw_ostream &OS) {
  bool Declined = !sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  OS.enable_colors(When == Color::Always ||
                   (When == Color::Auto && !Declined && OS.has_colors()));
}

static Error readShard(StringRef Text, DriverOptions &Opts) {
  auto [Index, Count] = Text.split('/');
  if (Index.getAsInteger(10, Opts.Shard) ||
      Count.getAsInteger(10, Opts.ShardCount) || Opts.Shard == 0 ||
      Opts.Shard > Opts.ShardCount)
    return createStringError("--shard takes I/N with I from 1 to N, not '" +
                             Text + "'");
  --Opts.Shard;
  return Error::success();
}

static std::string cacheDirectory(const CommandLine &Line) {
  if (Line.NoCache)
    return {};
  SmallString<128> Folder(Line.CacheDirectory);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "synclint");
  return Folder.str().str();
}

static Expected<DriverOptions> readOptions(const CommandLine &Line,
                                           ArrayRef<const char *> Flags) {
  DriverOptions Opts{.Paths = {Line.Paths.begin(), Line.Paths.end()},
                     .Database = Line.Database,
                     .Flags = {Flags.begin(), Flags.end()},
                     .Checks = join(Line.Checks, ","),
                     .Jobs = Line.Jobs,
                     .Timeout = std::chrono::seconds(Line.Timeout),
                     .CacheDirectory = cacheDirectory(Line),
                     .CacheBytes = uint64_t{Line.CacheSize} << 20,
                     .Output = Line.Output,
                     .Baseline = Line.Baseline,
                     .WriteBaseline = Line.WriteBaseline,
                     .ReportUnusedNoLint = Line.ReportUnusedNoLint,
                     .Verbose = Line.Verbose};
  for (const auto *Path : {&Line.Database, &Line.Baseline, &Line.WriteBaseline,
                           &Line.CacheDirectory})
    if (Path->getNumOccurrences() && Path->empty())
      return createStringError("the path for '" + Path->ArgStr + "' is empty");
  for (const auto &[Word, MayBeValue] : findOperands(Opts.Flags))
    if (sourceKindOf(Word) != SourceKind::Other ||
        (!MayBeValue && sys::fs::is_directory(Word)))
      return createStringError("'" + Word +
                               "' stands after '--', where only compiler flags "
                               "go; name it before '--'");
  if (!Opts.Baseline.empty() && !Opts.WriteBaseline.empty())
    return createStringError(
        "--baseline and --write-baseline cannot be used together");
  if (Line.Diff && (Line.Fix || Opts.Output != Format::Text))
    return createStringError("--diff cannot be used with --fix or --format");
  if (Line.Fix || Line.Diff)
    Opts.Repairs = Line.Fix ? RepairMode::Write : RepairMode::Print;
  if (Error E = verifyCheckList(Opts.Checks))
    return E;
  if (Line.BlockDim.getNumOccurrences())
    if (Error E = parseBlockShape(Line.BlockDim).moveInto(Opts.BlockDim))
      return createStringError("--block-dim: " + toString(std::move(E)));
  if (Line.Shard.getNumOccurrences())
    if (Error E = readShard(Line.Shard, Opts))
      return E;
  return Opts;
}

static Expected<ExitStatus> explain(StringRef Name) {
  if (std::optional<Check> Id = findCheck(Name)) {
    outs() << checkPage(*Id);
    return ExitClean;
  }
  if (Error E = verifyCheckList(Name))
    return E;
  return createStringError("--explain takes the name of one check");
}

/// The state of each check is that for a file in the working directory.
static Expected<ExitStatus> listChecks(const DriverOptions &Opts) {
  SmallString<128> File("file");
  if (std::error_code EC = sys::fs::make_absolute(File))
    return errorCodeToError(EC);
  ConfigurationFinder Configurations;
  Expected<const Configuration &> Config = Configurations.find(File);
  if (!Config)
    return Config.takeError();
  std::set<Check> Enabled = Config->Analysis.Checks;
  applyCheckList(Opts.Checks, Enabled);
  for (const CheckInfo &Info : allChecks())
    outs() << formatv("{0,-26} {1,-4} {2}\n", Info.Name,
                      Enabled.contains(Info.Id) ? "on" : "off", Info.Summary);
  return ExitClean;
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  dropLibraryOptions();
  CommandLine Line;
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "synclint " SYNCLINT_VERSION " (Clang " CLANG_VERSION_STRING ")\n";
  });
  ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Word) { return Word == "--"; });
  if (!cl::ParseCommandLineOptions(
          Own.size(), Own.data(),
          "Finds GPU barriers that only some of their threads reach.\n\n"
          "Exit status: 0 if all was checked and nothing found, 1 for "
          "findings, "
          "and 2 for\nwrong usage or if something could not be checked.\n",
          &errs()))
    return ExitIncomplete;
  chooseColors(Line.UseColor, outs());
  chooseColors(Line.UseColor, errs());

  Expected<DriverOptions> Opts = readOptions(
      Line, Arguments.drop_front(std::min(Own.size() + 1, Arguments.size())));
  if (!Opts)
    return Opts.takeError();
  if (Line.Explain.getNumOccurrences())
    return explain(Line.Explain);
  if (Line.ListChecks)
    return listChecks(*Opts);
  if (Opts->Paths.empty() && Opts->Database.empty())
    return createStringError(
        "no input; name a file or a folder, or use -p (see --help)");
  return runDriver(*Opts, outs(), errs());
}

/// A file or a pipe of ours would otherwise get the number of a closed stream,
/// and with it what is written there. Writes still fail.
static void occupyClosedStreams() {
  int File = 0;
  do
    File = open("/dev/null", O_RDONLY);
  while (File >= 0 && File <= STDERR_FILENO);
  close(File);
}

int main(int Argc, const char **Argv) {
  occupyClosedStreams();
  // A write past the file size limit, or to a standard error that nobody reads,
  // must fail, and not end the run.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto OnBrokenPipe = std::signal(SIGPIPE, SIG_IGN);
  Expected<ExitStatus> Status = run(ArrayRef(Argv, Argc));
  outs().flush();
  if (outs().error() == std::errc::broken_pipe) {
    std::signal(SIGPIPE, OnBrokenPipe);
    std::raise(SIGPIPE);
  }
  if (Status && outs().has_error())
    Status = createStringError("cannot write to standard output: " +
                               outs().error().message());
  const ExitStatus Code = Status ? *Status : ExitIncomplete;
  if (!Status)
    errs() << "synclint: error: " << toString(Status.takeError()) << '\n';
  // A stream that is destroyed with an error would exit with status 1.
  outs().clear_error();
  errs().clear_error();
  return Code;
}
