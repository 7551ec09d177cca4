// What a scan finds: the blocks of a process, the pointers between them, and the roots.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "census/profile/retention.hpp"
#include "native/monitor/block_index.hpp"

namespace mc::native {

// Whose claim to a block comes first. The first are the names of a Python program.
enum class Tier : std::uint8_t { Named, Variable, Stack, Library };

struct ScannedRoot {
    census::Step step;
    Tier tier;
    std::vector<BlockId> targets;
};

inline census::Step mpi_root() { return {census::StepKind::Runtime, "MPI"}; }

struct ScannedHeap {
    static constexpr std::uint32_t kPlainShape = 0;  // It goes by what allocated it.
    static constexpr std::uint32_t kSmallShape = 1;  // Too little is held by its name for a row of its own.

    BlockId recorded_count() const { return index.size(); }

    // The recorded block that has this address in it.
    BlockId block_at(std::uintptr_t word) const { return index.block_at(blocks, word); }

    BlockId block_starting_at(std::uintptr_t word) const {
        const BlockId block = block_at(word);
        return block != kNoBlock && blocks[block].address == word ? block : kNoBlock;
    }

    bool is_interpreter_state(BlockId block) const { return std::ranges::binary_search(interpreter_states, block); }

    Blocks blocks;  // In order of address, and then any of Note [Early objects].
    BlockIndex index;
    std::uint64_t mapped_bytes = 0;               // Of the blocks that are mappings.
    mpl::HugeVector<std::size_t> first_pointers;  // For each block and one more, a position in `pointers`.
    mpl::HugeVector<BlockId> pointers;
    std::vector<ScannedRoot> roots;

    // The rest is only for a Python program.
    std::vector<std::uint32_t> shapes;     // By block.
    std::vector<std::string> shape_names;  // `.history: list`
    std::vector<BlockId> owners;           // By block: itself, or the object that it is a part of.
    std::vector<BlockId> interpreter_states;
    std::vector<BlockId> interpreter_targets;  // Early objects that it points to, and blocks that are faintly held.
    std::uint64_t standing_bytes = 0;          // If it is to replace a scan that saw this much.
};

}  // namespace mc::native
