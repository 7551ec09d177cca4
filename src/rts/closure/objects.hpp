// The layouts of the objects that the runtime itself makes. One of Shape::Fields starts with its kPointers pointers,
// any of which may be null.
//
// Note [Thunk update]
// Whatever can be evaluated keeps the word after its header for its result. Evaluation first makes it a BlackHole, so
// that what it captured can die and a second demand is noticed, and at the end an Indirection to its value. Both are
// two words long whatever the thunk's size, so blocks can be walked in address order only just after they were filled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rts/closure/closure.hpp"

namespace mc::rts {

struct Thread;

constexpr std::size_t words_for_bytes(std::size_t bytes) { return (bytes + kWordBytes - 1) / kWordBytes; }

template <class Object>
inline constexpr std::size_t kWordsOf = sizeof(Object) / kWordBytes;

// What it captured follows.
struct Thunk : Closure {
    Word result;
};

// The target is a value, or something that will give the same value.
struct Indirection : Closure {
    static constexpr std::uint32_t kPointers = 1;
    Ref target;
};

struct BlackHole : Closure {
    // Not traced: a thread does not move, and does not end before it has filled its black holes.
    Thread* owner;
};

// What a thunk's evaluation raised. Evaluating this raises it again.
struct Failure : Closure {
    static constexpr std::uint32_t kPointers = 1;
    Ref exception;
};

// Stands for something on another rank, and becomes an Indirection once that is fetched. See Note [Global addresses].
struct FetchMe : Closure {
    static constexpr std::uint32_t kPointers = 2;
    Ref gate;      // An MVar on which those who need it wait; null until one does.
    Ref original;  // The thunk that it replaces, until the rank which was sent that has taken or refused it.
    std::uint32_t rank;
    std::uint32_t slot;  // In that rank's table of exports. This and the weight are set once `original` is null.
    Word weight;
};

// A thunk's evaluation that an asynchronous exception interrupted. The frames follow, oldest first.
struct Suspension : Thunk {
    Word frame_words;

    Word* frames() { return words() + kWordsOf<Suspension>; }
};

// The arguments follow.
struct PartialApplication : Closure {
    Ref function;
    Word count_and_frame;

    std::uint32_t count() const { return static_cast<std::uint32_t>(count_and_frame); }
    // The layout of the function's entry frame, which says which arguments are live pointers.
    std::uint32_t frame() const { return static_cast<std::uint32_t>(count_and_frame >> 32U); }
    Word* arguments() { return words() + kWordsOf<PartialApplication>; }
};

// A CMemory has this layout too, but no bytes follow it. See Note [C's memory].
struct ByteArray : Closure {
    Word size_bytes;

    static constexpr std::size_t words_for(std::size_t size) { return kWordsOf<ByteArray> + words_for_bytes(size); }
    char* bytes() { return reinterpret_cast<char*>(this + 1); }
    std::string_view text() { return {bytes(), size_bytes}; }
};

// The elements follow, and then a byte for each card of them. In an old array, a card whose byte is 0 points at nothing
// young.
struct Array : Closure {
    static constexpr std::size_t kCardElements = 32;
    Word count;

    static constexpr std::size_t cards_for(std::size_t count) { return (count + kCardElements - 1) / kCardElements; }
    static constexpr std::size_t words_for(std::size_t count) {
        return kWordsOf<Array> + count + words_for_bytes(cards_for(count));
    }
    std::span<Ref> elements() { return {reinterpret_cast<Ref*>(this + 1), count}; }
    std::span<std::uint8_t> cards() {
        return {reinterpret_cast<std::uint8_t*>(words() + kWordsOf<Array> + count), cards_for(count)};
    }
};

struct MutVar : Closure {
    static constexpr std::uint32_t kPointers = 1;
    Ref value;
};

struct MVar : Closure {
    static constexpr std::uint32_t kPointers = 2;
    Ref value;    // Null when it is empty.
    Ref waiters;  // A WaitQueue.

    // In place of a taker: the runtime will fill it, when another rank has done something.
    static constexpr std::uint64_t kAnotherRank = UINT64_MAX;
    std::uint64_t taker;  // The number of the thread that last emptied it, or 0. See Note [Cycles of waits].
};

// See Note [Transactions].
struct TVar : Closure {
    static constexpr std::uint32_t kPointers = 3;
    Ref committed;
    Ref current;   // As the transaction under way sees it.
    Ref watchers;  // The LoggedReads of threads that have retried.
};

struct LoggedRead : Closure {
    static constexpr std::uint32_t kPointers = 5;
    Ref variable;
    Ref earlier;
    Ref thread;  // This and the links among the variable's watchers are set while the thread waits.
    Ref next_watcher;
    Ref previous_watcher;
};

struct LoggedWrite : Closure {
    static constexpr std::uint32_t kPointers = 3;
    Ref variable;
    Ref earlier;
    Ref overwritten;
};

// The collector follows none of its pointers until it has found the key alive. A dead one holds three nulls.
struct Weak : Closure {
    static constexpr std::uint32_t kPointers = 2;
    Ref value;
    Ref finalizer;
    Ref key;
};

// Frames follow, oldest first. Its birth stack is its thread's.
struct StackChunk : Closure {
    Ref below;
    Word* top;  // Just past the newest frame. Stale while the interpreter runs on this chunk.
    Word capacity_words;

    Word* base() { return words() + kWordsOf<StackChunk>; }
    Word* end() { return base() + capacity_words; }
    std::size_t used_words() { return static_cast<std::size_t>(top - base()); }
};

// The numbers are those of `threadStatus#`.
enum class ThreadState : std::uint8_t {
    Runnable,
    Finished,
    Died,
    OnMVar,
    OnBlackHole,
    OnThrow,
    OnRetry,
    OnTimer,
    OnFile,
    OnTransaction,  // Waiting for another thread's transaction to end.
};

// The numbers are those of `getMaskingState#`.
enum class Masking : std::uint8_t { Unmasked, Interruptible, Uninterruptible };

// Its birth stack is the one that forked it; the main thread's is MAIN.
struct Thread : Closure {
    static constexpr std::uint32_t kPointers = 10;
    Ref stack;       // The newest chunk; null once it has ended.
    Ref label;       // A ByteArray of UTF-8, or null.
    Ref blocked_on;  // The MVar or thread whose WaitQueue it is in.
    Ref next;        // In that queue.
    Ref previous;
    Ref throwers;      // A WaitQueue of those with an exception for this thread.
    Ref hole_waiters;  // A WaitQueue of those who need a thunk that this thread is evaluating.
    Ref reads;         // Its transaction's log, newest first.
    Ref writes;
    Ref raised;  // See Note [Trails of exceptions].

    std::uint64_t number;       // The main thread is 1.
    std::uint64_t stack_words;  // In use in the chunks below the newest.
    std::uint64_t wake_time_ns;
    ThreadState state;
    Masking masking;
    int error_number;  // errno, after its latest call of C.

    StackChunk& chunk() const { return *stack.get<StackChunk>(); }
    bool waits_for_rank() const {
        return state == ThreadState::OnMVar && blocked_on.get<MVar>()->taker == MVar::kAnotherRank;
    }
    bool has_ended() const { return state == ThreadState::Finished || state == ThreadState::Died; }
};

}  // namespace mc::rts
