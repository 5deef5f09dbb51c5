//===- SyncWords.cpp - Sync points in text that has no AST ----------------===//

#include "Model/SyncWords.h"
#include "Model/Cub.h"
#include "Model/Groups.h"
#include "Model/Intrinsics.h"
#include "Model/Ptx.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace synclint {

static bool waits(const Primitive *Row) {
  return Row && Row->Sync != Waits::Nobody;
}

bool spellsSyncPoint(StringRef Token) {
  if (!Token.ends_with("\""))
    return isReservedName(Token) && waits(findIntrinsic("", Token));
  std::string Assembly = Token.split('"').second.drop_back().str();
  for (size_t At = 0; (At = Assembly.find('\\', At)) != std::string::npos;)
    Assembly.replace(At, 2, "\n");
  for (const AsmDialect Dialect : {AsmDialect::Ptx, AsmDialect::Amd})
    for (const PtxInstruction &Each : parsePtx(Assembly, Dialect))
      if (waits(&findPtxInstruction(Each.Mnemonic)))
        return true;
  return false;
}

bool mayNameCollective(StringRef Word) {
  return waits(&findGroupOperation(Word)) ||
         waits(findIntrinsic("wmma", Word)) || isCubCollectiveClass(Word);
}

} // namespace synclint
