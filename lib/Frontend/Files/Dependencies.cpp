//===- Dependencies.cpp - What a parse learned from the disk --------------===//

#include "Frontend/Files/Dependencies.h"
#include "Frontend/Files/BufferFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {

using Question = Dependency::Question;

/// The answer about a file that cannot be read.
constexpr uint64_t Unreadable = 0;

static uint64_t typeAnswer(const ErrorOr<vfs::Status> &Stat) {
  if (!Stat)
    return 0;
  return Stat->isDirectory() ? 1 : 2;
}

static uint64_t namesAnswer(ArrayRef<std::string> Names) {
  return xxh3_64bits(join(Names, "\n"));
}

static uint64_t listingAnswer(vfs::FileSystem &FS, const Twine &Path) {
  std::vector<std::string> Names;
  std::error_code EC;
  for (vfs::directory_iterator It = FS.dir_begin(Path, EC), End;
       !EC && It != End; It.increment(EC))
    Names.push_back(sys::path::filename(It->path()).str());
  sort(Names);
  return namesAnswer(Names);
}

bool DependencyChecker::stillHold(ArrayRef<Dependency> Dependencies) {
  return all_of(Dependencies, [&](const Dependency &D) {
    auto [Known, IsNew] = Answers.try_emplace({D.Asked, D.Path});
    if (IsNew)
      Known->second = answer(D.Asked, D.Path);
    return Known->second == D.Answer;
  });
}

uint64_t DependencyChecker::answer(Question Asked, const std::string &Path) {
  auto FS = vfs::getRealFileSystem();
  switch (Asked) {
  case Question::Contents: {
    // Not through FS, which would also look up each file's real path.
    auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/true,
                                        /*IsVolatile=*/true);
    return Buffer ? xxh3_64bits((*Buffer)->getBuffer()) : Unreadable;
  }
  case Question::Type:
    return typeAnswer(FS->status(Path));
  case Question::Listing:
    return listingAnswer(*FS, Path);
  case Question::Namesakes: {
    std::string Root = sys::path::parent_path(Path).str();
    Repository &Repo = Repositories.try_emplace(Root, Root).first->second;
    return namesAnswer(Repo.filesNamed(sys::path::filename(Path)));
  }
  }
  llvm_unreachable("unknown question");
}

RecordingFileSystem::RecordingFileSystem()
    : ProxyFileSystem(vfs::createPhysicalFileSystem()) {}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Stat = ProxyFileSystem::status(Path);
  record(Question::Type, Path, typeAnswer(Stat));
  return Stat;
}

bool RecordingFileSystem::exists(const Twine &Path) {
  return bool(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File) {
    record(Question::Contents, Path, Unreadable);
    return File;
  }
  ErrorOr<vfs::Status> Stat = (*File)->status();
  if (!Stat || !Stat->isRegularFile()) {
    record(Question::Type, Path, typeAnswer(Stat));
    return File;
  }
  // A copy, since a mapped file could change after it was hashed.
  auto Buffer =
      (*File)->getBuffer(Path, Stat->getSize(),
                         /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  record(Question::Contents, Path,
         Buffer ? xxh3_64bits((*Buffer)->getBuffer()) : Unreadable);
  if (!Buffer)
    return Buffer.getError();
  return std::make_unique<BufferFile>(*Stat, std::move(*Buffer));
}

vfs::directory_iterator RecordingFileSystem::dir_begin(const Twine &Path,
                                                       std::error_code &EC) {
  record(Question::Listing, Path, listingAnswer(getUnderlyingFS(), Path));
  return ProxyFileSystem::dir_begin(Path, EC);
}

ArrayRef<std::string> RecordingFileSystem::filesNamed(Repository &Repo,
                                                      StringRef Name) {
  ArrayRef<std::string> Files = Repo.filesNamed(Name);
  record(Question::Namesakes, Repo.root() + "/" + Name, namesAnswer(Files));
  return Files;
}

void RecordingFileSystem::add(ArrayRef<Dependency> Dependencies) {
  Recorded.insert(Dependencies.begin(), Dependencies.end());
}

std::vector<Dependency>
RecordingFileSystem::recordSeparately(function_ref<void()> Work) {
  std::set<Dependency> Earlier = std::exchange(Recorded, {});
  Work();
  std::vector<Dependency> Asked = dependencies();
  Recorded = std::move(Earlier);
  return Asked;
}

void RecordingFileSystem::record(Question Asked, const Twine &Path,
                                 uint64_t Answer) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  if (!makeAbsolute(Absolute))
    Recorded.insert({Asked, std::string(Absolute), Answer});
}

std::string environmentKey() {
  std::string Key;
  for (StringRef Name : {"SYNCLINT_CUDA_PATH", "SYNCLINT_WITHOUT", "CUDA_PATH",
                         "CUDA_HOME", "CPATH", "CPLUS_INCLUDE_PATH",
                         "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
    Key += (Name + "=" + sys::Process::GetEnv(Name).value_or("") + "\n").str();
  // The rest of PATH differs between shells and does not matter.
  return Key + sys::Process::FindInEnvPath("PATH", "nvcc").value_or("");
}

} // namespace synclint
