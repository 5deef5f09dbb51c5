//===- HeaderCache.cpp - Precompiled headers that runs share --------------===//
//
// An entry holds the precompiled header, the dependencies, the size of the
// first, and a checksum of all three.
//
//===----------------------------------------------------------------------===//

#include "Frontend/HeaderCache.h"
#include "Frontend/Architecture.h"
#include "Frontend/AtomicWrite.h"
#include "Frontend/Preludes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Duration.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <utime.h>

using namespace llvm;

namespace synclint {

/// How long to wait for another process that is making the same entry.
constexpr std::chrono::milliseconds Patience(30'000);

static std::string digest(ArrayRef<std::string> Parts) {
  BLAKE3 Hasher;
  for (const std::string &Part : Parts)
    Hasher.update(StringRef(Part.c_str(), Part.size() + 1));
  return toHex(Hasher.final<16>(), /*LowerCase=*/true);
}

/// Ties the bytes to the entry's name, so that no entry can pass for another.
static uint64_t checksum(StringRef Bytes, StringRef Key) {
  return xxh3_64bits(Bytes) ^ xxh3_64bits(Key);
}

static void appendNumber(std::string &Bytes, uint64_t Number) {
  raw_string_ostream OS(Bytes);
  support::endian::write(OS, Number, endianness::little);
}

static uint64_t takeLastNumber(StringRef &Bytes) {
  uint64_t Number = support::endian::read64le(Bytes.end() - sizeof(uint64_t));
  Bytes = Bytes.drop_back(sizeof(uint64_t));
  return Number;
}

std::optional<HeaderCache::Entry> HeaderCache::load(const std::string &Key) {
  std::string Path = Directory + "/" + Key;
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer || (*Buffer)->getBufferSize() < 2 * sizeof(uint64_t))
    return std::nullopt;
  StringRef Bytes = (*Buffer)->getBuffer();
  uint64_t Checksum = takeLastNumber(Bytes);
  if (Checksum != checksum(Bytes, Key))
    return std::nullopt;
  uint64_t Size = takeLastNumber(Bytes);
  auto Dependencies = decodeDependencies(Bytes.substr(Size));
  if (!Dependencies || !Disk.stillHold(*Dependencies))
    return std::nullopt;
  utime(Path.c_str(), nullptr);
  return Entry{std::move(*Buffer), Bytes.take_front(Size),
               std::move(*Dependencies), Checksum};
}

std::optional<HeaderCache::Entry>
HeaderCache::obtain(const std::string &Key, const CompilationSetup &Layer) {
  if (std::optional<Entry> Found = load(Key))
    return Found;

  // Where nothing can be written, precompiling would be a waste.
  std::string Path = Directory + "/" + Key;
  std::error_code EC = sys::fs::create_directories(
      Directory, /*IgnoreExisting=*/true, sys::fs::owner_all);
  raw_fd_ostream LockFile(Path + ".lock", EC);
  if (EC)
    return std::nullopt;
  auto Lock = expectedToOptional(LockFile.tryLockFor(Patience));
  if (std::optional<Entry> Found = load(Key))
    return Found;

  std::string Bytes;
  std::vector<Dependency> Dependencies = Files.disk().recordSeparately(
      [&] { Bytes = Compilation::precompile(Layer, Files).value_or(""); });
  uint64_t Size = Bytes.size();
  Bytes += encodeDependencies(Dependencies);
  appendNumber(Bytes, Size);
  appendNumber(Bytes, checksum(Bytes, Key));
  consumeError(
      writeAtomically(Path, Bytes, sys::fs::owner_read | sys::fs::owner_write));
  (void)sys::fs::remove(Path + ".lock");
  return load(Key);
}

/// The flags that can affect \p Header. The user's forced headers follow it.
static std::vector<std::string> argumentsFor(const ForcedHeader &Header,
                                             ArrayRef<std::string> Arguments) {
  std::vector<std::string> Kept;
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    bool IsMacro = Argument.starts_with("-D") || Argument.starts_with("-U");
    if (Argument == "-include" &&
        !StringRef(Arguments.front()).starts_with(VirtualPreludeRoot))
      Arguments.consume_front();
    else if (!(Header.IsPortable && IsMacro &&
               isArchitectureMacro(Argument.drop_front(2))))
      Kept.push_back(Argument.str());
  }
  return Kept;
}

void HeaderCache::substitute(CompilationSetup &Setup) {
  InUse.clear();
  if (Directory.empty() || is_contained(Setup.Arguments, "-imacros"))
    return;
  CompilationSetup Layer = Setup;
  std::string Below = preludeDigest().str() + environmentKey();
  while (!Setup.ForcedHeaders.empty()) {
    // A forced header is built in, or else named after its text.
    const ForcedHeader &Header = Setup.ForcedHeaders.front();
    Layer.ForcedHeaders = {Header};
    Layer.Arguments = argumentsFor(Header, Setup.Arguments);
    std::optional<Entry> Found =
        obtain(digest({Below, Header.Path, digest(Layer.Arguments)}), Layer);
    if (!Found || Found->Precompiled.empty())
      return;
    Below = utohexstr(Found->Checksum);
    Layer.PrecompiledHeader = (VirtualPreludeRoot + "/" + Below + ".pch").str();
    Files.addBinary(Layer.PrecompiledHeader,
                    MemoryBufferRef(Found->Precompiled, ""));
    Files.disk().add(Found->Dependencies);
    InUse.push_back(std::move(*Found));

    Setup.PrecompiledHeader = Layer.PrecompiledHeader;
    Setup.ForcedHeaders.erase(Setup.ForcedHeaders.begin());
  }
}

} // namespace synclint
