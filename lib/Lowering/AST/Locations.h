//===- Locations.h - Clang's locations as plain data ------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_LOCATIONS_H
#define SYNCLINT_LOWERING_AST_LOCATIONS_H

#include "Core/Result.h"
#include "clang/AST/ASTContext.h"

namespace synclint {

/// A range inside a macro becomes the use of that macro.
Location locateTokens(const clang::ASTContext &Context,
                      clang::SourceRange Range);
Location locateText(const clang::ASTContext &Context,
                    clang::CharSourceRange Text);

} // namespace synclint

#endif
