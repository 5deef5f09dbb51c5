//===- GpuDatabase.cpp - GPU builds as Clang can parse them ---------------===//

#include "Frontend/GpuDatabase.h"
#include "Frontend/DeviceCommand.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;

namespace synclint {
namespace {

std::string absoluteFile(const CompileCommand &Command) {
  SmallString<256> File(Command.Filename);
  sys::path::make_absolute(Command.Directory, File);
  return std::string(File);
}

class GpuDatabase : public CompilationDatabase {
public:
  GpuDatabase(std::unique_ptr<CompilationDatabase> Base,
              std::string PreludeRoot)
      : Base(std::move(Base)), PreludeRoot(std::move(PreludeRoot)) {}

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    return adapt(Base->getCompileCommands(File));
  }
  std::vector<CompileCommand> getAllCompileCommands() const override {
    return adapt(Base->getAllCompileCommands());
  }
  std::vector<std::string> getAllFiles() const override {
    return Base->getAllFiles();
  }

private:
  std::vector<CompileCommand>
  adapt(std::vector<CompileCommand> Commands) const {
    for (CompileCommand &Command : Commands)
      if (isGpuCommand(Command))
        consumeError(toDeviceCommand(Command, PreludeRoot).moveInto(Command));
    return Commands;
  }

  std::unique_ptr<CompilationDatabase> Base;
  std::string PreludeRoot;
};

} // namespace

bool isGpuCommand(const CompileCommand &Command) {
  auto FS = vfs::getRealFileSystem();
  std::optional<CompileFlags> Flags = expectedToOptional(
      translateFlags(Command.CommandLine, Command.Directory, *FS));
  return (Flags && Flags->Language) ||
         dialectOfFile(absoluteFile(Command), *FS);
}

Expected<CompileCommand> toDeviceCommand(const CompileCommand &Command,
                                         StringRef PreludeRoot) {
  Expected<DeviceCommand> Device =
      DeviceCommand::create(absoluteFile(Command), Command.CommandLine,
                            Command.Directory, *vfs::getRealFileSystem());
  if (!Device)
    return Device.takeError();
  CompileCommand Adapted = Command;
  Adapted.CommandLine =
      Device->arguments(Device->mainArchitecture(), PreludeRoot);
  Adapted.CommandLine.push_back(absoluteFile(Command));
  return Adapted;
}

std::unique_ptr<CompilationDatabase>
adaptGpuCommands(std::unique_ptr<CompilationDatabase> Base,
                 std::string PreludeRoot) {
  return std::make_unique<GpuDatabase>(std::move(Base), std::move(PreludeRoot));
}

} // namespace synclint
