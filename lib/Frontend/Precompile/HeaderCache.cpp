//===- HeaderCache.cpp - Precompiled headers that runs share --------------===//

#include "Frontend/Precompile/HeaderCache.h"
#include "Frontend/Command/Architecture.h"
#include "Frontend/Command/Libraries.h"
#include "Frontend/Files/Preludes.h"
#include "Support/AtomicWrite.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Duration.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <malloc.h>
#include <utime.h>

using namespace llvm;

namespace synclint {

/// How long to wait for another process that is making the same entry.
constexpr std::chrono::milliseconds Patience(30'000);

/// Clang merges the tables of names of a chain this long, which loads every
/// global declaration. One link more stores the merged table.
constexpr size_t SlowLength = 5;

static std::string digest(ArrayRef<std::string> Parts) {
  BLAKE3 Hasher;
  for (const std::string &Part : Parts)
    Hasher.update(StringRef(Part.c_str(), Part.size() + 1));
  return toHex(Hasher.final<16>(), /*LowerCase=*/true);
}

SYNCLINT_MEMBERS(StoredHeader, Dependencies, Identifiers, HeaderNames,
                 EncodedIndex, Precompiled)

std::optional<HeaderCache::Entry> HeaderCache::load(const std::string &Key) {
  std::string Path = Directory + "/" + Key;
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return std::nullopt;
  StringRef Bytes = (*Buffer)->getBuffer();
  std::optional<uint64_t> Checksum = consumeChecksum(Bytes, Key);
  if (!Checksum)
    return std::nullopt;
  std::optional<StoredHeader> Stored = deserialize<StoredHeader>(Bytes);
  if (!Stored || !Disk.stillHold(Stored->Dependencies))
    return std::nullopt;
  utime(Path.c_str(), nullptr);
  return Entry{std::move(*Stored), std::move(*Buffer), *Checksum, Key};
}

static std::string makeEntry(const CompilationSetup &Layer, Workspace &Files,
                             Repository *Repo) {
  PrecompiledHeader Made;
  std::vector<Dependency> Dependencies = Files.disk().recordSeparately(
      [&] { Made = Compilation::precompile(Layer, Files, Repo); });
  // Or the entry would add to the peak of making it.
  malloc_trim(/*__pad=*/0);
  return serialize(StoredHeader{std::move(Dependencies), Made.Identifiers,
                                Made.HeaderNames, Made.EncodedIndex,
                                Made.Bytes});
}

std::optional<HeaderCache::Entry>
HeaderCache::obtain(const std::string &Key, const CompilationSetup &Layer,
                    Repository *Repo) {
  if (InUse.size() < Earlier.size() && Earlier[InUse.size()].Key == Key)
    return std::exchange(Earlier[InUse.size()], {});
  // Entries are named after those below them, so none of the rest can serve.
  Earlier.clear();
  if (std::optional<Entry> Found = load(Key))
    return Found;

  // Where nothing can be written, precompiling would be a waste.
  std::string Path = Directory + "/" + Key;
  std::error_code EC = sys::fs::create_directories(
      Directory, /*IgnoreExisting=*/true, sys::fs::owner_all);
  raw_fd_ostream LockFile(Path + ".lock", EC);
  if (EC)
    return std::nullopt;
  auto Lock = expectedToOptional(LockFile.tryLockFor(Patience));
  if (std::optional<Entry> Found = load(Key))
    return Found;

  std::string Bytes = makeEntry(Layer, Files, Repo);
  appendChecksum(Bytes, Key);
  consumeError(
      writeAtomically(Path, Bytes, sys::fs::owner_read | sys::fs::owner_write));
  (void)sys::fs::remove(Path + ".lock");
  return load(Key);
}

/// The flags that can affect \p Header. The user's forced headers follow it.
static std::vector<std::string> argumentsFor(const ForcedHeader &Header,
                                             ArrayRef<std::string> Arguments) {
  std::vector<std::string> Kept;
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    bool IsMacro = Argument.starts_with("-D") || Argument.starts_with("-U");
    if (Argument == "-include" &&
        !StringRef(Arguments.front()).starts_with(VirtualPreludeRoot))
      Arguments.consume_front();
    else if (!(Header.IsPortable && IsMacro &&
               isArchitectureMacro(Argument.drop_front(2))))
      Kept.push_back(Argument.str());
  }
  return Kept;
}

/// The flags that are likely to be meant for the project's own code.
struct ProjectFlags {
  std::vector<std::string> Macros, Folders;
};

static std::vector<std::string> without(ProjectFlags &Taken,
                                        ArrayRef<std::string> Arguments) {
  std::vector<std::string> Kept;
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    StringRef Macro = Argument.substr(2).take_until(
        [](char C) { return C == '=' || C == '('; });
    if ((Argument == "-I" || Argument == "-iquote") && !Arguments.empty())
      Taken.Folders.push_back(Arguments.consume_front());
    else if ((Argument.starts_with("-D") || Argument.starts_with("-U")) &&
             !Macro.empty() && !isLibraryMacro(Macro))
      Taken.Macros.push_back(Macro.str());
    else
      Kept.push_back(Argument.str());
  }
  return Kept;
}

bool HeaderCache::couldSee(const Entry &Made, const ProjectFlags &Flags) {
  for (const std::string &Macro : Flags.Macros)
    if (Made.Identifiers.contains("\n" + Macro + "\n"))
      return true;
  for (const std::string &Folder : Flags.Folders) {
    // Most names are ruled out by their first part.
    StringMap<bool> Exists;
    for (StringRef Name : split(Made.HeaderNames, '\n')) {
      StringRef First = Name.split('/').first;
      if (First.empty())
        continue;
      auto [Known, IsNew] = Exists.try_emplace(First);
      if (IsNew)
        Known->second = Files.disk().exists(Folder + "/" + First);
      if (!Known->second)
        continue;
      if (auto Stat = Files.disk().status(Folder + "/" + Name);
          Stat && !Stat->isDirectory())
        return true;
    }
  }
  return false;
}

/// Stands for all the entries in use.
std::string HeaderCache::below() const {
  return InUse.empty() ? preludeDigest().str() + environmentKey()
                       : utohexstr(InUse.back().Checksum);
}

void HeaderCache::adopt(Entry Found, CompilationSetup &Setup) {
  InUse.push_back(std::move(Found));
  Setup.PrecompiledHeader = (VirtualPreludeRoot + "/" + below() + ".pch").str();
  Files.addBinary(Setup.PrecompiledHeader,
                  MemoryBufferRef(InUse.back().Precompiled, ""));
  Files.disk().add(InUse.back().Dependencies);
}

/// A header that gives the next entry a table of names for each large scope, so
/// that their number is the length of the chain.
std::string HeaderCache::addPadding() {
  std::string Name = "__synclint_padding" + utostr(InUse.size());
  std::string Path = (VirtualPreludeRoot + "/" + Name + ".h").str();
  Files.addSource(Path, formatv("#pragma clang system_header\n#pragma once\n"
                                "extern \"C\" void {0}();\n"
                                "namespace std {{ void {0}(); }\n",
                                Name)
                            .str());
  return Path;
}

bool HeaderCache::substituteLibraries(CompilationSetup &Setup,
                                      const LeadingIncludes &Leading) {
  Earlier = std::exchange(InUse, {});
  if (Directory.empty() || is_contained(Setup.Arguments, "-imacros"))
    return false;
  ProjectFlags Project;
  std::vector<std::string> SharedArguments = without(Project, Setup.Arguments);
  bool IsShared = true;
  while (!Setup.ForcedHeaders.empty()) {
    // A forced header is built in, or else named after its text.
    const ForcedHeader &Header = Setup.ForcedHeaders.front();
    CompilationSetup Layer = Setup;
    Layer.ForcedHeaders = {Header, {addPadding()}};
    auto ObtainWith = [&](ArrayRef<std::string> Arguments) {
      Layer.Arguments = argumentsFor(Header, Arguments);
      return obtain(digest({below(), Header.Path, digest(Layer.Arguments)}),
                    Layer);
    };
    std::optional<Entry> Found =
        ObtainWith(IsShared ? SharedArguments : Setup.Arguments);
    if (Found && IsShared && couldSee(*Found, Project)) {
      IsShared = false;
      Found = ObtainWith(Setup.Arguments);
    }
    if (!Found || Found->Precompiled.empty())
      return false;
    adopt(std::move(*Found), Setup);
    Setup.ForcedHeaders.erase(Setup.ForcedHeaders.begin());
    if (Setup.ForcedHeaders.empty() &&
        (InUse.size() == SlowLength ||
         InUse.size() + !Leading.Headers.empty() == SlowLength))
      Setup.ForcedHeaders.push_back({addPadding()});
  }
  return true;
}

bool HeaderCache::substituteLeading(CompilationSetup &Setup,
                                    const LeadingIncludes &Leading,
                                    Repository &Repo) {
  // An entry only knows what is on the disk.
  if (Leading.Headers.empty() ||
      !all_of(Files.replaced(), [&](const std::string &Path) {
        return Leading.Remainders.contains(Path);
      }))
    return false;
  CompilationSetup Layer = Setup;
  for (const auto &[Path, Text] : Leading.Headers) {
    Layer.ForcedHeaders.push_back({Path});
    Layer.Replacements[Path] = Text;
  }
  std::vector<std::string> Key = {below(), Repo.root(),
                                  digest(Layer.Arguments)};
  for (const ForcedHeader &Header : Layer.ForcedHeaders)
    Key.push_back(Header.Path);
  std::optional<Entry> Found = obtain(digest(Key), Layer, &Repo);
  if (!Found || Found->Precompiled.empty())
    return false;
  // A header that includes its includer would have read that too early.
  for (const Dependency &Asked : Found->Dependencies)
    for (const std::string &Includer : make_first_range(Leading.Remainders))
      if (Asked.wasRead() &&
          sys::path::filename(Asked.Path) == sys::path::filename(Includer))
        return false;
  Setup.PrecompiledIndex = Found->EncodedIndex;
  Setup.ForcedHeaders.clear();
  Setup.Replacements = Leading.Remainders;
  adopt(std::move(*Found), Setup);
  return true;
}

} // namespace synclint
