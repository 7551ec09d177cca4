#include "rts/threads/stack.hpp"

#include <algorithm>

namespace mc::rts {
namespace {

// Within the limit. The first chunk is small because there may be very many threads.
constexpr std::size_t kFirstChunkWords = 64;
constexpr std::size_t kChunkWords = 4096;

constexpr std::size_t kCarriedOverWords = 64;

void set_newest_chunk(Machine& machine, Thread& thread, StackChunk& chunk) {
    thread.stack = Ref::unlifted(&chunk);
    machine.heap.record_write(chunk);
    if (&thread == machine.registers.thread) set_limits(machine);
}

// The start of the frames that go with the thread to its next chunk: the top one, and more while they are small.
Word* first_carried_word(const Program& program, StackChunk& chunk) {
    Word* first = chunk.top;
    for (;;) {
        const Frame frame = program.frame_below(first);
        if (frame.words == chunk.base()) return first;
        if (first != chunk.top && frame.words + kCarriedOverWords < chunk.top) return first;
        first = frame.words;
    }
}

}  // namespace

Frame pop_frame(Machine& machine, Thread& thread) {
    while (Link{thread.chunk().top[-1]}.is(FrameKind::Underflow)) shrink_stack(machine, thread);
    const Frame frame = top_frame(machine, thread);
    thread.chunk().top = frame.words;
    return frame;
}

void start_stack(Machine& machine, Thread& thread) {
    const std::size_t capacity = kFirstChunkWords + machine.program.frame_room_words;
    set_newest_chunk(machine, thread, machine.heap.take_chunk(capacity, thread.birth));
    push_frame(thread, FrameKind::Stop, thread.birth);
}

void grow_stack(Machine& machine, Thread& thread, std::size_t extra_words) {
    StackChunk& full = thread.chunk();
    // The carried frames may take as much as a frame's room.
    const std::size_t capacity = kChunkWords + extra_words + 2 * machine.program.frame_room_words;
    StackChunk& chunk = machine.heap.take_chunk(capacity, thread.birth);
    chunk.below = thread.stack;
    set_newest_chunk(machine, thread, chunk);
    push_frame(thread, FrameKind::Underflow, thread.birth);

    Word* const carried = first_carried_word(machine.program, full);
    chunk.top = std::copy(carried, full.top, chunk.top);
    full.top = carried;
    thread.stack_words += full.used_words();
}

void shrink_stack(Machine& machine, Thread& thread) {
    StackChunk& empty = thread.chunk();
    set_newest_chunk(machine, thread, *empty.below.get<StackChunk>());
    thread.stack_words -= thread.chunk().used_words();
    machine.heap.give_back(empty);
}

void set_limits(Machine& machine) {
    Registers& registers = machine.registers;
    Word* const nursery_end = machine.heap.nursery_end();
    registers.heap_limit.store(
        registers.end_of_turn != nullptr ? std::min(registers.end_of_turn, nursery_end) : nursery_end,
        std::memory_order_relaxed);
    registers.stack_limit.store(stack_limit(machine, machine.thread().chunk()), std::memory_order_relaxed);
    // Should this overwrite an interruption that the timer is making just now, the time slice only lasts longer.
    if (registers.wants_collection || registers.time_slice_is_over) registers.interrupt();
}

}  // namespace mc::rts
