// Where the value of each bytecode register is, at one place in a procedure. See Note [x86 convention].
//
// A value is stored in its frame only when something calls out, and loaded only when it is used.
#pragma once

#include <cstdint>
#include <span>

#include "rts/jit/flow.hpp"
#include "rts/jit/x86/writer.hpp"

namespace mc::rts::jit {

using bytecode::Value;

inline Value in_register(std::uint32_t index) { return {Value::Kind::Word, index}; }

// A register may be in several sets. One that is in neither of the first two is in its frame.
struct Whereabouts {
    RegisterSet general = 0;
    RegisterSet vector = 0;
    RegisterSet frame = 0;

    RegisterSet in_frame() const { return frame | ~(general | vector); }
};

// No member changes the processor's flags.
class Homes {
public:
    Homes(Writer& out, const Program& program) : out_(out), program_(program) {}

    Whereabouts now;

    // In its own register if it has one, else in `scratch`.
    Gp read(Value value, const Gp& scratch);
    Xmm read_double(Value value, const Xmm& scratch);
    // A register, the frame, or 32 bits of immediate; `scratch` when it is none of those.
    Operand operand(Value value, const Gp& scratch);
    void load(const Gp& to, Value value);
    // May use rax.
    void load(const Xmm& to, Value value);
    void store(const Mem& to, Value value, const Gp& scratch);

    // A result is best computed in `target`, and then given to `define`.
    static Gp target(std::uint32_t index, const Gp& scratch = rax) {
        return index < kGeneralCount ? kGeneral[index] : scratch;
    }
    static Xmm vector_target(std::uint32_t index) { return index < kVectorCount ? x86::xmm(index) : kVectorScratch; }
    void define(std::uint32_t index, const Gp& from);
    void define(std::uint32_t index, const Xmm& from);
    // May use rcx.
    void define(std::uint32_t index, const Mem& from, bool is_double);
    void copy(std::uint32_t index, Value from, bool is_double);

    void store_in_frame(RegisterSet registers);
    void forget_general(std::uint32_t index) { now.general &= ~only(index); }
    bool satisfies(const Whereabouts& wanted, RegisterSet live) const;
    void conform(const Whereabouts& wanted, RegisterSet live);

    // Puts the values where a callee whose frame starts at this word finds them, all at once. `now` is then stale.
    void pass(std::span<const std::uint32_t> values, std::uint32_t callee_frame);

private:
    bool is_only_vector(Value value) const;

    Writer& out_;
    const Program& program_;
};

}  // namespace mc::rts::jit
