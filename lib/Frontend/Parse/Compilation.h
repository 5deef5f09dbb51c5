//===- Compilation.h - One run of Clang -------------------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_COMPILATION_H
#define SYNCLINT_FRONTEND_PARSE_COMPILATION_H

#include "Frontend/Files/Workspace.h"
#include "Frontend/Parse/ErrorClassifier.h"
#include "Frontend/Parse/UserDeclIndex.h"
#include "llvm/Support/Error.h"

namespace clang {
class ASTContext;
class CompilerInstance;
class FileManager;
class FrontendAction;
class Preprocessor;
} // namespace clang

namespace synclint {

struct ForcedHeader {
  std::string Path;
  /// Whether it tests no architecture macro. Such headers come first.
  bool IsPortable = false;
};

struct CompilationSetup {
  /// From DeviceCommand::arguments().
  std::vector<std::string> Arguments;
  /// The toolkit's include folder, or empty.
  std::string ToolkitHeaders;
  /// Stands for the first of the headers that are included by force. May be
  /// empty.
  std::string PrecompiledHeader;
  /// The encoded UserDeclIndex of that.
  llvm::StringRef PrecompiledIndex;
  /// The rest of those, which come before the user's own.
  std::vector<ForcedHeader> ForcedHeaders;
  /// Texts to read in place of files, by path.
  std::map<std::string, std::string> Replacements;
};

struct PrecompiledHeader {
  /// Empty if the headers have errors.
  llvm::SmallString<0> Bytes;
  /// Every identifier that was read, and every header that was looked for. Each
  /// stands between two line ends.
  std::string Identifiers = "\n", HeaderNames = "\n";
  std::string EncodedIndex;
};

/// A parsed file, with the AST and all else that Clang made of it.
class Compilation {
public:
  /// Missing headers are looked for in \p Repo.
  static llvm::Expected<std::unique_ptr<Compilation>>
  parse(llvm::StringRef File, const CompilationSetup &Setup, Workspace &Files,
        Repository &Repo);

  /// Sets up a preprocessor that reads through \p Manager, and has \p Lex run
  /// it. The result has no AST.
  static llvm::Expected<std::unique_ptr<Compilation>>
  preprocess(llvm::StringRef File, const CompilationSetup &Setup,
             Workspace &Files, Repository &Repo, clang::FileManager &Manager,
             llvm::function_ref<void(clang::Preprocessor &)> Lex);

  /// Precompiles the forced headers. Only the user's need \p Repo.
  static PrecompiledHeader precompile(const CompilationSetup &Setup,
                                      Workspace &Files, Repository *Repo);

  ~Compilation();

  clang::ASTContext &context() const;
  clang::Preprocessor &preprocessor() const;

  ParseLog Log;
  UserDeclIndex Own;
  ErrorKinds Kinds;
  /// Lines for -v.
  std::vector<std::string> Details;

private:
  Compilation();
  llvm::Error begin(llvm::StringRef File, const CompilationSetup &Setup,
                    Workspace &Files,
                    std::unique_ptr<clang::FrontendAction> Work,
                    clang::FileManager *Manager = nullptr);
  llvm::Error execute(Workspace &Files, Repository &Repo);

  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Action;
};

} // namespace synclint

#endif
