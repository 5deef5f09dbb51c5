//===- Intrinsics.h - Functions of CUDA, HIP and Clang ----------*- C++ -*-===//

#ifndef SYNCLINT_MODEL_INTRINSICS_H
#define SYNCLINT_MODEL_INTRINSICS_H

#include "Model/Primitive.h"

namespace synclint {

/// Looks up a function by its name and its innermost namespace, which is empty
/// at global scope.
const Primitive *findIntrinsic(llvm::StringRef Namespace, llvm::StringRef Name);

const Primitive *findBarrierMethod(llvm::StringRef Name);

enum class PipelineStep : uint8_t { Acquire, Commit, Wait, Release };

std::optional<PipelineStep> findPipelineStep(llvm::StringRef Method);

/// Looks up what the other methods of a class of libcu++ do.
const Primitive *findLibraryClass(llvm::StringRef Class);

/// Looks up a cuRAND or hipRAND function by its name and the type of its state.
const Primitive *findRandomDraw(llvm::StringRef Name, llvm::StringRef State);

/// Whether a function's meaning does not rest on who declared it. Users may
/// well have a `max` of their own, but not a `__syncthreads`.
bool isReservedName(llvm::StringRef Name);

} // namespace synclint

#endif
