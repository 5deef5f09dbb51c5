//===- LinkNames.h - How other files know a function ------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_LINKNAMES_H
#define SYNCLINT_LOWERING_AST_LINKNAMES_H

#include "Core/Linking.h"
#include "Lowering/AST/SourceIndex.h"

namespace synclint {

/// With its namespaces and template arguments.
std::string fullName(const clang::FunctionDecl &F);

/// Unlike a mangled name, it is the same in the host's pass and the device's,
/// and can be made for a declaration that has errors.
LinkName linkNameOf(const clang::FunctionDecl &F);

/// Whether \p F is a function of the user's that only another file can define.
bool isDefinedElsewhere(const clang::FunctionDecl &F);

/// Whether \p F is a definition that other files use as it is. One that sees a
/// template or an inline function has a copy of its own.
bool isDefinedForAll(const clang::FunctionDecl &F);

FunctionLinkage linkageOf(const clang::FunctionDecl &F);

/// Adds what the translation unit defines and lacks.
void listLinkNames(SourceIndex &Index, Linkage &Into);

} // namespace synclint

#endif
