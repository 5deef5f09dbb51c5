//===- KeepBodies.cpp - Lets the checks see into headers ------------------===//
//
// clangd skips the function bodies in the headers that a file starts with,
// which would hide their barriers and launches. A body is skipped only if every
// consumer agrees, and this plugin's does not.
//
//===----------------------------------------------------------------------===//

#include "synclint-tidy/ParseObserver.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace synclint {
namespace {

class BodyKeeper : public ASTConsumer {
public:
  bool shouldSkipFunctionBody(Decl *Function) override {
    const ASTContext &Context = Function->getASTContext();
    if (!Context.getLangOpts().CUDA)
      return true;
    return Context.getSourceManager().isInSystemHeader(Function->getLocation());
  }
};

class KeepBodies : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().CUDA)
      makeLenient(Compiler);
    return std::make_unique<BodyKeeper>();
  }
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    // Completion skips all bodies but one, and runs no checks.
    return !Compiler.hasCodeCompletionConsumer();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<KeepBodies>
    Registration("synclint-keep-bodies", "Parses function bodies in headers.");

} // namespace synclint
