//===- Encoding.cpp - Text that compilers cannot read ---------------------===//

#include "Frontend/Files/Encoding.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace synclint {

static StringRef foreignEncoding(StringRef Bytes) {
  if (const char *Marked = clang::SrcMgr::ContentCache::getInvalidBOM(Bytes))
    return StringRef(Marked).split(' ').first;
  // Source starts in ASCII, which a wide encoding pads with nulls.
  std::string Start;
  for (char Byte : Bytes.take_front(8))
    Start += Byte ? 'x' : '0';
  if (Start == "x000x000" || Start == "000x000x")
    return "UTF-32";
  if (StringRef(Start).starts_with("x0x0") ||
      StringRef(Start).starts_with("0x0x"))
    return "UTF-16";
  return {};
}

std::optional<std::string> findEncodingError(StringRef Bytes) {
  StringRef Encoding = foreignEncoding(Bytes);
  if (Encoding.empty())
    return std::nullopt;
  return ("this file is in " + Encoding + "; save it as UTF-8").str();
}

std::vector<Note> findEncodingErrors(const clang::SourceManager &Sources) {
  std::vector<Note> Errors;
  for (const auto &[File, Contents] :
       make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (std::optional<std::string> Message =
            findEncodingError(Contents->getBufferDataIfLoaded().value_or(""))) {
      SmallString<256> Path(File.getName());
      Sources.getFileManager().makeAbsolutePath(Path);
      Errors.push_back({{std::string(Path)}, std::move(*Message)});
    }
  sort(Errors);
  return Errors;
}

} // namespace synclint
