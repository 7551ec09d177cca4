// What a scan copies while the process waits: its blocks, and the words that may point into them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "native/monitor/module_files.hpp"
#include "native/monitor/object_scan.hpp"
#include "native/monitor/pointer_filter.hpp"
#include "native/monitor/scanned_heap.hpp"

namespace mc::native {

// The words of some memory that may point into blocks, in order of address.
class PossiblePointers {
public:
    // The extent must lie above all that were added before.
    void add(ProcessMemory& memory, Extent extent, PointerFilter& filter);

    // Calls `visit(address, value)`.
    void for_each(auto&& visit) const {
        std::size_t word = 0;
        for (const auto& [start, end] : pieces_)
            for (; word < end; ++word) visit(start + offsets_[word] * sizeof(std::uintptr_t), values_[word]);
    }

    void reserve(std::size_t count);

private:
    struct Piece {
        std::uintptr_t start;
        std::size_t end;  // Of its words, in the two arrays.
    };

    std::vector<Piece> pieces_;
    mpl::HugeVector<std::uint16_t> offsets_;  // In words, from the start of the piece.
    mpl::HugeVector<std::uintptr_t> values_;
};

struct HeapSnapshot {
    // The global or thread-local variables of one module.
    struct Variables {
        KnownModule module;
        census::SymbolKind kind;
        std::uintptr_t bias;
        bool is_of_python;
        PossiblePointers words{};
    };

    // A thread's stack, registers and record.
    struct ThreadRoots {
        census::Step step;
        Tier tier;
        std::vector<std::uintptr_t> words{};
    };

    std::size_t block_count() const {
        std::size_t count = 0;
        for (const Blocks& part : blocks) count += part.size();
        return count;
    }

    // A Python program's objects are read at once. Otherwise there are the two members that follow.
    std::optional<ScannedHeap> objects;
    std::vector<Blocks> blocks;               // In any order.
    std::vector<PossiblePointers> in_blocks;  // In order of address, and with what shares a page with a block.

    std::vector<Variables> variables;
    std::vector<ThreadRoots> threads;
};

// `memory` is the process's /proc/PID/mem, and the process is waiting with its tracker locked. Its other threads are
// stopped here, until it goes on.
HeapSnapshot take_snapshot(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules,
                           StackCatalogue& stacks, EarlierObjects& earlier);

}  // namespace mc::native
