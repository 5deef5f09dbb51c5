//===- Spelling.h - The words of the printed form ---------------*- C++ -*-===//

#ifndef SYNCLINT_IR_SPELLING_H
#define SYNCLINT_IR_SPELLING_H

#include "IR/IR.h"

namespace synclint {

/// By Type::Kind.
inline constexpr llvm::StringLiteral TypeLetters = "vbsupo";
/// By Object::Kind.
inline constexpr llvm::StringLiteral SpaceWords[] = {"local", "shared",
                                                     "global", "constant"};

inline constexpr std::pair<llvm::StringLiteral, Flag> FlagWords[] = {
#define FLAG(Id, Bit) {#Id, Flag::Id},
#include "IR/Flags.def"
};

inline constexpr std::pair<llvm::StringLiteral, bool Function::*>
    FunctionWords[] = {{"kernel", &Function::IsKernel},
                       {"system", &Function::InSystemHeader},
                       {"constexpr", &Function::IsConstexpr},
                       {"dependent", &Function::IsDependent}};

} // namespace synclint

#endif
