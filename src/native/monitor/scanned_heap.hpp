// What a scan finds: the blocks of a process, the pointers between them, and the roots.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "census/profile/retention.hpp"
#include "native/protocol/block.hpp"

namespace mc::native {

using BlockId = std::uint32_t;
inline constexpr BlockId kNoBlock = UINT32_MAX;

// Whose claim to a block comes first. The first are the names of a Python program.
enum class Tier { Named, Variable, Stack, Library };

struct ScannedRoot {
    census::Step step;
    Tier tier;
    std::vector<BlockId> targets;
};

inline census::Step mpi_root() { return {census::StepKind::Runtime, "MPI"}; }

struct ScannedHeap {
    static constexpr std::uint32_t kPlainShape = 0;  // It goes by what allocated it.
    static constexpr std::uint32_t kSmallShape = 1;  // Too little is held by its name for a row of its own.

    // Of the recorded blocks, of which there must be some.
    Extent extent() const { return {starts.front(), starts.back() + blocks[starts.size() - 1].bytes + 1}; }

    // The recorded block that has this address in it.
    BlockId block_at(std::uintptr_t word) const {
        if (!extent().contains(word)) return kNoBlock;
        const auto block = static_cast<BlockId>(std::ranges::upper_bound(starts, word) - starts.begin() - 1);
        return word == starts[block] || word - starts[block] < blocks[block].bytes ? block : kNoBlock;
    }

    BlockId block_starting_at(std::uintptr_t word) const {
        const BlockId block = block_at(word);
        return block != kNoBlock && starts[block] == word ? block : kNoBlock;
    }

    bool is_interpreter_state(BlockId block) const { return std::ranges::binary_search(interpreter_states, block); }

    std::vector<Block> blocks;                // In order of address, and then any of Note [Early objects].
    std::vector<std::uintptr_t> starts;       // The addresses of the recorded ones.
    std::uint64_t mapped_bytes = 0;           // Of those that are mappings.
    std::vector<std::size_t> first_pointers;  // For each block and one more, a position in `pointers`.
    std::vector<BlockId> pointers;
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
