// The machine code of one procedure, in a single pass over its bytecode. Its parts are in emitter.cpp and emit_*.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bytecode/primitives.hpp"
#include "rts/jit/back_end.hpp"
#include "rts/jit/x86/homes.hpp"

namespace mc::rts::jit {

using bytecode::Opcode;
using bytecode::Primitive;

// What the procedures of one program share.
struct Unit {
    Writer& out;
    const Program& program;
    const CostCentreStacks& stacks;
    std::vector<Label> entries;
    Generated& generated;
};

class Emitter {
public:
    Emitter(Unit& unit, std::uint32_t procedure);

    void run();

private:
    using List = std::span<const std::uint32_t>;

    // A side path: it is written in another section, and what it does to the homes is forgotten at its end.
    class Detour {
    public:
        Detour(Emitter& emitter, Heat heat, Label start);
        Detour(const Detour&) = delete;
        Detour& operator=(const Detour&) = delete;
        ~Detour() { homes_.now = before_; }

    private:
        Writer::Aside aside_;
        Homes& homes_;
        Whereabouts before_;
    };

    // Somewhere that is jumped to. The first jump settles where the values must be.
    struct Target {
        Label label;
        Whereabouts wanted;
    };

    // Where a call's results go: the layout of the frame that waits, and the registers. A tail call has none.
    struct Continuation {
        std::uint32_t layout = bytecode::kNone;
        List results;

        bool is_tail() const { return layout == bytecode::kNone; }
    };

    struct Case {
        std::int64_t key;
        std::uint32_t offset;
    };

    // emitter.cpp
    void begin_function();
    void begin_thunk();
    void instruction(Opcode opcode);
    void pause(std::uint32_t layout, RegisterSet live, Label resume_at, std::uint32_t wanted_bytes = 0);
    void push(std::uint32_t cost_centre, bool counts_entry);
    void publish_stack();
    Mem in_stack_table(const void* table, const Gp& index) const;
    void reopen_frame(const Continuation& continuation);
    Gp birth_of(std::uint32_t object);
    bool is_wanted_as_double(std::uint32_t index) const { return (step_->doubles_after & only(index)) != 0; }

    // emit_branches.cpp
    const Target& target(std::uint32_t index);
    void fall_into(std::uint32_t index);
    Label edge(std::uint32_t offset);
    void jump(std::uint32_t offset);
    void jump_either(CondCode condition, std::uint32_t if_true, std::uint32_t if_false);
    void loop();
    void switch_tag();
    void switch_word();
    void dispatch(const Gp& key, std::span<const Case> cases, std::uint32_t otherwise);
    void dispatch_by_table(const Gp& key, std::span<const Case> cases, std::uint32_t otherwise);
    void compare_with(const Gp& left, std::int64_t right);

    // emit_objects.cpp
    void unpack();
    void reserve();
    void allocate();
    void foresee();
    void record_write(const Gp& object);
    bool access_memory(List results, Primitive primitive, List operands);
    Mem element(Value array, Value index, std::uint32_t size_bytes, bool is_address = false);
    void read_element(std::uint32_t to, const Mem& from, char type);

    // emit_calls.cpp
    Continuation read_continuation();
    std::uint32_t frame_words(const Continuation& continuation) const;
    Label leave_frame(const Continuation& continuation, List arguments);
    void come_back(const Continuation& continuation, Label return_point);
    void take_later_results(List results);
    void evaluate(const Continuation& continuation, Value value);
    void tail_evaluate(Value value);
    void call(const Continuation& continuation);
    void apply(const Continuation& continuation);
    void return_values();
    void return_to_caller();

    // emit_primitives.cpp
    void compute(List results, Primitive primitive, List operands);
    void call_primitive(List results, Primitive primitive, List operands);
    void store_operands(List operands);
    void invoke(const Continuation& continuation);
    void jump_unless();

    // emit_arithmetic.cpp
    std::optional<CondCode> compare(Primitive primitive, List operands);
    bool compute_word(List results, Primitive primitive, List operands);
    bool compute_double(std::uint32_t result, Primitive primitive, List operands);
    void combine(asmjit::InstId instruction, std::uint32_t result, Value left, Value right);
    void shift(asmjit::InstId instruction, std::uint32_t result, Value value, Value count);
    void free_rdx();
    bool divide_words(Primitive primitive, std::uint32_t result, Value dividend, Value divisor);
    void divide(Primitive primitive, std::uint32_t result, Value dividend, Value divisor);
    Gp divide_by_constant(bool rounds_down, Value dividend, Word divisor);
    void combine_doubles(asmjit::InstId instruction, std::uint32_t result, List operands, bool is_float);

    Unit& unit_;
    Writer& out_;
    const Program& program_;
    std::uint32_t index_;
    const bytecode::Procedure& procedure_;
    bytecode::CodeReader reader_;
    Flow flow_;
    Homes homes_;
    const Step* step_ = nullptr;
    std::vector<std::optional<Target>> targets_;  // By step.
    bool is_reachable_ = true;                    // By falling through.
    std::int64_t reserved_words_ = 0;             // Below kHeap, and not yet given to an object.
    std::int64_t uncounted_words_ = 0;            // Allocated on the current stack, and not yet charged to it.
};

}  // namespace mc::rts::jit
