//===- Main.cpp - clang-tidy for code that is built with nvcc -------------===//
//
// Takes clang-tidy's arguments. Makes commands that Clang can read for the
// files among them, and runs clang-tidy, with our checks linked in, on those.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Command/DeviceCommand.h"
#include "Frontend/Command/GpuDatabase.h"
#include "Support/Nesting.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include "synclint-tidy/ClangCommand.h"
#include "synclint-tidy/RemedySearch.h"
#include "clang/Tooling/CompilationDatabasePluginRegistry.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;
using namespace synclint;

static std::string absolute(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  (void)sys::fs::make_absolute(Absolute);
  sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return std::string(Absolute);
}

namespace {

using CommandsByFile = std::map<std::string, std::vector<CompileCommand>>;

struct Arguments {
  std::string BuildDirectory;
  /// Absolute.
  std::vector<std::string> Files;
  /// What follows "--".
  std::vector<std::string> Flags;
  /// For clang-tidy, files included.
  std::vector<std::string> Forwarded;
};

/// Given to clang-tidy as the build folder. It stands for AdaptedCommands.
constexpr const char *VirtualFolder = "/<synclint-tidy>";
CommandsByFile AdaptedCommands;

class AdaptedDatabase : public CompilationDatabase {
public:
  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    auto Found = AdaptedCommands.find(absolute(File));
    if (Found == AdaptedCommands.end())
      return {};
    std::vector<CompileCommand> Commands = Found->second;
    for_each(Commands, addRemedies);
    return Commands;
  }
};

class AdaptedDatabaseLoader : public CompilationDatabasePlugin {
  std::unique_ptr<CompilationDatabase>
  loadFromDirectory(StringRef Directory, std::string &) override {
    if (Directory != VirtualFolder)
      return nullptr;
    return std::make_unique<AdaptedDatabase>();
  }
};

} // namespace

static CompilationDatabasePluginRegistry::Add<AdaptedDatabaseLoader>
    Registration("synclint", "The commands that synclint-tidy has translated.");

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
static Expected<CommandsByFile> findCommands(Arguments &Args) {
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

  CommandsByFile Commands;
  FixedCompilationDatabase Loose(absolute("."), {});
  for (const std::string &File : Args.Files) {
    std::vector<CompileCommand> Found;
    if (Database)
      Found = Database->getCompileCommands(File);
    Commands[File] = Found.empty() ? Loose.getCompileCommands(File) : Found;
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
    Commands[absolute(File)] = Found;
  }
  return Commands;
}

static Error adaptCommands(Arguments &Args) {
  if (Error E = findCommands(Args).moveInto(AdaptedCommands))
    return E;
  for (auto &[File, Commands] : AdaptedCommands) {
    for (CompileCommand &Command : Commands) {
      append_range(Command.CommandLine, Args.Flags);
      if (Error E = adaptForClang(Command))
        return createFileError(File, std::move(E));
    }
  }
  return Error::success();
}

int main(int Argc, const char **Argv) {
  Arguments Args = splitArguments(ArrayRef(Argv, Argc).drop_front());
  ExitOnError("synclint-tidy: error: ",
              /*DefaultErrorExitCode=*/2)(adaptCommands(Args));

  // clang-tidy would look for Clang's headers beside this program.
  std::string Resources =
      "--extra-arg-before=-resource-dir=" + resourceDirectory();
  std::vector<const char *> Words = {Argv[0], "-p", VirtualFolder,
                                     Resources.c_str()};
  for (const std::string &Word : Args.Forwarded)
    Words.push_back(Word.c_str());
  return clang::tidy::clangTidyMain(Words.size(), Words.data());
}
