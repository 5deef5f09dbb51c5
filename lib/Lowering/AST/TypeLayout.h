//===- TypeLayout.h - C++ types as bytes ------------------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_TYPELAYOUT_H
#define SYNCLINT_LOWERING_AST_TYPELAYOUT_H

#include "IR/IR.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringMap.h"

namespace synclint {

/// Lays out any type, even one that is dependent or broken. Such a type is one
/// large opaque value in which each member name has a slot of its own.
class TypeLayout {
public:
  struct Scalar {
    int64_t Offset;
    Type Ty;
    /// The innermost member that holds it, if any.
    const clang::FieldDecl *Field;
  };

  static constexpr Type SlotType = {Type::Opaque, 8};

  explicit TypeLayout(clang::ASTContext &Context) : Context(Context) {}

  /// Whether Clang knows the size and the members.
  bool isKnown(clang::QualType T) const;
  /// Whether values of the type are handled by their address. A cooperative
  /// group is not: it is the integer that groupCode gives.
  bool isAggregate(clang::QualType T) const;
  /// A reference is a pointer, and an aggregate is opaque.
  Type typeOf(clang::QualType T) const;
  int64_t sizeOf(clang::QualType T) const { return typeOf(T).Size; }
  int64_t offsetOf(const clang::FieldDecl &Field);
  int64_t offsetOfBase(const clang::CXXRecordDecl &Derived,
                       const clang::CXXRecordDecl &Base) const;
  /// The offset of a member of a type that is not known.
  int64_t slotOf(llvm::StringRef Member);
  /// The pieces in which to copy an object. A union or a long array is one.
  llvm::SmallVector<Scalar> scalarsOf(clang::QualType T);

private:
  Type computeType(clang::QualType T) const;
  void appendScalars(clang::QualType T, int64_t Offset,
                     const clang::FieldDecl *Field,
                     llvm::SmallVectorImpl<Scalar> &Out);

  clang::ASTContext &Context;
  llvm::StringMap<unsigned> Slots;
  mutable llvm::DenseMap<const clang::Type *, Type> Computed;
};

} // namespace synclint

#endif
