//===- LeadingIncludes.cpp - The includes that a file starts with ---------===//

#include "Frontend/LeadingIncludes.h"
#include "Frontend/RawTokens.h"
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

/// With its quotes or brackets. Empty unless \p Directive is a plain #include.
StringRef includedName(ArrayRef<RawToken> Directive) {
  if (Directive.size() < 2 || Directive[0].Text != "include")
    return {};
  const char *Start = Directive[1].Text.begin();
  StringRef Name(Start, Directive.back().Text.end() - Start);
  bool IsPlain = Name.front() == '"'
                     ? Directive.size() == 2
                     : Name.front() == '<' && Name.find('>') == Name.size() - 1;
  return IsPlain && Name.find_first_of("\\\r\n") == StringRef::npos ? Name : "";
}

bool hasKernel(StringRef Text) {
  return Text.contains("__global__") &&
         any_of(lexRaw(Text), [](const RawToken &Token) {
           return Token.Text == "__global__";
         });
}

struct OwnHeader {
  std::string Path;
  /// Null for a library's header, or one that is missing.
  std::unique_ptr<MemoryBuffer> Text;
  /// Then it is sure to be the one that Clang finds.
  bool IsBesideIncluder = false;
};

OwnHeader openOwnHeader(StringRef Written, StringRef Includer,
                        ArrayRef<std::string> Folders, vfs::FileSystem &FS) {
  const auto OpenIn = [&](StringRef Folder, bool IsBeside) -> OwnHeader {
    std::string Path = (Folder + "/" + Written.drop_front().drop_back()).str();
    auto Buffer = FS.getBufferForFile(Path);
    return {Path, Buffer ? std::move(*Buffer) : nullptr, IsBeside};
  };
  OwnHeader Found;
  if (Written.front() == '"')
    Found = OpenIn(sys::path::parent_path(Includer), /*IsBeside=*/true);
  while (!Found.Text && !Folders.empty())
    Found = OpenIn(Folders.consume_front(), /*IsBeside=*/false);
  return Found;
}

} // namespace

LeadingIncludes leadingIncludes(StringRef File, const CompileFlags &Flags,
                                vfs::FileSystem &FS) {
  auto Main = FS.getBufferForFile(File);
  // The user's forced headers come between ours and the file.
  if (!Main || is_contained(Flags.ClangFlags, "-include"))
    return {};
  const std::vector<std::string> Folders = Flags.pathsAfter({"-I", "-iquote"});
  LeadingIncludes Found;
  bool HasOwnHeader = false;
  OwnHeader Next{File.str(), std::move(*Main)};
  while (Next.Text && !Found.Remainders.contains(Next.Path)) {
    const OwnHeader Includer = std::exchange(Next, {});
    const StringRef Text = Includer.Text->getBuffer();
    std::string &Remainder = Found.Remainders[Includer.Path] = Text;
    std::string Taken;
    const std::vector<RawToken> Tokens = lexRaw(Text);
    for (ArrayRef<RawToken> Rest = Tokens;;) {
      const ArrayRef<RawToken> Directive = takeDirective(Rest);
      if (isPragmaOnce(Directive))
        continue;
      const StringRef Written = includedName(Directive);
      if (Written.empty())
        break;
      OwnHeader Header = openOwnHeader(Written, Includer.Path, Folders, FS);
      if (Header.Text && hasKernel(Header.Text->getBuffer())) {
        if (Header.IsBesideIncluder)
          Next = std::move(Header);
        break;
      }
      HasOwnHeader |= Header.Text != nullptr;
      Taken += ("#include " + Written + "\n").str();
      for (const RawToken &Token :
           ArrayRef(Directive.begin() - 1, Rest.begin()))
        std::fill_n(&Remainder[Token.Text.begin() - Text.begin()],
                    Token.Text.size(), ' ');
    }
    Found.Headers.emplace_back((sys::path::parent_path(Includer.Path) + "/" +
                                utohexstr(xxh3_64bits(Taken)) + LeadingSuffix)
                                   .str(),
                               Taken);
  }
  return HasOwnHeader ? Found : LeadingIncludes();
}

} // namespace synclint
