#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "image_builder.hpp"
#include "rts/driver/load.hpp"
#include "rts/storage/collector.hpp"
#include "rts/storage/sanity.hpp"

namespace mc::rts::test {
namespace {

Ref boxed(Machine& machine, Ref value) {
    auto& box = machine.make<MutVar>(Kind::MutVar);
    box.value = value;
    return Ref::unlifted(&box);
}

// Its elements fill exactly this many blocks, and each points to a further object.
Array& array_of_nested_boxes(Machine& machine, std::size_t block_count) {
    const std::size_t count = block_count * kBlockWords / kWordsOf<MutVar>;
    auto& array = machine.make<Array>(Kind::FrozenArray, Array::words_for(count));
    array.count = count;
    std::ranges::fill(array.cards(), 0);
    for (Ref& element : array.elements()) element = boxed(machine, boxed(machine, machine.program.nothing()));
    return array;
}

// Blocks are reused in the opposite order, so the end of the one being filled can be the start of the one being
// scanned.
TEST(Collector, ScansEveryBlockWhereverTheBlocksLie) {
    ImageBuilder b;
    b.exit_with(0, b.number(0));
    for (std::size_t block_count = 1; block_count <= 4; ++block_count) {
        const std::unique_ptr<Machine> machine = load_machine(b.image, {});
        for (int round = 0; round < 6; ++round) {
            const std::array<Closure*, 1> roots{&array_of_nested_boxes(*machine, block_count)};
            for (int age = 0; age < 2; ++age) {
                Collector collector(machine->heap, machine->program, machine->stacks.nodes().size(), Collection::Minor);
                collector.keep(*roots[0]);
                collector.drain();
                collector.finish();
                ASSERT_EQ(SanityCheck(machine->heap, machine->program).find_fault(roots), "")
                    << block_count << " blocks, round " << round;
            }
        }
    }
}

}  // namespace
}  // namespace mc::rts::test
