//===- DeviceCommand.h - Clang's command for one device pass ----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_COMMAND_DEVICECOMMAND_H
#define SYNCLINT_FRONTEND_COMMAND_DEVICECOMMAND_H

#include "Frontend/Command/Toolkit.h"

namespace synclint {

/// For a build that names none.
constexpr llvm::StringLiteral DefaultStandard = "c++17";

/// How to parse one file, for whichever architecture.
struct DeviceCommand {
  /// Its Architectures are the newest first, and all of this Language.
  CompileFlags Flags;
  Dialect Language = Dialect::CUDA;
  /// None for the built-in headers.
  std::optional<Toolkit> Cuda;

  /// \p File is absolute, and need not exist.
  static llvm::Expected<DeviceCommand> create(llvm::StringRef File,
                                              llvm::ArrayRef<std::string> Args,
                                              llvm::StringRef WorkingDirectory,
                                              llvm::vfs::FileSystem &FS);

  /// The architecture to parse for, if only one.
  std::string mainArchitecture() const;

  /// Whether the code may rely on lockstep when parsed for \p Architecture. An
  /// old NVIDIA GPU that is only our guess excuses nothing.
  bool isLockstep(llvm::StringRef Architecture) const;

  /// The header that arguments() include first.
  std::string prelude(llvm::StringRef PreludeRoot) const;

  /// A command for Clang's driver that lacks only the file's name.
  std::vector<std::string> arguments(llvm::StringRef Architecture,
                                     llvm::StringRef PreludeRoot) const;
};

/// The language that a file's name and text show, if they show any.
std::optional<Dialect> dialectOfFile(llvm::StringRef File,
                                     llvm::vfs::FileSystem &FS);

/// Where Clang's own headers are: beside an installed synclint, or else in the
/// LLVM that it was built with.
std::string resourceDirectory();

} // namespace synclint

#endif
