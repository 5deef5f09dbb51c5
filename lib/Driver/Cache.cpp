//===- Cache.cpp - Results that are kept between runs ---------------------===//

#include "Driver/Cache.h"
#include "Driver/JobEncoding.h"
#include "Report/Sources.h"
#include "Support/AtomicWrite.h"
#include "Support/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <link.h>
#include <unistd.h>
#include <utime.h>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace synclint {

static std::string checksum(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, /*Width=*/16);
}

static std::string identifyObject(StringRef Path) {
  auto Binary = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  if (!Binary)
    return {};
  StringRef Bytes = Binary->getBinary()->getData();
  object::BuildIDRef Id = object::getBuildID(Binary->getBinary());
  return Id.empty() ? checksum(Bytes) : toHex(Id) + utostr(Bytes.size());
}

/// Tells this program, with the Clang and Z3 that it loaded, from any other.
static std::string identifyProgram() {
  std::string Identity = identifyObject("/proc/self/exe");
  dl_iterate_phdr(
      [](dl_phdr_info *Library, size_t, void *Out) {
        StringRef Name = path::filename(Library->dlpi_name);
        if (Name.starts_with("libclang") || Name.starts_with("libLLVM") ||
            Name.starts_with("libz3"))
          *static_cast<std::string *>(Out) +=
              identifyObject(Library->dlpi_name);
        return 0;
      },
      &Identity);
  return Identity;
}

/// Whoever can write to the cache can hide findings, and whoever can read it
/// can read source code.
static Error makePrivateFolder(StringRef Path) {
  fs::file_status Status;
  std::error_code EC =
      fs::create_directories(Path, /*IgnoreExisting=*/true, fs::owner_all);
  if (EC || (EC = fs::status(Path, Status, /*follow=*/false)))
    return errorCodeToError(EC);
  if (!fs::is_directory(Status) || Status.getUser() != geteuid())
    return createStringError("'" + Path + "' is not a folder of this user's");
  if (Status.permissions() & (fs::group_all | fs::others_all))
    EC = fs::setPermissions(Path, Status.permissions() & fs::owner_all);
  return errorCodeToError(EC);
}

Expected<Cache> Cache::open(StringRef Directory, uint64_t MaxBytes,
                            StringRef Root) {
  Cache Opened;
  // The user's folder may hold other things, which pruning must not touch.
  Opened.Folder = Directory.str() + "/synclint-v1";
  for (const std::string &Folder :
       {Opened.Folder, Opened.resultFolder(), Opened.Folder + "/headers"})
    if (Error E = makePrivateFolder(Folder))
      return E;
  Opened.Root = Root.rtrim('/');
  Opened.MaxBytes = MaxBytes;
  Opened.Context = identifyProgram() + environmentKey();
  return Opened;
}

std::string Cache::headerFolder() const {
  return Folder + "/headers/" + checksum(Context);
}

std::string Cache::entryPath(const Job &Work) const {
  BLAKE3 Hasher;
  Hasher.update(Context);
  Hasher.update(encodeJob(Work, Root));
  return resultFolder() + '/' + toHex(Hasher.final<16>(), /*LowerCase=*/true);
}

/// The parse may have left the project by a relative path, which leads
/// elsewhere once the project has moved. Such a path is taken to stay below the
/// same top-level folder. No file may have been read there, and what was only
/// looked for must get the same answer beside the new root.
static bool survivesMove(ArrayRef<Dependency> Dependencies, StringRef OldRoot,
                         StringRef NewRoot, DependencyChecker &Disk) {
  for (Dependency Moved : Dependencies) {
    if (isWithin(Moved.Path, NewRoot))
      continue;
    StringRef Old = OldRoot, New = NewRoot;
    while (Old.size() > 1 && !isWithin(Moved.Path, Old)) {
      Old = path::parent_path(Old);
      New = path::parent_path(New);
    }
    if (Old.size() <= 1)
      continue;
    Moved.Path = New.rtrim('/').str() + Moved.Path.substr(Old.size());
    if (Moved.wasRead() || !Disk.stillHold(Moved))
      return false;
  }
  return true;
}

/// The root under which a result was found, and the encoded result.
using StoredResult = std::pair<StringRef, StringRef>;

std::optional<JobResult> Cache::load(const Job &Work,
                                     DependencyChecker &Disk) const {
  std::string Path = entryPath(Work);
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return std::nullopt;
  StringRef Body = (*Buffer)->getBuffer();
  if (!consumeChecksum(Body, path::filename(Path)))
    return std::nullopt;
  auto [OldRoot, Bytes] =
      deserialize<StoredResult>(Body).value_or(StoredResult());
  std::optional<JobResult> Checked = decodeResult(Bytes, Root);
  if (!Checked || !Disk.stillHold(Checked->Dependencies) ||
      (OldRoot != Root &&
       !survivesMove(Checked->Dependencies, OldRoot, Root, Disk)))
    return std::nullopt;
  utime(Path.c_str(), nullptr);
  return Checked;
}

void Cache::store(const Job &Work, const JobResult &Checked) const {
  if (Checked.Dependencies.empty())
    return;
  std::string Path = entryPath(Work);
  std::string Body = serialize(StoredResult(Root, encodeResult(Checked, Root)));
  appendChecksum(Body, path::filename(Path));
  consumeError(writeAtomically(Path, Body, fs::owner_read | fs::owner_write));
}

void Cache::prune() const {
  std::vector<std::tuple<sys::TimePoint<>, uint64_t, std::string>> Files;
  uint64_t Total = 0;
  std::error_code EC;
  for (fs::recursive_directory_iterator
           It(Folder, EC, /*follow_symlinks=*/false),
       End;
       !EC && It != End; It.increment(EC)) {
    ErrorOr<fs::basic_file_status> Status = It->status();
    if (!Status || fs::is_directory(*Status))
      continue;
    Files.emplace_back(Status->getLastModificationTime(), Status->getSize(),
                       It->path());
    Total += Status->getSize();
  }
  sort(Files);
  for (const auto &[Used, Size, Path] : Files)
    if (Total > MaxBytes && !fs::remove(Path))
      Total -= Size;
}

} // namespace synclint
