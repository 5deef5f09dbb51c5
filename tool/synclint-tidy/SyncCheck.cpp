//===- SyncCheck.cpp - synclint's checks as a clang-tidy module -----------===//
//
// clang-tidy makes one object for each enabled check, but one analysis serves
// them all. The first enabled check runs it and reports under every name.
//
//===----------------------------------------------------------------------===//

#include "Checks/Analyze.h"
#include "Config/ConfigurationFinder.h"
#include "Report/Report.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "synclint-tidy/LenientParse.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::tidy;

namespace synclint {
namespace {

/// Reports plain results through the host's diagnostics.
class Reporter {
public:
  Reporter(ClangTidyContext &Tidy, SourceManager &SM) : Tidy(Tidy), SM(SM) {}

  /// Call for the place of each warning, before any is reported.
  void findInclusionOf(const Location &Where);
  void report(const Finding &Found);
  DiagnosticBuilder report(StringRef CheckName, const Note &Line,
                           DiagnosticIDs::Level Level);

private:
  CharSourceRange toRange(const Location &Where);
  std::vector<FixItHint> toFixIts(ArrayRef<Edit> Repair);

  ClangTidyContext &Tidy;
  SourceManager &SM;
  std::set<std::vector<Edit>> OfferedRepairs;
  llvm::StringMap<FileID> Files;
};

class SyncCheck : public ClangTidyCheck {
public:
  SyncCheck(StringRef Name, ClangTidyContext *Context);

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CUDA && Leads;
  }
  void storeOptions(ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "BlockDim", BlockDim);
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const ast_matchers::MatchFinder::MatchResult &Match) override;

private:
  Expected<synclint::Options> readOptions(StringRef File);

  ClangTidyContext &Tidy;
  /// One analysis has one shape, so it may be set under any check's name.
  StringRef BlockDim;
  std::set<Check> Enabled;
  bool Leads = false;
  ConfigurationFinder Configurations;
};

class SyncModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Info : allChecks())
      Factories.registerCheck<SyncCheck>(Info.Name);
  }
};

} // namespace

static ClangTidyModuleRegistry::Add<SyncModule>
    Registration("synclint", "Finds divergent barriers in CUDA and HIP code.");

void Reporter::findInclusionOf(const Location &Where) {
  if (auto File = SM.getFileManager().getOptionalFileRef(Where.File);
      File && !Files.contains(Where.File))
    Files[Where.File] = SM.translateFile(*File);
}

CharSourceRange Reporter::toRange(const Location &Where) {
  // Finding where a header was included reads all of an editor's preamble, and
  // a note does not need that.
  auto File = SM.getFileManager().getOptionalFileRef(Where.File);
  FileID &Id = Files[Where.File];
  if (File && Id.isInvalid())
    Id = SM.isMainFile(File->getFileEntry())
             ? SM.getMainFileID()
             : SM.createFileID(*File, {}, SrcMgr::C_User);
  if (Id.isInvalid())
    return CharSourceRange::getCharRange(
        SM.getLocForStartOfFile(SM.getMainFileID()));
  SourceLocation Begin = SM.getComposedLoc(Id, Where.Offset);
  return CharSourceRange::getCharRange(Begin,
                                       Begin.getLocWithOffset(Where.Length));
}

std::vector<FixItHint> Reporter::toFixIts(ArrayRef<Edit> Repair) {
  std::vector<FixItHint> FixIts;
  for (auto [Index, Change] : enumerate(Repair)) {
    CharSourceRange Range = toRange(Change.Where);
    // Clang takes a space that follows a removal away too, which would spoil
    // the next line's indentation. It leaves replacements as they are.
    bool TouchesNext = Index + 1 < Repair.size() &&
                       Repair[Index + 1].Where.Offset ==
                           Change.Where.Offset + Change.Where.Length;
    bool KeepsSpace = Change.Text.empty() && !TouchesNext &&
                      *SM.getCharacterData(Range.getEnd()) == ' ';
    if (KeepsSpace)
      Range.setEnd(Range.getEnd().getLocWithOffset(1));
    FixIts.push_back(
        FixItHint::CreateReplacement(Range, KeepsSpace ? " " : Change.Text));
  }
  return FixIts;
}

DiagnosticBuilder Reporter::report(StringRef CheckName, const Note &Line,
                                   DiagnosticIDs::Level Level) {
  CharSourceRange Range = toRange(Line.Where);
  return Tidy.diag(CheckName, Range.getBegin(), "%0", Level)
         << Line.Message << Range;
}

void Reporter::report(const Finding &Found) {
  StringRef Name = checkInfo(Found.Kind).Name;
  // An editor applies one fix at a time, and takes its title from a note.
  // clang-tidy applies them all, so each function's repair is given once.
  bool InEditor = Tidy.areDiagsSelfContained();
  std::vector<FixItHint> FixIts = toFixIts(Found.Repair);
  bool FixesWarning = !InEditor && OfferedRepairs.insert(Found.Repair).second;
  report(Name, {Found.Where, Found.Message}, DiagnosticIDs::Warning)
      << (FixesWarning ? ArrayRef(FixIts) : ArrayRef<FixItHint>());
  for (const Note &Step : Found.Notes)
    report(Name, Step, DiagnosticIDs::Note);
  if (InEditor && !FixIts.empty())
    report(Name, {Found.Where, "let every thread reach the barriers"},
           DiagnosticIDs::Note)
        << FixIts;
}

SyncCheck::SyncCheck(StringRef Name, ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Tidy(*Context) {
  for (const CheckInfo &Info : allChecks()) {
    if (Context->isCheckEnabled(Info.Name))
      Enabled.insert(Info.Id);
    OptionsView View(Info.Name, Context->getOptions().CheckOptions, Context);
    if (StringRef Shape = View.get("BlockDim", ""); !Shape.empty())
      BlockDim = Shape;
  }
  Leads = !Enabled.empty() && checkInfo(*Enabled.begin()).Name == Name;
}

Expected<synclint::Options> SyncCheck::readOptions(StringRef File) {
  Expected<const Configuration &> Config = Configurations.find(File);
  if (!Config)
    return Config.takeError();
  synclint::Options Opts = Config->Analysis;
  Opts.Checks = Enabled;
  if (!BlockDim.empty())
    if (llvm::Error E = parseBlockShape(BlockDim).moveInto(Opts.BlockDim))
      return llvm::createStringError("BlockDim: " + toString(std::move(E)));
  return Opts;
}

void SyncCheck::check(const ast_matchers::MatchFinder::MatchResult &Match) {
  const ParseLog Log = takeParseLog();
  SourceManager &SM = *Match.SourceManager;
  auto Absolute = [&](StringRef Name) {
    SmallString<256> Path(Name);
    SM.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    return Path;
  };
  auto IsExcluded = [&](const Location &Where) {
    return !Where.File.empty() &&
           Configurations.findExcluding(Absolute(Where.File));
  };
  Reporter Out(Tidy, SM);
  auto Warn = [&](const Note &Line) {
    Out.report(getID(), Line, DiagnosticIDs::Warning);
  };

  Expected<synclint::Options> Opts =
      readOptions(Absolute(Tidy.getCurrentFile()));
  if (!Opts)
    return Warn({{}, "not analysed: " + toString(Opts.takeError())});
  Solver Smt;
  Result Checked = analyze(*Match.Context, Log, *Opts, Smt);
  for (const Finding &Found : Checked.Findings)
    Out.findInclusionOf(Found.Where);
  for (const Note &Failure : Checked.Failures)
    Out.findInclusionOf(Failure.Where);
  for (const KernelReport &Kernel : Checked.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed)
      Out.findInclusionOf(describeNotAnalysed(Kernel).Where);
  for (const Finding &Found : Checked.Findings)
    if (!IsExcluded(Found.Where))
      Out.report(Found);
  for (const Note &Failure : Checked.Failures)
    if (!IsExcluded(Failure.Where))
      Warn(Failure);
  for (const KernelReport &Kernel : Checked.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed && !IsExcluded(Kernel.Where))
      Warn(describeNotAnalysed(Kernel));
}

} // namespace synclint
