// A thread's stack, as the runtime changes it from outside the interpreter.
//
// Note [Stack chunks]
// A stack is a list of chunks, each but the oldest starting with an Underflow frame. The interpreter checks only that a
// frame starts at or below the chunk's limit, and Program::frame_room_words lie beyond that for the frame itself and
// for the few that the runtime may push on it. A new chunk takes over the top frames of the last, so that a loop whose
// calls straddle the limit does not change chunks on every turn. A minor collection scans only the chunks that have
// been the newest since the collection before.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// What the interpreter does once the runtime has changed the running thread's stack.
struct Next {
    Word value;
    bool leaves;

    // Returns to the top frame.
    static Next returning(Word value) { return {value, false}; }
    static Next returning(Ref value) { return {value.bits, false}; }
    // The same, to a frame that wants no value.
    static Next resuming() { return {0, false}; }
    // Goes back to the scheduler. The top frame must want no value.
    static Next leaving() { return {0, true}; }
};

inline void push_frame(Thread& thread, FrameKind kind, StackId stack, std::initializer_list<Word> words = {}) {
    StackChunk& chunk = thread.chunk();
    Word* top = chunk.top;
    for (const Word word : words) *top++ = word;
    *top = Link::to(kind, stack).bits;
    chunk.top = top + 1;
}

// On the running thread.
inline void push_frame(Machine& machine, FrameKind kind, std::initializer_list<Word> words) {
    push_frame(machine.thread(), kind, machine.registers.stack(), words);
}

inline Frame top_frame(const Machine& machine, const Thread& thread) {
    return machine.program.frame_below(thread.chunk().top);
}

// Goes down through any Underflow frames first. The frame can be read until the next push.
Frame pop_frame(Machine& machine, Thread& thread);

inline Word* stack_limit(const Machine& machine, StackChunk& chunk) {
    return chunk.end() - machine.program.frame_room_words;
}

// Gives a new thread its first chunk and its Stop frame.
void start_stack(Machine& machine, Thread& thread);

// Adds a chunk that has room for this many more words within its limit.
void grow_stack(Machine& machine, Thread& thread, std::size_t extra_words = 0);

// Drops the newest chunk, whose frames are all gone.
void shrink_stack(Machine& machine, Thread& thread);

// Gives the interpreter the limits of the nursery and of the running thread's chunk. See Note [Safe points].
void set_limits(Machine& machine);

}  // namespace mc::rts
