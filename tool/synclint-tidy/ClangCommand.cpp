//===- ClangCommand.cpp - Commands for Clang's own tools ------------------===//

#include "synclint-tidy/ClangCommand.h"
#include "Config/ConfigurationFinder.h"
#include "Frontend/Command/GpuDatabase.h"
#include "Frontend/Files/Preludes.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace synclint {

/// Beside the result cache and not in it, where files may vanish at any time.
static Expected<std::string> installInUserCache() {
  SmallString<256> Directory;
  if (!sys::path::cache_directory(Directory))
    return createStringError("no folder for the built-in headers; set "
                             "XDG_CACHE_HOME");
  sys::path::append(Directory, "synclint-headers");
  return installPreludes(Directory);
}

Error adaptForClang(clang::tooling::CompileCommand &Command) {
  auto NamesPrelude = [](StringRef Arg) {
    return Arg.contains(preludeDigest());
  };
  if (any_of(Command.CommandLine, NamesPrelude) || !isGpuCommand(Command))
    return Error::success();
  Expected<std::string> PreludeRoot = installInUserCache();
  if (!PreludeRoot)
    return PreludeRoot.takeError();

  SmallString<256> File(Command.Filename);
  sys::path::make_absolute(Command.Directory, File);
  sys::path::remove_dots(File, /*remove_dot_dot=*/true);
  clang::tooling::CompileCommand Configured = Command;
  // The check reports a broken configuration where the user sees it.
  ConfigurationFinder Finder;
  if (Expected<const Configuration &> Config = Finder.find(File))
    append_range(Configured.CommandLine, Config->Flags);
  else
    consumeError(Config.takeError());
  return toDeviceCommand(Configured, *PreludeRoot).moveInto(Command);
}

} // namespace synclint
