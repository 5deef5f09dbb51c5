//===- Inliner.h - Copies lowered functions into a graph --------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_INLINER_H
#define SYNCLINT_ANALYSIS_GRAPH_INLINER_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

/// Fills an empty graph. Returns false on passing \p Limit instructions.
bool inlineCalls(Graph &G, Module &Mod, InliningPlan &Plan,
                 SummaryCache *Summaries, unsigned Limit);

} // namespace synclint

#endif
