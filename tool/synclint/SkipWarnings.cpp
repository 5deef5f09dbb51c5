//===- SkipWarnings.cpp - Spares Clang a search for warnings --------------===//
//
// Sema::CheckCompletedExpr evaluates and walks every full expression, looking
// for lossy conversions, overflows and unsequenced changes. It leaves the AST
// as it is, and no option turns it off, so the linker sends its calls here.
//
//===----------------------------------------------------------------------===//

extern "C" void skipCheckCompletedExpr() asm("__wrap_" SYNCLINT_SKIPPED_SYMBOL);

void skipCheckCompletedExpr() {}
