//===- CheckFile.cpp - Parses one file and analyses it --------------------===//

#include "Frontend/CheckFile.h"
#include "Checks/Analyze.h"
#include "Frontend/DeviceCommand.h"
#include "Frontend/ParseRecorder.h"
#include "Frontend/Preludes.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace llvm;

namespace synclint {
namespace {
class ErrorLogger : public DiagnosticConsumer {
public:
  ErrorLogger(CompilerInstance &Compiler, ParseLog &Log)
      : Compiler(Compiler), Log(Log) {}
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level >= DiagnosticsEngine::Error)
      recordError(Info, Compiler.hasSema() ? &Compiler.getSema() : nullptr,
                  Log);
  }

private:
  CompilerInstance &Compiler;
  ParseLog &Log;
};
} // namespace

Expected<FileResult> checkFile(const FileRequest &Request) {
  auto Disk = makeIntrusiveRefCnt<RecordingFileSystem>();
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto FS = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Disk);
  FS->pushOverlay(Memory);
  FS->pushOverlay(preludeFileSystem());
  if (!Request.WorkingDirectory.empty())
    FS->setCurrentWorkingDirectory(Request.WorkingDirectory);
  for (const auto &[Path, Text] : Request.Contents)
    Memory->addFile(Path, 0, MemoryBuffer::getMemBuffer(Text, Path));
  SmallString<256> Absolute(Request.File);
  FS->makeAbsolute(Absolute);
  std::string File(Absolute);
  if (auto Text = FS->getBufferForFile(File); !Text)
    return createStringError("cannot read the file: " +
                             Text.getError().message());

  Expected<DeviceCommand> Command = DeviceCommand::create(
      File, Request.Flags, *FS->getCurrentWorkingDirectory(), *FS);
  if (!Command)
    return Command.takeError();
  std::string Architecture = Command->mainArchitecture();
  std::vector<std::string> Args =
      Command->arguments(Architecture, VirtualPreludeRoot);
  append_values(Args, "-Wno-everything", File);
  CreateInvocationOptions Options;
  Options.VFS = FS;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      map_to_vector(Args, [](const std::string &Arg) { return Arg.c_str(); }),
      Options);
  if (!Invocation)
    return createStringError("Clang rejects the flags");
  acceptNvccDialect(*Invocation);

  ParseLog Log;
  CompilerInstance Compiler(Invocation);
  Compiler.setVirtualFileSystem(FS);
  Compiler.createDiagnostics(new ErrorLogger(Compiler, Log));
  Compiler.getDiagnostics().setFatalsAsError(true);
  SyntaxOnlyAction Action;
  if (!Compiler.createTarget() ||
      !Action.BeginSourceFile(Compiler, Compiler.getFrontendOpts().Inputs[0]))
    return createStringError("Clang cannot start");
  recordPreprocessing(Compiler.getPreprocessor(), Log);
  if (Error E = Action.Execute())
    return E;
  FileResult Checked;
  Checked.Passes.push_back(
      {Architecture, analyze(Compiler.getASTContext(), Log, Request.Analysis)});
  Action.EndSourceFile();
  Checked.Dependencies = Disk->dependencies();
  return Checked;
}

} // namespace synclint
