// The assembler, with the sequences that both stubs and procedures use. See Note [x86 convention].
#pragma once

#include <array>
#include <map>

#include "rts/jit/code_table.hpp"
#include "rts/jit/x86/convention.hpp"

namespace mc::rts::jit {

// Code is kept apart by how often it runs, so that the usual path is a straight line.
enum class Heat : std::uint8_t { Usual, Often, Rare };
inline constexpr std::array kHeats = {Heat::Usual, Heat::Often, Heat::Rare};

// Each is described where stubs.cpp or applying.cpp writes it.
struct Stubs {
    Label start, leave, pause, resume, hand_over, return_value;
    Label evaluate_indirection, evaluate_others, tail_evaluate, enter_thunk, update, apply_slowly;
    Label push, record_write, unreachable;
    std::map<std::uint32_t, Label> apply_mismatched;  // By the return point of the Apply frame.
};

class Writer : public x86::Assembler {
public:
    Writer(asmjit::CodeHolder& holder, CodeTable& code_table, StackId first_user_stack);

    // Code goes to another section for as long as this lives.
    class Aside {
    public:
        Aside(Writer& out, Heat heat) : out_(out), previous_(out.currentSection()) {
            out.section(out.section_of(heat));
        }
        Aside(const Aside&) = delete;
        Aside& operator=(const Aside&) = delete;
        ~Aside() { out_.section(previous_); }

    private:
        Writer& out_;
        asmjit::Section* previous_;
    };

    asmjit::Section* section_of(Heat heat) const { return sections_[static_cast<std::size_t>(heat)]; }
    Label here();
    Label apply_mismatched(ApplyFrame frame);

    void load_constant(const Gp& to, Word value);

    // Each of these may use rax and rcx.
    template <class Source>
    void set_stack(const Source& stack) {
        mov(kStack, stack);
        publish_stack();
    }
    void publish_stack() { mov(saved(&Registers::cost_stack), kStack); }
    // It keeps rax and rcx.
    void adopt_stack(const Gp& stack);

    // Closes a frame of this many words, and leaves kFrame above it.
    void close_frame(std::uint32_t size_words, std::uint32_t point);
    // What a return point does first.
    void reopen_frame(std::uint32_t size_words);
    void return_value();
    void return_from_thunk();

    // Leaves in rcx the descriptor of the object whose header is in eax, and gives this member of it.
    template <class Member>
    Mem descriptor(Member Descriptor::*member) {
        and_(eax, -static_cast<std::int32_t>(kDescriptorBytes));
        mov(rcx, context(&Context::descriptors));
        return x86::ptr(rcx, rax, 0, offset_of(member), sizeof(Member));
    }
    // The object has this tag.
    void jump_to_code(const Gp& object, Word tag);
    void jump_unless_indirection(const Gp& object, Label otherwise);
    void jump_unless_in_nursery(const Gp& object, Label otherwise);

    // Makes kValue the value of the thunk in the update frame on top, and returns it.
    void update_and_return();

    CodeTable& table;
    Stubs stubs;

private:
    std::array<asmjit::Section*, kHeats.size()> sections_{};
    StackId first_user_stack_;
};

}  // namespace mc::rts::jit
