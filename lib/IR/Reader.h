//===- Reader.h - Reads the printed form of the IR --------------*- C++ -*-===//

#ifndef SYNCLINT_IR_READER_H
#define SYNCLINT_IR_READER_H

#include "IR/IR.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

namespace synclint {

/// Functions that were read from text.
class TextModule final : public Module {
public:
  Function &define(Function &F) override { return F; }
  unsigned warpSize() const override { return 32; }

  /// In the order of their lines.
  std::vector<Function *> Functions;
  std::deque<Object> Objects;

private:
  friend class IRReader;

  Storage Bodies;
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings{Arena};
  std::deque<Function> Owned;
};

/// Takes any text, and gives only functions that the verifier accepts.
llvm::Expected<std::unique_ptr<TextModule>> readModule(llvm::StringRef Text);

} // namespace synclint

#endif
