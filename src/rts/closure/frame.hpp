// The frames of a thread's stack.
//
// Note [Frames]
// A stack grows upwards. A frame is some words with a Link on top, which says where to carry on and on which
// cost-centre stack. The place to carry on is a "return point": an instruction with a ReturnPoint just before it, from
// which the frame's size and pointers are found. So a stack is walked from its top, and frames can be moved freely.
// A thread that is not running is resumed by returning to its top frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rts/closure/closure.hpp"

namespace mc::rts {

// clang-format off
#define MC_FRAME_KINDS(ROW) /* kind, words, how many of the first are pointers, what returning to it does */ \
    ROW(Code,        0, 0, "carry on in a procedure; the image gives the layout") \
    ROW(Apply,       0, 0, "apply the value to these arguments; the translator gives the layout") \
    ROW(Update,      1, 1, "make the value this thunk's") \
    ROW(Underflow,   0, 0, "pass the value to the chunk below") \
    ROW(Stop,        0, 0, "end the thread") \
    ROW(Catch,       2, 1, "nothing: it holds a handler and a masking state") \
    ROW(RestoreMask, 1, 0, "go back to this masking state") \
    ROW(Atomically,  1, 1, "commit; it holds the transaction, for a retry") \
    ROW(CatchRetry,  2, 2, "nothing: it holds an alternative and a place in the log") \
    ROW(CatchStm,    2, 2, "nothing: it holds a handler and a place in the log") \
    ROW(Evaluate,    1, 1, "evaluate this instead") \
    ROW(Return,      1, 1, "return this instead") \
    ROW(Run,         1, 1, "run this action") \
    ROW(Handle,      2, 2, "run this handler on this exception") \
    ROW(Begin,       1, 1, "start this transaction") \
    ROW(TakeMVar,    1, 1, "take from this MVar") \
    ROW(ReadMVar,    1, 1, "read this MVar") \
    ROW(PutMVar,     2, 2, "put a value in this MVar") \
    ROW(ThrowTo,     2, 2, "throw an exception to this thread")
// clang-format on

enum class FrameKind : std::uint8_t {
#define MC_ROW(kind, ...) kind,
    MC_FRAME_KINDS(MC_ROW)
#undef MC_ROW
};

struct FrameKindInfo {
    std::string_view name;
    std::uint32_t size_words;
    std::uint32_t pointer_count;
};

inline constexpr FrameKindInfo kFrameKinds[] = {
#define MC_ROW(kind, size_words, pointer_count, meaning) {#kind, size_words, pointer_count},
    MC_FRAME_KINDS(MC_ROW)
#undef MC_ROW
};
inline constexpr std::uint32_t kFrameKindCount = sizeof(kFrameKinds) / sizeof(FrameKindInfo);

constexpr const FrameKindInfo& info(FrameKind kind) { return kFrameKinds[static_cast<std::size_t>(kind)]; }

// The program's table has one for each FrameKind, then the image's frames, then those of pending arguments.
struct FrameLayout {
    FrameKind kind;
    std::uint32_t size_words;  // Without the link.
    std::span<const std::uint32_t> pointers;
    Ref mentions;
};

// Threaded code is an array of these. An instruction is a handler's address, in two cells, and its operands.
using Cell = std::uint32_t;
inline constexpr std::uint32_t kHandlerCells = 2;

struct ReturnPoint {
    static constexpr std::uint32_t kCells = 3;

    Cell layout;
    Cell frame_bytes;   // With the link.
    Cell result_bytes;  // Where in the frame the first result goes. One that is not wanted overwrites the link.

    static const ReturnPoint& before(const Cell* instruction) {
        return *reinterpret_cast<const ReturnPoint*>(instruction - kCells);
    }
};

// The code starts with the return points of the runtime's own frames.
constexpr std::uint32_t return_point_of(FrameKind kind) {
    return static_cast<std::uint32_t>(kind) * (ReturnPoint::kCells + kHandlerCells) + ReturnPoint::kCells;
}

struct Link {
    Word bits;

    static Link to(std::uint32_t return_point, StackId stack) {
        return {static_cast<Word>(stack) << 32U | return_point};
    }
    static Link to(FrameKind kind, StackId stack) { return to(return_point_of(kind), stack); }

    std::uint32_t return_point() const { return static_cast<std::uint32_t>(bits); }  // In cells from the code's start.
    StackId stack() const { return static_cast<StackId>(bits >> 32U); }
    bool is(FrameKind kind) const { return return_point() == return_point_of(kind); }
};

struct Frame {
    Word* words;
    const FrameLayout* layout;

    FrameKind kind() const { return layout->kind; }
    Link link() const { return {words[layout->size_words]}; }
    Ref& pointer(std::size_t index) const { return as_ref(words[index]); }
};

}  // namespace mc::rts
