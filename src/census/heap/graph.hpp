// What the heap passes need to know about a heap. Each runtime supplies its own.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "census/profile/catalogue.hpp"

// Marks a loop over the heap. Left alone, gcc keeps the nested visitors out of line, and a pass takes a quarter
// longer. With sanitizers, the flattened function would take minutes to compile.
#ifdef __SANITIZE_ADDRESS__
#define MC_HEAP_PASS
#else
#define MC_HEAP_PASS [[gnu::flatten, gnu::noinline]]
#endif

namespace mc::census {

// Note [Borrowed labels]
// Every object has a 32-bit label, which holds its birth stack. A pass that needs to mark objects replaces labels with
// numbers of its own that have the top bit set, and puts the birth stacks back before it returns or throws. So it needs
// no table as large as the heap, and the mark is in the cache line that it has to read anyway.
using Label = std::uint32_t;
inline constexpr Label kBorrowedBit = Label{1} << 31;

template <class Graph>
concept HeapGraph = requires(Graph& graph, typename Graph::Object object, void (*visit)(typename Graph::Object)) {
    // Each object once, with the bytes that it counts for, which may be 0. It includes all that the roots reach.
    graph.for_each_object([](typename Graph::Object, std::uint64_t) {});
    graph.for_each_root(visit);
    graph.for_each_pointer(object, visit);

    { graph.label(object) } -> std::same_as<Label>;
    graph.set_label(object, Label{});
    { graph.stack_count() } -> std::convertible_to<std::size_t>;

    // Objects of one shape have the same description and type.
    { graph.shape(object) } -> std::convertible_to<std::size_t>;
    { graph.shape_count() } -> std::convertible_to<std::size_t>;

    { graph.is_retainer(object) } -> std::same_as<bool>;
    // The stack that names a retainer born on the given one, and the stack that names whatever holds the roots.
    { graph.retainer_name(object, StackId{}) } -> std::same_as<StackId>;
    { graph.root_holder() } -> std::same_as<StackId>;
};

}  // namespace mc::census
