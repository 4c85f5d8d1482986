#include "lib/Check/Context.h"

#include <gmock/gmock.h>

namespace gomlir::sema {
namespace {

using testing::ElementsAre;

struct Types : testing::Test {
  const StructType *structOf(TypeList types) {
    llvm::SmallVector<Field> fields;
    for (const Type *type : types)
      fields.push_back({{Name::get("_")}, type});
    return context.structOf(fields);
  }

  Context context;
  const Type *byte = context.basic(BasicKind::Uint8);
  const Type *word = context.basic(BasicKind::Int64);
  const Type *complex = context.basic(BasicKind::Complex64);
};

TEST_F(Types, IdenticalTypesAreOnePointer) {
  EXPECT_EQ(context.mapOf(byte, context.sliceOf(word)),
            context.mapOf(byte, context.sliceOf(word)));
  EXPECT_NE(context.arrayOf(byte, 1), context.arrayOf(byte, 2));
  EXPECT_NE(context.signatureOf(byte, {}), context.signatureOf({}, byte));
  EXPECT_EQ(context.interfaceOf({}, {{byte}, {word}}, true),
            context.interfaceOf({}, {{word}, {byte}}, true));
}

TEST_F(Types, SubstitutionGivesCanonicalTypes) {
  const TypeParam *param = context.createTypeParam(Name::get("T"));
  const Type *generic = context.chanOf(structOf({param, word}), ChanDir::Recv);
  EXPECT_EQ(context.substitute(generic, {param, byte}),
            context.chanOf(structOf({byte, word}), ChanDir::Recv));
}

TEST_F(Types, FieldsAreAligned) {
  const StructType *type = structOf({byte, complex, word, byte});
  EXPECT_THAT(context.offsetsOf(type), ElementsAre(0, 4, 16, 24));
  EXPECT_EQ(context.sizeOf(type), 32);
  EXPECT_EQ(context.alignOf(complex), 4);
}

TEST_F(Types, AnEmptyLastFieldIsPadded) {
  const Type *empty = structOf({});
  EXPECT_EQ(context.sizeOf(structOf({empty, word})), 8);
  EXPECT_EQ(context.sizeOf(structOf({word, empty})), 16);
  EXPECT_EQ(context.sizeOf(structOf({empty, empty})), 0);
  EXPECT_EQ(context.alignOf(context.arrayOf(word, 0)), 8);
}

TEST_F(Types, OverflowMakesASizeNegative) {
  const Type *huge = context.arrayOf(word, int64_t(1) << 59);
  EXPECT_GT(context.sizeOf(huge), 0);
  EXPECT_LT(context.sizeOf(context.arrayOf(huge, 2)), 0);
  EXPECT_LT(context.sizeOf(structOf({huge, huge})), 0);
}

} // namespace
} // namespace gomlir::sema
