//===- RegionTest.cpp - Regions against the bytes that they stand for -----===//

#include "Analysis/Graph/Region.h"
#include <gtest/gtest.h>

using namespace synclint;

namespace {

const Object Array, Other;

uint64_t bytesOf(const Region &R) {
  uint64_t Bytes = 0;
  for (int64_t At = R.Offset; At + R.Size <= R.End;
       At += R.Stride ? R.Stride : R.End)
    Bytes |= ((uint64_t{1} << R.Size) - 1) << At;
  return Bytes;
}

TEST(RegionTest, MissesNoCommonByte) {
  std::vector<Region> All;
  for (const int64_t Stride : {0, 4, 6, 8, 12})
    for (int64_t Offset = 0; Offset < (Stride ? Stride : 20); ++Offset)
      for (const int64_t Size : {1, 2, 4})
        All.push_back({&Array, Offset, Stride, 0, 48, Size});
  for (const Region &A : All)
    for (const Region &B : All) {
      ASSERT_EQ(A.overlaps(B), B.overlaps(A));
      ASSERT_TRUE(A.overlaps(B) || (bytesOf(A) & bytesOf(B)) == 0);
    }
}

TEST(RegionTest, TellsMembersOfElementsApart) {
  const Region X = {&Array, 0, 8, 0, 64, 4}, Y = {&Array, 4, 8, 0, 64, 4};
  EXPECT_FALSE(X.overlaps(Y));
  EXPECT_FALSE(X.overlaps(12, 16));
  EXPECT_TRUE(Y.overlaps(12, 16));
}

TEST(RegionTest, TellsArraysAndObjectsApart) {
  const Region Low = {&Array, 0, 4, 0, 32, 4};
  EXPECT_FALSE(Low.overlaps(Region{&Array, 32, 4, 32, 64, 4}));
  EXPECT_FALSE(Low.overlaps(Region{&Other, 0, 4, 0, 32, 4}));
}

} // namespace
