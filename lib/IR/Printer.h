//===- Printer.h - The IR as text, for debugging ----------------*- C++ -*-===//

#ifndef SYNCLINT_IR_PRINTER_H
#define SYNCLINT_IR_PRINTER_H

#include "IR/IR.h"

namespace synclint {

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Instruction &I);
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Body &Code);

} // namespace synclint

#endif
