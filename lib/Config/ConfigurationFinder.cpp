//===- ConfigurationFinder.cpp - The .synclint.yaml of a file -------------===//

#include "Config/ConfigurationFinder.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using llvm::sys::path::parent_path;

namespace synclint {

const ConfigurationFinder::Entry &ConfigurationFinder::load(StringRef Folder) {
  auto [It, IsNew] = Folders.try_emplace(Folder);
  Entry &Loaded = It->second;
  if (!IsNew)
    return Loaded;

  SmallString<128> Path(Folder);
  sys::path::append(Path, ".synclint.yaml");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer) {
    if (Buffer.getError() != std::errc::no_such_file_or_directory)
      Loaded.Fault = {{Path.str().str()}, Buffer.getError().message()};
    return Loaded;
  }
  handleAllErrors(parseConfiguration(**Buffer).moveInto(Loaded.Config),
                  [&](const ConfigurationError &E) { Loaded.Fault = E.Fault; });
  return Loaded;
}

Expected<const Configuration &> ConfigurationFinder::find(StringRef File) {
  for (StringRef Folder = parent_path(File); !Folder.empty();
       Folder = parent_path(Folder)) {
    const Entry &Loaded = load(Folder);
    if (Loaded.Config)
      return *Loaded.Config;
    if (Loaded.Fault)
      return make_error<ConfigurationError>(*Loaded.Fault);
  }
  return Defaults;
}

const Configuration *ConfigurationFinder::findExcluding(StringRef Path) {
  for (StringRef Folder = parent_path(Path); !Folder.empty();
       Folder = parent_path(Folder)) {
    const Entry &Loaded = load(Folder);
    if (Loaded.Config && Loaded.Config->excludes(Path))
      return &*Loaded.Config;
  }
  return nullptr;
}

} // namespace synclint
