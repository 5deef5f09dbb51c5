//===- Options.h - What users can tell the analysis -------------*- C++ -*-===//

#ifndef SYNCLINT_CORE_OPTIONS_H
#define SYNCLINT_CORE_OPTIONS_H

#include "Core/Check.h"
#include "IR/Scope.h"
#include <array>
#include <map>
#include <set>
#include <string>

namespace synclint {

using BlockShape = std::array<unsigned, 3>;

/// What holds for an integer argument in every launch.
struct ArgumentFacts {
  std::optional<int64_t> Min, Max, MultipleOf;
};

struct KernelFacts {
  /// The shapes of launches that are not visible.
  std::vector<BlockShape> BlockShapes;
  /// By parameter name.
  std::map<std::string, ArgumentFacts> Arguments;
};

/// What one of the user's functions does. Wins over its body.
struct FunctionFacts {
  /// The function is a barrier across this scope.
  std::optional<Scope> Barrier;
  /// Its result is uniform across this scope.
  std::optional<Scope> UniformResult;
};

struct Options {
  std::set<Check> Checks = defaultChecks();
  /// The shape of launches that are not visible, unless Kernels gives one.
  std::optional<BlockShape> BlockDim;
  /// By qualified or plain name, without template arguments.
  std::map<std::string, KernelFacts> Kernels;
  std::map<std::string, FunctionFacts> Functions;
};

} // namespace synclint

#endif
