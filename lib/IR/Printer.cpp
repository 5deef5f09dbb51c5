//===- Printer.cpp - The IR as text, for debugging ------------------------===//

#include "IR/Printer.h"
#include "llvm/Support/raw_ostream.h"

namespace synclint {

static constexpr const char *OpcodeNames[] = {"const",
                                              "undef",
                                              "address",
                                              "param",
                                              "argument",
                                              "symbolic",
                                              "register",
                                              "unknown",
                                              "add",
                                              "sub",
                                              "mul",
                                              "div",
                                              "rem",
                                              "shl",
                                              "shr",
                                              "and",
                                              "or",
                                              "xor",
                                              "min",
                                              "max",
                                              "eq",
                                              "lt",
                                              "cast",
                                              "offset",
                                              "select",
                                              "choose",
                                              "opaque",
                                              "copy",
                                              "isconstant",
                                              "phi",
                                              "merge",
                                              "declare",
                                              "load",
                                              "store",
                                              "call",
                                              "launch",
                                              "launchargument",
                                              "kernelquery",
                                              "sync",
                                              "shuffle",
                                              "reduce",
                                              "ballot",
                                              "matchany",
                                              "activemask",
                                              "butterfly",
                                              "assumed",
                                              "assume",
                                              "jump",
                                              "branch",
                                              "return",
                                              "exit",
                                              "trap"};
static_assert(std::size(OpcodeNames) == static_cast<size_t>(Opcode::Trap) + 1);

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Instruction &I) {
  OS << '%' << I.Id << " = " << OpcodeNames[static_cast<size_t>(I.Op)];
  if (I.Ty.Class != Type::Void)
    OS << '.' << "vbsupo"[I.Ty.Class] << I.Ty.bits();
  for (const Instruction *Operand : I.Operands)
    OS << " %" << Operand->Id;
  if (I.Imm != 0)
    OS << " #" << I.Imm;
  if (I.Memory)
    OS << " &" << I.Memory->Name;
  if (I.Callee)
    OS << " @" << I.Callee->Name;
  if (!I.Name.empty())
    OS << " '" << I.Name << "'";
  if (I.Constant)
    OS << " == " << *I.Constant;
  return OS;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Body &Code) {
  for (const Block *B : Code.Blocks) {
    OS << 'b' << B->Id << ':';
    for (const Instruction *I : B->Instructions)
      OS << "\n  " << *I;
    for (const Block *Successor : B->Successors)
      OS << " b" << Successor->Id;
    OS << '\n';
  }
  return OS;
}

} // namespace synclint
