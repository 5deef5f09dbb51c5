//===- Printer.h - The IR as text -------------------------------*- C++ -*-===//
//
// A line is a list of words. What has its default value is left out.
//
//   object &tile shared base=1048576
//   function @k kernel
//   parameter s32 name="n"
//   b0:
//     %0 = register.u32 reg=0
//     %1 = param.s32 name="n"
//     %2 = lt.b1 %0 %1
//     %3 = branch %2 b1 b2 LoopTest
//   ...
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_IR_PRINTER_H
#define SYNCLINT_IR_PRINTER_H

#include "IR/IR.h"

namespace synclint {

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Instruction &I);
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Body &Code);

/// Prints what readModule reads: \p Functions, the objects that they name, and
/// declarations of the other functions that they name.
void printModule(llvm::raw_ostream &OS,
                 llvm::ArrayRef<const Function *> Functions);

} // namespace synclint

#endif
