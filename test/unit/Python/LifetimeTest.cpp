// These fail if a release of MLIR allocates IR in another way.

#include "python/src/Lifetime.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

#include <gtest/gtest.h>

using namespace mlir;
using gomlir::python::Lifetime;

TEST(Lifetime, EndsWithAnOpOfAnyNumberOfResults) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  OpBuilder builder(&context);
  for (unsigned count = 0; count < 10; ++count) {
    SmallVector<Type> types(count, builder.getI1Type());
    Operation *op = UnrealizedConversionCastOp::create(
        builder, builder.getUnknownLoc(), types, ValueRange());
    std::shared_ptr<Lifetime> lifetime = Lifetime::of(op);
    for (Value result : op->getResults())
      EXPECT_EQ(Lifetime::of(result), lifetime);
    EXPECT_FALSE(lifetime->hasEnded());
    op->erase();
    EXPECT_TRUE(lifetime->hasEnded()) << count << " results";
  }
}

TEST(Lifetime, EndsWithAnArgumentAndWithABlock) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Builder builder(&context);
  Region region;
  Block *block = &region.emplaceBlock();
  std::shared_ptr<Lifetime> ofBlock = Lifetime::of(block);
  std::shared_ptr<Lifetime> ofArgument = Lifetime::of(
      block->addArgument(builder.getI1Type(), builder.getUnknownLoc()));

  block->eraseArgument(0);
  EXPECT_TRUE(ofArgument->hasEnded());
  EXPECT_FALSE(ofBlock->hasEnded());
  block->erase();
  EXPECT_TRUE(ofBlock->hasEnded());
}
