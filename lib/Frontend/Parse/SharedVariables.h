//===- SharedVariables.h - Shared variables with constructors ---*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_SHAREDVARIABLES_H
#define SYNCLINT_FRONTEND_PARSE_SHAREDVARIABLES_H

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"

namespace synclint {

/// Gives their attribute back to the variables that are declared `__Shared__`.
/// That has to wait until Clang has done checking them.
class SharedVariables : public clang::ASTMutationListener {
public:
  void DeclarationMarkedUsed(const clang::Decl *D) override {
    if (const auto *Mark = D->getAttr<clang::AnnotateAttr>();
        Mark && Mark->getAnnotation() == "shared")
      Marked.push_back(const_cast<clang::Decl *>(D));
  }

  void restore() {
    for (clang::Decl *D : Marked)
      D->addAttr(clang::CUDASharedAttr::CreateImplicit(D->getASTContext()));
  }

private:
  std::vector<clang::Decl *> Marked;
};

} // namespace synclint

#endif
