//===- EscapeAnalysis.h - Host variables that other code can change -*- C++
//-*-===//
//
//   parser.add("--count", &count);   // count escapes
//   count = 256;
//   parser.parse(argc, argv);        // and may be written here
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_ESCAPEANALYSIS_H
#define SYNCLINT_ANALYSIS_GRAPH_ESCAPEANALYSIS_H

#include "Analysis/Graph/PointsTo.h"
#include <map>

namespace synclint {

class EscapeAnalysis {
public:
  /// The blocks of \p G must be in reverse post-order.
  EscapeAnalysis(const Graph &G, Module &Mod, const PointsTo &Pointers);

  /// The locals that \p I may write through an address that was kept earlier.
  llvm::SmallVector<const Object *> writtenBy(const Instruction &I);

private:
  void add(const Object &Memory, const Instruction &At);
  void visitStore(const Instruction &Store);
  void visitCall(const Instruction &Call);
  bool keeps(Function &F, unsigned Parameter, bool Indirect, unsigned Depth);
  bool writesThroughPointers(Function &F, unsigned Depth);

  const Graph &G;
  Module &Mod;
  const PointsTo &Pointers;
  /// By instruction, its place in reverse post-order.
  std::vector<unsigned> Positions;
  /// The first place at which each may have escaped.
  llvm::MapVector<const Object *, unsigned> Since;
  std::map<std::tuple<const Function *, unsigned, bool>, bool> Keeps;
  llvm::DenseMap<const Function *, bool> Writes;
};

} // namespace synclint

#endif
