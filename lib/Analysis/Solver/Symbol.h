//===- Symbol.h - What tells the unknowns of terms apart --------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SOLVER_SYMBOL_H
#define SYNCLINT_ANALYSIS_SOLVER_SYMBOL_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace synclint {

/// Whose unknown a symbol is.
enum class Owner : uint8_t {
  /// All the threads of a question share it.
  Everyone,
  FirstThread,
  SecondThread,
  Host,
  /// Lane N is FirstLane + N.
  FirstLane,
};

/// Two symbols are the same function if their keys are equal.
struct SymbolKey {
  /// A comment gives the details, where there are any.
  enum Kind : uint8_t {
    None,
    // Arithmetic that has no normal form.
    Product,
    BitAnd,
    BitAndOfNaturals,
    /// (atom)
    Subterm,
    // The launch, and a thread's place in it.
    /// (register)
    Register,
    /// (axis)
    ClusterIndex,
    WarpsInRow,
    Lane,
    Group,
    GroupInRow,
    Row,
    Plane,
    /// (parameter, byte, type)
    Argument,
    /// (type), and its text.
    TemplateParameter,
    // Loops.
    /// (loop)
    Iteration,
    /// (loop)
    LastIteration,
    IterationsToWait,
    // Values that have no closed form.
    /// (result type, operand types...), and the operation's text.
    PureOperation,
    /// (type), or (type, instruction) from that one to the next sync point.
    Memory,
    /// (instruction)
    UniformValue,
    /// (instruction)
    VaryingValue,
    /// (instruction)
    MaskSource,
  };

  Kind What = None;
  Owner Of = Owner::Everyone;
  llvm::SmallVector<int64_t, 3> Details;
  llvm::StringRef Text;

  bool operator<(const SymbolKey &Other) const {
    return std::tie(What, Of, Details, Text) <
           std::tie(Other.What, Other.Of, Other.Details, Other.Text);
  }
};

} // namespace synclint

#endif
