//===- Executor.h - Finds the true races of a block -------------*- C++ -*-===//
//
// What translated kernels call. It includes nothing, so that they compile fast.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TEST_PROPERTY_EXECUTOR_H
#define SYNCLINT_TEST_PROPERTY_EXECUTOR_H

namespace executor {

struct Dim {
  unsigned X = 1, Y = 1, Z = 1;
};

/// The elements may be of any type of four bytes.
using Kernel = void (*)(const void *In, void *Out, int N);

/// The translated file defines these.
extern void *const Kernels[];
extern Dim ThreadIndex, BlockShape;

/// Says that the current thread's next accesses stand on this line.
void at(int Line);

void syncThreads();
void syncWarp(unsigned Mask = ~0U);

/// Counts as atomic, and adds to the bits: the result need only vary.
void update(void *Word, unsigned Operand);

/// Ends a run that says nothing, such as one that leaves an array.
extern "C" [[noreturn]] void discardRun();

} // namespace executor

#endif
