//===- MissingHeaders.cpp - Looks further for missing headers -------------===//

#include "Frontend/Parse/MissingHeaders.h"
#include "Frontend/Command/Libraries.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace synclint {
namespace {

/// Clang offers no second lookup, so this enters the file itself, once the
/// directive has been read and has failed.
class HeaderFinder {
public:
  HeaderFinder(Preprocessor &PP, Repository &Repo, RecordingFileSystem &Disk,
               std::vector<std::string> &Details)
      : PP(PP), Sources(PP.getSourceManager()), Repo(Repo), Disk(Disk),
        Details(Details) {}

  /// Gives false if the header is still missing.
  bool recover(SourceLocation Hash, StringRef Name) {
    if (OptionalFileEntryRef Header = inRepository(Hash, Name)) {
      note("found '" + Name + "' at " + Header->getName());
      return enter(*Header, Hash, SrcMgr::C_User);
    }
    if (OptionalFileEntryRef Header = standIn(Hash, Name)) {
      note("using <" + umbrellaHeader(Name) + "> for the missing '" + Name +
           "'");
      return enter(*Header, Hash, SrcMgr::C_System);
    }
    return false;
  }

private:
  OptionalFileEntryRef inRepository(SourceLocation Hash, StringRef Name) {
    if (Sources.isInSystemHeader(Hash) || Name.empty())
      return std::nullopt;
    std::optional<std::string> Nearest =
        nearestHeader(Disk.filesNamed(Repo, path::filename(Name)), Name,
                      Sources.getFilename(Hash));
    if (!Nearest)
      return std::nullopt;
    return PP.getFileManager().getOptionalFileRef(*Nearest);
  }

  OptionalFileEntryRef standIn(SourceLocation Hash, StringRef Name) {
    StringRef Umbrella = umbrellaHeader(Name);
    if (Umbrella.empty())
      return std::nullopt;
    return PP.LookupFile(Hash, Umbrella, /*isAngled=*/true, nullptr, nullptr,
                         nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
  }

  bool enter(FileEntryRef Header, SourceLocation Hash,
             SrcMgr::CharacteristicKind Kind) {
    // The header was entered when the preamble was made.
    if (isInPreamble(Hash, PP))
      return true;
    // Headers with no guard that find each other would never end.
    if (includeDepth(Hash) > MaxDepth)
      return false;
    bool IsFirst = false;
    if (!PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
            PP, Header, /*isImport=*/false, /*ModulesEnabled=*/false, nullptr,
            IsFirst))
      return true;
    FileID Id = Sources.createFileID(Header, Hash, Kind);
    return Id.isValid() && !PP.EnterSourceFile(Id, nullptr, Hash, IsFirst);
  }

  unsigned includeDepth(SourceLocation Loc) const {
    unsigned Depth = 0;
    for (; Loc.isValid(); ++Depth)
      Loc = Sources.getIncludeLoc(Sources.getFileID(Loc));
    return Depth;
  }

  void note(const Twine &Detail) {
    if (std::string Line = Detail.str(); !llvm::is_contained(Details, Line))
      Details.push_back(std::move(Line));
  }

  static constexpr unsigned MaxDepth = 64;

  Preprocessor &PP;
  SourceManager &Sources;
  Repository &Repo;
  RecordingFileSystem &Disk;
  std::vector<std::string> &Details;
};

} // namespace

bool isInPreamble(SourceLocation Hash, const Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  return Sources.isWrittenInMainFile(Hash) &&
         Sources.getFileOffset(Hash) <
             PP.getPreprocessorOpts().PrecompiledPreambleBytes.first;
}

HeaderRecovery findMissingHeaders(Preprocessor &PP, Repository &Repo,
                                  RecordingFileSystem &Disk,
                                  std::vector<std::string> &Details) {
  return [Finder = HeaderFinder(PP, Repo, Disk, Details)](
             SourceLocation Hash, StringRef Name) mutable {
    return Finder.recover(Hash, Name);
  };
}

std::vector<std::string>
submodulesHolding(ArrayRef<ParseLog::MissingInclude> Missing,
                  ArrayRef<std::string> ClangFlags, const Repository &Repo,
                  llvm::vfs::FileSystem &FS) {
  if (Missing.empty())
    return {};
  std::vector<std::string> Submodules = Repo.absentSubmodules(FS);
  llvm::erase_if(Submodules, [&](const std::string &Submodule) {
    auto IsInside = [&](const std::string &Flag) {
      return StringRef(Flag + "/")
          .starts_with(Repo.root() + "/" + Submodule + "/");
    };
    auto IsNamedAfter = [&](const ParseLog::MissingInclude &Include) {
      return std::any_of(path::begin(Include.Name), path::end(Include.Name),
                         [&](StringRef Part) {
                           return path::stem(Part).equals_insensitive(
                               path::filename(Submodule));
                         });
    };
    return llvm::none_of(ClangFlags, IsInside) &&
           llvm::none_of(Missing, IsNamedAfter);
  });
  return Submodules;
}

} // namespace synclint
