//===- ArchitectureTaint.cpp - Macros that vary by GPU --------------------===//

#include "Frontend/Arch/ArchitectureTaint.h"
#include "Frontend/Command/Architecture.h"
#include "Frontend/Command/Libraries.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
namespace scan = clang::dependency_directives_scan;

namespace synclint {
namespace {

/// The number of \p Lines, which start with a conditional directive, up to its
/// #endif or, with \p OneBranch, up to its next branch.
size_t extentOf(ArrayRef<scan::Directive> Lines, bool OneBranch) {
  unsigned Depth = 0;
  for (size_t Count = 1; Count < Lines.size(); ++Count) {
    const scan::DirectiveKind Kind = Lines[Count].Kind;
    const bool IsBranch = llvm::is_contained(
        {scan::pp_elif, scan::pp_elifdef, scan::pp_elifndef, scan::pp_else},
        Kind);
    if (Depth == 0 && (Kind == scan::pp_endif || (OneBranch && IsBranch)))
      return Count;
    Depth += llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                                Kind);
    Depth -= Kind == scan::pp_endif;
  }
  return Lines.size();
}

/// Token 0 is the `#`.
StringRef tokenOf(const scan::Directive &Line, size_t Index, StringRef Text) {
  return Index < Line.Tokens.size()
             ? Text.substr(Line.Tokens[Index].Offset, Line.Tokens[Index].Length)
             : "";
}

struct DefinedTest {
  StringRef Macro;
  bool IsNegated;
};

/// Reads `#ifdef X`, `#if !defined(X)` and the like.
std::optional<DefinedTest> asDefinedTest(const scan::Directive &Line,
                                         StringRef Text) {
  if (Line.Kind == scan::pp_ifdef || Line.Kind == scan::pp_ifndef)
    return DefinedTest{tokenOf(Line, 2, Text), Line.Kind == scan::pp_ifndef};
  if (Line.Kind != scan::pp_if)
    return std::nullopt;
  const bool IsNegated = tokenOf(Line, 2, Text) == "!";
  const size_t Keyword = 2 + IsNegated;
  const size_t Brackets = tokenOf(Line, Keyword + 1, Text) == "(";
  const size_t End = Keyword + 2 + (2 * Brackets);
  if (tokenOf(Line, Keyword, Text) != "defined" || End >= Line.Tokens.size() ||
      Line.Tokens[End].isNot(tok::eod))
    return std::nullopt;
  return DefinedTest{tokenOf(Line, Keyword + 1 + Brackets, Text), IsNegated};
}

class TaintTracker : public PPCallbacks {
public:
  TaintTracker(Preprocessor &PP, LibraryReader Read, bool &MayVary)
      : PP(PP), Sources(PP.getSourceManager()), Read(std::move(Read)),
        MayVary(MayVary) {}

  /// Gets every token that the preprocessor does not expand, in directives too.
  void noteToken(const Token &Word) {
    // The end of a directive that ends its file has stale data.
    if (MayVary || Word.isAnnotation() ||
        Word.isOneOf(tok::raw_identifier, tok::eod) ||
        !Word.getIdentifierInfo())
      return;
    if (mayBeDefinedOtherwise(Word.getIdentifierInfo()->getName()))
      noteUse(Word.getLocation());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    const StringRef Spelling = Name.getIdentifierInfo()->getName();
    if (!MayVary &&
        (isArchitectureMacro(Spelling) || Tainted.contains(Spelling)))
      noteUse(Name.getLocation());
  }

  void If(SourceLocation Loc, SourceRange, ConditionValueKind) override {
    noteCondition(Loc);
  }
  void Elif(SourceLocation Loc, SourceRange, ConditionValueKind,
            SourceLocation) override {
    noteCondition(Loc);
  }
  void Ifdef(SourceLocation Loc, const Token &,
             const MacroDefinition &) override {
    noteCondition(Loc);
  }
  void Ifndef(SourceLocation Loc, const Token &,
              const MacroDefinition &) override {
    noteCondition(Loc);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation Loc, const Token &,
               const MacroDefinition &) override {
    noteCondition(Loc);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation Loc, const Token &,
                const MacroDefinition &) override {
    noteCondition(Loc);
  }
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    MayVary |= takeUseAfter(Hash);
  }

private:
  /// Every GPU defines __CUDA_ARCH__, so only its value tells them apart.
  bool mayBeDefinedOtherwise(StringRef Name) const {
    return Tainted.contains(Name) ||
           (isArchitectureMacro(Name) && Name != "__CUDA_ARCH__" &&
            Name != "__CUDA_ARCH_LIST__");
  }

  std::optional<LibraryFile> libraryAt(SourceLocation Loc) const {
    OptionalFileEntryRef File =
        Sources.getFileEntryRefForID(Sources.getFileID(Loc));
    return File ? Read(*File, Sources.isInSystemHeader(Loc)) : std::nullopt;
  }

  void noteUse(SourceLocation Loc) {
    LastUse = Sources.getExpansionLoc(Loc);
    MayVary |= Sources.getFileID(LastUse) != PP.getPredefinesFileID() &&
               !libraryAt(LastUse);
  }

  /// Whether the directive at \p Loc, which was just read, had a tainted macro.
  bool takeUseAfter(SourceLocation Loc) {
    const SourceLocation Use = std::exchange(LastUse, {});
    return Use.isValid() && Sources.isWrittenInSameFile(Use, Loc) && Loc < Use;
  }

  void noteCondition(SourceLocation Keyword) {
    if (MayVary || !takeUseAfter(Keyword))
      return;
    const std::optional<LibraryFile> File = libraryAt(Keyword);
    assert(File && "a use in the user's code sets MayVary");
    const unsigned Offset = Sources.getFileOffset(Keyword);
    const scan::Directive *After =
        llvm::partition_point(File->Directives, [&](const auto &Line) {
          return !Line.Tokens.empty() && Line.Tokens.front().Offset <= Offset;
        });
    const ArrayRef<scan::Directive> Lines(std::prev(After),
                                          File->Directives.end());
    Walked.clear();
    Trusted.clear();
    taint(*Sources.getFileEntryRefForID(Sources.getFileID(Keyword)),
          Sources.isInSystemHeader(Keyword), *File,
          Lines.take_front(extentOf(Lines, /*OneBranch=*/false)));
  }

  /// Whether every GPU skips the branch that \p Line starts.
  bool isAlwaysFalse(const scan::Directive &Line, StringRef Text) {
    const std::optional<DefinedTest> Test = asDefinedTest(Line, Text);
    if (!Test || mayBeDefinedOtherwise(Test->Macro) ||
        PP.isMacroDefined(Test->Macro) != Test->IsNegated)
      return false;
    Trusted.insert(Test->Macro);
    return true;
  }

  void taint(StringRef Macro) {
    Tainted.insert(Macro);
    if (Trusted.erase(Macro))
      Walked.clear();
  }
  void taint(FileEntryRef Entry, bool IsSystem, const LibraryFile &File,
             ArrayRef<scan::Directive> Lines);
  void taintIncluded(FileEntryRef Includer, bool IsSystem, StringRef Spelling,
                     bool IsNext);
  void taintFile(FileEntryRef Entry, bool IsSystem);

  Preprocessor &PP;
  const SourceManager &Sources;
  LibraryReader Read;
  bool &MayVary;
  llvm::StringSet<> Tainted;
  /// The files that the latest conditional includes, and the macros on account
  /// of which parts of them were passed over.
  llvm::DenseSet<const FileEntry *> Walked;
  llvm::StringSet<> Trusted;
  SourceLocation LastUse;
};

void TaintTracker::taint(FileEntryRef Entry, bool IsSystem,
                         const LibraryFile &File,
                         ArrayRef<scan::Directive> Lines) {
  while (!Lines.empty() && !MayVary) {
    const scan::Directive &Line = Lines.front();
    Lines = Lines.drop_front(isAlwaysFalse(Line, File.Text)
                                 ? extentOf(Lines, /*OneBranch=*/true)
                                 : 1);
    switch (Line.Kind) {
    case scan::pp_define:
    case scan::pp_undef:
      taint(tokenOf(Line, 2, File.Text));
      break;
    case scan::pp_pragma_push_macro:
    case scan::pp_pragma_pop_macro:
      // As in `# pragma push_macro ( "NAME" )`.
      MayVary |= !tokenOf(Line, 4, File.Text).starts_with("\"");
      taint(tokenOf(Line, 4, File.Text).trim('"'));
      break;
    case scan::pp_include:
    case scan::pp_include_next:
      if (Line.Tokens.size() > 2 && Line.Tokens[2].is(tok::header_name))
        taintIncluded(Entry, IsSystem, tokenOf(Line, 2, File.Text),
                      Line.Kind == scan::pp_include_next);
      else
        MayVary = true;
      break;
    case scan::pp_pragma_once:
      // It decides whether the rest of the file is read again.
      if (Walked.insert(&Entry.getFileEntry()).second)
        taint(Entry, IsSystem, File, File.Directives);
      break;
    case scan::pp_import:
    case scan::pp___include_macros:
    case scan::pp_pragma_include_alias:
      MayVary = true;
      break;
    case scan::pp_pragma_system_header:
      MayVary |= !IsSystem;
      break;
    default:
      break;
    }
  }
}

/// Where #include_next starts depends on how its file was found, so it takes
/// every file of that name.
void TaintTracker::taintIncluded(FileEntryRef Includer, bool IsSystem,
                                 StringRef Spelling, bool IsNext) {
  const StringRef Name = Spelling.drop_front().drop_back();
  bool IsFound = false;
  const auto Try = [&](StringRef Folder, bool IsSystemFolder) {
    if (IsFound && !IsNext)
      return;
    const std::string Path =
        Name.starts_with("/") ? Name.str() : (Folder + "/" + Name).str();
    if (auto Entry = PP.getFileManager().getOptionalFileRef(Path)) {
      IsFound = true;
      taintFile(*Entry, IsSystem || IsSystemFolder);
    }
  };
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  const bool SearchesAll = IsNext || Spelling.starts_with("\"");
  if (SearchesAll)
    Try(Includer.getDir().getName(), /*IsSystemFolder=*/false);
  for (const DirectoryLookup &Folder : llvm::make_range(
           SearchesAll ? Search.search_dir_begin() : Search.angled_dir_begin(),
           Search.search_dir_end()))
    Try(Folder.getName(), Folder.isSystemHeaderDirectory());
  // findMissingHeaders() might put another in its place.
  MayVary |= !IsFound && (!IsSystem || !umbrellaHeader(Name).empty());
}

void TaintTracker::taintFile(FileEntryRef Entry, bool IsSystem) {
  // If not every GPU has met the `#pragma once`, its file is tainted already.
  if (const HeaderFileInfo *Info =
          PP.getHeaderSearchInfo().getExistingFileInfo(Entry);
      (Info && Info->isPragmaOnce) ||
      !Walked.insert(&Entry.getFileEntry()).second)
    return;
  if (const std::optional<LibraryFile> File = Read(Entry, IsSystem))
    taint(Entry, IsSystem, *File, File->Directives);
  else
    MayVary = true;
}

} // namespace

void traceArchitecture(Preprocessor &PP, LibraryReader Read, bool &MayVary) {
  auto Tracker = std::make_unique<TaintTracker>(PP, std::move(Read), MayVary);
  PP.setPreprocessToken(true);
  PP.setTokenWatcher(
      [&Tracker = *Tracker](const Token &Word) { Tracker.noteToken(Word); });
  PP.addPPCallbacks(std::move(Tracker));
}

} // namespace synclint
