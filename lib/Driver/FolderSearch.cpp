//===- FolderSearch.cpp - Finds a project's own source files --------------===//

#include "Driver/FolderSearch.h"
#include "Driver/SourceKind.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace synclint {
namespace {

/// The files that git does not ignore and the folders that hold them, and for
/// each whether git tracks it or something in it.
using GitListing = StringMap<bool>;

class Search {
public:
  explicit Search(function_ref<bool(StringRef)> IsExcluded)
      : IsExcluded(IsExcluded) {}

  /// Visits \p Folder as the top of a search or of a repository.
  void visitTop(StringRef Folder);

  FolderContents Found;

private:
  /// An empty \p Git means that git has no say here.
  void visit(StringRef Folder, const GitListing &Git);
  void visitSubfolder(StringRef Folder, const GitListing &Git);

  function_ref<bool(StringRef)> IsExcluded;
};

} // namespace

static bool holds(StringRef Folder, StringRef Name) {
  return fs::exists(Folder + "/" + Name);
}

/// Empty if \p Folder is in no repository, or is itself ignored.
static std::optional<GitListing> askGit(StringRef Folder) {
  ErrorOr<std::string> Git = sys::findProgramByName("git");
  SmallString<128> Output;
  if (!Git || fs::createTemporaryFile("synclint", "txt", Output))
    return std::nullopt;
  FileRemover Remover(Output);
  // A repository's fsmonitor setting would make git run a program.
  if (sys::ExecuteAndWait(*Git,
                          {"git", "-C", Folder, "-c", "core.fsmonitor=false",
                           "ls-files", "-tz", "--cached", "--others",
                           "--exclude-standard"},
                          /*Env=*/std::nullopt, {"", Output.str(), ""}))
    return std::nullopt;
  auto Buffer = MemoryBuffer::getFile(Output);
  if (!Buffer)
    return std::nullopt;

  GitListing Listing;
  for (StringRef Line : split((*Buffer)->getBuffer(), '\0')) {
    auto [Tag, Name] = Line.split(' ');
    for (Name = Name.rtrim('/'); !Name.empty(); Name = path::parent_path(Name))
      Listing[(Folder.rtrim('/') + "/" + Name).str()] |= Tag != "?";
  }
  return Listing;
}

static StringRef whyToSkip(StringRef Folder, const GitListing &Git) {
  StringRef Name = path::filename(Folder);
  if (fs::is_regular_file(Folder + "/.git") ||
      (!Git.empty() && holds(Folder, ".git")))
    return "a submodule";
  if (holds(Folder, "pyvenv.cfg") || holds(Folder, "conda-meta"))
    return "a virtual environment";
  if (is_contained({"site-packages", "dist-packages", "node_modules"}, Name))
    return "installed packages";
  if (holds(Folder, "CACHEDIR.TAG") || Name == ".ipynb_checkpoints")
    return "a cache";
  // A folder of sources can be called "build" too, or have been built in.
  bool IsWritten = Git.lookup(Folder) || holds(Folder, "CMakeLists.txt");
  if (!IsWritten &&
      (is_contained({"build", "_build", "CMakeFiles"}, Name) ||
       holds(Folder, "CMakeCache.txt") || holds(Folder, "build.ninja")))
    return "a build folder";
  return {};
}

void Search::visitTop(StringRef Folder) {
  std::optional<GitListing> Git = askGit(Folder);
  if (!Git && holds(Folder, ".git"))
    Found.Remarks.push_back({{Folder.str()},
                             "'git ls-files' failed here, so the files that "
                             "git ignores are searched too"});
  visit(Folder, Git.value_or(GitListing()));
}

void Search::visitSubfolder(StringRef Folder, const GitListing &Git) {
  if (StringRef Reason = whyToSkip(Folder, Git); !Reason.empty())
    Found.Skipped.push_back({{Folder.str()}, "not searched: " + Reason.str()});
  else if (holds(Folder, ".git"))
    visitTop(Folder);
  else
    visit(Folder, Git);
}

void Search::visit(StringRef Folder, const GitListing &Git) {
  std::error_code EC;
  for (fs::directory_iterator It(Folder, EC, /*follow_symlinks=*/false), End;
       !EC && It != End; It.increment(EC)) {
    const std::string &Path = It->path();
    if (path::filename(Path) == ".git" || (!Git.empty() && !Git.contains(Path)))
      continue;
    bool IsFolder = fs::get_file_type(Path, /*Follow=*/false) ==
                    fs::file_type::directory_file;
    // macOS keeps a file's attributes in a binary namesake.
    if (!IsFolder && (sourceKindOf(Path) == SourceKind::Other ||
                      path::filename(Path).starts_with("._")))
      continue;
    if (IsExcluded(Path))
      Found.Skipped.push_back({{Path}, "excluded by .synclint.yaml"});
    else if (IsFolder)
      visitSubfolder(Path, Git);
    else if (fs::is_regular_file(Path))
      Found.Files.push_back(Path);
    else
      Found.Skipped.push_back({{Path}, "not checked: it leads to no file"});
  }
  if (EC)
    Found.Errors.push_back(
        {{Folder.str()}, "cannot search this folder: " + EC.message()});
}

FolderContents searchFolder(StringRef Folder,
                            function_ref<bool(StringRef)> IsExcluded) {
  Search Walk(IsExcluded);
  Walk.visitTop(Folder);
  sort(Walk.Found.Files);
  sort(Walk.Found.Skipped);
  sort(Walk.Found.Errors);
  return std::move(Walk.Found);
}

} // namespace synclint
