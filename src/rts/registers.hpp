// The part of the machine's state that the interpreter reads on its fast paths.
//
// Note [Safe points]
// The heap is collected and threads are switched only where the image describes the frame. The interpreter compares the
// heap pointer with its limit at each Reserve, and the frame pointer with its limit at each call and loop. Whoever
// wants it to stop, be that the timer's thread or a primitive that has filled the nursery, sets both limits to null.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "rts/closure/closure.hpp"
#include "rts/closure/frame.hpp"

namespace mc::rts {

struct Thread;

struct Registers {
    static constexpr std::size_t kMaxResults = 128;
    static constexpr std::size_t kMaxOperands = 5;

    std::atomic<Word*> heap_limit = nullptr;
    std::atomic<Word*> stack_limit = nullptr;
    std::atomic<StackId> cost_stack = StackId::Main;  // Atomic because the timer's thread samples it.
    Thread* thread = nullptr;                         // The one that is running, if any.

    // The interpreter keeps these three in machine registers, and stores them when it leaves or calls out.
    Word* heap_pointer = nullptr;
    Word* frame = nullptr;
    const Cell* instruction = nullptr;

    std::atomic<bool> time_slice_is_over = false;
    bool wants_collection = false;
    Word* end_of_turn = nullptr;  // In the nursery, if the thread has forked. See `end_turn_soon`.

    // The results of a call after its first, which goes straight into the caller's frame. Nothing collects in between.
    std::array<Word, kMaxResults> results{};
    std::array<Word, kMaxOperands> operands{};  // Of the primitive that is being called.

    StackId stack() const { return cost_stack.load(std::memory_order_relaxed); }
    void set_stack(StackId stack) { cost_stack.store(stack, std::memory_order_relaxed); }

    static void require_room_for_results(std::size_t count, const std::string& procedure) {
        if (count <= kMaxResults) return;
        throw std::runtime_error(procedure + " returns an unboxed tuple of more than " + std::to_string(kMaxResults) +
                                 " values, which is the runtime's limit");
    }

    void interrupt() {
        heap_limit.store(nullptr, std::memory_order_relaxed);
        stack_limit.store(nullptr, std::memory_order_relaxed);
    }
};

}  // namespace mc::rts
