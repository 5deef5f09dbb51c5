//===- Hooks.cpp - What synclint-clangd does differently from clangd ------===//
//
// clangd has no extension points for its flags or its defaults, so the linker
// sends four of its internal calls here (--wrap; see CMakeLists.txt). Each hook
// goes on to call the original.
//
//===----------------------------------------------------------------------===//

#include "Config/ConfigurationFinder.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "synclint-tidy/ClangCommand.h"
#include "synclint-tidy/RemedySearch.h"
#include <unistd.h>

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;

namespace synclint {

using DatabasePtr = std::unique_ptr<CompilationDatabase>;
using TidyProvider = function_ref<void(ClangTidyOptions &, StringRef)>;

#define HOOK(Symbol, Return, Name, ...)                                        \
  Return Name(__VA_ARGS__) asm("__wrap_" Symbol);                              \
  Return Name##InClangd(__VA_ARGS__) asm("__real_" Symbol)

// CommandMangler::operator() sees every command on its way to the compiler.
HOOK(ADJUST_COMMAND, void, adjustCommand, const void *Mangler, CompileCommand &,
     StringRef File);
// inferMissingCompileCommands() lends headers the commands of other files.
HOOK(INFER_COMMANDS, DatabasePtr, inferCommands, DatabasePtr);
// isFastTidyCheck() knows only the checks that clangd's authors timed.
HOOK(IS_FAST_CHECK, std::optional<bool>, isFastCheck, StringRef Name);
// getTidyOptionsForFile() merges the defaults, .clang-tidy and .clangd.
HOOK(TIDY_OPTIONS, ClangTidyOptions, tidyOptions, TidyProvider, StringRef File);

/// Standard error is clangd's log. The command then fails in the editor too,
/// since Clang cannot read it either.
static void adaptOrLog(CompileCommand &Command) {
  if (Error E = adaptForClang(Command))
    errs() << "synclint: " + Command.Filename + ": " + toString(std::move(E)) +
                  "\n";
}

namespace {

class AdaptedDatabase : public CompilationDatabase {
public:
  explicit AdaptedDatabase(DatabasePtr Base) : Base(std::move(Base)) {}

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands = Base->getCompileCommands(File);
    for_each(Commands, adaptOrLog);
    return Commands;
  }
  std::vector<std::string> getAllFiles() const override {
    return Base->getAllFiles();
  }

private:
  DatabasePtr Base;
};

} // namespace

void adjustCommand(const void *Mangler, CompileCommand &Command,
                   StringRef File) {
  adaptOrLog(Command);
  adjustCommandInClangd(Mangler, Command, File);
  // The main thread answers the editor, and must not wait for a parse. It asks
  // only for a placeholder, until the file's own thread has the real command.
  if (gettid() != getpid())
    addRemedies(Command);
}

/// Inference drops the flags that Clang does not know, so nvcc's are translated
/// before it.
DatabasePtr inferCommands(DatabasePtr Base) {
  return inferCommandsInClangd(
      std::make_unique<AdaptedDatabase>(std::move(Base)));
}

std::optional<bool> isFastCheck(StringRef Name) {
  return findCheck(Name) ? true : isFastCheckInClangd(Name);
}

/// Turns on what the command line would check. Many .clang-tidy files start
/// with "-*", so only the globs that spell out "cuda-" may change that.
ClangTidyOptions tidyOptions(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Tidy = tidyOptionsInClangd(Provider, File);
  std::set<Check> Enabled = Options().Checks;
  ConfigurationFinder Finder;
  if (Expected<const Configuration &> Config = Finder.find(File))
    Enabled = Config->Analysis.Checks;
  else
    consumeError(Config.takeError());

  std::string Checks = Tidy.Checks.value_or("");
  std::string Ours = ",-cuda-*";
  for (Check Id : Enabled)
    Ours += "," + checkInfo(Id).Name.str();
  clang::tidy::GlobList Globs(Checks);
  for (const auto &Glob : Globs.getItems())
    if (Glob.Text.starts_with("cuda-"))
      Ours += (Glob.IsPositive ? "," : ",-") + Glob.Text.str();
  Tidy.Checks = Checks + Ours;
  return Tidy;
}

} // namespace synclint
