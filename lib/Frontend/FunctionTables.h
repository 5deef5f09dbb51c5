//===- FunctionTables.h - Functions that are only listed --------*- C++ -*-===//
//
// A constexpr function that picks one of many functions makes Clang instantiate
// them all. Only those that are picked, or used elsewhere, can ever run.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_FUNCTIONTABLES_H
#define SYNCLINT_FRONTEND_FUNCTIONTABLES_H

#include "Frontend/Inventory.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/DenseSet.h"

namespace synclint {

class FunctionTables : private clang::DynamicRecursiveASTVisitor {
public:
  /// \p Own may gain instantiations between calls.
  explicit FunctionTables(const Inventory &Own);

  /// Whether \p F is in a table, and nothing that may run is known to use it.
  bool isOnlyListed(const clang::FunctionDecl &F);
  /// Looks for such uses in the code that it has not yet seen.
  void findUses();

private:
  void findListed(const clang::Stmt &Code);
  void use(clang::Decl *D);
  void use(const clang::APValue &Value);

  bool TraverseDecl(clang::Decl *D) override;
  bool VisitDeclRefExpr(clang::DeclRefExpr *E) override;
  bool VisitMemberExpr(clang::MemberExpr *E) override;
  bool VisitCXXConstructExpr(clang::CXXConstructExpr *E) override;

  const Inventory &Own;
  /// How many of the instantiations were searched for each.
  size_t SearchedForTables = 0, SearchedForUses = 0;
  llvm::DenseSet<const clang::Decl *> Listed, Used;
  std::vector<clang::Decl *> Unsearched;
};

} // namespace synclint

#endif
