//===- Clock.h - Which events come before which -----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_CLOCK_H
#define SYNCLINT_ANALYSIS_SIMULATOR_CLOCK_H

#include "llvm/ADT/STLExtras.h"
#include <memory>
#include <vector>

namespace synclint {

/// A moment in the life of an agent: a thread, or the copies of one barrier.
struct Stamp {
  uint32_t Agent = 0;
  /// Starts at 1, so that zero is before anything.
  uint32_t Epoch = 0;
};

/// A vector clock: the last epoch of each agent that is known to be over.
class Clock {
public:
  bool covers(Stamp S) const {
    return S.Agent < Epochs.size() && Epochs[S.Agent] >= S.Epoch;
  }
  void add(Stamp S) {
    if (S.Agent >= Epochs.size())
      Epochs.resize(S.Agent + 1);
    Epochs[S.Agent] = std::max(Epochs[S.Agent], S.Epoch);
  }
  /// Threads that last met at one barrier share a clock, which is joined once.
  void join(const std::shared_ptr<const Clock> &Other) {
    if (!Other || std::exchange(LastJoined, Other->Serial) == Other->Serial)
      return;
    Epochs.resize(std::max(Epochs.size(), Other->Epochs.size()));
    for (size_t Agent = 0; Agent < Other->Epochs.size(); ++Agent)
      Epochs[Agent] = std::max(Epochs[Agent], Other->Epochs[Agent]);
  }
  /// \p Number tells it from the other clocks of the run.
  std::shared_ptr<const Clock> freeze(uint64_t Number) && {
    Serial = Number;
    return std::make_shared<const Clock>(std::move(*this));
  }

private:
  std::vector<uint32_t> Epochs;
  uint64_t Serial = 0, LastJoined = 0;
};

using SharedClock = std::shared_ptr<const Clock>;

} // namespace synclint

#endif
