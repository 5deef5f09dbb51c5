//===- TokenScanner.cpp - What the preprocessor makes of a file -----------===//

#include "Frontend/Arch/TokenScanner.h"
#include "Frontend/Arch/ArchitectureTaint.h"
#include "Frontend/Files/BufferFile.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Parse/SelectiveParsing.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;
using llvm::ErrorOr;
using llvm::Expected;
using llvm::stable_hash_combine;
using llvm::xxh3_64bits;
namespace vfs = llvm::vfs;

namespace synclint {
namespace {

using PathFilter = llvm::function_ref<bool(StringRef)>;

/// Keeps each file that it has read.
class CachingFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto &[Stat, Text] = Kept[Path.str()];
    if (!Text) {
      auto File = ProxyFileSystem::openFileForRead(Path);
      ErrorOr<vfs::Status> Found = File ? (*File)->status() : File.getError();
      if (!Found || !Found->isRegularFile())
        return File;
      auto Buffer = (*File)->getBuffer(Path);
      if (!Buffer)
        return Buffer.getError();
      Stat = *Found;
      Text = std::move(*Buffer);
    }
    return std::make_unique<BufferFile>(
        Stat, llvm::MemoryBuffer::getMemBuffer(*Text));
  }

private:
  llvm::StringMap<std::pair<vfs::Status, std::unique_ptr<llvm::MemoryBuffer>>>
      Kept;
};

/// A token of the user's code.
struct ScannedToken {
  tok::TokenKind Kind;
  /// Of an identifier, a keyword or a literal.
  StringRef Spelling;
  /// A hash of its place if it starts a line, and otherwise 0.
  uint64_t LineStart = 0;
  /// Whether it is what __CUDA_ARCH__ expanded to.
  bool IsArchitecture = false;
};

uint64_t hashPlace(SourceLocation Loc, const SourceManager &Sources) {
  SourceLocation Written = Sources.getExpansionLoc(Loc);
  return stable_hash_combine(xxh3_64bits(Sources.getFilename(Written)),
                             Sources.getFileOffset(Written));
}

class DirectiveRecorder : public PPCallbacks {
public:
  DirectiveRecorder(const SourceManager &Sources, PathFilter IsLibrary,
                    TokenDigest &Into)
      : Sources(Sources), IsLibrary(IsLibrary), Into(Into) {}

  void LexedFileChanged(FileID Id, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (SourceLocation Start = Sources.getLocForStartOfFile(Id); isOwn(Start))
      Into.Skipped.try_emplace(Sources.getFilename(Start));
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!isOwn(Range.getBegin()))
      return;
    unsigned End = Sources.getFileOffset(Range.getEnd());
    Into.Skipped[Sources.getFilename(Range.getBegin())].emplace_back(
        Sources.getFileOffset(Range.getBegin()), End);
    Into.Lines.push_back(
        stable_hash_combine(hashPlace(Range.getBegin(), Sources), End));
  }

  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    noteUse(Name, Macro);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    noteUse(Name, Macro);
  }

private:
  bool isOwn(SourceLocation Loc) const {
    return isInUsersFile(Loc, Sources) && !IsLibrary(Sources.getFilename(Loc));
  }
  void noteUse(const Token &Name, const MacroDefinition &Macro) {
    if (Macro &&
        Sources.isInSystemHeader(Sources.getExpansionLoc(Name.getLocation())) &&
        isInUsersFile(Macro.getMacroInfo()->getDefinitionLoc(), Sources))
      Into.LibrarySettings.emplace(Name.getIdentifierInfo()->getName());
  }

  const SourceManager &Sources;
  PathFilter IsLibrary;
  TokenDigest &Into;
};

std::vector<ScannedToken> lexAll(Preprocessor &PP) {
  const IdentifierInfo *Architecture = PP.getIdentifierInfo("__CUDA_ARCH__");
  std::vector<ScannedToken> Tokens;
  Token Next;
  for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next)) {
    if (Next.isAnnotation())
      continue;
    ScannedToken &Scanned = Tokens.emplace_back(ScannedToken{Next.getKind()});
    if (Next.isAtStartOfLine())
      Scanned.LineStart = hashPlace(Next.getLocation(), PP.getSourceManager());
    if (const IdentifierInfo *Word = Next.getIdentifierInfo())
      Scanned.Spelling = Word->getName();
    else if (Next.isLiteral() && Next.getLiteralData())
      Scanned.Spelling = StringRef(Next.getLiteralData(), Next.getLength());
    if (const MacroInfo *Macro = Next.is(tok::numeric_constant)
                                     ? PP.getMacroInfo(Architecture)
                                     : nullptr;
        Macro && Macro->getNumTokens() == 1)
      Scanned.IsArchitecture =
          Macro->getReplacementToken(0).getLocation() ==
          PP.getSourceManager().getSpellingLoc(Next.getLocation());
  }
  return Tokens;
}

/// The truth of `800 >= 750`, if that is what the five tokens have between two
/// that bind more loosely.
std::optional<bool> foldComparison(ArrayRef<ScannedToken> Five) {
  auto IsLoose = [](const ScannedToken &Each) {
    return llvm::is_contained(
        {tok::l_paren, tok::r_paren, tok::ampamp, tok::pipepipe, tok::question,
         tok::colon, tok::equal, tok::comma, tok::semi, tok::kw_return},
        Each.Kind);
  };
  unsigned Left = 0, Right = 0;
  // After `)` the number could be the operand of a cast.
  if (!IsLoose(Five[0]) || Five[0].Kind == tok::r_paren || !IsLoose(Five[4]) ||
      Five[1].Spelling.getAsInteger(10, Left) ||
      Five[3].Spelling.getAsInteger(0, Right))
    return std::nullopt;
  switch (Five[2].Kind) {
  case tok::less:
    return Left < Right;
  case tok::lessequal:
    return Left <= Right;
  case tok::greater:
    return Left > Right;
  case tok::greaterequal:
    return Left >= Right;
  case tok::equalequal:
    return Left == Right;
  case tok::exclaimequal:
    return Left != Right;
  default:
    return std::nullopt;
  }
}

/// Takes the architecture's number out where its exact value cannot matter.
/// Otherwise no two architectures would be alike.
void abstractArchitecture(MutableArrayRef<ScannedToken> Tokens,
                          const llvm::StringSet<> &Sinks) {
  // What stands before each bracket that is open.
  SmallVector<StringRef> Callees = {""};
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    ScannedToken &Each = Tokens[At];
    tok::TokenKind Before = Tokens[At - 1].Kind, After = Tokens[At + 1].Kind;
    if (Each.Kind == tok::l_paren)
      Callees.push_back(Tokens[At - 1].Spelling);
    else if (Each.Kind == tok::r_paren && Callees.size() > 1)
      Callees.pop_back();
    if (!Each.IsArchitecture)
      continue;
    if (Sinks.contains(Callees.back()) &&
        (Before == tok::l_paren || Before == tok::comma) &&
        (After == tok::r_paren || After == tok::comma))
      Each.Spelling = "";
    else if (At + 3 < Tokens.size())
      if (std::optional<bool> Truth = foldComparison(Tokens.slice(At - 1, 5)))
        Each.Spelling = *Truth ? "true" : "false";
  }
}

void hashLines(ArrayRef<ScannedToken> Tokens, std::vector<uint64_t> &Lines) {
  Lines.push_back(0);
  for (const ScannedToken &Each : Tokens) {
    if (Each.LineStart)
      Lines.push_back(Each.LineStart);
    Lines.back() = stable_hash_combine(Lines.back(), Each.Kind,
                                       xxh3_64bits(Each.Spelling));
  }
}

} // namespace

/// Has the preprocessor read only the directives of libraries.
class TokenScanner::LibraryDirectives : public DependencyDirectivesGetter {
public:
  explicit LibraryDirectives(PathFilter IsLibrary) : IsLibrary(IsLibrary) {}

  std::unique_ptr<DependencyDirectivesGetter> cloneFor(FileManager &) override {
    llvm_unreachable("only modules ask for a clone");
  }

  std::optional<ArrayRef<dependency_directives_scan::Directive>>
  operator()(FileEntryRef File) override {
    // The preprocessor asks just after it has made the file's entry.
    const SrcMgr::SLocEntry &Entry =
        Sources->getLocalSLocEntry(Sources->local_sloc_entry_size() - 1);
    if (!Entry.isFile() || Entry.getFile().getContentCache().OrigEntry != File)
      return std::nullopt;
    std::optional<LibraryFile> Library =
        read(File, isSystem(Entry.getFile().getFileCharacteristic()));
    return Library ? std::optional(Library->Directives) : std::nullopt;
  }

  std::optional<LibraryFile> read(FileEntryRef File, bool IsSystem) {
    if (!IsSystem && !IsLibrary(File.getName()))
      return std::nullopt;
    auto [Known, IsNew] = Scanned.try_emplace(File.getName());
    auto &[Text, Tokens, Directives] = Known->second;
    if (IsNew)
      if (auto Buffer = Sources->getFileManager().getBufferForFile(File)) {
        Text = std::move(*Buffer);
        if (scanSourceForDependencyDirectives(Text->getBuffer(), Tokens,
                                              Directives))
          Directives.clear();
      }
    if (Directives.empty())
      return std::nullopt;
    return LibraryFile{Text->getBuffer(), Directives};
  }

  /// Those of the scan that is running.
  SourceManager *Sources = nullptr;

private:
  PathFilter IsLibrary;
  struct ScannedFile {
    std::unique_ptr<llvm::MemoryBuffer> Text;
    SmallVector<dependency_directives_scan::Token, 0> Tokens;
    SmallVector<dependency_directives_scan::Directive, 0> Directives;
  };
  llvm::StringMap<ScannedFile> Scanned;
};

bool TokenDigest::compiles(StringRef File, unsigned Offset) const {
  auto Ranges = Skipped.find(File);
  return Ranges != Skipped.end() &&
         llvm::none_of(Ranges->second, [&](auto Range) {
           return Range.first < Offset && Offset < Range.second;
         });
}

TokenScanner::TokenScanner(StringRef File, Workspace &Files, Repository &Repo,
                           bool SkipsSubmodules)
    : File(File), Files(Files), Repo(Repo),
      IsLibrary([&Repo, SkipsSubmodules](StringRef Path) {
        return Path.starts_with(VirtualPreludeRoot) ||
               (SkipsSubmodules && Repo.isInSubmodule(Path));
      }),
      Manager(llvm::makeIntrusiveRefCnt<FileManager>(
          FileSystemOptions(),
          llvm::makeIntrusiveRefCnt<CachingFileSystem>(&Files.files()))),
      Libraries(std::make_unique<LibraryDirectives>(IsLibrary)) {}

TokenScanner::~TokenScanner() = default;

Expected<TokenDigest> TokenScanner::scan(const CompilationSetup &Setup) {
  TokenDigest Digest;
  auto Unit = Compilation::preprocess(
      File, Setup, Files, Repo, *Manager, [&](Preprocessor &PP) {
        Libraries->Sources = &PP.getSourceManager();
        PP.setDependencyDirectivesGetter(*Libraries);
        PP.addPPCallbacks(std::make_unique<DirectiveRecorder>(
            PP.getSourceManager(), IsLibrary, Digest));
        // Clang is told of AMD's GPUs, which so differ in more than our macros.
        Digest.MayVary = HasVaried || PP.getLangOpts().HIP ||
                         !isEnabled(Shortcut::ArchitectureTaint);
        if (!Digest.MayVary)
          traceArchitecture(
              PP,
              [&](FileEntryRef Header, bool IsSystem) {
                return Libraries->read(Header, IsSystem);
              },
              Digest.MayVary);
        PP.EnterMainSourceFile();
        std::vector<ScannedToken> Tokens = lexAll(PP);
        abstractArchitecture(Tokens, Sinks);
        hashLines(Tokens, Digest.Lines);
        Digest.TokenCount = Tokens.size();
      });
  if (!Unit)
    return Unit.takeError();
  HasVaried = Digest.MayVary;
  Digest.IsRefused = llvm::any_of((*Unit)->Log.Errors,
                                  std::mem_fn(&ParseLog::Error::IsRefusal));
  llvm::sort(Digest.Lines);
  Digest.Lines.erase(llvm::unique(Digest.Lines), Digest.Lines.end());
  return Digest;
}

} // namespace synclint
