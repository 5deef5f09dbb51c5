//===- LeadingIncludes.cpp - The includes that a file starts with ---------===//

#include "Frontend/Precompile/LeadingIncludes.h"
#include "Frontend/Files/Preludes.h"
#include "Support/Includes.h"
#include "Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {
namespace {

bool isPragmaOnce(ArrayRef<RawToken> Directive) {
  return Directive.size() == 2 && Directive[0].Text == "pragma" &&
         Directive[1].Text == "once";
}

/// The one of \p Includes that \p Directive is, if it can be blanked without
/// moving a line.
const Include *asInclude(ArrayRef<RawToken> Directive,
                         ArrayRef<Include> Includes) {
  if (Directive.size() < 2)
    return nullptr;
  const Include *Found = find_if(Includes, [&](const Include &Line) {
    return Line.Spelling.begin() == Directive[1].Text.begin() &&
           Line.Spelling.end() == Directive.back().Text.end() &&
           !Line.Spelling.contains('\\');
  });
  return Found == Includes.end() ? nullptr : Found;
}

bool hasKernel(StringRef Text) {
  return Text.contains("__global__") &&
         any_of(lexRaw(Text), [](const RawToken &Token) {
           return Token.Text == "__global__";
         });
}

struct Source {
  std::string Path;
  /// Null if there is no such file.
  std::unique_ptr<MemoryBuffer> Text;
};

Source open(const Twine &Path, vfs::FileSystem &FS) {
  auto Buffer = FS.getBufferForFile(Path);
  return {Path.str(), Buffer ? std::move(*Buffer) : nullptr};
}

/// \p Tokens, which are \p Text's, become spaces in \p Copy.
void blank(ArrayRef<RawToken> Tokens, StringRef Text, std::string &Copy) {
  for (const RawToken &Token : Tokens)
    std::fill_n(&Copy[Token.Text.begin() - Text.begin()], Token.Text.size(),
                ' ');
}

class IncludeTaker {
public:
  IncludeTaker(const CompileFlags &Flags, vfs::FileSystem &FS,
               bool PassesConditions)
      : Folders(Flags.pathsAfter({"-I", "-iquote"})), FS(FS),
        PassesConditions(PassesConditions) {}

  LeadingIncludes run(StringRef File);

private:
  /// Lines that were read, but count only if an include follows them.
  struct Pending {
    /// For the header: in their own place, and at the end of the list.
    std::string InPlace, AtEnd;
    std::vector<RawToken> Includes;
  };

  Source takeFrom(const Source &Includer);
  bool readConditional(ArrayRef<RawToken> &Rest, ArrayRef<Include> Includes,
                       Pending &Into) const;
  bool isInProject(StringRef Name) const {
    return any_of(Folders, [&](StringRef Searched) {
      return FS.exists(Searched + "/" + Name);
    });
  }

  const std::vector<std::string> Folders;
  vfs::FileSystem &FS;
  const bool PassesConditions;
  LeadingIncludes Found;
  std::string Rechecks;
  bool HasOwnHeader = false;
};

/// Reads from an #if to its #endif, if there are only directives between. Its
/// includes of libraries are taken. The others stay in the file, where they are
/// now read after the list, so it is an error to reach one in either place.
bool IncludeTaker::readConditional(ArrayRef<RawToken> &Rest,
                                   ArrayRef<Include> Includes,
                                   Pending &Into) const {
  unsigned Depth = 0;
  do {
    const RawToken *Hash = Rest.begin();
    const ArrayRef<RawToken> Directive = takeDirective(Rest);
    if (Directive.empty())
      return false;
    const StringRef Keyword = Directive[0].Text;
    const bool Opens = Keyword.starts_with("if");
    if (Depth == 0 && !Opens)
      return false;
    Depth += Opens;
    Depth -= Keyword == "endif";

    std::string Line(Hash->Text.begin(), Directive.back().Text.end());
    if (const Include *Header = asInclude(Directive, Includes);
        Header && Header->isAngled() && !isInProject(Header->name())) {
      Into.InPlace += Line + "\n";
      Into.Includes.insert(Into.Includes.end(), Hash, Rest.begin());
      continue;
    }
    if (!Opens && !Keyword.starts_with("el") && Keyword != "endif")
      Line = "#error";
    Into.InPlace += Line + "\n";
    Into.AtEnd += Line + "\n";
  } while (Depth > 0);
  return true;
}

/// Returns the header with a kernel at which the list ends, if it does.
Source IncludeTaker::takeFrom(const Source &Includer) {
  const StringRef Folder = sys::path::parent_path(Includer.Path);
  const StringRef Text = Includer.Text->getBuffer();
  std::string &Remainder = Found.Remainders[Includer.Path] = Text;
  const std::vector<RawToken> Tokens = lexRaw(Text);
  const std::vector<Include> Includes = findIncludes(Text);
  std::string Taken;
  Pending Passed;
  Source Next;
  for (ArrayRef<RawToken> Rest = Tokens; !Next.Text;) {
    ArrayRef<RawToken> Start = Rest;
    const ArrayRef<RawToken> Directive = takeDirective(Rest);
    if (isPragmaOnce(Directive))
      continue;
    const Include *Header = asInclude(Directive, Includes);
    if (!Header) {
      if (!PassesConditions || !readConditional(Start, Includes, Passed))
        break;
      Rest = Start;
      continue;
    }
    Taken += Passed.InPlace;
    Rechecks += Passed.AtEnd;
    blank(std::exchange(Passed, {}).Includes, Text, Remainder);

    const StringRef Name = Header->name();
    Source Beside =
        Header->isAngled() ? Source() : open(Folder + "/" + Name, FS);
    if (Beside.Text && hasKernel(Beside.Text->getBuffer())) {
      Next = std::move(Beside);
    } else {
      HasOwnHeader = HasOwnHeader || Beside.Text || isInProject(Name);
      Taken += ("#include " + Header->Spelling + "\n").str();
      blank(Start.drop_back(Rest.size()), Text, Remainder);
    }
  }
  Found.Headers.emplace_back(Folder, Taken);
  return Next;
}

LeadingIncludes IncludeTaker::run(StringRef File) {
  for (Source Next = open(File, FS);
       Next.Text && !Found.Remainders.contains(Next.Path);)
    Next = takeFrom(Next);
  if (!HasOwnHeader)
    return {};
  Found.Headers.back().second += Rechecks;
  for (auto &[Path, Text] : Found.Headers)
    Path += ("/" + utohexstr(xxh3_64bits(Text)) + LeadingSuffix).str();
  return std::move(Found);
}

} // namespace

LeadingIncludes leadingIncludes(StringRef File, const CompileFlags &Flags,
                                vfs::FileSystem &FS, bool PassConditions) {
  // The user's forced headers come between ours and the file.
  if (is_contained(Flags.ClangFlags, "-include"))
    return {};
  return IncludeTaker(Flags, FS, PassConditions).run(File);
}

} // namespace synclint
