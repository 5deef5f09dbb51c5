//===- KeepBodies.cpp - Lets the checks see into headers ------------------===//
//
// clangd skips the function bodies in the headers that a file starts with,
// which would hide their barriers and launches. A body is skipped only if every
// consumer agrees, and this plugin's does not.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Command/Toolkit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace synclint {
namespace {

class BodyKeeper : public ASTConsumer {
public:
  explicit BodyKeeper(CompilerInstance &Compiler) {
    for (const auto &Entry : Compiler.getHeaderSearchOpts().UserEntries)
      if (toolkitHeadersIn(Entry.Path, Compiler.getVirtualFileSystem()))
        Toolkits.push_back(Entry.Path + "/");
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceManager &SM = D->getASTContext().getSourceManager();
    const FunctionDecl *Function = D->getAsFunction();
    // Only the open file's kernels are checked.
    if (Function && Function->hasAttr<CUDAGlobalAttr>())
      return true;
    if (!Function || !SM.isInSystemHeader(D->getLocation()))
      return false;
    if (!Function->hasAttr<CUDADeviceAttr>())
      return true;
    // Each edit would instantiate the toolkit's templates again, and the models
    // say which of them synchronise.
    StringRef File = SM.getFilename(SM.getExpansionLoc(D->getLocation()));
    return Function->isTemplated() &&
           llvm::any_of(Toolkits,
                        [&](StringRef Root) { return File.starts_with(Root); });
  }

private:
  std::vector<std::string> Toolkits;
};

class KeepBodies : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // Or each edit would instantiate what the kept bodies use.
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    return std::make_unique<BodyKeeper>(Compiler);
  }
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    // Completion skips all bodies but one, and runs no checks.
    return Compiler.getLangOpts().CUDA && !Compiler.hasCodeCompletionConsumer();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<KeepBodies>
    Registration("synclint-keep-bodies", "Parses function bodies in headers.");

} // namespace synclint
