//===- TypeLayout.cpp - C++ types as bytes --------------------------------===//

#include "Lowering/AST/TypeLayout.h"
#include "Lowering/AST/Names.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace synclint {

static constexpr unsigned SlotCount = 512;
static constexpr Type UnknownType = {Type::Opaque,
                                     SlotCount *TypeLayout::SlotType.Size};
/// Longer arrays are copied, and so analysed, as a whole.
static constexpr uint64_t MaxCopiedElements = 8;

bool TypeLayout::isKnown(QualType T) const {
  if (T.isNull() || T->isDependentType() || T->containsErrors() ||
      T->isPlaceholderType() || T->isUndeducedType() || T->isIncompleteType() ||
      T->isFunctionType() || T->isVariableArrayType())
    return false;
  const RecordDecl *Record = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return !Record || !Record->isInvalidDecl();
}

bool TypeLayout::isAggregate(QualType T) const {
  return !T.isNull() && (T->isArrayType() ||
                         (T->isRecordType() && isKnown(T) && !groupKindOf(T)));
}

Type TypeLayout::typeOf(QualType T) const {
  if (T.isNull())
    return UnknownType;
  const auto [Entry, IsNew] = Computed.try_emplace(T.getTypePtr());
  if (IsNew)
    Entry->second = computeType(T);
  return Entry->second;
}

Type TypeLayout::computeType(QualType T) const {
  if (T->isVoidType())
    return VoidType;
  if (T->isPointerType() || T->isReferenceType() || T->isNullPtrType() ||
      T->isFunctionType())
    return PointerType;
  if (groupKindOf(T))
    return ULongType;
  // Leaves room for offsets to be added without leaving the object.
  constexpr int64_t MaxSize = Object::Spacing / 4;
  if (!isKnown(T))
    return T->isArrayType() ? Type{Type::Opaque, MaxSize} : UnknownType;
  if (T->isBooleanType())
    return BoolType;
  // One more than the member's offset, so that zero is null.
  if (T->isMemberDataPointerType())
    return LongType;
  const auto Size = static_cast<uint32_t>(std::clamp<int64_t>(
      Context.getTypeSizeInChars(T).getQuantity(), 1, MaxSize));
  if (!T->isIntegralOrEnumerationType() || Size > 8)
    return {Type::Opaque, Size};
  return {T->isSignedIntegerOrEnumerationType() ? Type::Signed : Type::Unsigned,
          Size};
}

int64_t TypeLayout::offsetOf(const FieldDecl &Field) {
  if (!isKnown(Context.getCanonicalTagType(Field.getParent())))
    return slotOf(identifierOf(Field));
  return Context.getASTRecordLayout(Field.getParent())
             .getFieldOffset(Field.getFieldIndex()) /
         8;
}

int64_t TypeLayout::offsetOfBase(const CXXRecordDecl &Derived,
                                 const CXXRecordDecl &Base) const {
  if (!isKnown(Context.getCanonicalTagType(&Derived)))
    return 0;
  const ASTRecordLayout &Record = Context.getASTRecordLayout(&Derived);
  for (const CXXBaseSpecifier &Direct : Derived.bases()) {
    const CXXRecordDecl *Class = Direct.getType()->getAsCXXRecordDecl();
    if (!Class)
      continue;
    const int64_t Offset =
        (Direct.isVirtual() ? Record.getVBaseClassOffset(Class)
                            : Record.getBaseClassOffset(Class))
            .getQuantity();
    if (declaresSameEntity(Class, &Base))
      return Offset;
    if (Class->isDerivedFrom(&Base))
      return Offset + offsetOfBase(*Class, Base);
  }
  return 0;
}

int64_t TypeLayout::slotOf(StringRef Member) {
  const unsigned Slot = Slots.try_emplace(Member, Slots.size()).first->second;
  return Slot % SlotCount * SlotType.Size;
}

SmallVector<TypeLayout::Scalar> TypeLayout::scalarsOf(QualType T) {
  SmallVector<Scalar> Scalars;
  appendScalars(T, 0, nullptr, Scalars);
  return Scalars;
}

void TypeLayout::appendScalars(QualType T, int64_t Offset,
                               const FieldDecl *Field,
                               SmallVectorImpl<Scalar> &Out) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T)) {
    if (Context.getConstantArrayElementCount(Array) > MaxCopiedElements) {
      Out.push_back({Offset, typeOf(T), Field});
      return;
    }
    const QualType Element = Array->getElementType();
    for (int64_t I = 0; I < Array->getSExtSize(); ++I)
      appendScalars(Element, Offset + I * sizeOf(Element), Field, Out);
    return;
  }
  const CXXRecordDecl *Record =
      isAggregate(T) ? T->getAsCXXRecordDecl() : nullptr;
  const auto IsBitField = [](const FieldDecl *F) { return F->isBitField(); };
  if (!Record || Record->isUnion() ||
      llvm::any_of(Record->fields(), IsBitField)) {
    if (!T->isIncompleteArrayType())
      Out.push_back({Offset, typeOf(T), Field});
    return;
  }
  if (Record->isPolymorphic())
    Out.push_back({Offset, PointerType, nullptr});
  for (const CXXBaseSpecifier &Base : Record->bases())
    appendScalars(
        Base.getType(),
        Offset + offsetOfBase(*Record, *Base.getType()->getAsCXXRecordDecl()),
        Field, Out);
  for (const FieldDecl *Member : Record->fields())
    appendScalars(Member->getType(), Offset + offsetOf(*Member), Member, Out);
}

} // namespace synclint
