// The heap, just after a major collection, as the graph that src/census/heap works on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "census/heap/graph.hpp"
#include "rts/machine/machine.hpp"
#include "rts/machine/peers.hpp"

namespace mc::rts {

// The retainer that GHC calls SYSTEM: the main thread, and whatever holds the roots. No stack has this number.
inline constexpr census::StackId kSystemHolder = census::kBorrowedBit - 1;

inline bool has_stamp(const Descriptor& descriptor) {
    return descriptor.description != nullptr && descriptor.description->has_stamp;
}

// What an object counts for in a census.
inline std::uint64_t counted_bytes(const Machine& machine, Closure& closure) {
    if (closure.is(Kind::StackChunk) && !machine.counts_stacks) return 0;
    const bool is_stamped = machine.options.track_biography && has_stamp(machine.program.describe(closure));
    return (size_words(machine.program, closure) - (is_stamped ? 1 : 0)) * kWordBytes;
}

// Its stacks are the machine's, and `kSystemHolder`.
class HaskellGraph {
public:
    using Object = Closure*;

    explicit HaskellGraph(const Machine& machine) : machine_(machine), program_(machine.program) {}

    // Static objects lead to the values of CAFs but are not in the heap, so they count for nothing.
    void for_each_object(auto&& visit) const {
        machine_.heap.for_each_object([&](Closure& closure) { visit(&closure, counted_bytes(machine_, closure)); });
        for (const Ref object : program_.statics()) visit(object.get(), 0);
    }

    void for_each_root(auto&& visit) const {
        machine_.for_each_root([&](Closure& root) { visit(&root); });
        for (const Holding& holding : holdings_for_ranks(machine_)) visit(&holding.array());
    }

    void for_each_pointer(Object object, auto&& visit) const {
        rts::for_each_pointer(program_, *object, [&](Ref& slot) { visit(slot.get()); });
    }

    static census::Label label(Object object) { return static_cast<census::Label>(object->birth); }
    static void set_label(Object object, census::Label label) { object->birth = static_cast<StackId>(label); }
    std::size_t stack_count() const { return machine_.stacks.nodes().size(); }

    static std::size_t shape(Object object) { return Program::descriptor_index(*object); }
    std::size_t shape_count() const { return program_.descriptors().size(); }

    bool is_retainer(Object object) const { return info(program_.kind(*object)).is_retainer; }

    census::StackId retainer_name(Object object, census::StackId birth) const {
        const bool is_of_thread = object->is(Kind::Thread) || object->is(Kind::StackChunk);
        const StackId stack = machine_.stacks.without_line(static_cast<StackId>(birth));
        return is_of_thread && stack == StackId::Main ? root_holder() : static_cast<census::StackId>(stack);
    }

    static census::StackId root_holder() { return kSystemHolder; }

private:
    const Machine& machine_;
    const Program& program_;
};

static_assert(census::HeapGraph<HaskellGraph>);

}  // namespace mc::rts
