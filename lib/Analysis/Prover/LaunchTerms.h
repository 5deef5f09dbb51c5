//===- LaunchTerms.h - A launch and its threads as terms --------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_LAUNCHTERMS_H
#define SYNCLINT_ANALYSIS_PROVER_LAUNCHTERMS_H

#include "Analysis/Launch/Launches.h"
#include "Analysis/Solver/Term.h"

namespace synclint {

class Encoder;

/// Where one thread stands.
struct ThreadTerms {
  /// Sets its own unknowns apart from another thread's.
  Owner Tag;
  std::array<Term, 3> Index, BlockIndex;
  Term Linear = nullptr;
  /// Within the group.
  Term Lane = nullptr;
  Term Exists = nullptr;
};

/// Describes the threads of any one group of a launch. Their ids are written so
/// that the normal form can see what they have in common: in a warp,
/// threadIdx.x is 32 * warp + lane.
class LaunchTerms {
public:
  LaunchTerms(TermPool &Terms, const Graph &Kernel, const Launch &L,
              Scope Group);

  ~LaunchTerms();

  /// Any thread of the group.
  ThreadTerms anyThread(Owner Tag);
  /// One lane of the group, which is below Block. With \p GroupIndex, of that
  /// group in the block.
  ThreadTerms lane(unsigned Lane,
                   std::optional<unsigned> GroupIndex = std::nullopt);
  Term read(Register R, const ThreadTerms &Thread) const;
  Term argument(const Instruction &Argument);
  /// The host's value for \p Argument. Null if it is not known.
  const Instruction *passedFor(const Instruction &Argument) const;
  /// Null if the launch is not visible.
  const Instruction *site() const { return L.Site; }

  /// Whether the source shows the one shape that this launch has.
  bool showsShape() const {
    return L.Site &&
           llvm::all_of(
               llvm::ArrayRef(L.Site->Operands).slice(LaunchBlock, 3),
               [](const Instruction *I) { return I->Constant.has_value(); });
  }

  const Scope Group;
  std::array<Term, 3> BlockShape, GridShape;
  /// What the host code says.
  std::vector<Term> Facts;
  /// No block is larger than the hardware or the kernel allows.
  Term Fits;

private:
  void describeShapes(llvm::ArrayRef<Term> HostBlock,
                      llvm::ArrayRef<Term> HostGrid);
  ThreadTerms place(Owner Tag, Term Lane, Term GroupIndex);
  Term blockIndex(unsigned Axis, Owner Tag);

  TermPool &Terms;
  const Graph &Kernel;
  const Launch &L;
  std::unique_ptr<Encoder> Host;
};

/// The values of a type.
Interval rangeOf(Type Ty);

} // namespace synclint

#endif
