//===- Preludes.cpp - The headers that are built into synclint ------------===//

#include "Frontend/Files/Preludes.h"
#include "Support/AtomicWrite.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace synclint {
namespace {

struct BuiltInHeader {
  StringLiteral Path;
  StringLiteral Text;
};

// Defines Headers and HeadersDigest.
#include "Headers.inc"

Error writeHeaders(StringRef Root) {
  for (const BuiltInHeader &Header : Headers) {
    std::string Path = (Root + "/" + Header.Path).str();
    if (std::error_code EC =
            sys::fs::create_directories(sys::path::parent_path(Path)))
      return createFileError(Path, EC);
    if (Error E = writeAtomically(Path, Header.Text))
      return createFileError(Path, std::move(E));
  }
  return Error::success();
}

} // namespace

StringRef preludeDigest() { return HeadersDigest; }

IntrusiveRefCntPtr<vfs::FileSystem> preludeFileSystem() {
  auto FS = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const BuiltInHeader &Header : Headers)
    FS->addFileNoOwn(VirtualPreludeRoot + "/" + Header.Path, 0,
                     MemoryBufferRef(Header.Text, Header.Path));
  return FS;
}

Expected<std::string> installPreludes(StringRef Directory) {
  std::string Root = (Directory + "/headers-" + HeadersDigest).str();
  bool IsWhole = all_of(Headers, [&](const BuiltInHeader &Header) {
    uint64_t Size = 0;
    return !sys::fs::file_size(Root + "/" + Header.Path, Size) &&
           Size == Header.Text.size();
  });
  if (!IsWhole)
    if (Error E = writeHeaders(Root))
      return E;
  return Root;
}

} // namespace synclint
