//===- Passes.h - The steps that build a graph ------------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_PASSES_H
#define SYNCLINT_ANALYSIS_GRAPH_PASSES_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

/// Removes the paths that must end in a trap. A branch to one becomes an
/// Assume.
void pruneTraps(Body &Code);

/// Makes every cycle a loop with one entry edge, from a block that goes nowhere
/// else, and one back edge. Runs before promotion, and leaves it the
/// dominators.
void simplifyLoops(Graph &G);

/// Replaces the accesses to local objects by values and phis, and records the
/// other accesses. A call gets the locals that it can read as more operands.
/// Returns false if following the pointers takes more than \p Limit steps.
bool promoteLocals(Graph &G, Module &Mod, SummaryCache *Summaries,
                   uint64_t Limit);

/// Finds the constants, and removes the edges that they rule out.
void propagateConstants(Body &Code);

/// Replaces each phi outside a loop header by selects on the branches that
/// choose its operand, so that a join's divergence is plain data flow.
void replacePhisBySelects(Graph &G);

/// Marks the reductions by xor shuffles, after which all lanes agree.
void findShuffleReductions(Graph &G);

} // namespace synclint

#endif
