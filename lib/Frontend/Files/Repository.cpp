//===- Repository.cpp - The project that a file belongs to ----------------===//

#include "Frontend/Files/Repository.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace synclint {

/// Bounds the walk when the root is a home folder or worse.
constexpr size_t MaxEntries = 300'000;

Repository Repository::around(StringRef File, StringRef WorkingDirectory,
                              vfs::FileSystem &FS) {
  StringRef Folder = sys::path::parent_path(File);
  bool InWorkingDirectory = false;
  for (StringRef Above = Folder; sys::path::has_relative_path(Above);
       Above = sys::path::parent_path(Above)) {
    if (FS.exists(Above + "/.git"))
      return rootedAt(Above, File, FS);
    InWorkingDirectory |= Above == WorkingDirectory;
  }
  return rootedAt(InWorkingDirectory ? WorkingDirectory : Folder, File, FS);
}

ArrayRef<std::string> Repository::filesNamed(StringRef Name) {
  if (!Files) {
    Files.emplace();
    // Breadth first, so that the bound cuts off what is farthest.
    std::deque<std::string> Folders = {Root};
    for (size_t Entries = 0; !Folders.empty() && Entries < MaxEntries;
         Folders.pop_front()) {
      std::error_code EC;
      for (sys::fs::directory_iterator
               It(Folders.front(), EC, /*follow_symlinks=*/false),
           End;
           !EC && It != End; It.increment(EC), ++Entries) {
        StringRef Entry = sys::path::filename(It->path());
        if (It->type() != sys::fs::file_type::directory_file)
          (*Files)[Entry].push_back(It->path());
        else if (!Entry.starts_with(".") && Entry != "node_modules" &&
                 Entry != "site-packages")
          Folders.push_back(It->path());
      }
    }
  }
  std::vector<std::string> &Paths = (*Files)[Name];
  sort(Paths);
  return Paths;
}

Repository Repository::rootedAt(StringRef Root, StringRef File,
                                vfs::FileSystem &FS) {
  Repository Repo(Root.str());
  auto Modules = FS.getBufferForFile(Root + "/.gitmodules");
  if (!Modules)
    return Repo;
  for (StringRef Line : split((*Modules)->getBuffer(), '\n')) {
    auto [Key, Value] = Line.split('=');
    StringRef Path = Value.trim().trim('"');
    // To its own files a submodule is no library.
    if (Key.trim() == "path" &&
        !File.starts_with((Root + "/" + Path + "/").str()))
      Repo.Submodules.push_back(Path.str());
  }
  return Repo;
}

bool Repository::isInSubmodule(StringRef Path) const {
  if (Submodules.empty())
    return false;
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return any_of(Submodules, [&](const std::string &Submodule) {
    return Plain.starts_with(Root + "/" + Submodule + "/");
  });
}

std::vector<std::string>
Repository::absentSubmodules(vfs::FileSystem &FS) const {
  std::vector<std::string> Absent;
  copy_if(Submodules, std::back_inserter(Absent), [&](StringRef Path) {
    std::error_code EC;
    return FS.dir_begin(Root + "/" + Path, EC) == vfs::directory_iterator();
  });
  return Absent;
}

std::optional<std::string> nearestHeader(ArrayRef<std::string> Files,
                                         StringRef Name, StringRef Includer) {
  SmallString<128> Tail("/");
  Tail += Name;
  sys::path::remove_dots(Tail, /*remove_dot_dot=*/true);
  SmallString<256> From(Includer);
  sys::path::remove_dots(From, /*remove_dot_dot=*/true);

  // Going up counts for more than going down: a sibling's headers are no nearer
  // than one's own, however deep those are.
  auto Distance = [&](StringRef File) {
    auto [Up, Down] =
        std::mismatch(sys::path::begin(From), sys::path::end(From),
                      sys::path::begin(File), sys::path::end(File));
    return std::pair(std::distance(Up, sys::path::end(From)),
                     std::distance(Down, sys::path::end(File)));
  };
  std::optional<std::string> Nearest;
  for (const std::string &File : Files)
    if (StringRef(File).ends_with(Tail) && File != From &&
        (!Nearest || Distance(File) < Distance(*Nearest)))
      Nearest = File;
  return Nearest;
}

} // namespace synclint
