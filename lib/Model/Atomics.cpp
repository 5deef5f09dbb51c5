//===- Atomics.cpp - What an atomic operation computes --------------------===//

#include "Model/Atomics.h"
#include "llvm/ADT/StringExtras.h"

namespace synclint {

using enum AtomicOperation;

// The first match wins, since "and" also joins the words of other names.
static constexpr std::pair<llvm::StringLiteral, AtomicOperation> Words[] = {
    {"cas", CompareExchange},
    {"compare", CompareExchange},
    {"load", Load},
    {"store", Store},
    {"exch", Exchange},
    {"exchange", Exchange},
    {"xchg", Exchange},
    {"swap", Exchange},
    {"add", Add},
    {"sub", Sub},
    {"min", Min},
    {"max", Max},
    {"inc", Increment},
    {"dec", Decrement},
    {"xor", Xor},
    {"or", Or},
    {"nand", Other},
    {"test", Other},
    {"umin", Other},
    {"umax", Other},
    {"and", And},
};

AtomicOperation findAtomicOperation(llvm::StringRef Name) {
  const std::string Spelled = llvm::convertToSnakeFromCamelCase(Name);
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(Spelled, Parts, "_.");
  for (const auto &[Word, Operation] : Words)
    if (llvm::is_contained(Parts, Word))
      return Operation;
  return Other;
}

bool givesNewValue(llvm::StringRef Name) {
  return Name.rtrim("_0123456789").ends_with("_fetch");
}

} // namespace synclint
