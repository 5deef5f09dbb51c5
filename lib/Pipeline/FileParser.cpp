//===- FileParser.cpp - Parses a file as well as it can be ----------------===//

#include "Pipeline/FileParser.h"
#include "Frontend/Arch/HostPass.h"
#include "Frontend/Command/Libraries.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Parse/SelectiveParsing.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {

FileParser::FileParser(StringRef File, const DeviceCommand &Command,
                       Workspace &Files, Repository &Repo,
                       StringRef CacheDirectory)
    : File(File), Command(Command), Files(Files), Repo(Repo),
      Cache(CacheDirectory, Files),
      Scanner(File, Files, Repo,
              /*SkipsSubmodules=*/Command.Flags.Architectures.empty()),
      Fixes(Command, Files), MayTakeIncludes(!CacheDirectory.empty()) {
  LibraryLayers Layers = libraryLayers(File, Command.Flags, Files.files());
  if (!Layers.Standard.empty())
    StandardLibrary = addHeader(Layers.Standard);
  for (const std::string &Text : Layers.Gpu)
    if (!Text.empty())
      GpuLibraries.push_back(addHeader(Text));
  Fixes.HasLibraries = StandardLibrary || !GpuLibraries.empty();
  if (!isEnabled(Shortcut::LibrariesReadAhead))
    Fixes.make(Guess::LibrariesInPlace);
}

/// The directives that make CUDA code see the architecture \p To.
static std::string switchArchitecture(StringRef From, StringRef To) {
  std::string Text;
  for (StringRef Macro : architectureMacros(From, warpSize(From, {})))
    Text += formatv("#undef {0}\n", Macro.split('=').first);
  for (StringRef Macro : architectureMacros(To, warpSize(To, {})))
    Text += formatv("#define {0} {1}\n", Macro.split('=').first,
                    Macro.split('=').second);
  return Text;
}

/// The second time, the file would have needed the includes that it lost.
static bool readsReplacementTwice(const Compilation &Unit,
                                  const CompilationSetup &Setup) {
  const clang::SourceManager &Sources = Unit.preprocessor().getSourceManager();
  return any_of(make_first_range(Setup.Replacements), [&](StringRef Path) {
    clang::OptionalFileEntryRef Replaced =
        Sources.getFileManager().getOptionalFileRef(Path);
    return count_if(Unit.Own.Files, [&](clang::FileID Id) {
             return Sources.getFileEntryRefForID(Id) == Replaced;
           }) != 1;
  });
}

CompilationSetup FileParser::setUp(const Target &For, const Guesses &With,
                                   std::vector<ForcedHeader> &AfterLibraries) {
  std::string OfLibraries = With.contains(Guess::OwnLibraries)
                                ? For.Architecture
                                : Command.mainArchitecture();
  CompilationSetup Setup;
  Setup.Arguments = Command.arguments(OfLibraries, VirtualPreludeRoot);
  append_range(Setup.Arguments, For.Definitions);
  append_range(Setup.Arguments, Fixes.flags(With));
  if (Command.Cuda)
    Setup.ToolkitHeaders = Command.Cuda->IncludeDirectory;

  std::vector<ForcedHeader> &Forced = Setup.ForcedHeaders;
  bool ReadAhead = !With.contains(Guess::LibrariesInPlace);
  Forced.push_back(
      {(VirtualPreludeRoot + "/base.h").str(), /*IsPortable=*/true});
  if (ReadAhead && StandardLibrary)
    Forced.push_back({*StandardLibrary, /*IsPortable=*/true});
  Forced.push_back({Command.prelude(VirtualPreludeRoot)});
  if (ReadAhead)
    for (const std::string &Path : GpuLibraries)
      Forced.push_back({Path});
  if (std::string Includes = Fixes.includes(With); !Includes.empty())
    Forced.push_back({addHeader(Includes)});

  if (OfLibraries != For.Architecture)
    AfterLibraries.push_back(
        {addHeader(switchArchitecture(OfLibraries, For.Architecture))});
  if (std::string Macros = Fixes.macros(With); !Macros.empty())
    AfterLibraries.push_back({addHeader(Macros)});
  if (For.IsHostPass)
    for (StringRef Macro : DevicePassMacros)
      AfterLibraries.push_back({addHeader(("#undef " + Macro + "\n").str())});
  return Setup;
}

Expected<TokenDigest> FileParser::scan(const Target &For, const Guesses &With) {
  std::vector<ForcedHeader> AfterLibraries;
  CompilationSetup Setup = setUp(For, With, AfterLibraries);
  append_range(Setup.ForcedHeaders, AfterLibraries);
  ++Scans;
  return Scanner.scan(Setup);
}

Expected<TokenDigest> FileParser::scan(const Target &For) {
  Guesses AsWritten = Fixes.guesses();
  AsWritten.insert({Guess::OwnLibraries, Guess::LibrariesInPlace});
  return scan(For, AsWritten);
}

/// Whether the user's code and the libraries see the same of each other as when
/// each library is read in its place, and for this architecture.
bool FileParser::readsAsWritten(const Target &For) {
  std::optional<TokenDigest> Written = expectedToOptional(scan(For)),
                             Read =
                                 expectedToOptional(scan(For, Fixes.guesses()));
  return Written && Read && Written->Lines == Read->Lines &&
         Written->LibrarySettings == Read->LibrarySettings;
}

Expected<std::unique_ptr<Compilation>>
FileParser::parseOnce(const Target &For) {
  std::vector<ForcedHeader> AfterLibraries;
  CompilationSetup Setup = setUp(For, Fixes.guesses(), AfterLibraries);
  const auto FindLeading = [&](bool PassConditions) {
    return MayTakeIncludes ? leadingIncludes(File, Command.Flags, Files.files(),
                                             PassConditions)
                           : LeadingIncludes();
  };
  const LeadingIncludes Leading = FindLeading(/*PassConditions=*/true);
  const bool IsCached = Cache.substituteLibraries(Setup, Leading);
  append_range(Setup.ForcedHeaders, AfterLibraries);
  if (IsCached && !Cache.substituteLeading(Setup, Leading, Repo))
    Cache.substituteLeading(Setup, FindLeading(/*PassConditions=*/false), Repo);
  auto Unit = Compilation::parse(File, Setup, Files, Repo);
  if (!Unit || !readsReplacementTwice(**Unit, Setup))
    return Unit;
  MayTakeIncludes = false;
  Unit->reset();
  return parseOnce(For);
}

std::string FileParser::addHeader(const std::string &Text) {
  std::string Path =
      (VirtualPreludeRoot + "/libraries-" + utohexstr(xxh3_64bits(Text)) + ".h")
          .str();
  if (!Files.files().exists(Path))
    Files.addSource(Path, "#pragma clang system_header\n" + Text);
  return Path;
}

Expected<std::unique_ptr<Compilation>>
FileParser::parseWithRemedies(const Target &For) {
  Expected<std::unique_ptr<Compilation>> Unit =
      Fixes.parse([&] { return parseOnce(For); });
  if (!Unit)
    return Unit;
  if (For.Architecture == Command.mainArchitecture())
    for (const ParseLog::Error &Error : (*Unit)->Log.Errors)
      Fixes.ErrorsOfMain.insert(Error.Message);
  append_range((*Unit)->Details, Fixes.describe());
  return Unit;
}

/// False only if the order in which libraries are read cannot matter.
static bool mayNoticeLibraries(const UserSource &Source) {
  UserSource::NameSet Tested;
  for (const ConditionalRegion &Region : Source.regions())
    for (const RawToken &Token : Region.Directive.drop_front())
      if (Token.isWord())
        Tested.insert(Token.Text);
  Source.addExpansions(Tested);
  return any_of(
             Tested,
             [&](StringRef Name) { return Source.isDefinedByLibrary(Name); }) ||
         any_of(Source.macros(), [&](const auto &Macro) {
           const ConditionalRegion *Around = Macro.second.front().Region;
           return isLibraryMacro(Macro.first) &&
                  !(Around && Around->IsIncludeGuard &&
                    Around->Directive[1].Text == Macro.first);
         });
}

/// Adds the user's functions that never return, if no namesake of theirs does.
void FileParser::noteSinks(const Compilation &Unit) {
  for (const clang::Decl *D : Unit.Own.Definitions)
    if (const auto *F = dyn_cast<clang::FunctionDecl>(D);
        F && F->getIdentifier() && F->isNoReturn() &&
        F->getDeclContext()
            ->getRedeclContext()
            ->lookup(F->getDeclName())
            .isSingleResult())
      Scanner.Sinks.insert(F->getName());
}

Expected<ParsedFile> FileParser::parse(const Target &For) {
  // To read the libraries as the main architecture does is to share its
  // precompiled headers. HIP's depend on the size of a wavefront.
  Fixes.forget(Guess::OwnLibraries);
  if (For.Architecture == Command.mainArchitecture() ||
      Command.Language == Dialect::HIP || !readsAsWritten(For))
    Fixes.make(Guess::OwnLibraries);
  while (true) {
    ParsedFile Parsed;
    if (Error E = parseWithRemedies(For).moveInto(Parsed.Unit))
      return E;
    Parsed.Source = std::make_unique<UserSource>(*Parsed.Unit, Repo);
    if (Fixes.guesses().contains(Guess::LibrariesInPlace) ||
        !Fixes.guesses().contains(Guess::OwnLibraries) || !Fixes.HasLibraries ||
        !mayNoticeLibraries(*Parsed.Source) || readsAsWritten(For)) {
      noteSinks(*Parsed.Unit);
      return Parsed;
    }
    Fixes.make(Guess::LibrariesInPlace);
  }
}

} // namespace synclint
