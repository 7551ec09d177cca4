// A whole linked program, as the compiler writes it and the runtime loads it. Tables refer to each other by index.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode/opcodes.hpp"

namespace mc::bytecode {

inline constexpr std::uint32_t kNone = UINT32_MAX;

// Note [Lines]
// A stack has a node for each line of its top cost centre that allocates or calls, and those nodes have consecutive
// ids. A push gives the node of the first line, and code that knows which cost centre is on top moves to another line
// by adding a constant. Objects are born on that node, and a library's code runs on it, so what a library allocates is
// charged to the line that called it. In all else the nodes of one stack are the same stack.
struct CostCentre {
    static constexpr std::size_t kMaxLines = UINT16_MAX;

    std::string label;
    std::string module;
    std::string span;                            // In GHC's spelling.
    bool is_caf = false;                         // A module's `CAF`. Every other one is a user's.
    std::vector<std::uint32_t> further_lines{};  // Those after the span's first that have nodes, in the nodes' order.

    template <class Archive>
    void fields(Archive& archive) {
        archive(label, module, span, is_caf, further_lines);
    }
};

// Note [Mentions]
// A CAF stays alive only while code that may still run mentions it. These sets form a graph, which may have cycles, and
// leave out whatever cannot lead to a CAF. An unevaluated CAF mentions its description's set; an evaluated one, its
// value.
struct Mentions {
    std::vector<std::uint32_t> statics;
    std::vector<std::uint32_t> includes;  // Other sets.

    template <class Archive>
    void fields(Archive& archive) {
        archive(statics, includes);
    }
};

enum class Form : std::uint8_t {
    Constructor,
    Function,
    Thunk,
    Selector,  // A thunk that captures one value of a one-constructor type and evaluates to one of its pointers.
};

// What the objects that one place in the program allocates have in common. An object is a header word and a payload:
// its pointers, then its other words. A thunk's payload follows one more word, which is kept for its result.
struct Description {
    Form form = Form::Constructor;
    std::uint32_t pointer_count = 0;
    std::uint32_t word_count = 0;
    std::uint32_t stack_count = 0;    // The last words that are cost-centre stacks, which each rank numbers itself.
    std::uint32_t tag = 0;            // Of a constructor. For a selector, the payload word that it selects.
    std::uint32_t procedure = kNone;  // All but constructors.
    std::string name;                 // A constructor's bare name, or that of the binding which the code is part of.
    std::string module;
    std::string type;           // The head of the type, for `-hy`; empty if unknown.
    bool has_stamp = false;     // One more word, after the payload. See stamps.hpp.
    std::string field_kinds{};  // A constructor's, in the source's order: 'p' a pointer, 'w' a word, 'd' a double.

    std::uint32_t size_words() const {
        return (form == Form::Thunk || form == Form::Selector ? 2 : 1) + pointer_count + word_count +
               (has_stamp ? 1 : 0);
    }

    template <class Archive>
    void fields(Archive& archive) {
        archive(form, pointer_count, word_count, stack_count, tag, procedure, name, module, type, has_stamp,
                field_kinds);
    }
};

// What survives an instruction that may collect. The instruction's own results are not part of it.
struct Frame {
    std::uint32_t size = 0;               // No register from here up is live, so a callee's frame may start there.
    std::vector<std::uint32_t> pointers;  // The live registers that hold pointers.
    std::uint32_t mentions = kNone;       // By the code that is still to run in this frame.
    std::string span;                     // Of the expression being evaluated; may be empty.

    template <class Archive>
    void fields(Archive& archive) {
        archive(size, pointers, mentions, span);
    }
};

// Which stack a partial application of a function runs on. One born under no user's cost centre runs on its caller's.
enum class PartialStack : std::uint8_t { Caller, Birth };

struct Procedure {
    std::string name;  // Qualified.
    std::string span;
    std::uint32_t arity = 0;  // 0 for a thunk. See Note [Calling convention].
    std::uint32_t register_count = 0;
    std::uint32_t entry_frame = 0;   // The arguments, the closure and all mentions, for a stack check or pre-emption.
    std::uint32_t mentions = kNone;  // What a closure with this code keeps alive.
    PartialStack partial_stack = PartialStack::Birth;
    std::vector<std::uint32_t> code;

    template <class Archive>
    void fields(Archive& archive) {
        archive(name, span, arity, register_count, entry_frame, mentions, partial_stack, code);
    }
};

// An object that exists from the start: a top-level function, a constant constructor, or (a thunk) a CAF.
struct StaticObject {
    std::uint32_t description = 0;
    std::vector<std::uint32_t> payload;  // Values, none of them a register.
    std::uint32_t cost_centre = kNone;   // A CAF is born on MAIN and this `CAF`; the others on MAIN.
    std::string name;                    // Qualified; empty for a literal.

    template <class Archive>
    void fields(Archive& archive) {
        archive(description, payload, cost_centre, name);
    }
};

// Library values that the runtime itself needs, all of them in GHC.TopHandler and alive for the whole run.
#define MC_WELL_KNOWN(ROW)                                      \
    ROW(NonTermination, "nonTermination")                       \
    ROW(BlockedIndefinitelyOnMVar, "blockedIndefinitelyOnMVar") \
    ROW(BlockedIndefinitelyOnStm, "blockedIndefinitelyOnSTM")   \
    ROW(NestedAtomically, "nestedAtomically")                   \
    ROW(Immovable, "immovable")                                 \
    ROW(StackOverflow, "stackOverflow")                         \
    ROW(HeapOverflow, "heapOverflow") /* All SomeException. */  \
    ROW(RunCallback, "runCallback")                             \
    ROW(FlushHandles, "flushStdHandles") /* Both IO (). */

enum class WellKnown : std::uint8_t {
#define MC_ROW(name, binding) name,
    MC_WELL_KNOWN(MC_ROW)
#undef MC_ROW
};

struct Image {
    std::vector<Procedure> procedures;
    std::vector<Description> descriptions;
    std::vector<Frame> frames;
    std::vector<Mentions> mentions;
    std::vector<StaticObject> statics;
    std::vector<CostCentre> cost_centres;
    std::vector<std::uint64_t> numbers;
    std::vector<std::string> texts;         // The runtime sees each with a NUL after it.
    std::vector<std::uint32_t> well_known;  // A static for each WellKnown.
    std::uint32_t main = 0;                 // A static function, to be applied to one state token. It is no root.
    std::string shared_object;  // An ELF file of a project's C sources, which needs its named libraries; or empty.

    template <class Archive>
    void fields(Archive& archive) {
        archive(procedures, descriptions, frames, mentions, statics, cost_centres, numbers, texts, well_known, main,
                shared_object);
    }
};

// For the broadcast to the other ranks.
std::string encode(const Image& image);
Image decode(std::string_view bytes);

std::string disassemble(const Image& image);

}  // namespace mc::bytecode
