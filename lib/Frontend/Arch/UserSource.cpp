//===- UserSource.cpp - The user's files as they are written --------------===//

#include "Frontend/Arch/UserSource.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Parse/Compilation.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace synclint {

UserSource::UserSource(const Compilation &Unit, const Repository &Repo)
    : PP(Unit.preprocessor()), Repo(Repo) {
  const SourceManager &Sources = PP.getSourceManager();
  // The end of each skipped range, by its start.
  std::map<FileID, std::map<unsigned, unsigned>> Skipped;
  for (SourceRange Range : Unit.Log.SkippedRanges) {
    auto [Id, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    Skipped[Id][Begin] = Sources.getFileOffset(Range.getEnd());
  }

  llvm::MapVector<FileEntryRef, SmallVector<FileID, 1>> Inclusions;
  for (FileID Id : Unit.Own.Files)
    if (FileEntryRef Entry = *Sources.getFileEntryRefForID(Id);
        !Repo.isInSubmodule(Entry.getName()))
      Inclusions[Entry].push_back(Id);
  for (const auto &[Entry, Ids] : Inclusions) {
    StringRef Text = Sources.getBufferData(Ids.front());
    Files.push_back({Ids.front(), Entry.getName(), Text, lexRaw(Text)});
    readDirectives(Files.back(), [&](unsigned Offset) {
      return llvm::any_of(Ids, [&](FileID Id) {
        auto After = Skipped[Id].lower_bound(Offset);
        return After == Skipped[Id].begin() ||
               std::prev(After)->second <= Offset;
      });
    });
  }
}

/// Whether the text after the directive starts by defining what it tests.
static bool isIncludeGuard(ArrayRef<RawToken> Directive,
                           ArrayRef<RawToken> Rest) {
  ArrayRef<RawToken> Next = takeDirective(Rest);
  return Directive.size() == 2 && Directive[0].Text == "ifndef" &&
         Next.size() == 2 && Next[0].Text == "define" &&
         Next[1].Text == Directive[1].Text;
}

void UserSource::readDirectives(
    const UserFile &File, llvm::function_ref<bool(unsigned)> IsCompiledAt) {
  SmallVector<ConditionalRegion *> Open = {nullptr};
  for (ArrayRef<RawToken> Rest = File.Tokens; !Rest.empty();) {
    const RawToken *Hash = Rest.begin();
    ArrayRef<RawToken> Directive = takeDirective(Rest);
    if (Directive.empty()) {
      Rest.consume_front();
      continue;
    }
    StringRef Keyword = Directive[0].Text;
    if (Keyword == "define" && Directive.size() > 1)
      Macros[Directive[1].Text].push_back(
          {Directive.drop_front(2), Open.back()});

    ConditionalRegion *Ended = nullptr;
    if ((Keyword.starts_with("el") || Keyword == "endif") && Open.back()) {
      Ended = Open.pop_back_val();
      Ended->Body = Ended->Body.take_front(Hash - Ended->Body.begin());
    }
    if (Keyword.starts_with("if") || (Keyword.starts_with("el") && Ended)) {
      // A skipped range runs from one directive to the end of another, so it
      // is the start of the next line that tells.
      bool IsCompiled = !Rest.empty() && IsCompiledAt(File.offsetOf(Rest[0]));
      Open.push_back(&Regions.emplace_back(
          ConditionalRegion{&File, Directive, Rest, Open.back(), Ended,
                            IsCompiled, isIncludeGuard(Directive, Rest)}));
    }
  }
}

ArrayRef<WrittenMacro> UserSource::definitionsOf(StringRef Macro) const {
  auto Found = Macros.find(Macro);
  if (Found == Macros.end())
    return {};
  return Found->second;
}

const MacroInfo *UserSource::finalDefinition(StringRef Macro) const {
  return PP.getMacroInfo(PP.getIdentifierInfo(Macro));
}

bool UserSource::isDefinedByLibrary(StringRef Macro) const {
  const SourceManager &Sources = PP.getSourceManager();
  const MacroInfo *Defined = finalDefinition(Macro);
  SourceLocation Loc = Defined ? Defined->getDefinitionLoc() : SourceLocation();
  if (Loc.isInvalid() || Sources.getFilename(Loc).empty())
    return false;
  if (!Sources.isInSystemHeader(Loc))
    return Repo.isInSubmodule(Sources.getFilename(Loc));
  for (; Loc.isValid(); Loc = Sources.getIncludeLoc(Sources.getFileID(Loc)))
    if (isPrelude(Sources.getFilename(Loc)))
      return false;
  return true;
}

SourceLocation UserSource::locate(const UserFile &File,
                                  const RawToken &Token) const {
  return PP.getSourceManager().getComposedLoc(File.Id, File.offsetOf(Token));
}

static void addWords(ArrayRef<RawToken> Tokens, UserSource::NameSet &Names) {
  bool InHeaderName = false;
  for (const RawToken &Token : Tokens) {
    if (Token.isWord() && Token.Text != "defined" && !InHeaderName)
      Names.insert(Token.Text);
    InHeaderName = InHeaderName ? Token.Kind != tok::r_paren
                                : Token.Text.starts_with("__has_");
  }
}

void UserSource::addExpansions(NameSet &Names) const {
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    StringRef Name = Names[Next];
    for (const WrittenMacro &Each : definitionsOf(Name))
      addWords(Each.Body, Names);
    if (const MacroInfo *Macro = finalDefinition(Name))
      for (const Token &Part : Macro->tokens())
        if (const IdentifierInfo *Word = Part.getIdentifierInfo();
            Word && !llvm::is_contained(Macro->params(), Word))
          Names.insert(Word->getName());
  }
}

UserSource::NameSet
UserSource::namesDeciding(const ConditionalRegion &Region) const {
  NameSet Names;
  llvm::DenseSet<const ConditionalRegion *> Seen;
  auto AddConditions = [&](const ConditionalRegion *Each) {
    for (; Each && Seen.insert(Each).second; Each = Each->Previous)
      if (!Each->IsIncludeGuard || Each == &Region)
        addWords(Each->Directive.drop_front(), Names);
  };
  AddConditions(&Region);
  // A macro that is defined under a condition depends on that.
  for (size_t Known = 0; Known < Names.size();) {
    addExpansions(Names);
    for (size_t End = Names.size(); Known < End; ++Known)
      for (const WrittenMacro &Each : definitionsOf(Names[Known]))
        for (const ConditionalRegion *Around = Each.Region; Around;
             Around = Around->Parent)
          AddConditions(Around);
  }
  return Names;
}

llvm::DenseSet<StringRef>
UserSource::macrosYielding(llvm::function_ref<bool(StringRef)> Matches) const {
  llvm::DenseMap<StringRef, SmallVector<StringRef, 2>> UsedBy;
  for (const auto &[Name, Definitions] : Macros)
    for (const WrittenMacro &Each : Definitions)
      for (const RawToken &Token : Each.Body)
        UsedBy[Token.Text].push_back(Name);

  NameSet Found;
  for (const auto &[Token, Users] : UsedBy)
    if (Matches(Token))
      Found.insert_range(Users);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    Found.insert_range(UsedBy.lookup(Found[Next]));
  return {Found.begin(), Found.end()};
}

} // namespace synclint
