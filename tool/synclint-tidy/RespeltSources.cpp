//===- RespeltSources.cpp - The text that another tool parses -------------===//

#include "synclint-tidy/RespeltSources.h"
#include "Frontend/Files/Respell.h"
#include "Support/LineDiff.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace synclint {
namespace {

/// Clang decides when a buffer dies, which may be before or after restore().
class SharedBuffer : public MemoryBuffer {
public:
  SharedBuffer(StringRef Name, std::shared_ptr<std::string> Text)
      : Name(Name), Text(std::move(Text)) {
    init(this->Text->data(), this->Text->data() + this->Text->size(),
         /*RequiresNullTerminator=*/true);
  }

  StringRef getBufferIdentifier() const override { return Name; }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  std::string Name;
  std::shared_ptr<std::string> Text;
};

class RespeltFile : public vfs::File {
public:
  RespeltFile(std::unique_ptr<File> Base, RespeltSources &Sources)
      : Base(std::move(Base)), Sources(&Sources) {}

  ErrorOr<vfs::Status> status() override { return Base->status(); }
  ErrorOr<std::string> getName() override { return Base->getName(); }
  std::error_code close() override { return Base->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool RequiresNullTerminator,
                                                   bool IsVolatile) override {
    auto Buffer =
        Base->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    // The lexer needs the terminator. A precompiled header comes without.
    if (Buffer && RequiresNullTerminator)
      if (auto Adapted = Sources->adapt(Name.str(), (*Buffer)->getBuffer()))
        return Adapted;
    return Buffer;
  }

private:
  std::unique_ptr<File> Base;
  IntrusiveRefCntPtr<RespeltSources> Sources;
};

} // namespace

/// Repeats \p Earlier on those lines of \p Text that have not been edited.
static std::string repeat(const Respelling &Earlier, StringRef Text) {
  assert(Earlier.Before.size() == Earlier.After.size() && "text has moved");
  std::vector<StringRef> Old = splitLines(Earlier.Before);
  std::vector<StringRef> New = splitLines(Text);
  std::vector<LineChange> Edits = diffLines(Old, New);
  Edits.push_back({Old.size(), Old.size(), New.size(), New.size()});

  std::string Result = Text.str();
  size_t OldLine = 0, NewLine = 0;
  for (const LineChange &Edit : Edits) {
    for (; OldLine != Edit.OldBegin; ++OldLine, ++NewLine) {
      const size_t Length = Old[OldLine].rtrim("\r\n").size();
      Result.replace(New[NewLine].data() - Text.data(), Length, Earlier.After,
                     Old[OldLine].data() - Earlier.Before.data(), Length);
    }
    OldLine = Edit.OldEnd;
    NewLine = Edit.NewEnd;
  }
  return Result;
}

ErrorOr<std::unique_ptr<vfs::File>>
RespeltSources::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File)
    return File;
  return std::make_unique<RespeltFile>(std::move(*File), *this);
}

std::unique_ptr<MemoryBuffer> RespeltSources::adapt(StringRef Path,
                                                    StringRef Text) {
  std::optional<std::string> Shown = respell(Text);
  SmallString<256> Absolute(Path);
  (void)makeAbsolute(Absolute);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  if (auto Earlier = Known.find(Absolute.str().str()); Earlier != Known.end())
    Shown = repeat(Earlier->second, Shown ? StringRef(*Shown) : Text);
  if (!Shown)
    return nullptr;
  assert(Shown->size() == Text.size() && "text has moved");
  Changes.push_back(
      {Text.str(), std::make_shared<std::string>(std::move(*Shown))});
  return std::make_unique<SharedBuffer>(Path, Changes.back().Shown);
}

void RespeltSources::restore() {
  for (const auto &[Written, Shown] : std::exchange(Changes, {}))
    copy(Written, Shown->begin());
}

} // namespace synclint
