// What the deep pass needs to know about a heap: its objects, and roots that have names.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "census/heap/graph.hpp"
#include "census/profile/retention.hpp"

namespace mc::census {

using RootId = std::uint32_t;  // A position in `roots()`.

// Things that go by one name should be one root, so that what they share between them is still charged to it.
struct Root {
    Step step;
    std::optional<RootId> parent{};  // An earlier root that this is part of, as a frame is of its thread.
    std::uint64_t bytes = 0;         // What it takes itself, as frames do,
    std::uint64_t count = 0;         // and in how many pieces.
};

// The deep pass keeps marks of its own above a birth stack; see Note [Borrowed labels].
inline constexpr Label kBirthStackLimit = Label{1} << 28;

template <class Graph>
concept RootedGraph = requires(Graph& graph, typename Graph::Object object, void (*visit)(typename Graph::Object)) {
    // Each object once, reachable or not. Every pointer, from a root or from an object, leads to one of these.
    graph.for_each_object([](typename Graph::Object, std::uint64_t) {});
    graph.for_each_pointer(object, visit);
    { graph.bytes(object) } -> std::convertible_to<std::uint64_t>;

    { graph.roots() } -> std::convertible_to<std::span<const Root>>;
    graph.for_each_root_pointer([](RootId, typename Graph::Object) {});

    { graph.label(object) } -> std::same_as<Label>;
    graph.set_label(object, Label{});
    graph.prefetch(object);  // A hint that its label will soon be read.

    // What to call the objects of a shape that were born on a stack. It is asked once for each such pair.
    { graph.shape(object) } -> std::convertible_to<std::size_t>;
    { graph.step(std::size_t{}, StackId{}) } -> std::same_as<Step>;
};

}  // namespace mc::census
