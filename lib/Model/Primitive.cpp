//===- Primitive.cpp - What a GPU primitive means -------------------------===//

#include "Model/Primitive.h"
#include "llvm/ADT/STLExtras.h"

namespace synclint {

bool matchesName(llvm::StringRef Pattern, llvm::StringRef Name) {
  return Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                   : Name == Pattern;
}

const Primitive *findRow(llvm::ArrayRef<Primitive> Table,
                         llvm::StringRef Name) {
  for (const Primitive &Row : Table)
    if (matchesName(Row.Name, Name))
      return &Row;
  return nullptr;
}

static bool containsAny(llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Words) {
  return llvm::any_of(
      Words, [&](llvm::StringRef Word) { return Name.contains(Word); });
}

bool namesStore(llvm::StringRef Name) {
  return containsAny(Name, {"store", "write", "atomic", "lds", "mem"});
}

bool namesSync(llvm::StringRef Name) {
  return containsAny(Name, {"sync", "barrier", "sema", "call", "swappc"});
}

} // namespace synclint
