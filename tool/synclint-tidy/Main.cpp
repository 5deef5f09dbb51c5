//===- Main.cpp - Runs stock clang-tidy on code that is built with nvcc ---===//
//
// Takes clang-tidy's arguments. Writes a database that Clang can read for the
// files among them, and runs clang-tidy on it with the plugin loaded.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Command/DeviceCommand.h"
#include "Frontend/Command/GpuDatabase.h"
#include "Support/Nesting.h"
#include "synclint-tidy/ClangCommand.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace clang::tooling;
using namespace synclint;

namespace {

struct Arguments {
  std::string BuildDirectory;
  /// Absolute.
  std::vector<std::string> Files;
  /// What follows "--".
  std::vector<std::string> Flags;
  /// For clang-tidy, files included.
  std::vector<std::string> Forwarded;
};

} // namespace

static std::string absolute(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  (void)sys::fs::make_absolute(Absolute);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return std::string(Absolute);
}

/// llvm::cl cannot pass on options that it does not know.
static Arguments splitArguments(ArrayRef<const char *> Argv) {
  Arguments Args;
  while (!Argv.empty()) {
    StringRef Arg = Argv.consume_front();
    if (Arg == "--") {
      append_range(Args.Flags, Argv);
      break;
    }
    if ((Arg == "-p" || Arg == "--p") && !Argv.empty()) {
      Args.BuildDirectory = Argv.consume_front();
    } else if (Arg.consume_front("-p=") || Arg.consume_front("--p=")) {
      Args.BuildDirectory = Arg;
    } else {
      Args.Forwarded.push_back(Arg.str());
      // clang-tidy would skip a missing file that has no command, and succeed.
      if (sys::fs::is_regular_file(Arg) ||
          (!Arg.starts_with('-') &&
           dialectOfFile(Arg, *vfs::getRealFileSystem())))
        Args.Files.push_back(absolute(Arg));
    }
  }
  return Args;
}

/// The commands of the named files. With none named, those of the build's GPU
/// files, which are then added to the arguments.
static Expected<std::vector<CompileCommand>> findCommands(Arguments &Args) {
  std::unique_ptr<CompilationDatabase> Database;
  if (!Args.BuildDirectory.empty()) {
    std::string Path = Args.BuildDirectory + "/compile_commands.json";
    // Clang reads it as YAML.
    if (auto Buffer = MemoryBuffer::getFile(Path))
      if (Error E = checkYAMLNesting((*Buffer)->getBuffer()))
        return createFileError(Path, std::move(E));
    std::string Problem;
    Database = JSONCompilationDatabase::loadFromFile(
        Path, Problem, JSONCommandLineSyntax::AutoDetect);
    if (!Database)
      return createStringError(Args.BuildDirectory + ": " + Problem);
  }

  std::vector<CompileCommand> Commands;
  FixedCompilationDatabase Loose(absolute("."), {});
  for (const std::string &File : Args.Files) {
    std::vector<CompileCommand> Found;
    if (Database)
      Found = Database->getCompileCommands(File);
    append_range(Commands,
                 Found.empty() ? Loose.getCompileCommands(File) : Found);
  }
  if (!Database || !Args.Files.empty())
    return Commands;

  std::vector<std::string> Files = Database->getAllFiles();
  sort(Files);
  for (const std::string &File : Files) {
    std::vector<CompileCommand> Found = Database->getCompileCommands(File);
    erase_if(Found, isDeviceLink);
    if (none_of(Found, isGpuCommand))
      continue;
    Args.Forwarded.push_back(File);
    append_range(Commands, Found);
  }
  return Commands;
}

static Error writeDatabase(Arguments &Args, StringRef Path) {
  Expected<std::vector<CompileCommand>> Commands = findCommands(Args);
  if (!Commands)
    return Commands.takeError();
  json::Array Entries;
  for (CompileCommand &Command : *Commands) {
    append_range(Command.CommandLine, Args.Flags);
    if (Error E = adaptForClang(Command))
      return createFileError(Command.Filename, std::move(E));
    Entries.push_back(json::Object{{"directory", Command.Directory},
                                   {"file", Command.Filename},
                                   {"arguments", Command.CommandLine}});
  }
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << json::Value(std::move(Entries));
    return Error::success();
  });
}

static Expected<int> runClangTidy(ArrayRef<const char *> Argv) {
  static int Anchor;
  std::string Plugin = absolute(sys::fs::getMainExecutable(Argv[0], &Anchor) +
                                "/../../lib/libsynclint-tidy.so");
  // clang-tidy would go on without it and report success.
  if (std::error_code EC = sys::fs::access(Plugin, sys::fs::AccessMode::Exist))
    return createFileError(Plugin, EC);

  SmallString<256> Scratch;
  if (std::error_code EC =
          sys::fs::createUniqueDirectory("synclint-tidy", Scratch))
    return createFileError(Scratch, EC);
  scope_exit Cleanup([&] { (void)sys::fs::remove_directories(Scratch); });
  Arguments Args = splitArguments(Argv.drop_front());
  if (Error E = writeDatabase(Args, (Scratch + "/compile_commands.json").str()))
    return E;

  SmallVector<StringRef> Command = {SYNCLINT_CLANG_TIDY, "--load", Plugin, "-p",
                                    Scratch};
  append_range(Command, Args.Forwarded);
  std::string Problem;
  int Status = sys::ExecuteAndWait(Command[0], Command, /*Env=*/std::nullopt,
                                   /*Redirects=*/{}, /*SecondsToWait=*/0,
                                   /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    return createStringError(Command[0] + ": " + Problem);
  return Status;
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  ExitOnError Check("synclint-tidy: error: ", /*DefaultErrorExitCode=*/2);
  return Check(runClangTidy(ArrayRef(Argv, Argc)));
}
