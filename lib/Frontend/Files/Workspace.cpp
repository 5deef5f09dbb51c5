//===- Workspace.cpp - The files that one check sees ----------------------===//

#include "Frontend/Files/Workspace.h"
#include "Frontend/Files/BufferFile.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Files/Respell.h"

using namespace llvm;

namespace synclint {
namespace {

/// Holds one file. An InMemoryFileSystem would hash all of its bytes.
class LargeFile : public vfs::ProxyFileSystem {
public:
  LargeFile(StringRef Path, MemoryBufferRef Bytes)
      : ProxyFileSystem(makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()),
        Stat(Path, vfs::getNextVirtualUniqueID(), /*MTime=*/{}, /*User=*/0,
             /*Group=*/0, Bytes.getBufferSize(),
             sys::fs::file_type::regular_file, sys::fs::all_read),
        Bytes(Bytes) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return exists(Path) ? Stat : ProxyFileSystem::status(Path);
  }
  bool exists(const Twine &Path) override {
    return Path.str() == Stat.getName();
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (!exists(Path))
      return ProxyFileSystem::openFileForRead(Path);
    return std::make_unique<BufferFile>(
        Stat,
        MemoryBuffer::getMemBuffer(Bytes, /*RequiresNullTerminator=*/false));
  }

private:
  vfs::Status Stat;
  MemoryBufferRef Bytes;
};

} // namespace

Workspace::Workspace(StringRef WorkingDirectory)
    : Disk(makeIntrusiveRefCnt<RecordingFileSystem>()),
      All(makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
          respellingFileSystem(Disk))) {
  // Every path that we pass is absolute, so the folder need not exist.
  (void)All->setCurrentWorkingDirectory(WorkingDirectory);
  All->pushOverlay(preludeFileSystem());
}

void Workspace::addSource(StringRef Path, StringRef Text) {
  Added[Path] = Text;
  overlay(Path, Text);
}

bool Workspace::isAsWritten(StringRef Path, size_t Offset,
                            size_t Length) const {
  const auto Given = Added.find(Path);
  const auto Written = Given == Added.end()
                           ? Disk->getBufferForFile(Path)
                           : MemoryBuffer::getMemBuffer(Given->second);
  const auto Seen = All->getBufferForFile(Path);
  return Written && Seen &&
         (*Written)->getBuffer().substr(Offset, Length) ==
             (*Seen)->getBuffer().substr(Offset, Length);
}

bool Workspace::disguise(const Disguises &Changes) {
  bool HasChanged = false;
  for (const auto &[Path, Characters] : Changes) {
    const auto Seen = All->getBufferForFile(Path);
    if (!Seen)
      continue;
    std::string Text = (*Seen)->getBuffer().str();
    for (const auto &[Offset, Character] : Characters)
      if (Offset < Text.size())
        HasChanged |= std::exchange(Text[Offset], Character) != Character;
    overlay(Path, Text);
  }
  return HasChanged;
}

void Workspace::overlay(StringRef Path, StringRef Text) {
  if (!Path.starts_with(VirtualPreludeRoot))
    Replaced.emplace(Path);
  auto Layer = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  All->pushOverlay(Layer);
  Layer->addFile(
      Path, 0,
      MemoryBuffer::getMemBufferCopy(respell(Text).value_or(Text.str()), Path));
}

void Workspace::addBinary(StringRef Path, MemoryBufferRef Bytes) {
  All->pushOverlay(makeIntrusiveRefCnt<LargeFile>(Path, Bytes));
}

} // namespace synclint
