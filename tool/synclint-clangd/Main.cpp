//===- Main.cpp - clangd with synclint's checks built in ------------------===//

#include "Frontend/Command/DeviceCommand.h"
#include <memory>

// clangd's headers are not installed.
namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

/// Stands for SymbolIndex, of which none is ever made here.
struct NoIndex {};

namespace remote {
/// The remote index would need gRPC. clangd takes null as not having it.
std::unique_ptr<NoIndex> getClient(llvm::StringRef, llvm::StringRef) {
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd

int main(int Argc, char **Argv) {
  // clangd would look for Clang's headers beside this program.
  std::string Resources = "--resource-dir=" + synclint::resourceDirectory();
  std::vector<char *> Args(Argv, Argv + Argc + 1);
  Args.insert(Args.begin() + 1, Resources.data());
  return clang::clangd::clangdMain(Argc + 1, Args.data());
}
