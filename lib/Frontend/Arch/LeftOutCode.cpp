//===- LeftOutCode.cpp - GPU code that #if left out of a parse ------------===//

#include "Frontend/Arch/LeftOutCode.h"
#include "Frontend/Parse/Compilation.h"
#include "Lowering/AST/Locations.h"
#include "Model/SyncWords.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using llvm::formatv;

namespace synclint {
namespace {

/// Whether only a compiler may define it.
bool isCompilersMacro(StringRef Name) {
  return isArchitectureMacro(Name) ||
         llvm::any_of(std::array{"__AMD", "__CUDA", "__GNUC", "__HIP", "__NV",
                                 "__clang", "_MSC_", "_NVHPC"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

/// The name in the head of a function that \p Tokens start, if it has a body.
std::optional<StringRef> definedName(ArrayRef<RawToken> Tokens) {
  StringRef Name = Tokens.front().Text;
  unsigned Depth = 0;
  for (auto [Before, Token] : llvm::zip(Tokens, Tokens.drop_front())) {
    if (Token.Kind == tok::l_paren && Depth++ == 0 && Before.isWord())
      Name = Before.Text;
    else if (Token.Kind == tok::r_paren && Depth > 0)
      --Depth;
    else if (Depth == 0 && Token.Kind == tok::semi)
      break;
    else if (Depth == 0 && Token.Kind == tok::l_brace)
      return Name;
  }
  return std::nullopt;
}

class RegionReader {
public:
  RegionReader(const Compilation &Unit, const UserSource &Source,
               const CompileFlags &Flags)
      : Unit(Unit), Sources(Unit.context().getSourceManager()), Source(Source),
        Folders(Flags.pathsAfter({"-I", "-iquote"})),
        SyncMacros(Unit.Log.SyncMacros), KernelMacros(Unit.Log.KernelMacros) {
    for (const ConditionalRegion &Region : Source.regions())
      if (!Region.IsCompiled && isComment(Region))
        Comments[Region.Body.begin()] = Region.Body.size();
  }

  std::optional<LeftOutRegion> read(const ConditionalRegion &Region) const;

private:
  static bool isComment(const ConditionalRegion &Region);
  bool isSyncPoint(const RawToken &Token) const {
    return SyncMacros.contains(Token.Text) || spellsSyncPoint(Token.Text);
  }
  Location locate(const UserFile &File, const RawToken &Token) const {
    return locateTokens(Unit.context(), Source.locate(File, Token));
  }

  void readCode(const UserFile &File, ArrayRef<RawToken> Code,
                LeftOutRegion &Into) const;
  void readDirective(const UserFile &File, ArrayRef<RawToken> Directive,
                     LeftOutRegion &Into) const;
  bool includesKernel(StringRef Includer, ArrayRef<RawToken> Directive) const;
  void readConditions(const ConditionalRegion &Region,
                      LeftOutRegion &Into) const;

  const Compilation &Unit;
  const SourceManager &Sources;
  const UserSource &Source;
  std::vector<std::string> Folders;
  const llvm::DenseSet<StringRef> &SyncMacros, &KernelMacros;
  /// The length of each region under `#if 0`, by its start.
  llvm::DenseMap<const RawToken *, size_t> Comments;
};

} // namespace

bool RegionReader::isComment(const ConditionalRegion &Region) {
  auto IsLiterally = [](const ConditionalRegion &Each, StringRef Number,
                        StringRef Word, tok::TokenKind Joint) {
    ArrayRef<RawToken> Test = Each.Directive.drop_front();
    if (Test.size() == 3 && Test[0].Kind == tok::l_paren)
      Test = Test.slice(1, 1);
    return !Test.empty() && (Test[0].Text == Number || Test[0].Text == Word) &&
           llvm::all_of(Test.drop_front().take_front(),
                        [&](RawToken Next) { return Next.Kind == Joint; });
  };
  for (const ConditionalRegion *Before = Region.Previous; Before;
       Before = Before->Previous)
    if (IsLiterally(*Before, "1", "true", tok::pipepipe))
      return true;
  return IsLiterally(Region, "0", "false", tok::ampamp) &&
         llvm::none_of(Region.Directive, [](const RawToken &Token) {
           return Token.Kind == tok::pipepipe;
         });
}

/// Only a header of the user's that this parse has not read counts.
bool RegionReader::includesKernel(StringRef Includer,
                                  ArrayRef<RawToken> Directive) const {
  const char *Start = Directive[1].Text.begin();
  StringRef Name =
      StringRef(Start, Directive.back().Text.end() - Start).trim("<>\"");
  std::vector<std::string> Searched = Folders;
  Searched.emplace(Searched.begin(), llvm::sys::path::parent_path(Includer));
  FileManager &Files = Sources.getFileManager();
  for (const std::string &Folder : Searched)
    if (auto Header = Files.getOptionalFileRef((Folder + "/" + Name).str())) {
      auto Text = Files.getBufferForFile(*Header);
      return Text && (*Text)->getBuffer().contains("__global__") &&
             llvm::none_of(Source.files(), [&](const UserFile &File) {
               return Sources.getFileEntryRefForID(File.Id) == Header;
             });
    }
  return false;
}

void RegionReader::readDirective(const UserFile &File,
                                 ArrayRef<RawToken> Directive,
                                 LeftOutRegion &Into) const {
  if (Directive.size() < 2)
    return;
  if (Directive[0].Text == "include" && includesKernel(File.Name, Directive))
    Into.Kernels.push_back({locate(File, Directive[0]), "#include"});

  // A macro that waits only in this definition is a sync point at its uses.
  auto Waits = [&](ArrayRef<RawToken> Body) {
    return llvm::any_of(Body,
                        [&](const RawToken &T) { return isSyncPoint(T); });
  };
  StringRef Macro = Directive[1].Text;
  if (Directive[0].Text != "define" || !Waits(Directive.drop_front(2)) ||
      llvm::any_of(Source.definitionsOf(Macro), [&](const WrittenMacro &Each) {
        return (!Each.Region || Each.Region->IsCompiled) && Waits(Each.Body);
      }))
    return;
  for (const UserFile &User : Source.files())
    for (const RawToken &Token : User.Tokens)
      if (Token.Text == Macro)
        Into.Omitted.MacroUses.push_back(Source.locate(User, Token));
  Into.HasSyncPoint = true;
}

void RegionReader::readCode(const UserFile &File, ArrayRef<RawToken> Code,
                            LeftOutRegion &Into) const {
  while (!Code.empty()) {
    if (ArrayRef<RawToken> Directive = takeDirective(Code);
        !Directive.empty()) {
      readDirective(File, Directive, Into);
      Code =
          Code.drop_front(std::min(Comments.lookup(Code.begin()), Code.size()));
      continue;
    }
    ArrayRef<RawToken> Here = Code;
    const RawToken &Token = Code.consume_front();
    tok::TokenKind Next = Code.empty() ? tok::eof : Code.front().Kind;
    if (isSyncPoint(Token))
      Into.HasSyncPoint = Into.Omitted.HasSyncPoint = true;
    if (Token.isWord() && (Next == tok::l_paren || Next == tok::less))
      Into.Omitted.Callees.insert(Token.Text);
    if (Token.Text != "__global__" && !KernelMacros.contains(Token.Text))
      continue;
    // A macro with arguments may hold all of a kernel.
    if (std::optional<StringRef> Name = definedName(Here);
        Name || Next == tok::l_paren)
      Into.Kernels.push_back(
          {locate(File, Token), Name.value_or(Token.Text).str()});
  }
}

void RegionReader::readConditions(const ConditionalRegion &Region,
                                  LeftOutRegion &Into) const {
  UserSource::NameSet Names = Source.namesDeciding(Region);
  for (StringRef Name : Names) {
    Into.DependsOnArchitecture |= isArchitectureMacro(Name);
    if (!isCompilersMacro(Name) && !Source.finalDefinition(Name) &&
        Source.definitionsOf(Name).empty())
      Into.UndefinedMacros.push_back(Name.str());
  }

  // A number in a condition, or one beside it, is a value that it may want.
  llvm::SetVector<int64_t> Values;
  Values.insert(1);
  for (const ConditionalRegion *Each = &Region; Each; Each = Each->Previous)
    for (const RawToken &Token : Each->Directive)
      if (int Number = 0; !Token.Text.getAsInteger(0, Number))
        Values.insert_range(std::array<int64_t, 2>{Number, Number + 1LL});
  for (int64_t Value : Values) {
    std::vector<std::string> All;
    for (const std::string &Macro : Into.UndefinedMacros) {
      All.push_back("-D" + Macro +
                    (Value == 1 ? "" : "=" + llvm::itostr(Value)));
      Into.Definitions.push_back({All.back()});
    }
    if (All.size() > 1)
      Into.Definitions.push_back(All);
  }

  if (!Into.UndefinedMacros.empty())
    Into.Cause =
        formatv("nothing defines '{0}'; if your build does, pass -D{1}",
                llvm::join(Into.UndefinedMacros, "' or '"),
                Into.UndefinedMacros.front());
  else if (Into.DependsOnArchitecture)
    Into.Cause = "it is for other architectures; name one with -arch";
  else if (llvm::any_of(Names, [](StringRef N) { return N.contains("__HIP"); }))
    Into.Cause = "it is for the other vendor; name it with -x hip or -x cu";
  else
    Into.Cause = formatv("'{0}' leaves it out; if your build differs, pass its "
                         "flags after '--', or use -p",
                         Names.empty() ? "#if" : Names.front());
}

std::optional<LeftOutRegion>
RegionReader::read(const ConditionalRegion &Region) const {
  if (Region.IsCompiled || (Region.Parent && !Region.Parent->IsCompiled) ||
      Region.Body.empty() || isComment(Region))
    return std::nullopt;
  const UserFile &File = *Region.File;
  LeftOutRegion Found;
  readCode(File, Region.Body, Found);
  if (Found.Kernels.empty() && !Found.HasSyncPoint &&
      Found.Omitted.Callees.empty())
    return std::nullopt;
  Found.Omitted.Loc = Source.locate(File, Region.Directive.front());
  Found.Where = locate(File, Region.Directive.front());
  Found.Offset = File.offsetOf(Region.Body.front());
  Found.FollowsMissingHeader = llvm::any_of(
      Unit.Log.MissingIncludes, [&](const ParseLog::MissingInclude &Include) {
        return Sources.getFileID(Include.Loc) != File.Id ||
               Include.Loc < Found.Omitted.Loc;
      });
  readConditions(Region, Found);
  return Found;
}

std::vector<LeftOutRegion> findLeftOutCode(const Compilation &Unit,
                                           const UserSource &Source,
                                           const CompileFlags &Flags) {
  std::vector<LeftOutRegion> Regions;
  if (llvm::all_of(Source.regions(),
                   std::mem_fn(&ConditionalRegion::IsCompiled)))
    return Regions;
  RegionReader Reader(Unit, Source, Flags);
  for (const ConditionalRegion &Region : Source.regions())
    if (std::optional<LeftOutRegion> Found = Reader.read(Region))
      Regions.push_back(std::move(*Found));
  return Regions;
}

} // namespace synclint
