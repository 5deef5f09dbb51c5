//===- Sources.cpp - The names and text of reported files -----------------===//

#include "Report/Sources.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace synclint {

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with('/'));
}

StringRef relativeTo(StringRef Path, StringRef Folder) {
  return isWithin(Path, Folder) ? Path.substr(Folder.size()).ltrim('/') : Path;
}

StringRef Sources::name(StringRef File) const {
  auto It = Names.find(File);
  return It == Names.end() ? relativeTo(File, WorkingDirectory)
                           : StringRef(It->second);
}

void Sources::setText(StringRef File, StringRef Text) {
  Texts[File] = MemoryBuffer::getMemBufferCopy(Text);
}

StringRef Sources::text(StringRef File) {
  auto [It, IsNew] = Texts.try_emplace(File);
  // Opening a pipe would block, and mapped text would change with the file.
  if (IsNew && sys::fs::is_regular_file(File))
    if (auto Buffer = MemoryBuffer::getFile(File, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true))
      It->second = std::move(*Buffer);
  return It->second ? It->second->getBuffer() : "";
}

StringRef Sources::line(const Location &Where) {
  if (Where.Line == 0)
    return {};
  return text(Where.File)
      .substr(Where.Offset - (Where.Column - 1))
      .take_until([](char C) { return C == '\n' || C == '\r'; });
}

static constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

Location Sources::withoutByteOrderMark(Location Where) {
  if (Where.Line != 1 || Where.Offset < ByteOrderMark.size() ||
      !text(Where.File).starts_with(ByteOrderMark))
    return Where;
  Where.Column -= ByteOrderMark.size();
  if (Where.EndLine == 1)
    Where.EndColumn -= ByteOrderMark.size();
  return Where;
}

Location Sources::withUTF16Columns(Location Where) {
  StringRef Text = text(Where.File);
  auto Convert = [&](unsigned Offset, unsigned &Column) {
    if (Column == 0 || Offset < Column - 1 || Offset > Text.size())
      return;
    StringRef Before = Text.take_front(Offset).take_back(Column - 1);
    Before.consume_front(ByteOrderMark);
    SmallVector<UTF16> Units;
    Column = 1 + (convertUTF8ToUTF16String(Before, Units) ? Units.size()
                                                          : Before.size());
  };
  Convert(Where.Offset, Where.Column);
  Convert(Where.Offset + Where.Length, Where.EndColumn);
  return Where;
}

} // namespace synclint
