#include <gtest/gtest.h>

#include <algorithm>
#include <new>
#include <random>

#include "../support/slow_retainers.hpp"
#include "census/heap/retainers.hpp"
#include "census/heap/tally.hpp"

namespace mc::census {
namespace {

constexpr std::size_t kStacks = 12;
constexpr std::size_t kShapes = 3;

struct Node {
    Label label;
    bool is_retainer;
    std::uint64_t bytes;
    std::vector<std::size_t> children;

    bool operator==(const Node&) const = default;
};

struct ListedGraph {
    using Object = std::size_t;

    void for_each_object(auto&& visit) const {
        for (Object object = 0; object < nodes.size(); ++object) visit(object, nodes[object].bytes);
    }
    void for_each_root(auto&& visit) const { std::for_each(roots.begin(), roots.end(), visit); }
    void for_each_pointer(Object object, auto&& visit) {
        if (visits_until_failure-- == 0) throw std::bad_alloc();
        for (const Object child : nodes[object].children) visit(child);
    }
    Label label(Object object) const { return nodes[object].label; }
    void set_label(Object object, Label label) { nodes[object].label = label; }
    static std::size_t stack_count() { return kStacks; }
    static std::size_t shape(Object object) { return object % kShapes; }
    static std::size_t shape_count() { return kShapes; }
    bool is_retainer(Object object) const { return nodes[object].is_retainer; }
    static StackId retainer_name(Object /*object*/, StackId birth) { return birth; }
    static StackId root_holder() { return kStacks; }

    std::vector<Node> nodes;
    std::vector<Object> roots;
    std::size_t visits_until_failure = SIZE_MAX;
};

// With cycles, sharing, objects of no size and objects that no root reaches.
ListedGraph random_graph(std::uint32_t seed) {
    std::mt19937 random(seed);
    const std::size_t size = 1 + random() % 120;
    const std::size_t retainer_percent = random() % 100;
    ListedGraph graph;
    for (std::size_t made = 0; made < size; ++made) {
        Node node{static_cast<Label>(random() % kStacks), random() % 100 < retainer_percent, 8 * (random() % 5), {}};
        for (std::size_t left = random() % 5; left > 0; --left) node.children.push_back(random() % size);
        graph.nodes.push_back(node);
    }
    for (std::size_t left = 1 + random() % 3; left > 0; --left) graph.roots.push_back(random() % size);
    return graph;
}

std::vector<Holding> sorted_holdings(ListedGraph& graph, std::size_t max_set_size) {
    std::vector<Holding> holdings = find_holdings(graph, max_set_size);
    std::sort(holdings.begin(), holdings.end());
    return holdings;
}

TEST(RetainerPass, AgreesWithTheDefinitionOnRandomHeapsAndReturnsTheLabels) {
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        ListedGraph graph = random_graph(seed);
        const std::vector<Node> before = graph.nodes;
        const std::size_t max_set_size = 1 + seed % 9;
        const std::vector<Holding> expected = slow_holdings(graph, max_set_size);
        ASSERT_TRUE(sorted_holdings(graph, max_set_size) == expected) << seed;
        ASSERT_TRUE(graph.nodes == before) << seed;
    }
}

TEST(RetainerPass, ChargesAChainOfThunksToItsLinksAndOneLinkToItsHolder) {
    ListedGraph graph{{{1, true, 16, {1}}, {2, true, 24, {2}}, {2, true, 24, {3}}, {2, true, 24, {}}}, {0}};
    const std::vector<Holding> expected{{1, {kStacks}, 16}, {2, {1}, 24}, {2, {2}, 48}};
    EXPECT_EQ(sorted_holdings(graph, 8), expected);
}

TEST(RetainerPass, ReturnsTheLabelsWhenMemoryRunsOut) {
    ListedGraph graph{{{1, false, 8, {1}}, {2, true, 8, {2}}, {3, false, 8, {}}}, {0}, 2};
    const std::vector<Node> before = graph.nodes;
    EXPECT_THROW(find_holdings(graph, 8), std::bad_alloc);
    EXPECT_EQ(graph.nodes, before);
}

TEST(Tally, CountsEveryObjectOnceByStackAndOnceByShape) {
    for (std::uint32_t seed = 0; seed < 50; ++seed) {
        ListedGraph graph = random_graph(seed);
        const Tally found = tally(graph);
        Tally expected{0, std::vector<std::uint64_t>(kStacks), std::vector<std::uint64_t>(kShapes)};
        for (const Holding& holding : slow_holdings(graph, 8)) {
            expected.total_bytes += holding.bytes;
            expected.bytes_by_stack[holding.birth] += holding.bytes;
        }
        for (std::size_t object = 0; object < graph.nodes.size(); ++object)
            expected.bytes_by_shape[object % kShapes] += graph.nodes[object].bytes;
        EXPECT_EQ(found.total_bytes, expected.total_bytes);
        EXPECT_EQ(found.bytes_by_stack, expected.bytes_by_stack);
        EXPECT_EQ(found.bytes_by_shape, expected.bytes_by_shape);
    }
}

}  // namespace
}  // namespace mc::census
