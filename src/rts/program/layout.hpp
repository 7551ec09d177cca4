// The size and the pointers of any object or frame. Every pass over the heap finds them here.
//
// Visitors are given each slot by reference, so that the collector can redirect it, and are not given nulls. The code
// of a closure or frame counts as a pointer to its static Kind::Mentions object, which is how CAFs are reached.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "mpl/assert.hpp"
#include "rts/closure/objects.hpp"
#include "rts/program/program.hpp"

namespace mc::rts {

// Nearly every object has Shape::Fields. This and `for_each_pointer` test for it first, since a switch's jump table
// is a large part of the time of a pass over the heap.
inline std::size_t size_words(const Descriptor& descriptor, Closure& closure) {
    if (descriptor.shape == Shape::Fields) [[likely]] {
        return descriptor.size_words;
    }
    switch (descriptor.shape) {
    case Shape::Fields: break;
    case Shape::Arguments: return kWordsOf<PartialApplication> + static_cast<PartialApplication&>(closure).count();
    case Shape::Elements: return Array::words_for(static_cast<Array&>(closure).count);
    case Shape::Bytes: return ByteArray::words_for(static_cast<ByteArray&>(closure).size_bytes);
    case Shape::Frames:
        return descriptor.kind == Kind::StackChunk
                   ? kWordsOf<StackChunk> + static_cast<StackChunk&>(closure).capacity_words
                   : kWordsOf<Suspension> + static_cast<Suspension&>(closure).frame_words;
    }
    mpl::broken_invariant("closure has no known shape");
}

inline std::size_t size_words(const Program& program, Closure& closure) {
    return size_words(program.describe(closure), closure);
}

// The frames of a stack chunk or a suspension.
inline std::span<Word> frame_words(Closure& closure) {
    if (closure.is(Kind::StackChunk)) {
        auto& chunk = static_cast<StackChunk&>(closure);
        return {chunk.base(), chunk.top};
    }
    auto& suspension = static_cast<Suspension&>(closure);
    return {suspension.frames(), suspension.frame_words};
}

// Newest first.
void for_each_frame(const Program& program, std::span<Word> words, std::invocable<Frame> auto&& visit) {
    for (Word* top = words.data() + words.size(); top != words.data();) {
        const Frame frame = program.frame_below(top);
        top = frame.words;
        visit(frame);
    }
}

void for_each_pointer(Frame frame, std::invocable<Ref&> auto&& visit) {
    for (const std::uint32_t index : frame.layout->pointers) {
        if (frame.pointer(index)) visit(frame.pointer(index));
    }
    if (Ref mentions = frame.layout->mentions) visit(mentions);
}

void for_each_pointer(const Program& program, Closure& closure, std::invocable<Ref&> auto&& visit) {
    const Descriptor& descriptor = program.describe(closure);
    const auto visit_slot = [&](Ref& slot) {
        if (slot) visit(slot);
    };
    if (descriptor.shape == Shape::Fields) [[likely]] {
        Word* const first = closure.words() + descriptor.first_pointer;
        for (Word& slot : std::span(first, descriptor.pointer_count)) visit_slot(as_ref(slot));
        if (Ref mentions = descriptor.mentions) visit(mentions);
        return;
    }
    switch (descriptor.shape) {
    case Shape::Fields: break;
    case Shape::Arguments: {
        auto& partial = static_cast<PartialApplication&>(closure);
        visit(partial.function);
        for (const std::uint32_t index : program.layout(partial.frame()).pointers) {
            if (index < partial.count()) visit(as_ref(partial.arguments()[index]));
        }
        return;
    }
    case Shape::Elements:
        for (Ref& element : static_cast<Array&>(closure).elements()) visit(element);
        return;
    case Shape::Bytes: return;
    case Shape::Frames:
        for_each_frame(program, frame_words(closure), [&](Frame frame) { for_each_pointer(frame, visit); });
        if (descriptor.kind == Kind::StackChunk) visit_slot(static_cast<StackChunk&>(closure).below);
        return;
    }
    mpl::broken_invariant("closure has no known shape");
}

}  // namespace mc::rts
