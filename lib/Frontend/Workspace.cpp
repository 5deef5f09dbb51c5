//===- Workspace.cpp - The files that one check sees ----------------------===//

#include "Frontend/Workspace.h"
#include "Frontend/Preludes.h"
#include "Frontend/Respell.h"

using namespace llvm;

namespace synclint {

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
  auto Layer = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  All->pushOverlay(Layer);
  Layer->addFileNoOwn(Path, 0, Bytes);
}

} // namespace synclint
