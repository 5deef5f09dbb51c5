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
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace synclint {

class Body;
struct Block;
struct Frame;
struct Function;

/// A stretch of source, as an index into a table that the module keeps.
struct SourceSpan {
  uint32_t Index = 0;

  bool isValid() const { return Index != 0; }
};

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
  /// Of a shared variable: the size of an element, and the extents of its
  /// dimensions. Zero where that is not known.
  int64_t ElementSize = 0;
  llvm::SmallVector<int64_t, 2> Extents;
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

/// What tells when an asynchronous copy is done.
enum class Completion : uint8_t {
  /// The thread's groups of cp.async.
  Group,
  /// The thread's groups of bulk copies.
  BulkGroup,
  /// It counts its bytes off a barrier, on which someone must expect them.
  BarrierBytes,
  /// It keeps a barrier's phase from ending, with no further help.
  Barrier,
};

enum class Opcode : uint8_t {
#define OPCODE(Id, ...) Id,
#include "IR/Opcodes.def"
};

struct OpcodeInfo {
  static constexpr int Variadic = -1;

  llvm::StringLiteral Spelling;
  int OperandCount;
  /// The names of its attributes in the printed form. Empty if unused.
  std::array<llvm::StringLiteral, 2> Attributes;
};

const OpcodeInfo &opcodeInfo(Opcode Op);
std::optional<Opcode> findOpcode(llvm::StringRef Spelling);

enum SyncOperand : uint8_t { SyncGroup, SyncMask, SyncId, SyncCount };

enum CopyOperand : uint8_t { CopyTo, CopyFrom, CopyBytes, CopyBarrier };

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
#define FLAG(Id, Bit) Id = 1 << (Bit),
#include "IR/Flags.def"
};

constexpr Flag operator|(Flag A, Flag B) {
  return static_cast<Flag>(static_cast<unsigned>(A) | static_cast<unsigned>(B));
}
constexpr bool hasFlag(Flag Set, Flag F) {
  return (static_cast<unsigned>(Set) & static_cast<unsigned>(F)) != 0;
}

/// What every pass reads comes first, to share a cache line.
class Instruction {
public:
  Opcode Op = Opcode::Undef;
  Flag Flags : 24 = Flag::None;
  /// Dense within the body.
  unsigned Id = 0;
  Type Ty;
  /// The value, if it is the same on every run.
  std::optional<int64_t> Constant;
  llvm::SmallVector<Instruction *, 2> Operands;
  Block *Parent = nullptr;
  const Object *Memory = nullptr;
  /// Of a call, or of a constant that is the address of a function.
  Function *Callee = nullptr;
  /// The chain of calls through which it was inlined.
  Frame *Context = nullptr;
  SourceSpan Span;
  /// What the user would call it.
  llvm::StringRef Name;

  bool is(Flag F) const { return hasFlag(Flags, F); }
  void set(Flag F) { Flags = Flags | F; }
  bool isArithmetic() const {
    return Op >= Opcode::Add && Op <= Opcode::Offset;
  }
  bool isAsync() const {
    return Op >= Opcode::AsyncCopy && Op <= Opcode::BarrierOpaque;
  }
  bool isTerminator() const { return Op >= Opcode::Jump; }
  Instruction *operand(unsigned Index) const { return Operands[Index]; }

  /// The value behind any copies.
  const Instruction *strip() const;
  /// Turns this into a copy of \p Source.
  void becomeCopyOf(Instruction *Source);

  // Attributes. Opcodes.def says what each means.

  int64_t value() const { return get({Opcode::Const}); }
  Instruction *setValue(int64_t Value) {
    Constant = Value;
    return put({Opcode::Const}, Value);
  }

  unsigned parameterIndex() const { return get(Arguments); }
  int64_t byteOffset() const { return get(Arguments, 1); }
  Instruction *setParameter(unsigned Index, int64_t ByteOffset = 0) {
    return put(Arguments, Index)->put(Arguments, ByteOffset, 1);
  }

  Register reg() const { return Register(get({Opcode::Register})); }
  Instruction *setReg(Register R) { return put({Opcode::Register}, R); }

  Scope scope() const { return Scope(get({Opcode::Unknown, Opcode::Assumed})); }
  Instruction *setScope(Scope S) {
    return put({Opcode::Unknown, Opcode::Assumed}, S);
  }

  int64_t stride() const { return get({Opcode::Offset}); }
  Instruction *setStride(int64_t Bytes) { return put({Opcode::Offset}, Bytes); }
  int64_t arraySize() const { return get({Opcode::Offset}, 1); }
  Instruction *setArraySize(int64_t Bytes) {
    return put({Opcode::Offset}, Bytes, 1);
  }

  int64_t cellAddress() const { return get({Opcode::Choose}); }
  Instruction *setCellAddress(int64_t At) { return put({Opcode::Choose}, At); }

  bool pointsToConstant(unsigned Index) const {
    return Index < 63 && (get({Opcode::Call}) >> Index & 1);
  }
  void setPointsToConstant(unsigned Index) {
    if (Index < 63)
      put({Opcode::Call}, get({Opcode::Call}) | int64_t{1} << Index);
  }

  ShuffleMode shuffleMode() const {
    return ShuffleMode(get({Opcode::Shuffle}));
  }
  Instruction *setShuffleMode(ShuffleMode M) {
    return put({Opcode::Shuffle}, M);
  }

  unsigned laneBits() const { return get({Opcode::Butterfly}); }
  void setLaneBits(unsigned Bits) { put({Opcode::Butterfly}, Bits); }

  Completion completion() const { return Completion(get(Copies)); }
  Instruction *setCompletion(Completion C) { return put(Copies, C); }

  bool holds() const { return get({Opcode::Assume}); }
  Instruction *setHolds(bool Holds) { return put({Opcode::Assume}, Holds); }

private:
  friend class IRReader;
  friend class IRPrinter;

  using Opcodes = std::initializer_list<Opcode>;
  static constexpr Opcodes Arguments = {Opcode::Param, Opcode::Argument,
                                        Opcode::LaunchArgument};

  static constexpr Opcodes Copies = {Opcode::AsyncCopy, Opcode::CommitCopies,
                                     Opcode::AwaitCopies};

  int64_t get([[maybe_unused]] Opcodes Owners, unsigned Slot = 0) const {
    assert(llvm::is_contained(Owners, Op) && "not an attribute of this opcode");
    return Attributes[Slot];
  }
  Instruction *put([[maybe_unused]] Opcodes Owners, auto Value,
                   unsigned Slot = 0) {
    assert(llvm::is_contained(Owners, Op) && "not an attribute of this opcode");
    Attributes[Slot] = static_cast<int64_t>(Value);
    return this;
  }

  std::array<int64_t, 2> Attributes = {};
};

struct Block {
  Body *Owner = nullptr;
  /// The position in the body. In a graph that is reverse post-order.
  unsigned Id = 0;
  /// Phis first, and a terminator last.
  std::vector<Instruction *> Instructions;
  llvm::SmallVector<Block *, 2> Successors, Predecessors;

  Instruction *terminator() const {
    assert(Instructions.back()->isTerminator() && "the block is not finished");
    return Instructions.back();
  }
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
  SourceSpan Loc;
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
  SourceSpan ErrorLoc;
  /// The places in it where #if left out code that a build may compile.
  std::vector<SourceSpan> Omitted;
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
  SourceSpan CallSite;
  unsigned Depth = 0;
};

} // namespace synclint

#endif
