//===- Rewrite.cpp - A file's old and new text ----------------------------===//

#include "Driver/Rewrite.h"
#include "Support/LineDiff.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;
namespace fs = sys::fs;

namespace synclint {

/// A file's name as git writes it in a patch.
static std::string patchName(const Twine &Path) {
  std::string Name = Path.str(), Quoted;
  raw_string_ostream OS(Quoted);
  for (unsigned char C : Name) {
    if (C < ' ' || C == '"' || C == '\\')
      OS << format("\\%03o", C);
    else
      OS << C;
  }
  if (Quoted != Name)
    return '"' + Quoted + '"';
  return StringRef(Name).contains(' ') ? Name + '\t' : Name;
}

static void printLines(char Mark, ArrayRef<StringRef> Lines, size_t Begin,
                       size_t End, raw_ostream &OS) {
  for (StringRef Line : Lines.slice(Begin, End - Begin))
    OS << Mark << Line
       << (Line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

void printPatch(StringRef Name, const Rewrite &Change, raw_ostream &OS) {
  constexpr size_t Context = 3;
  std::vector<StringRef> Old = splitLines(Change.Before),
                         New = splitLines(Change.After);
  std::vector<LineChange> Changes = diffLines(Old, New);
  OS << "--- " << patchName("a/" + Name) << "\n+++ " << patchName("b/" + Name)
     << '\n';
  for (ArrayRef<LineChange> Rest = Changes; !Rest.empty();) {
    size_t Size = 1;
    while (Size < Rest.size() &&
           Rest[Size].OldBegin - Rest[Size - 1].OldEnd <= 2 * Context)
      ++Size;
    ArrayRef<LineChange> Hunk = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);

    size_t Above = std::min(Context, Hunk.front().OldBegin),
           Below = std::min(Context, Old.size() - Hunk.back().OldEnd);
    size_t Next = Hunk.front().OldBegin - Above,
           NewBegin = Hunk.front().NewBegin - Above;
    OS << "@@ -" << Next + 1 << ',' << Hunk.back().OldEnd + Below - Next << " +"
       << NewBegin + 1 << ',' << Hunk.back().NewEnd + Below - NewBegin
       << " @@\n";
    for (const LineChange &Lines : Hunk) {
      printLines(' ', Old, Next, Lines.OldBegin, OS);
      printLines('-', Old, Lines.OldBegin, Lines.OldEnd, OS);
      printLines('+', New, Lines.NewBegin, Lines.NewEnd, OS);
      Next = Lines.OldEnd;
    }
    printLines(' ', Old, Next, Next + Below, OS);
  }
}

static Error writeAll(int Descriptor, StringRef Text) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false);
  OS.seek(0);
  OS << Text;
  OS.flush();
  std::error_code EC = OS.error();
  OS.clear_error();
  if (!EC)
    EC = fs::resize_file(Descriptor, Text.size());
  if (!EC && ::fsync(Descriptor) != 0)
    EC = errnoAsErrorCode();
  return errorCodeToError(EC);
}

static Error checkUnchanged(StringRef File, StringRef Text) {
  auto Now = MemoryBuffer::getFile(File, /*IsText=*/false,
                                   /*RequiresNullTerminator=*/false,
                                   /*IsVolatile=*/true);
  if (!Now)
    return errorCodeToError(Now.getError());
  if ((*Now)->getBuffer() != Text)
    return createStringError("it has changed since it was read");
  return Error::success();
}

/// A new file could not take over the old one's other names, or its owner.
static Error overwrite(StringRef File, const Rewrite &Change) {
  if (Error E = checkUnchanged(File, Change.Before))
    return E;
  int Descriptor = -1;
  if (std::error_code EC = fs::openFileForReadWrite(
          File, Descriptor, fs::CD_OpenExisting, fs::OF_None))
    return errorCodeToError(EC);
  scope_exit Close([&] { ::close(Descriptor); });
  if (Error E = writeAll(Descriptor, Change.After))
    return joinErrors(std::move(E), writeAll(Descriptor, Change.Before));
  return Error::success();
}

Error writeRewrite(StringRef File, const Rewrite &Change) {
  fs::file_status Status;
  if (std::error_code EC = fs::status(File, Status))
    return errorCodeToError(EC);
  if (std::error_code EC = fs::access(File, fs::AccessMode::Write))
    return errorCodeToError(EC);

  // Ctrl-C has to wait, so that it leaves nothing half done.
  sigset_t All, Before;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Before);
  scope_exit Unblock([&] { sigprocmask(SIG_SETMASK, &Before, nullptr); });
  if (Status.getLinkCount() > 1)
    return overwrite(File, Change);

  std::string Temporary =
      (sys::path::parent_path(File) + "/.synclint-XXXXXX").str();
  // LLVM's own function would also replace a "%" in the folder's name.
  int Descriptor = ::mkstemp(Temporary.data());
  if (Descriptor < 0)
    return errorCodeToError(errnoAsErrorCode());
  scope_exit CleanUp([&] {
    ::close(Descriptor);
    std::ignore = fs::remove(Temporary);
  });
  if (fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup()))
    return overwrite(File, Change);
  if (std::error_code EC = fs::setPermissions(Descriptor, Status.permissions()))
    return errorCodeToError(EC);
  if (Error E = writeAll(Descriptor, Change.After))
    return E;
  if (Error E = checkUnchanged(File, Change.Before))
    return E;
  return errorCodeToError(fs::rename(Temporary, File));
}

} // namespace synclint
