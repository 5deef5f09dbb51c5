//===- FileParser.cpp - Parses a file as well as it can be ----------------===//

#include "Pipeline/FileParser.h"
#include "Frontend/Command/Libraries.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Parse/SelectiveParsing.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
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
      MayTakeIncludes(!CacheDirectory.empty()) {
  LibraryLayers Layers = libraryLayers(File, Command.Flags, Files.files());
  if (!Layers.Standard.empty())
    StandardLibrary = addHeader(Layers.Standard);
  for (const std::string &Text : Layers.Gpu)
    if (!Text.empty())
      GpuLibraries.push_back(addHeader(Text));
  if (!isEnabled(Shortcut::LibrariesReadAhead))
    Tried = Applied = {LibrariesInPlace};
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

CompilationSetup FileParser::setUp(const Target &For, const Remedies &With,
                                   std::vector<ForcedHeader> &AfterLibraries) {
  std::string OfLibraries = With.contains(OwnLibraries)
                                ? For.Architecture
                                : Command.mainArchitecture();
  CompilationSetup Setup;
  Setup.Arguments = Command.arguments(OfLibraries, VirtualPreludeRoot);
  append_range(Setup.Arguments, For.Definitions);
  if (With.contains(NewerStandard))
    Setup.Arguments.push_back("-std=c++20");
  if (With.contains(RelocatableCode))
    Setup.Arguments.push_back("-fgpu-rdc");
  if (With.contains(HonourNDebug))
    Setup.Arguments.push_back("-D__SYNCLINT_HONOUR_NDEBUG");
  if (Command.Cuda)
    Setup.ToolkitHeaders = Command.Cuda->IncludeDirectory;

  std::vector<ForcedHeader> &Forced = Setup.ForcedHeaders;
  bool ReadAhead = !With.contains(LibrariesInPlace);
  Forced.push_back(
      {(VirtualPreludeRoot + "/base.h").str(), /*IsPortable=*/true});
  if (ReadAhead && StandardLibrary)
    Forced.push_back({*StandardLibrary, /*IsPortable=*/true});
  Forced.push_back({Command.prelude(VirtualPreludeRoot)});
  if (ReadAhead)
    for (const std::string &Path : GpuLibraries)
      Forced.push_back({Path});
  if (With.contains(ImpliedHeaders))
    Forced.push_back(
        {addHeader(join(map_range(Implied, includeIfPresent), ""))});

  if (OfLibraries != For.Architecture)
    AfterLibraries.push_back(
        {addHeader(switchArchitecture(OfLibraries, For.Architecture))});
  if (With.contains(DeviceSpecifiers))
    for (const std::string &Macro : Specifiers)
      AfterLibraries.push_back(
          {addHeader("#define " + Macro + " __host__ __device__\n")});
  for (const auto &[Macro, Name] : TemplateNames)
    AfterLibraries.push_back(
        {addHeader(formatv("#define {0} template {1}\n", Macro, Name))});
  return Setup;
}

Expected<TokenDigest> FileParser::scan(const Target &For,
                                       const Remedies &With) {
  std::vector<ForcedHeader> AfterLibraries;
  CompilationSetup Setup = setUp(For, With, AfterLibraries);
  append_range(Setup.ForcedHeaders, AfterLibraries);
  return Scanner.scan(Setup);
}

Expected<TokenDigest> FileParser::scan(const Target &For) {
  Remedies AsWritten = Applied;
  AsWritten.insert({OwnLibraries, LibrariesInPlace});
  return scan(For, AsWritten);
}

/// Whether the user's code and the libraries see the same of each other as when
/// each library is read in its place, and for this architecture.
bool FileParser::readsAsWritten(const Target &For) {
  std::optional<TokenDigest> Written = expectedToOptional(scan(For)),
                             Read = expectedToOptional(scan(For, Applied));
  return Written && Read && Written->Lines == Read->Lines &&
         Written->LibrarySettings == Read->LibrarySettings;
}

Expected<std::unique_ptr<Compilation>>
FileParser::parseOnce(const Target &For) {
  std::vector<ForcedHeader> AfterLibraries;
  CompilationSetup Setup = setUp(For, Applied, AfterLibraries);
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

/// A header that is checked alone leaves includes to its users, and a missing
/// header takes its own includes with it. Other files name a removed feature.
void FileParser::noteImpliedHeaders(const Compilation &Unit) {
  if (Tried.contains(ImpliedHeaders))
    return;
  for (const std::string &Name : Unit.Kinds.Undeclared)
    if (StringRef Header = headerDeclaring(Name, Command.Language);
        !Header.empty())
      Implied.insert(Header);
}

/// Whether an error stands on a line that needs C++20.
static bool failsOnNewSyntax(const Compilation &Unit) {
  const Regex NewSyntax("concept |requires[ (]|consteval |constinit |<=>|auto[ "
                        "&*]+[A-Za-z_0-9]+[,)]|\\] *<|"
                        "std::(span|bit_cast|ranges|numbers|remove_cvref|same_"
                        "as|integral|floating_point|type_identity)");
  const clang::SourceManager &Sources = Unit.preprocessor().getSourceManager();
  return any_of(Unit.Log.Errors, [&](const ParseLog::Error &Error) {
    if (Error.Loc.isInvalid())
      return false;
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Error.Loc);
    StringRef Text = Sources.getBufferData(Id);
    return NewSyntax.match(
        Text.slice(Text.rfind('\n', Offset) + 1, Text.find('\n', Offset)));
  });
}

std::optional<FileParser::Remedy>
FileParser::nextRemedy(const Compilation &Unit) const {
  if (Unit.Log.Errors.empty())
    return std::nullopt;
  const ErrorKinds &Kinds = Unit.Kinds;
  const std::pair<Remedy, bool> Table[] = {
      {OwnLibraries, any_of(Unit.Log.Errors,
                            [&](const ParseLog::Error &Error) {
                              return !ErrorsOfMain.contains(Error.Message);
                            })},
      {ImpliedHeaders, !Implied.empty()},
      {DeviceSpecifiers, !Specifiers.empty()},
      {NewerStandard, Command.Flags.Standard.empty() && failsOnNewSyntax(Unit)},
      {RelocatableCode, Kinds.NeedsRelocatableCode},
      {HonourNDebug,
       Kinds.InAssertion && Unit.preprocessor().isMacroDefined("NDEBUG")},
      // A missing header is cause enough for errors that involve no library.
      {LibrariesInPlace,
       (StandardLibrary || !GpuLibraries.empty()) &&
           (Kinds.InvolvesLibrary || Unit.Log.MissingIncludes.empty())}};
  for (const auto &[Each, IsIndicated] : Table)
    if (IsIndicated && !Tried.contains(Each))
      return Each;
  return std::nullopt;
}

/// Clang drops a shared variable that has a constructor, of which nvcc only
/// warns. `__Shared__` gets it past that check; see SharedVariables.
bool FileParser::disguiseSharedVariables(const Compilation &Unit) {
  const clang::SourceManager &Sources = Unit.preprocessor().getSourceManager();
  Workspace::Disguises Changed;
  for (clang::SourceLocation Name : Unit.Kinds.ConstructedShared) {
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Name);
    StringRef Text = Sources.getBufferData(Id);
    size_t Keyword = Text.take_front(Offset).rfind("__shared__");
    clang::OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
    if (!Entry || Keyword == StringRef::npos ||
        Text.slice(Keyword, Offset).contains(';'))
      continue;
    Changed[Entry->getName().str()][Keyword + 2] = 'S';
  }
  return Files.disguise(Changed);
}

/// nvcc does without the keyword in `Outer<T>::template inner<N>(x)`. Nothing
/// may move, so `inner` becomes `$nner`, a macro that supplies it.
bool FileParser::supplyTemplateKeywords(const Compilation &Unit) {
  const clang::SourceManager &Sources = Unit.preprocessor().getSourceManager();
  const Regex Member(
      "^.?.?[^;(]*(::|\\.|->) *([A-Za-z_][A-Za-z_0-9]*) *<[^;(<]*>[ \r\n]*\\(");
  Workspace::Disguises Changed;
  for (clang::SourceLocation Loc : Unit.Kinds.UncalledTemplates) {
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Loc);
    StringRef Text = Sources.getBufferData(Id);
    clang::OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
    // The error may stand on the member's own name.
    SmallVector<StringRef> Parts;
    if (!Entry ||
        !Member.match(Text.substr(Offset - std::min(Offset, 2U), 400), &Parts))
      continue;
    StringRef Name = Parts[2];
    if (TemplateNames.try_emplace("$" + Name.drop_front().str(), Name)
            .first->second == Name)
      Changed[Entry->getName().str()][Name.data() - Text.data()] = '$';
  }
  return Files.disguise(Changed);
}

Expected<std::unique_ptr<Compilation>>
FileParser::parseWithRemedies(const Target &For) {
  Expected<std::unique_ptr<Compilation>> Unit = parseOnce(For);
  // Two ASTs at once would double the peak of memory.
  auto ParseAgain = [&] {
    Unit->reset();
    Unit = parseOnce(For);
  };
  while (Unit) {
    if (disguiseSharedVariables(**Unit) || supplyTemplateKeywords(**Unit)) {
      ParseAgain();
      continue;
    }
    noteImpliedHeaders(**Unit);
    if (!Tried.contains(DeviceSpecifiers))
      Specifiers = (*Unit)->Kinds.UnknownSpecifiers;
    std::optional<Remedy> Next = nextRemedy(**Unit);
    if (!Next)
      break;
    size_t Errors = (*Unit)->Log.Errors.size();
    Tried.insert(*Next);
    Applied.insert(*Next);
    ParseAgain();
    if (Unit && (*Unit)->Log.Errors.size() > Errors) {
      Applied.erase(*Next);
      ParseAgain();
    }
  }
  if (Unit && For.Architecture == Command.mainArchitecture())
    for (const ParseLog::Error &Error : (*Unit)->Log.Errors)
      ErrorsOfMain.insert(Error.Message);
  if (Unit && Applied.contains(NewerStandard))
    (*Unit)->Details.push_back("parsed as C++20");
  if (Unit && Applied.contains(ImpliedHeaders))
    (*Unit)->Details.push_back("also included " + join(Implied, ", ") +
                               " for names that were not declared");
  if (Unit && Applied.contains(DeviceSpecifiers))
    (*Unit)->Details.push_back("took " + join(Specifiers, ", ") +
                               " to mean __host__ __device__");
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
  Tried.erase(OwnLibraries);
  Applied.erase(OwnLibraries);
  if (For.Architecture == Command.mainArchitecture() ||
      Command.Language == Dialect::HIP || !readsAsWritten(For)) {
    Tried.insert(OwnLibraries);
    Applied.insert(OwnLibraries);
  }
  while (true) {
    ParsedFile Parsed;
    if (Error E = parseWithRemedies(For).moveInto(Parsed.Unit))
      return E;
    Parsed.Source = std::make_unique<UserSource>(*Parsed.Unit, Repo);
    if (Applied.contains(LibrariesInPlace) || !Applied.contains(OwnLibraries) ||
        (!StandardLibrary && GpuLibraries.empty()) ||
        !mayNoticeLibraries(*Parsed.Source) || readsAsWritten(For)) {
      noteSinks(*Parsed.Unit);
      return Parsed;
    }
    Tried.insert(LibrariesInPlace);
    Applied.insert(LibrariesInPlace);
  }
}

} // namespace synclint
