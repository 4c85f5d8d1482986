// The allocator and the marker, without goroutines: each test names its roots.

#include "runtime/Heap/Barrier.h"
#include "runtime/Heap/Marker.h"
#include "runtime/Heap/Runs.h"
#include "runtime/Heap/Span.h"
#include "runtime/Heap/Specials.h"
#include "runtime/Heap/Sweep.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <thread>
#include <vector>

namespace rt::heap {
namespace {

struct Node {
  Node *left;
  uintptr_t number;
  Node *right;
};

alignas(wordSize) constexpr uint8_t nodeMask[wordSize] = {0b101};
constexpr Type nodeShape = {
    .size = sizeof(Node), .ptrBytes = sizeof(Node), .gcData = nodeMask};

uintptr_t addressOf(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

class Heap : public testing::Test {
protected:
  static void SetUpTestSuite() { initializePages(); }
  void TearDown() override { collect({}); }

  static void *allocate(size_t size, const Type *shape) {
    if (size > maxSmallSize) {
      bool isZeroed = false;
      auto *object =
          reinterpret_cast<char *>(makeLargeSpan(size, shape, isZeroed)->base);
      if (!isZeroed)
        std::fill_n(object, size, 0);
      return object;
    }
    static Cache cache;
    unsigned sizeClass = getSizeClass(size);
    unsigned spanClass = getSpanClass(sizeClass, shape);
    heap::Run &run = cache.runs[spanClass];
    if (run.next == 0 && !advanceRun(cache, spanClass))
      refillRun(cache, spanClass);
    return shape ? takeSlot(run, classSizes[sizeClass], size, shape)
                 : takeSlot(run, classSizes[sizeClass]);
  }

  static Node *makeNodes(size_t count = 1) {
    return static_cast<Node *>(allocate(count * sizeof(Node), &nodeShape));
  }

  static Node *makeTree(int depth) {
    Node *node = makeNodes();
    if (depth > 1)
      *node = {makeTree(depth - 1), 0, makeTree(depth - 1)};
    return node;
  }

  static void beginCollection() {
    flushCaches();
    setMarking(true);
  }

  static void mark(const std::vector<const void *> &roots,
                   unsigned threadCount = 1) {
    static WorkPool pool;
    Marker first(pool);
    markLooseSpecials(first);
    const SpanTable table = getSpanTable();
    for (size_t page = 0; page < table.size / pageSize; ++page)
      if (Span *span = table.getSpan(page))
        markSpecials(first, *span);
    for (const void *root : roots)
      first.shade(addressOf(root));
    // Enough to leave jobs for several.
    first.drain(1000);
    first.flush();
    inParallel(threadCount, [] {
      Marker marker(pool);
      while (marker.refill())
        marker.drain(UINT64_MAX);
    });
  }

  /// Returns the number of survivors.
  static uint64_t endCollection(unsigned threadCount = 1) {
    flushCaches();
    setMarking(false);
    beginSweep(/*poisonsFreedSlots=*/true);
    inParallel(threadCount, [] {
      while (hasSweepWork())
        sweepSome();
    });
    const ClassCounts &counts = getCensus().objects;
    return std::accumulate(counts.begin(), counts.end(), uint64_t(0));
  }

  static uint64_t collect(const std::vector<const void *> &roots,
                          unsigned threadCount = 1) {
    beginCollection();
    mark(roots, threadCount);
    return endCollection(threadCount);
  }

  static void inParallel(unsigned threadCount, void (*work)()) {
    std::vector<std::jthread> helpers;
    helpers.reserve(threadCount);
    while (helpers.size() + 1 < threadCount)
      helpers.emplace_back(work);
    work();
  }

  static bool isLive(const void *object) {
    Span *span = getSpanTable().find(addressOf(object));
    return span &&
           span->isInUse(span->getIndex(addressOf(object)), getLiveEpoch());
  }

  static size_t countLive(const Node *node) {
    return node && isLive(node)
               ? 1 + countLive(node->left) + countLive(node->right)
               : 0;
  }
};

TEST_F(Heap, EverySizeIsZeroedAfterReuse) {
  for (int round = 0; round < 2; ++round) {
    for (size_t size = 1; size < 100000; size += 1 + size / 16) {
      char *bytes = static_cast<char *>(allocate(size, nullptr));
      ASSERT_EQ(size_t(std::count(bytes, bytes + size, 0)), size);
      std::fill_n(bytes, size, 'x');
    }
    collect({});
  }
}

TEST_F(Heap, FollowsOnlyPointerWords) {
  Node *root = makeNodes();
  Node *hidden = makeNodes();
  *root = {makeNodes(), addressOf(hidden), makeNodes()};
  EXPECT_EQ(collect({root}), 3U);
  EXPECT_FALSE(isLive(hidden));
  EXPECT_EQ(hidden->number, 0xdeadbeefdeadbeef);
}

TEST_F(Heap, ScansArraysOfEveryKindFromInteriorPointers) {
  for (size_t count : {2, 5, 21, 22, 1000, 50000}) {
    Node *array = makeNodes(count);
    for (size_t i = 0; i < count; ++i)
      array[i] = {nullptr, addressOf(makeNodes()), makeNodes()};
    EXPECT_EQ(collect({&array[count - 1].number}), 1 + count);
  }
}

TEST_F(Heap, IgnoresFreeSlotsAndForeignAddresses) {
  Node *kept = makeNodes();
  Node *freed = makeNodes();
  collect({kept});
  Node local{};
  EXPECT_EQ(collect({kept, freed, kept + 100, &local, nullptr}), 1U);
}

TEST_F(Heap, ReusesExactlyTheFreedSlots) {
  std::vector<const void *> kept;
  std::set<Node *> freed;
  for (int i = 0; i < 300; ++i) {
    kept.push_back(makeNodes());
    freed.insert(makeNodes());
  }
  collect(kept);
  for (int i = 0; i < 300; ++i)
    ASSERT_EQ(freed.erase(makeNodes()), 1U);
}

TEST_F(Heap, KeepsWhatIsBornDuringMarkingWithoutScanningIt) {
  Node *garbage = makeNodes();
  beginCollection();
  Node *small = makeNodes();
  Node *large = makeNodes(50000);
  small->left = large->left = garbage;
  mark({small, large});
  EXPECT_EQ(endCollection(), 2U);
  EXPECT_FALSE(isLive(garbage));
}

TEST_F(Heap, AllocatesAroundBothOldAndNewMarks) {
  std::vector<const void *> kept;
  std::set<Node *> freed;
  for (int i = 0; i < 300; ++i) {
    kept.push_back(makeNodes());
    freed.insert(makeNodes());
  }
  collect(kept);
  beginCollection();
  mark({kept.begin(), kept.begin() + 150});
  for (int i = 0; i < 300; ++i)
    ASSERT_EQ(freed.erase(makeNodes()), 1U);
  EXPECT_EQ(endCollection(), 450U);
}

TEST_F(Heap, AWeakHandleIsEmptyBeforeItsSpanIsSwept) {
  Node *live = makeNodes();
  uintptr_t handles[] = {addressOf(live), addressOf(makeNodes())};
  for (uintptr_t &handle : handles)
    addSpecial(SpecialKind::WeakHandle, handle, 0, &handle);
  beginCollection();
  mark({live});
  setMarking(false);
  beginSweep(/*poisonsFreedSlots=*/true);
  EXPECT_EQ(loadWeak(handles[0]), addressOf(live));
  EXPECT_EQ(loadWeak(handles[1]), 0U);
  while (hasSweepWork())
    sweepSome();
  collect({});
}

TEST_F(Heap, CountsAllocationsExactly) {
  const unsigned sizeClass = getSizeClass(sizeof(Node));
  const uint64_t before = countAllocations().objects[sizeClass];
  collect({makeTree(10)});
  makeNodes();
  EXPECT_EQ(countAllocations().objects[sizeClass] - before, 1024U);
}

TEST_F(Heap, OutlastsTheEpochNumbers) {
  Node *tree = makeTree(4);
  Node *garbage = makeNodes();
  collect({tree, garbage});
  for (int cycle = 0; cycle < 600; ++cycle) {
    ASSERT_EQ(collect({tree}), 15U);
    ASSERT_FALSE(isLive(garbage));
  }
}

TEST_F(Heap, MarksInParallel) {
  Node *tree = makeTree(17);
  for (int cycle = 0; cycle < 5; ++cycle) {
    ASSERT_EQ(collect({tree}, 4), (1U << 17) - 1);
    ASSERT_EQ(countLive(tree), (1U << 17) - 1);
  }
}

TEST_F(Heap, ReturnsFreePagesToTheSystem) {
  constexpr size_t size = 32 << 20;
  allocate(size, nullptr);
  EXPECT_GE(getPageCounts().usedBytes, size);
  collect({});
  EXPECT_EQ(getPageCounts().usedBytes, 0U);
  EXPECT_GE(getPageCounts().residentBytes, size);
  for (size_t page = SIZE_MAX; page != 0;)
    page = releasePages(0, /*isUrgent=*/true, page);
  EXPECT_EQ(getPageCounts().residentBytes, 0U);
}

TEST_F(Heap, ClearsWeakHandleThenFinalizesThenCleansUp) {
  Node *object = makeTree(2);
  uintptr_t handle = addressOf(object);
  int payload = 0;
  addSpecial(SpecialKind::Cleanup, addressOf(object), 1, &payload);
  addSpecial(SpecialKind::Finalizer, addressOf(object), 0, &payload);
  addSpecial(SpecialKind::WeakHandle, addressOf(object), 0, &handle);

  collect({object});
  EXPECT_EQ(handle, addressOf(object));
  EXPECT_FALSE(hasDueSpecial(SpecialKind::Finalizer));

  EXPECT_EQ(collect({}), 3U);
  EXPECT_EQ(handle, 0U);
  EXPECT_FALSE(hasDueSpecial(SpecialKind::Cleanup));
  EXPECT_EQ(takeDueSpecial(SpecialKind::Finalizer).address, addressOf(object));

  EXPECT_EQ(collect({}), 0U);
  EXPECT_EQ(takeDueSpecial(SpecialKind::Cleanup).payload, &payload);
}

TEST_F(Heap, FinalizesAnObjectBeforeThoseItRefersTo) {
  Node *parent = makeTree(2);
  Node *child = parent->left;
  int payload = 0;
  for (Node *node : {child, parent})
    addSpecial(SpecialKind::Finalizer, addressOf(node), 0, &payload);
  for (Node *node : {parent, child}) {
    collect({});
    EXPECT_EQ(takeDueSpecial(SpecialKind::Finalizer).address, addressOf(node));
    EXPECT_FALSE(hasDueSpecial(SpecialKind::Finalizer));
  }
}

} // namespace
} // namespace rt::heap
