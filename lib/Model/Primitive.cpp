//===- Primitive.cpp - What a GPU primitive means -------------------------===//

#include "Model/Primitive.h"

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

std::optional<unsigned> findOperand(const Primitive &Row, char Role,
                                    unsigned Count) {
  const bool OmitsCount = Count < Row.Operands.size();
  unsigned Position = 0;
  for (const char Letter : Row.Operands) {
    if (Letter == 'c' && OmitsCount)
      continue;
    if (Letter == Role && Position < Count)
      return Position;
    ++Position;
  }
  return std::nullopt;
}

} // namespace synclint
