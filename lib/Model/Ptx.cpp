//===- Ptx.cpp - Inline PTX -----------------------------------------------===//

#include "Model/Ptx.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace synclint {

using enum Waits;
using enum Yields;

// A row's name is a list of qualifiers that the instruction must have, after
// its own name. The first match wins.
// clang-format off
static constexpr Primitive Instructions[] = {
    {"bar.warp",               Warp,    Pure,   "m",    Flag::Pairs},
    {"barrier.cluster.arrive.aligned", Cluster, Pure, "", Flag::Pairs | Flag::ArrivesOnly | Flag::AlignsWarp},
    {"barrier.cluster.wait.aligned",   Cluster, Pure, "", Flag::Pairs | Flag::AlignsWarp},
    {"barrier.cluster.arrive", Cluster, Pure,   "",     Flag::Pairs | Flag::ArrivesOnly},
    {"barrier.cluster.wait",   Cluster, Pure,   "",     Flag::Pairs},
    {"bar.arrive",             Block,   Pure,   "ic",   Flag::ArrivesOnly},
    {"bar.red",                Block,   Agreed, "dicv"},
    {"bar",                    Block,   Pure,   "ic"},
    {"barrier.arrive.aligned", Block,   Pure,   "ic",   Flag::ArrivesOnly},
    {"barrier.arrive",         Block,   Pure,   "ic",   Flag::Pairs | Flag::ArrivesOnly},
    {"barrier.red.aligned",    Block,   Agreed, "dicv"},
    {"barrier.red",            Block,   Agreed, "dicv", Flag::Pairs},
    {"barrier.aligned",        Block,   Pure,   "ic"},
    {"barrier",                Block,   Pure,   "ic",   Flag::Pairs},
    {"s_barrier",              Block,   Pure},
    {"s_barrier_wait",         Block,   Pure},
    {"s_barrier_signal",       Block,   Pure,   "",     Flag::Pairs | Flag::ArrivesOnly},
    {"s_barrier_signal_isfirst", Block, Pure,   "",     Flag::Pairs | Flag::ArrivesOnly},

    {"vote.sync.ballot", Warp,   Ballot,       "dvm",   Flag::Pairs},
    {"vote.sync",        Warp,   Agreed,       "dvm",   Flag::Pairs},
    {"vote.ballot",      Nobody, Ballot,       "dv"},
    {"vote",             Nobody, Agreed,       "dv"},
    {"match.any",        Warp,   MatchAny,     "dvm",   Flag::Pairs},
    {"match.all",        Warp,   Agreed,       "dvm",   Flag::Pairs},
    {"redux",            Warp,   Agreed,       "dvm",   Flag::Pairs},
    {"elect",            Warp,   Elect,        "dm"},
    {"shfl.sync.idx",    Warp,   ShuffleIndex, "dvlkm", Flag::Pairs},
    {"shfl.sync.up",     Warp,   ShuffleUp,    "dvlkm", Flag::Pairs},
    {"shfl.sync.down",   Warp,   ShuffleDown,  "dvlkm", Flag::Pairs},
    {"shfl.sync.bfly",   Warp,   ShuffleXor,   "dvlkm", Flag::Pairs},
    {"shfl.idx",         Nobody, ShuffleIndex, "dvlk"},
    {"activemask",       Nobody, ActiveMask,   "d"},

    {"wgmma",           Warpgroup, Varying, "d", Flag::Unexcused | Flag::ArrivesOnly},
    {"setmaxnreg",      Warpgroup, Pure,    "i", Flag::Unexcused | Flag::ArrivesOnly},
    {"wmma",            Warp,      Varying, "d", Flag::Unexcused},
    {"mma",             Warp,      Varying, "d", Flag::Unexcused},
    {"ldmatrix",        Warp,      LoadRow, "dp", Flag::Unexcused},
    {"stmatrix",        Warp,      StoreRow, "pv", Flag::Unexcused},
    {"movmatrix",       Warp,      Varying, "d", Flag::Unexcused},
    {"tcgen05.alloc",   Warp,      Atomic,  "p", Flag::Unexcused},
    {"tcgen05.aligned", Warp,      Varying, "d", Flag::Unexcused},
    {"tensormap.aligned", Warp,    Atomic,  "p", Flag::Unexcused},

    {"mbarrier.init",             Nobody, BarrierInit,     "ab"},
    {"mbarrier.arrive",           Nobody, BarrierArrive,   "dab"},
    {"mbarrier.arrive_drop",      Nobody, BarrierArrive,   "dab", Flag::Drops},
    {"mbarrier.expect_tx",        Nobody, BarrierExpect,   "ab"},
    {"mbarrier.complete_tx",      Nobody, BarrierComplete, "ab"},
    {"mbarrier.test_wait.parity", Nobody, BarrierTest,     "dab", Flag::Parity},
    {"mbarrier.try_wait.parity",  Nobody, BarrierTest,     "dab", Flag::Parity},
    {"mbarrier.test_wait",        Nobody, BarrierTest,     "dab"},
    {"mbarrier.try_wait",         Nobody, BarrierTest,     "dab"},
    {"cp.mbarrier",               Nobody, BarrierTrack,    "a"},
    {"tcgen05.commit",            Nobody, BarrierOpaque,   "a"},
    {"cp.commit_group",           Nobody, CommitCopies},
    {"cp.wait_group",             Nobody, AwaitCopies,     "b"},
    {"cp.wait_all",               Nobody, AwaitCopies},

    // These change nothing that a load could see.
    {"mbarrier",              Nobody, Varying, "d"},
    {"cp.prefetch",           Nobody, Pure},
    {"tcgen05",               Nobody, Pure},
    {"fence",                 Nobody, Pure},
    {"membar",                Nobody, Pure},
    {"prefetch",              Nobody, Pure},
    {"prefetchu",             Nobody, Pure},
    {"applypriority",         Nobody, Pure},
    {"createpolicy",          Nobody, Pure,    "d"},

    {"clusterlaunchcontrol.query_cancel", Nobody, Pure, "d"},
    {"clusterlaunchcontrol.try_cancel",   Nobody, CopyInBulk, "pa"},
    {"cp.bulk.tensor",                    Nobody, CopyInBulk, "psa"},
    {"cp.bulk",                           Nobody, CopyInBulk, "psba"},
    {"st.async.mbarrier::complete_tx::bytes",  Nobody, CopyInBulk, "pva"},
    {"red.async.mbarrier::complete_tx::bytes", Nobody, CopyInBulk, "pva"},
    {"cp.async",                          Nobody, CopyAsync, "psb"},
    {"multimem.ld_reduce",                Nobody, AtomicLoad, "dp"},
    {"multimem",                          Nobody, Atomic, "p"},
    {"tensormap",                         Nobody, Atomic, "p"},
    {"st.bulk",                           Nobody, Varying, "", Flag::NoModel},

    {"ld.volatile", Nobody, VolatileLoad, "dp"},
    {"ld.relaxed",  Nobody, AtomicLoad, "dp"},
    {"ld.acquire",  Nobody, AtomicLoad, "dp"},
    {"ld.cv",       Nobody, VolatileLoad, "dp"},
    {"ld",          Nobody, Load,       "dp"},
    {"ldu",         Nobody, Load,       "dp"},
    {"st.relaxed",  Nobody, AtomicStore, "pv"},
    {"st.release",  Nobody, AtomicStore, "pv"},
    {"st",          Nobody, Store,      "pv"},
    {"atom",        Nobody, Atomic,     "dpvu"},
    {"red",         Nobody, Atomic,     "pv"},
    {"mapa",        Nobody, MapRank,    "dvl"},
    {"mov",         Nobody, FirstOperand, "dv"},
    {"cvta",        Nobody, FirstOperand, "dv"},
    {"bra",         Nobody, Jump, "v"},
    {"s_branch",    Nobody, Jump, "v"},
    {"trap",        Nobody, Trap},
    {"s_endpgm",    Nobody, Exit},
    // Once its function is inlined, it returns from the kernel.
    {"ret",         Nobody, Exit},
    {"exit",        Nobody, Exit},
};

static constexpr llvm::StringLiteral PureInstructions[] = {
    "abs", "add", "addc", "and", "bfe", "bfi", "bfind", "bmsk", "brev", "clz",
    "cnot", "copysign", "cos", "cvt", "div", "dp2a", "dp4a", "ex2", "fma",
    "fns", "isspacep", "lg2", "lop3", "mad", "mad24", "madc", "max",
    "min", "mul", "mul24", "neg", "not", "or", "popc", "prmt", "rcp", "rem",
    "rsqrt", "sad", "selp", "set", "setp", "shf", "shl", "shr", "sin", "slct",
    "sqrt", "sub", "subc", "szext", "tanh", "testp", "tex", "vadd", "vmax",
    "vmin", "vsub", "xor", "getctarank", "suld", "suq", "tld4", "txq",
};
// clang-format on

static constexpr Primitive PureRow = {"", Nobody, Pure, "d"};
static constexpr Primitive UnknownRow = {"", Nobody, Varying, "d",
                                         Flag::NoModel};
static constexpr Primitive AlignedRow = {"", Warp, Varying, "d",
                                         Flag::Unexcused | Flag::NoModel};
/// Its condition is in a register that no operand names.
static constexpr Primitive ConditionalJumpRow = {"", Nobody, Jump, "v",
                                                 Flag::NoModel};

const Primitive &findPtxInstruction(llvm::StringRef Mnemonic) {
  llvm::SmallVector<llvm::StringRef> Parts;
  Mnemonic.split(Parts, '.');
  const auto IsPart = [&](llvm::StringRef Qualifier) {
    return llvm::is_contained(Parts, Qualifier);
  };
  for (const Primitive &Row : Instructions)
    if (Row.Name.split('.').first == Parts.front() &&
        llvm::all_of(llvm::split(Row.Name, '.'), IsPart))
      return Row;
  if (IsPart("sync") && IsPart("aligned"))
    return AlignedRow;
  if (Mnemonic.starts_with("s_cbranch") || Parts.front() == "brx")
    return ConditionalJumpRow;
  return llvm::is_contained(PureInstructions, Parts.front()) ? PureRow
                                                             : UnknownRow;
}

unsigned ptxTypeSize(llvm::StringRef Mnemonic) {
  unsigned Bits = 0;
  return Mnemonic.rsplit('.').second.ltrim("bfsu").getAsInteger(10, Bits) ||
                 Bits < 8
             ? 4
             : Bits / 8;
}

std::optional<Type> ptxIntegerType(llvm::StringRef Qualifier) {
  if (Qualifier == "pred")
    return BoolType;
  const bool IsSigned = Qualifier.consume_front("s");
  unsigned Bits = 0;
  if (!(IsSigned || Qualifier.consume_front("u") ||
        Qualifier.consume_front("b")) ||
      Qualifier.getAsInteger(10, Bits) ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, Bits))
    return std::nullopt;
  return Type{IsSigned ? Type::Signed : Type::Unsigned, Bits / 8};
}

bool hasQualifier(llvm::StringRef Mnemonic, llvm::StringRef Qualifier) {
  return llvm::is_contained(llvm::split(Mnemonic, '.'), Qualifier);
}

llvm::ArrayRef<llvm::StringRef> wordsOf(const PtxInstruction &Ptx,
                                        const Primitive &Row, char Role) {
  const auto *Found = findOperand<PtxOperand>(Row, Role, Ptx.Operands);
  // Not every form of an instruction has a destination.
  if (!Found || (Role == 'd' && (Found->IsAddress || Found->Words.empty() ||
                                 llvm::isDigit(Found->Words.front().front()))))
    return {};
  return Found->Words;
}

std::optional<PtxRegister> findPtxRegister(llvm::StringRef Name) {
  const size_t Axis = Name.size() > 2 ? llvm::StringRef("xyz").find(Name.back())
                                      : llvm::StringRef::npos;
  if (Axis != llvm::StringRef::npos) {
    const auto Base =
        llvm::StringSwitch<std::optional<Register>>(Name.drop_back(2))
            .Case("tid", Register::ThreadIdx)
            .Case("ctaid", Register::BlockIdx)
            .Case("ntid", Register::BlockDim)
            .Case("nctaid", Register::GridDim)
            .Default(std::nullopt);
    if (Base)
      return PtxRegister{PtxRegister::Index, onAxis(*Base, Axis), {}};
  }
  if (Name == "laneid")
    return PtxRegister{PtxRegister::Lane, {}, {}};
  if (Name == "cluster_ctarank")
    return PtxRegister{PtxRegister::ClusterRank, {}, {}};
  if (Name == "cluster_nctarank")
    return PtxRegister{PtxRegister::ClusterSize, {}, {}};
  const auto Uniform =
      llvm::StringSwitch<std::optional<Scope>>(Name)
          .StartsWith("lanemask", Scope::Thread)
          .StartsWith("clock", Scope::Thread)
          .StartsWith("globaltimer", Scope::Thread)
          .StartsWith("tid", Scope::Thread)
          .Cases({"warpid", "smid"}, Scope::Lanes32)
          .StartsWith("ctaid", Scope::Block)
          .StartsWith("cluster_cta", Scope::Block)
          .StartsWith("clusterid", Scope::Cluster)
          .StartsWith("cluster_ncta", Scope::Grid)
          .StartsWith("nclusterid", Scope::Grid)
          .StartsWith("envreg", Scope::Grid)
          .EndsWith("smem_size", Scope::Grid)
          .Cases({"is_explicit_cluster", "current_graph_exec"}, Scope::Grid)
          .StartsWith("reserved_smem", Scope::Grid)
          .Cases({"gridid", "nsmid", "nwarpid", "WARP_SZ"}, Scope::Grid)
          .Default(std::nullopt);
  if (!Uniform)
    return std::nullopt;
  return PtxRegister{PtxRegister::Other, {}, *Uniform};
}

static bool isWordCharacter(char C) {
  return llvm::isAlnum(C) || llvm::StringRef("_$%.").contains(C);
}

/// Splits off a word, a comment or one character.
static llvm::StringRef takeToken(llvm::StringRef &Text, AsmDialect Dialect) {
  size_t Length = 1;
  const auto Through = [&](llvm::StringRef End) {
    return std::min(Text.find(End, 2), Text.size() - End.size()) + End.size();
  };
  if (Text.starts_with("//") ||
      (Dialect == AsmDialect::Amd && Text.front() == ';')) {
    Length = Text.find('\n');
  } else if (Text.starts_with("/*")) {
    Length = Through("*/");
  } else if (Text.starts_with("%[")) {
    Length = Through("]");
  } else if (isWordCharacter(Text.front()) || Text.front() == '-') {
    // Qualifiers such as shared::cta stay in the word, and a label's colon not.
    while (Length < Text.size()) {
      if (Text.substr(Length).starts_with("::"))
        Length += 2;
      else if (isWordCharacter(Text[Length]) ||
               Text.substr(Length - 1).starts_with("%="))
        ++Length;
      else
        break;
    }
  }
  const llvm::StringRef Token = Text.take_front(Length);
  Text = Text.drop_front(Token.size());
  return Token;
}

std::vector<PtxInstruction> parsePtx(llvm::StringRef Text, AsmDialect Dialect) {
  const char Separator = Dialect == AsmDialect::Amd ? '\n' : ';';
  std::vector<PtxInstruction> Parsed;
  PtxInstruction Current;
  bool InGuard = false;
  int Nesting = 0;
  const auto Finish = [&] {
    if (!Current.Mnemonic.empty() && !Current.Mnemonic.starts_with("."))
      Parsed.push_back(Current);
    Current = {};
    InGuard = false;
    Nesting = 0;
  };

  while (!Text.empty()) {
    const llvm::StringRef Token = takeToken(Text, Dialect);
    const char First = Token.front();
    const bool IsWord = isWordCharacter(First) || First == '-';
    if (First == Separator) {
      Finish();
    } else if (First == ':' && Current.Operands.empty()) {
      Parsed.emplace_back().Label = std::exchange(Current, {}).Mnemonic;
    } else if (Current.Mnemonic.empty()) {
      if (First == '@')
        InGuard = true;
      else if (First == '!')
        Current.GuardIsNegated = true;
      else if (IsWord)
        (std::exchange(InGuard, false) ? Current.Guard : Current.Mnemonic) =
            Token;
    } else if (First == '{' || First == '[') {
      ++Nesting;
      if (Current.Operands.empty())
        Current.Operands.emplace_back();
      Current.Operands.back().IsAddress |= First == '[';
    } else if (First == '}' || First == ']') {
      --Nesting;
    } else if (First == '!' && !Current.Operands.empty()) {
      Current.Operands.back().IsNegated = true;
    } else if (IsWord || (First == ',' && Nesting <= 0)) {
      if (Current.Operands.empty())
        Current.Operands.emplace_back();
      if (IsWord)
        Current.Operands.back().Words.push_back(Token);
      else
        Current.Operands.emplace_back();
    }
  }
  Finish();
  return Parsed;
}

} // namespace synclint
