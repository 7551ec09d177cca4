// Makes objects of a packed graph. See Note [Packed graphs].
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bytecode/image.hpp"
#include "rts/machine/machine.hpp"
#include "rts/remote/link.hpp"

namespace mc::rts::remote {

// Note [Sender frames]
// A received object is born on the stack that it had, with one more frame at the bottom that names the sender, so the
// census shows both who made it and where. The image has such a cost centre for each rank, after all its own. An object
// that is passed on keeps the frame of its first sender.
void add_sender_frames(bytecode::Image& image, std::size_t rank_count);

// MAIN and that frame.
StackId sender_stack(Machine& machine, const Link& link, Rank sender);

// One of this rank's stacks, as another would have it after a journey.
StackId with_own_frame(Machine& machine, const Link& link, StackId stack);

// Nothing here keeps them alive.
struct Unpacked {
    Ref root;
    std::vector<Ref> objects;
    std::vector<ByteArray*> blocks;  // Their bytes have yet to be received.
};

// Shared work gets no sender frame, so that its costs go to the same stacks on whichever rank it runs.
enum class Framing : std::uint8_t { Everything, OnlyData };

// It never collects. Throws std::runtime_error if the sender's literals are at other addresses and the graph has code.
Unpacked unpack(Machine& machine, const Link& link, Rank sender, std::span<Word> graph, Framing framing,
                std::span<const Ref> outside = {});

// For a graph that is not wanted, but whose blocks are on their way.
std::vector<std::size_t> block_sizes_words(const Program& program, std::span<Word> graph);

}  // namespace mc::rts::remote
