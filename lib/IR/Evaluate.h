//===- Evaluate.h - Integer arithmetic on constants -------------*- C++ -*-===//

#ifndef SYNCLINT_IR_EVALUATE_H
#define SYNCLINT_IR_EVALUATE_H

#include "IR/IR.h"

namespace synclint {

/// Wraps \p Value to a type, and extends it to 64 bits by the type's sign.
int64_t wrapTo(Type Ty, int64_t Value);

/// Applies an arithmetic instruction to the values of its operands. Gives
/// nothing where C++ leaves the result undefined.
std::optional<int64_t> evaluate(const Instruction &I,
                                llvm::ArrayRef<int64_t> Operands);
/// Gives nothing unless all the operands are known to be constant.
std::optional<int64_t> evaluate(const Instruction &I);

} // namespace synclint

#endif
