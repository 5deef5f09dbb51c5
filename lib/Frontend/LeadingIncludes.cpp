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

struct Source {
  std::string Path;
  /// Null if there is no such file.
  std::unique_ptr<MemoryBuffer> Text;
};

Source open(const Twine &Path, vfs::FileSystem &FS) {
  auto Buffer = FS.getBufferForFile(Path);
  return {Path.str(), Buffer ? std::move(*Buffer) : nullptr};
}

} // namespace

LeadingIncludes leadingIncludes(StringRef File, const CompileFlags &Flags,
                                vfs::FileSystem &FS) {
  // The user's forced headers come between ours and the file.
  if (is_contained(Flags.ClangFlags, "-include"))
    return {};
  const std::vector<std::string> Folders = Flags.pathsAfter({"-I", "-iquote"});
  LeadingIncludes Found;
  bool HasOwnHeader = false;
  Source Next = open(File, FS);
  while (Next.Text && !Found.Remainders.contains(Next.Path)) {
    const Source Includer = std::exchange(Next, {});
    const StringRef Folder = sys::path::parent_path(Includer.Path);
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
      const StringRef Name = Written.drop_front().drop_back();
      Source Beside =
          Written.front() == '"' ? open(Folder + "/" + Name, FS) : Source();
      if (Beside.Text && hasKernel(Beside.Text->getBuffer())) {
        Next = std::move(Beside);
        break;
      }
      HasOwnHeader = HasOwnHeader || Beside.Text ||
                     any_of(Folders, [&](StringRef Searched) {
                       return FS.exists(Searched + "/" + Name);
                     });
      Taken += ("#include " + Written + "\n").str();
      for (const RawToken &Token :
           ArrayRef(Directive.begin() - 1, Rest.begin()))
        std::fill_n(&Remainder[Token.Text.begin() - Text.begin()],
                    Token.Text.size(), ' ');
    }
    Found.Headers.emplace_back(
        (Folder + "/" + utohexstr(xxh3_64bits(Taken)) + LeadingSuffix).str(),
        Taken);
  }
  return HasOwnHeader ? Found : LeadingIncludes();
}

} // namespace synclint
