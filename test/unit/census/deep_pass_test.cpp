#include "census/heap/deep_pass.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace mc::census {
namespace {

struct NamedHeap {
    using Object = std::uint32_t;

    struct Cell {
        std::uint32_t shape = 0;
        std::uint64_t bytes = 8;
        std::vector<Object> pointers{};
        Label label = 7;
    };

    void for_each_object(auto&& visit) const {
        for (Object object = 0; object < cells.size(); ++object) visit(object, cells[object].bytes);
    }
    void for_each_pointer(Object object, auto&& visit) const { std::ranges::for_each(cells[object].pointers, visit); }
    void for_each_root_pointer(auto&& visit) const {
        for (const auto& [root, object] : root_pointers) visit(root, object);
    }
    std::uint64_t bytes(Object object) const { return cells[object].bytes; }
    std::span<const Root> roots() const { return named_roots; }
    Label label(Object object) const { return cells[object].label; }
    void set_label(Object object, Label label) { cells[object].label = label; }
    static void prefetch(Object /*object*/) {}
    std::size_t shape(Object object) const { return cells[object].shape; }
    static Step step(std::size_t shape, StackId /*birth*/) { return {StepKind::Data, std::to_string(shape)}; }

    std::vector<Cell> cells;
    std::vector<Root> named_roots{{{StepKind::Global, "a"}}, {{StepKind::Global, "b"}}, {{StepKind::Global, "c"}}};
    std::vector<std::pair<RootId, Object>> root_pointers;
};

constexpr std::uint32_t kNothingRemoved = UINT32_MAX;

std::uint64_t reachable_bytes(const NamedHeap& heap, NamedHeap::Object without_object, RootId without_root) {
    std::vector<bool> is_seen(heap.cells.size(), false);
    std::vector<NamedHeap::Object> pending;
    for (const auto& [root, object] : heap.root_pointers)
        if (root != without_root) pending.push_back(object);
    std::uint64_t bytes = 0;
    while (!pending.empty()) {
        const NamedHeap::Object object = pending.back();
        pending.pop_back();
        if (object == without_object || is_seen[object]) continue;
        is_seen[object] = true;
        bytes += heap.cells[object].bytes;
        pending.insert(pending.end(), heap.cells[object].pointers.begin(), heap.cells[object].pointers.end());
    }
    return bytes;
}

// A random forest, in which most objects have one referrer, with some pointers added and some taken away.
NamedHeap random_named_heap(std::mt19937& random) {
    const auto below = [&](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    NamedHeap heap;
    const std::uint32_t count = 1 + below(60);
    for (std::uint32_t object = 0; object < count; ++object) {
        heap.cells.push_back({object, 1 + below(1000), {}, below(1000)});
        if (object == 0 || below(15) == 0) {
            heap.root_pointers.emplace_back(below(3), object);
        } else if (below(30) != 0) {
            heap.cells[object - 1 - below(std::min(object, 4U))].pointers.push_back(object);
        }
    }
    for (std::uint32_t extra = below(std::size_t{count} << below(3)); extra > 0; --extra)
        heap.cells[below(count)].pointers.push_back(below(count));
    for (NamedHeap::Cell& cell : heap.cells) std::shuffle(cell.pointers.begin(), cell.pointers.end(), random);
    return heap;
}

Holder<std::uint64_t> holder_called(const Retention& retention, const std::string& name) {
    const auto found = std::ranges::find(retention, name, [](const auto& holder) { return step_name(holder.step); });
    return found != retention.end() ? *found : Holder<std::uint64_t>{};
}

TEST(DeepPass, RetainsWhatRemovingAnObjectOrRootWouldFree) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        NamedHeap heap = random_named_heap(random);
        const NamedHeap before = heap;
        const Retention retention = find_retention(heap);
        const std::uint64_t live = reachable_bytes(heap, kNothingRemoved, kNothingRemoved);

        for (std::uint32_t object = 0; object < heap.cells.size(); ++object) {
            const auto holder = holder_called(retention, std::to_string(object));
            const bool is_garbage = retention[holder.parent].step.kind == StepKind::Unreachable;
            ASSERT_EQ(is_garbage ? 0 : holder.retained_bytes, live - reachable_bytes(heap, object, kNothingRemoved))
                << "trial " << trial << ", object " << object;
            ASSERT_EQ(heap.label(object), before.label(object));
        }
        for (RootId root = 0; root < heap.named_roots.size(); ++root)
            ASSERT_EQ(holder_called(retention, step_name(heap.named_roots[root].step)).retained_bytes,
                      live - reachable_bytes(heap, kNothingRemoved, root));
        ASSERT_EQ(retention[kWholeHeap].retained_bytes, live + holder_called(retention, "unreachable").retained_bytes);
    }
}

TEST(DeepPass, FoldsAChainIntoOneHolder) {
    constexpr std::uint32_t kLength = 100'000;
    NamedHeap heap;
    for (std::uint32_t link = 0; link < kLength; ++link) {
        heap.cells.push_back({1, 24, {2 * link + 1}});
        if (link + 1 < kLength) heap.cells.back().pointers.push_back(2 * link + 2);
        heap.cells.push_back({2, 16});
    }
    heap.root_pointers = {{0, 0}};
    const Retention retention = find_retention(heap);
    ASSERT_EQ(retention.size(), 4);
    EXPECT_EQ(holder_called(retention, "1").longest_chain, kLength);
    EXPECT_EQ(holder_called(retention, "1").retained_bytes, 40 * kLength);
    EXPECT_EQ(holder_called(retention, "2").objects, kLength);
    EXPECT_EQ(holder_called(retention, "2").longest_chain, 1);
}

TEST(DeepPass, FoldsAChainOfAlternatingSteps) {
    NamedHeap heap;
    for (std::uint32_t link = 0; link < 1000; ++link) heap.cells.push_back({link % 2, 8, {(link + 1) % 1000}});
    heap.root_pointers = {{0, 0}};
    const Retention retention = find_retention(heap);
    EXPECT_EQ(holder_called(retention, "0").longest_chain, 500);
    EXPECT_EQ(holder_called(retention, "1").objects, 500);
}

TEST(DeepPass, NamesTheRootsThatShareAnObject) {
    NamedHeap heap;
    heap.cells = {{0, 10}, {1, 20}, {2, 40}};
    heap.named_roots.push_back({{StepKind::Frame, "f"}, 0});
    heap.root_pointers = {{3, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}, {0, 2}, {3, 2}};
    const Retention retention = find_retention(heap);
    EXPECT_EQ(holder_called(retention, "shared by global a and global c").retained_bytes, 10);
    EXPECT_EQ(holder_called(retention, "shared by global a, global b and others").retained_bytes, 20);
    EXPECT_EQ(holder_called(retention, "global a").retained_bytes, 40);
}

}  // namespace
}  // namespace mc::census
