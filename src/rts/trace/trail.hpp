// A backtrace as numbers, made from a stack's frames as they go by. See Note [Lazy backtraces].
//
// Its size is bounded whatever the stack's depth, and it holds no pointer, so it keeps nothing alive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rts/trace/backtrace.hpp"

namespace mc::rts {

struct Step {
    enum class Kind : std::uint8_t { Frame, Repeat, Gap };

    Kind kind;
    Relation relation = Relation::Contains;
    std::uint16_t cycle_length = 0;         // Repeat: this many steps before it occur `count` times.
    StackId stack = StackId::Main;          // Frame: its top is the function.
    std::uint32_t place = bytecode::kNone;  // Frame: into Image::frames, if one says where in the function.
    std::uint64_t count = 0;                // Gap: the frames left out.

    bool operator==(const Step&) const = default;
};

class Trail {
public:
    // Of an expression on this cost-centre stack.
    Trail(const Machine& machine, StackId stack);
    // Carries on from what `save` wrote.
    Trail(const Machine& machine, std::string_view saved);

    // Newest first.
    void add(Frame frame);
    void add_stack_of(const Thread& thread);

    std::size_t saved_bytes() const { return sizeof position_ + steps_.size() * sizeof(Step); }
    void save(char* bytes) const;

    // Nothing may be added afterwards.
    std::span<const Step> finish();

private:
    struct Position {
        StackId section;  // The stack on which the latest thunk or closure was running.
        StackId stack;    // How far out that has been followed.
        bool is_shown = false;
        bool has_left_thunk = false;
        Relation relation = Relation::Contains;  // Of the next step.
        std::uint16_t matched = 0;               // Steps of one more turn of the Repeat that is last.
        std::uint32_t first_foldable = 0;
    };

    bool encloses(StackId outer, StackId inner) const;
    void start_section(Relation relation, StackId stack);
    void follow_stack_to(StackId outer);
    void return_to(StackId stack, std::uint32_t place);
    void show(StackId stack, std::uint32_t place);

    bool extends_repeat(const Step& step);
    void end_repeat();
    void fold_repeat();
    void drop_middle();

    const Machine& machine_;
    Position position_;
    std::vector<Step> steps_;
};

}  // namespace mc::rts
