//===- FileParser.cpp - Parses a file as well as it can be ----------------===//

#include "Frontend/FileParser.h"
#include "Frontend/Libraries.h"
#include "Frontend/Preludes.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {

FileParser::FileParser(StringRef File, const DeviceCommand &Command,
                       Workspace &Files, Repository &Repo,
                       StringRef CacheDirectory)
    : File(File), Command(Command), Files(Files), Repo(Repo),
      Cache(CacheDirectory, Files) {
  for (const std::string &Text :
       libraryLayers(File, Command.Flags, Files.files())) {
    Libraries.push_back((VirtualPreludeRoot + "/libraries-" +
                         utohexstr(xxh3_64bits(Text)) + ".h")
                            .str());
    Files.addSource(Libraries.back(), "#pragma clang system_header\n" + Text);
  }
}

Expected<std::unique_ptr<Compilation>>
FileParser::parseOnce(StringRef Architecture) {
  CompilationSetup Setup;
  Setup.Arguments = Command.arguments(Architecture, VirtualPreludeRoot);
  if (Applied.contains(TextureReferences))
    Setup.Arguments.push_back("-D__SYNCLINT_TEXTURE_REFERENCES");
  if (Applied.contains(NewerStandard))
    Setup.Arguments.push_back("-std=c++20");
  if (Applied.contains(HonourNDebug))
    Setup.Arguments.push_back("-D__SYNCLINT_HONOUR_NDEBUG");
  if (Command.Cuda)
    Setup.ToolkitHeaders = Command.Cuda->IncludeDirectory;
  Setup.ForcedHeaders = {Command.prelude(VirtualPreludeRoot)};
  if (!Applied.contains(LibrariesInPlace))
    append_range(Setup.ForcedHeaders, Libraries);
  Cache.substitute(Setup);
  return Compilation::parse(File, Setup, Files, Repo);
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
  const Symptoms &Trouble = Unit.Trouble;
  const std::pair<Remedy, bool> Remedies[] = {
      {TextureReferences, Trouble.LacksTextureReferences},
      {NewerStandard, Command.Flags.Standard.empty() && failsOnNewSyntax(Unit)},
      {HonourNDebug,
       Trouble.InAssertion && Unit.preprocessor().isMacroDefined("NDEBUG")},
      // A missing header is cause enough for errors that involve no library.
      {LibrariesInPlace,
       !Libraries.empty() &&
           (Trouble.InvolvesLibrary || Unit.Log.MissingIncludes.empty())}};
  for (const auto &[Each, IsIndicated] : Remedies)
    if (IsIndicated && !Tried.contains(Each))
      return Each;
  return std::nullopt;
}

/// Clang drops a shared variable that has a constructor, of which nvcc only
/// warns. `__Shared__` gets it past that check; see SharedVariables.
bool FileParser::disguiseSharedVariables(const Compilation &Unit) {
  const clang::SourceManager &Sources = Unit.preprocessor().getSourceManager();
  std::map<std::string, std::string> Changed;
  for (clang::SourceLocation Name : Unit.Trouble.ConstructedShared) {
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Name);
    StringRef Text = Sources.getBufferData(Id);
    size_t Keyword = Text.take_front(Offset).rfind("__shared__");
    clang::OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
    if (!Entry || Keyword == StringRef::npos ||
        Text.slice(Keyword, Offset).contains(';'))
      continue;
    Changed.try_emplace(Entry->getName().str(), Text)
        .first->second[Keyword + 2] = 'S';
  }
  for (const auto &[Path, Text] : Changed)
    Files.addSource(Path, Text);
  return !Changed.empty();
}

Expected<std::unique_ptr<Compilation>>
FileParser::parse(StringRef Architecture) {
  Expected<std::unique_ptr<Compilation>> Unit = parseOnce(Architecture);
  // Two ASTs at once would double the peak of memory.
  auto ParseAgain = [&] {
    Unit->reset();
    Unit = parseOnce(Architecture);
  };
  while (Unit) {
    if (disguiseSharedVariables(**Unit)) {
      ParseAgain();
      continue;
    }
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
  if (Unit && Applied.contains(NewerStandard))
    (*Unit)->Details.push_back("parsed as C++20");
  return Unit;
}

} // namespace synclint
