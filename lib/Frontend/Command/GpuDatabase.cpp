//===- GpuDatabase.cpp - GPU builds as Clang can parse them ---------------===//

#include "Frontend/Command/GpuDatabase.h"
#include "Frontend/Command/DeviceCommand.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace synclint {

static std::string absoluteFile(const CompileCommand &Command) {
  SmallString<256> File(Command.Filename);
  sys::path::make_absolute(Command.Directory, File);
  return std::string(File);
}

bool isGpuCommand(const CompileCommand &Command) {
  auto FS = vfs::getRealFileSystem();
  std::optional<CompileFlags> Flags = expectedToOptional(
      translateFlags(Command.CommandLine, Command.Directory, *FS));
  return (Flags && Flags->Language) ||
         dialectOfFile(absoluteFile(Command), *FS);
}

bool isDeviceLink(const CompileCommand &Command) {
  std::optional<CompileFlags> Flags = expectedToOptional(translateFlags(
      Command.CommandLine, Command.Directory, *vfs::getRealFileSystem()));
  // Given a source, nvcc compiles it first.
  return Flags && Flags->LinksDeviceCode &&
         none_of(findOperands(Command.CommandLine), [](const Operand &Input) {
           return is_contained({".cu", ".cc", ".cpp", ".cxx"},
                               sys::path::extension(Input.Word));
         });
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
  if (Device->Flags.Standard.empty())
    erase(Adapted.CommandLine, "-std=" + DefaultStandard.str());
  Adapted.CommandLine.push_back(absoluteFile(Command));
  return Adapted;
}

} // namespace synclint
