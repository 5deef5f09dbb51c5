//===- AtomicWrite.cpp - Writes a whole file or none of it ----------------===//

#include "Support/AtomicWrite.h"

using namespace llvm;

namespace synclint {

Error writeAtomically(const Twine &Path, StringRef Bytes, unsigned Mode) {
  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Path + ".%%%%%%.tmp", Mode);
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream OS(Temporary->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Bytes;
  std::error_code EC = OS.error();
  OS.clear_error();
  if (!EC)
    return Temporary->keep(Path);
  consumeError(Temporary->discard());
  return errorCodeToError(EC);
}

} // namespace synclint
