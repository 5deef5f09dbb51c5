//===- IR.h - The intermediate representation -------------------*- C++ -*-===//
//
// One small IR serves two stages. A lowered function keeps its locals in
// memory and has calls but no phis. A kernel's graph is built from the same
// parts, with calls inlined and locals promoted to values.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_IR_IR_H
#define SYNCLINT_IR_IR_H

#include "IR/Scope.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <string>
#include <vector>

namespace synclint {

class Body;
struct Block;
struct Frame;
struct Function;

struct Type {
  /// Opaque covers floating point, vectors and whatever else has no integer
  /// meaning.
  enum Kind : uint8_t { Void, Bool, Signed, Unsigned, Pointer, Opaque };

  Kind Class = Void;
  /// In bytes.
  uint32_t Size = 0;

  bool isInteger() const { return Class != Void && Class != Opaque; }
  unsigned bits() const { return Class == Bool ? 1 : Size * 8; }
  bool operator==(const Type &) const = default;
};

inline constexpr Type VoidType{Type::Void, 0}, BoolType{Type::Bool, 1},
    IntType{Type::Signed, 4}, UIntType{Type::Unsigned, 4},
    LongType{Type::Signed, 8}, ULongType{Type::Unsigned, 8},
    PointerType{Type::Pointer, 8};

/// A variable, a temporary, or what a pointer from outside points to.
struct Object {
  enum Kind : uint8_t { Local, Shared, Global, Constant };
  /// Addresses are integers, and objects lie this far apart.
  static constexpr int64_t Spacing = int64_t{1} << 32;
  /// Shared objects lie closer, so that their addresses fit 32 bits as on a
  /// GPU.
  static constexpr int64_t SharedSpacing = int64_t{1} << 20;

  Kind Space = Local;
  int64_t Size = Spacing;
  llvm::StringRef Name;
  int64_t Base = 0;
  /// The parameter of the entry function that it starts as a copy of.
  std::optional<unsigned> Argument;
};

/// The values of Opcode::Register. The first four have three axes each.
enum class Register : uint8_t {
  ThreadIdx = 0,
  BlockIdx = 3,
  BlockDim = 6,
  GridDim = 9,
  /// x + Dx * (y + Dy * z), the order in which threads form warps.
  LinearId = 12,
};

inline Register onAxis(Register Base, unsigned Axis) {
  return static_cast<Register>(static_cast<unsigned>(Base) + Axis);
}

/// Such as "threadIdx.x".
std::string registerName(Register R);

enum class ShuffleMode : uint8_t { Index, Up, Down, Xor };

enum class Opcode : uint8_t {
  // Sources.
  Const,
  Undef,
  /// The address of Memory.
  Address,
  /// Parameter Imm of a lowered function.
  Param,
  /// The bytes at Extent of the entry function's parameter Imm.
  Argument,
  /// A template parameter that has no value yet.
  Symbolic,
  Register,
  /// A value about which we know only that it is uniform across scope Imm.
  Unknown,

  // Integer arithmetic, as C++ defines it for the type of the first operand.
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Min,
  Max,
  Eq,
  Lt,
  Cast,
  /// (pointer, index): adds index * Imm bytes. A non-zero Extent says that the
  /// result points to an array of that size, which indexing will not leave.
  Offset,
  /// (condition, then, else)
  Select,
  /// (old, pointer, value): value if pointer equals Imm, and otherwise old.
  Choose,
  /// Some function of its operands.
  Opaque,
  /// Its operand. Keeps the place and name of a read or write of a variable.
  Copy,
  /// 1 if folding finds its operand constant, and otherwise 0.
  IsConstant,
  /// One operand per predecessor. In a finished graph only loop headers have
  /// phis: (on entry, from the last iteration).
  Phi,
  /// Any one of its operands. Ties the knot of a recursion.
  Merge,

  // Memory and calls.
  /// Starts the lifetime of Memory.
  Declare,
  /// (pointer)
  Load,
  /// (pointer, value), of type Ty.
  Store,
  /// Bit N of Imm is set if operand N points to something constant.
  Call,
  /// See LaunchOperand.
  Launch,
  /// (value): the bytes at Extent of a launch's argument Imm.
  LaunchArgument,
  /// (kernel): asks about a kernel without launching it.
  KernelQuery,

  // Cooperation between threads. A group operand is a constant, see
  // groupCode, or else the mask of a coalesced group.
  /// See SyncOperand.
  Sync,
  /// (value, lane, width, sync), in ShuffleMode Imm.
  Shuffle,
  /// (group, key, input): equal in threads of the group that have equal keys.
  Reduce,
  /// (group, mask, predicate)
  Ballot,
  /// (group, mask, key)
  MatchAny,
  ActiveMask,
  /// (input, result): a reduction after which lanes that differ only in the
  /// bits of Imm agree.
  Butterfly,
  /// Its operand, which the user says is uniform across scope Imm.
  Assumed,
  /// (condition) holds here if Imm is 1, and fails here if it is 0.
  Assume,

  // Terminators.
  Jump,
  /// (condition): to the first successor if it holds.
  Branch,
  Return,
  /// Ends the thread.
  Exit,
  /// Ends the kernel.
  Trap,
};

enum SyncOperand : uint8_t { SyncGroup, SyncMask, SyncId, SyncCount };

enum LaunchOperand : uint8_t {
  LaunchKernel = 0,
  LaunchGrid = 1,
  LaunchBlock = 4,
  LaunchArguments = 7,
};

/// The group operand for all the threads of a scope. For a tile it is the size.
inline int64_t groupCode(Scope S) { return laneCount(S); }

inline Scope scopeOfGroup(int64_t Code) {
  return Code == groupCode(Scope::Grid)      ? Scope::Grid
         : Code == groupCode(Scope::Cluster) ? Scope::Cluster
                                             : scopeOfLanes(Code);
}

enum class Flag : uint32_t {
  None = 0,
  /// Load: volatile or atomic.
  Volatile = 1 << 0,
  /// Opaque: the same Name and operands give the same value anywhere.
  Pure = 1 << 1,
  /// Opaque: its two operands can be swapped.
  Commutative = 1 << 2,
  /// Rests on source that is missing or did not parse.
  Hidden = 1 << 3,
  /// Rests on a guess at what a call that is not inlined did to pointers.
  Guessed = 1 << 4,
  /// Sync: arrivals at different places can pair up.
  Pairs = 1 << 5,
  /// Sync: waits even for threads that have exited.
  Unexcused = 1 << 6,
  /// Sync: announces the thread but does not hold it.
  ArrivesOnly = 1 << 7,
  /// Sync: stands for a library call that has a barrier inside.
  Library = 1 << 8,
  /// Jump: a return statement.
  Returns = 1 << 9,
  /// Branch: the condition of a loop statement.
  LoopTest = 1 << 10,
  /// Branch: chooses the target of an indirect call.
  Dispatch = 1 << 11,
  /// Call: to a function that is already running.
  Recursive = 1 << 12,
  /// Store, Copy: gives a value to Name.
  Assigns = 1 << 13,
  /// Select: stands for a join, and has the range of the branch.
  Gates = 1 << 14,
  /// Sync: the part of a wider barrier that needs a warp's lanes at one place.
  AlignsWarp = 1 << 15,
  /// Sync: its mask may name no lane beyond the end of the block.
  ExactMask = 1 << 16,
  /// Unknown: stands for an operation with no model. Name says what is assumed.
  NoModel = 1 << 17,
  /// Reduce: equal across the group from which its group was partitioned.
  OfParent = 1 << 18,
};

constexpr Flag operator|(Flag A, Flag B) {
  return static_cast<Flag>(static_cast<unsigned>(A) | static_cast<unsigned>(B));
}
constexpr bool hasFlag(Flag Set, Flag F) {
  return (static_cast<unsigned>(Set) & static_cast<unsigned>(F)) != 0;
}

/// What every pass reads comes first, to share a cache line.
struct Instruction {
  Opcode Op = Opcode::Undef;
  Flag Flags : 24 = Flag::None;
  /// Dense within the body.
  unsigned Id = 0;
  Type Ty;
  /// The value, if it is the same on every run.
  std::optional<int64_t> Constant;
  llvm::SmallVector<Instruction *, 2> Operands;
  Block *Parent = nullptr;
  int64_t Imm = 0;
  int64_t Extent = 0;
  const Object *Memory = nullptr;
  /// Of a call, or of a constant that is the address of a function.
  Function *Callee = nullptr;
  /// The chain of calls through which it was inlined.
  Frame *Context = nullptr;
  clang::SourceRange Range;
  /// What the user would call it.
  llvm::StringRef Name;

  bool is(Flag F) const { return hasFlag(Flags, F); }
  void set(Flag F) { Flags = Flags | F; }
  bool isArithmetic() const {
    return Op >= Opcode::Add && Op <= Opcode::Offset;
  }
  bool isTerminator() const { return Op >= Opcode::Jump; }
  Instruction *operand(unsigned Index) const { return Operands[Index]; }

  /// The value behind any copies.
  const Instruction *strip() const;
  /// Turns this into a copy of \p Source.
  void becomeCopyOf(Instruction *Source);
};

struct Block {
  Body *Owner = nullptr;
  /// The position in the body. In a graph that is reverse post-order.
  unsigned Id = 0;
  /// Phis first, and a terminator last.
  std::vector<Instruction *> Instructions;
  llvm::SmallVector<Block *, 2> Successors, Predecessors;

  Instruction *terminator() const { return Instructions.back(); }
  void append(Instruction *I);
  void insertBeforeTerminator(Instruction *I);
  void link(Block *Successor);
  /// Removes an edge, and its operands of the successor's phis.
  void unlink(unsigned SuccessorIndex);
  /// Takes over all of its only successor, which has no other predecessor.
  void absorbSuccessor();

  // For LLVM's graph algorithms.
  Body *getParent() const { return Owner; }
  void printAsOperand(llvm::raw_ostream &OS, bool = false) const;
};

/// The memory of bodies. Lowered functions share one, as most are tiny.
struct Storage {
  llvm::SpecificBumpPtrAllocator<Instruction> Instructions;
  llvm::SpecificBumpPtrAllocator<Block> Blocks;
  llvm::SpecificBumpPtrAllocator<Object> Objects;
};

/// A control-flow graph. The first block is the entry, and nothing jumps
/// to it.
class Body {
public:
  std::vector<Block *> Blocks;

  explicit Body(Storage &Memory) : Memory(Memory) {}
  Body(const Body &) = delete;
  Body &operator=(const Body &) = delete;

  Block &front() const { return *Blocks.front(); }
  /// A block that is not yet in Blocks.
  Block *createBlock();
  /// Adds a block to the end of Blocks.
  Block *place(Block *B);
  /// An instruction that is not yet in a block.
  Instruction *create(Opcode Op, Type Ty,
                      llvm::ArrayRef<Instruction *> Operands = {});
  /// As create, at the same place in the source as \p Near.
  Instruction *createNear(const Instruction &Near, Opcode Op, Type Ty,
                          llvm::ArrayRef<Instruction *> Operands = {});
  Instruction *clone(const Instruction &I);
  Object *createObject(const Object &Like);
  /// Drops the blocks that the entry does not reach, and keeps the order.
  void removeUnreachableBlocks();
  /// Every Id is below this.
  unsigned instructionCount() const { return NextId; }

private:
  Storage &Memory;
  unsigned NextId = 0;
};

struct Parameter {
  llvm::StringRef Name;
  Type Ty;
  /// If not zero, the parameter is the address of an object of this size: an
  /// aggregate, a reference, `this` or the place for the result.
  int64_t ObjectSize = 0;
  bool IsCoalescedGroup = false;
  /// The named integers inside such an object, by offset.
  std::vector<std::pair<int64_t, std::string>> Fields;
};

struct Function {
  explicit Function(Storage &Memory) : Code(Memory) {}

  /// Qualified, without template arguments.
  llvm::StringRef Name;
  clang::SourceLocation Loc;
  /// The integer that stands for its address.
  int64_t Address = 0;
  bool IsKernel = false;
  bool InSystemHeader = false;
  bool HasBody = false;
  bool IsConstexpr = false;

  // The rest is filled in by Module::define.
  bool Defined = false;
  Body Code;
  std::vector<Parameter> Parameters;
  /// It is a template's pattern.
  bool IsDependent = false;
  /// Where the source is broken, if it is.
  clang::SourceLocation ErrorLoc;
  /// The places in it where #if left out code that a build may compile.
  std::vector<clang::SourceLocation> Omitted;
  /// From __launch_bounds__.
  std::optional<unsigned> MaxThreads;
  /// From __block_size__ and __cluster_dims__.
  std::optional<std::array<unsigned, 3>> BlockShape, ClusterShape;
};

/// The functions of a translation unit, lowered when first needed.
class Module {
public:
  virtual ~Module() = default;
  /// Fills in the code of a function that has a body.
  virtual Function &define(Function &F) = 0;
  virtual unsigned warpSize() const = 0;
};

/// One function in one chain of calls from an entry function.
struct Frame {
  Frame *Caller = nullptr;
  Function *Running = nullptr;
  clang::SourceRange CallSite;
  unsigned Depth = 0;
};

} // namespace synclint

#endif
