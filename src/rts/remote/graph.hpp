// The form in which objects travel, which the packer writes and the unpacker reads.
//
// Note [Packed graphs]
// Every rank has the same program, so a descriptor, a static object's index and the address of a literal mean the same
// everywhere. An object therefore travels as its own words, with a Code in place of each pointer, and in place of each
// cost-centre stack an index into a table of paths. After the number of words that it has, a graph is:
//
//     the address of the literals; the size from which byte arrays are blocks; the root's Code
//     a count of words, and the objects, of which a block has only its header and size
//     a count of stacks, and for each its parent's index and its cost centre; index 0 is MAIN and is left out
//
// A further line of a stack is a path too, with that stack as its parent.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "rts/program/layout.hpp"

namespace mc::rts::remote {

struct Code {
    enum class Sort : std::uint8_t {
        Object = 1,  // In the order of the graph.
        Static,      // In Program::statics.
        Outside,     // In a list that goes beside the graph.
    };

    static constexpr std::uint32_t kMaxIndex = (1U << 30U) - 1;

    std::uint32_t bits;  // Never 0, which is a null pointer.

    static Code of(Sort sort, std::size_t index) {
        return {static_cast<std::uint32_t>(index << 2U) | static_cast<std::uint32_t>(sort)};
    }
    Sort sort() const { return static_cast<Sort>(bits & 3U); }
    std::uint32_t index() const { return bits >> 2U; }
};

// In place of a cost centre, beside a StackNode::line.
inline constexpr std::uint32_t kLineOfStack = 1U << 31U;

inline constexpr Word kNoBlocks = UINT64_MAX;

inline bool is_block(Closure& closure, Word least_block_bytes) {
    return closure.is(Kind::ByteArray) && static_cast<ByteArray&>(closure).size_bytes >= least_block_bytes;
}

inline std::span<Word> block_words(ByteArray& array) {
    return {array.words() + kWordsOf<ByteArray>, words_for_bytes(array.size_bytes)};
}

// The pointers that are words of the object, as opposed to what its code mentions.
void for_each_slot(const Program& program, Closure& closure, std::size_t size, std::invocable<Ref&> auto&& visit) {
    for_each_pointer(program, closure, [&](Ref& slot) {
        if (reinterpret_cast<Word>(&slot) - reinterpret_cast<Word>(&closure) < size * kWordBytes) visit(slot);
    });
}

// The cost-centre stacks that a function or thunk has captured.
inline std::span<Word> stack_words(const Descriptor& descriptor, Closure& closure) {
    const bytecode::Description* const description = descriptor.description;
    if (description == nullptr) return {};
    Word* const words = closure.words() + descriptor.first_pointer + descriptor.pointer_count;
    return std::span(words, description->word_count).last(description->stack_count);
}

inline Ref past_indirections(Ref ref) {
    while (!ref.is_evaluated() && ref->is(Kind::Indirection)) ref = ref.get<Indirection>()->target;
    return ref;
}

// Its evaluation has not begun.
inline bool is_thunk(const Program& program, const Closure& closure) {
    const Kind kind = program.kind(closure);
    return kind == Kind::Thunk || kind == Kind::Selector;
}

// A class's methods. They are code rather than data, and some raise an exception when evaluated.
inline bool is_dictionary(const Descriptor& descriptor) {
    return descriptor.kind == Kind::Constructor && descriptor.description->name.starts_with("C:");
}

}  // namespace mc::rts::remote
