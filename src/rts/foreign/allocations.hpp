// The blocks that C has taken from malloc during calls from Haskell, by the stack that made the call. The hooks in
// malloc_hooks.cpp serve the whole process, so there is one table. Any OS thread may free a block.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "rts/closure/closure.hpp"

namespace mc::rts {

class Allocations {
public:
    struct Block {
        StackId stack;
        std::uint64_t bytes;
    };
    using Tally = std::map<StackId, std::uint64_t>;

    // It is never destroyed, since blocks are freed until the process has gone.
    static Allocations& of_process();

    // For the hooks. Neither throws, and both ignore what the table itself takes.
    static void note_allocation(const void* address, std::size_t bytes, std::optional<StackId> stack = std::nullopt);
    static std::optional<Block> note_free(const void* address);

    // At the moment since `forget_highest` when there was most.
    Tally highest();
    std::uint64_t highest_bytes() const { return highest_bytes_.load(std::memory_order_relaxed); }
    void forget_highest();
    // While it is on, what is freed is taken to have been dead at that moment already.
    void count_frees_as_earlier(bool is_on);

private:
    class Lock;

    void add(const void* address, Block block);
    std::optional<Block> remove(const void* address);

    std::mutex mutex_;
    std::unordered_map<const void*, Block> blocks_;
    Tally present_;
    std::optional<Tally> highest_;  // None while the present is the highest.
    std::uint64_t present_bytes_ = 0;
    std::atomic<std::uint64_t> highest_bytes_ = 0;
    bool are_frees_earlier_ = false;
};

// While it is the innermost on its OS thread, what that thread allocates is for this stack, or is not counted.
class AllocationScope {
public:
    explicit AllocationScope(std::optional<StackId> stack);
    AllocationScope(const AllocationScope&) = delete;
    AllocationScope& operator=(const AllocationScope&) = delete;
    ~AllocationScope();

    static bool is_in_c();

private:
    std::optional<StackId> outer_;
};

}  // namespace mc::rts
