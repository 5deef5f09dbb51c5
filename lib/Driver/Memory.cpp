//===- Memory.cpp - The memory that workers take --------------------------===//

#include "Driver/Memory.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <algorithm>
#include <limits>
#include <malloc.h>

using namespace llvm;

namespace synclint {

constexpr uint64_t Unlimited = std::numeric_limits<uint64_t>::max();

/// The rest of the line after \p Label in one of the kernel's files.
static std::string readField(const Twine &Path, StringRef Label = "") {
  auto Buffer = MemoryBuffer::getFileAsStream(Path);
  if (!Buffer)
    return {};
  StringRef Text = (*Buffer)->getBuffer();
  if (!Label.empty())
    Text = Text.split(Label).second;
  return Text.split('\n').first.trim().str();
}

static uint64_t readBytes(const Twine &Path, StringRef Label = "") {
  std::string Field = readField(Path, Label);
  StringRef Text = Field;
  uint64_t Number = 0;
  if (Text.consumeInteger(10, Number))
    return Unlimited;
  return Text == " kB" ? Number * 1024 : Number;
}

uint64_t availableMemory() {
  uint64_t Bytes =
      std::min(readBytes("/proc/meminfo", "MemAvailable:"),
               readBytes("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
  std::string OwnGroup = readField("/proc/self/cgroup", "0::");
  for (StringRef Group = OwnGroup; !Group.empty();
       Group = sys::path::parent_path(Group))
    Bytes =
        std::min(Bytes, readBytes("/sys/fs/cgroup" + Group + "/memory.max"));
  return Bytes;
}

void tuneHeap() {
  // Memory that goes back to the system after each kernel would have to be
  // faulted in again for the next.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_TOP_PAD, 1 << 22);
}

} // namespace synclint
