// The cheap pass: one sweep that adds up live bytes.
#pragma once

#include <cstdint>
#include <vector>

#include "census/heap/graph.hpp"

namespace mc::census {

struct Tally {
    std::uint64_t total_bytes = 0;
    std::vector<std::uint64_t> bytes_by_stack;
    std::vector<std::uint64_t> bytes_by_shape;
};

template <HeapGraph Graph>
MC_HEAP_PASS Tally tally(Graph& graph) {
    std::vector<std::uint64_t> by_stack(graph.stack_count(), 0);
    std::vector<std::uint64_t> by_shape(graph.shape_count(), 0);
    std::uint64_t total_bytes = 0;
    graph.for_each_object([&](typename Graph::Object object, std::uint64_t bytes) {
        by_stack[graph.label(object)] += bytes;
        by_shape[graph.shape(object)] += bytes;
        total_bytes += bytes;
    });
    return {total_bytes, std::move(by_stack), std::move(by_shape)};
}

}  // namespace mc::census
