//===- RemedySearch.cpp - The Remedies for another tool's parse -----------===//

#include "synclint-tidy/RemedySearch.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Files/Respell.h"
#include "Frontend/Parse/Remedies.h"
#include "Support/AtomicWrite.h"
#include "synclint-tidy/Session.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace synclint {
namespace {

/// Parses one file until its errors have no more remedies.
class RemedySearch {
public:
  /// \p Arguments lack the file's name.
  RemedySearch(StringRef File, StringRef Folder,
               ArrayRef<std::string> Arguments, StringRef Prelude);

  /// The flags that the file needs, to follow the prelude's.
  std::vector<std::string> run();

private:
  Expected<std::unique_ptr<Compilation>> parseOnce();
  std::string headerText() const;
  std::string pathFor(StringRef Key) const;
  Respellings respellings() const;

  std::string File, Prelude;
  ArrayRef<std::string> Arguments;
  DeviceCommand Command;
  Workspace Files;
  Repository Repo;
  Remedies Fixes;
};

struct PastSearch {
  std::vector<std::string> Arguments, Flags;
  sys::TimePoint<> Saved;
};

} // namespace

RemedySearch::RemedySearch(StringRef File, StringRef Folder,
                           ArrayRef<std::string> Arguments, StringRef Prelude)
    : File(File), Prelude(Prelude), Arguments(Arguments), Files(Folder),
      Repo(Repository::around(File, Folder, Files.files())),
      Fixes(Command, Files) {
  Command.Language =
      Prelude.ends_with("/hipcc.h") ? Dialect::HIP : Dialect::CUDA;
  for (StringRef Argument : Arguments) {
    if (Argument.consume_front("-std="))
      Command.Flags.Standard = Argument;
    else if (!Command.Cuda && sys::path::is_absolute(Argument))
      Command.Cuda = toolkitHeadersIn(Argument, Files.files());
  }
  Fixes.make(Guess::OwnLibraries);
}

std::string RemedySearch::headerText() const {
  return "#pragma clang system_header\n" + Fixes.includes(Fixes.guesses()) +
         Fixes.macros(Fixes.guesses());
}

std::string RemedySearch::pathFor(StringRef Key) const {
  return (sys::path::parent_path(Prelude) + "/remedies-" +
          utohexstr(xxh3_64bits(Key)) + ".h")
      .str();
}

Expected<std::unique_ptr<Compilation>> RemedySearch::parseOnce() {
  const std::string Text = headerText(), Header = pathFor(Text);
  Files.addSource(Header, Text);
  CompilationSetup Setup{.Arguments = Arguments,
                         .ForcedHeaders = {{Prelude}, {Header}}};
  if (Command.Flags.Standard.empty())
    Setup.Arguments.push_back("-std=" + DefaultStandard.str());
  append_range(Setup.Arguments, Fixes.flags(Fixes.guesses()));
  if (Command.Cuda)
    Setup.ToolkitHeaders = Command.Cuda->IncludeDirectory;
  return Compilation::parse(File, Setup, Files, Repo);
}

Respellings RemedySearch::respellings() const {
  Respellings Texts;
  for (const std::string &Path : Files.replaced()) {
    auto Written = Files.disk().getBufferForFile(Path);
    auto Shown = Files.files().getBufferForFile(Path);
    if (!Written || !Shown)
      continue;
    StringRef Text = (*Written)->getBuffer();
    Respelling Each{respell(Text).value_or(Text.str()),
                    (*Shown)->getBuffer().str()};
    SmallString<256> Plain(Path);
    sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    // The sizes differ if the file has been saved meanwhile.
    if (Each.Before != Each.After && Each.Before.size() == Each.After.size())
      Texts.emplace(Plain.str(), std::move(Each));
  }
  return Texts;
}

std::vector<std::string> RemedySearch::run() {
  const std::string EmptyHeader = headerText();
  // What keeps Clang from starting, the host will report.
  if (errorToBool(Fixes.parse([&] { return parseOnce(); }).takeError()))
    return {};
  std::vector<std::string> Flags = Fixes.flags(Fixes.guesses());
  Respellings Texts = respellings();
  const std::string Text = headerText();
  if (Text == EmptyHeader && Texts.empty())
    return Flags;

  // clangd parses again if the command has changed, so the header's name must
  // change with the texts.
  std::string Key = Text;
  for (const auto &[Path, Each] : Texts)
    Key += Path + Each.After;
  const std::string Header = pathFor(Key);
  if (!sys::fs::exists(Header) && errorToBool(writeAtomically(Header, Text)))
    return Flags;
  Session::get().addRespellings(Header, std::move(Texts));
  append_values(Flags, "-include", Header);
  return Flags;
}

static std::vector<std::string> findRemedies(const std::string &File,
                                             StringRef Folder,
                                             ArrayRef<std::string> Arguments,
                                             StringRef Prelude) {
  static std::mutex Mutex;
  static std::map<std::string, PastSearch> Past;

  sys::fs::file_status Status;
  if (sys::fs::status(File, Status))
    return {};
  PastSearch Search{Arguments, {}, Status.getLastModificationTime()};
  {
    std::scoped_lock Lock(Mutex);
    if (auto Found = Past.find(File); Found != Past.end()) {
      const PastSearch &Last = Found->second;
      if (Last.Arguments == Search.Arguments &&
          (Last.Saved == Search.Saved ||
           !Session::get().lastParseHadErrors(File)))
        return Last.Flags;
      // The user may have made the header that was missing.
      Session::get().forgetRepositories();
    }
  }
  Search.Flags = RemedySearch(File, Folder, Arguments, Prelude).run();
  std::scoped_lock Lock(Mutex);
  return (Past[File] = std::move(Search)).Flags;
}

void addRemedies(CompileCommand &Command) {
  std::vector<std::string> &Words = Command.CommandLine;
  const auto Prelude = find_if(Words, [](StringRef Word) {
    return Word.contains(preludeDigest()) &&
           (Word.ends_with("/nvcc.h") || Word.ends_with("/hipcc.h"));
  });
  if (Prelude == Words.end())
    return;
  // The file comes last, and clangd puts "--" before it.
  ArrayRef<std::string> Arguments = ArrayRef(Words).drop_back().take_until(
      [](StringRef Word) { return Word == "--"; });
  std::vector<std::string> Flags =
      findRemedies(Words.back(), Command.Directory, Arguments, *Prelude);
  if (none_of(Arguments,
              [](StringRef Word) { return Word.starts_with("-std="); }))
    Flags.insert(Flags.begin(), "-std=" + DefaultStandard.str());
  Words.insert(Prelude + 1, Flags.begin(), Flags.end());
}

} // namespace synclint
