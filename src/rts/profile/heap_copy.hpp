// A copy of the live heap, on which passes can run after the program has moved on.
//
// Making one costs a fortieth of a deep pass, and of the copies of a growing heap only the last needs that pass.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts {

class HeapCopy {
public:
    // Both just after a major collection. A copy is not worth its memory if the heap is large, or is mostly large
    // objects. Nor can it be made of what is held for other ranks.
    static bool is_worthwhile(const Machine& machine);
    explicit HeapCopy(Machine& machine);

    HeapCopy(const HeapCopy&) = delete;
    HeapCopy& operator=(const HeapCopy&) = delete;
    ~HeapCopy() { release(); }

    std::uint64_t block_bytes() const { return (whole_blocks_.size() + marked_blocks_.size()) * kBlockBytes; }

    // While `look` runs, the machine's objects, threads, roots and CAFs are those of the copy, and it has no peers. No
    // thread may be in the interpreter.
    void examine(const std::function<void()>& look);

private:
    // The two words that evaluation overwrites. See Note [Thunk update].
    struct SavedCaf {
        Closure* object;
        std::array<Word, 2> words;
    };

    void copy_objects();
    void exchange();
    void redirect_pointers();
    void redirect_pointers_of(Closure& closure) const;
    Closure* copy_of(Closure* original) const;
    void release();

    Machine& machine_;
    std::vector<Block> whole_blocks_;
    std::vector<Block> survivor_blocks_;  // Empty but during `examine`.
    std::vector<Block> marked_blocks_;
    std::vector<Closure*> anchored_;
    std::vector<Thread*> threads_;
    std::vector<Closure*> roots_;
    std::vector<SavedCaf> cafs_;
    Peers* peers_ = nullptr;
    bool counts_stacks_;

    // Until the copy is first examined, its pointers are still to the originals.
    bool is_redirected_ = false;
    std::vector<Word*> copies_of_blocks_;  // By the original's number.
    std::unordered_map<const Closure*, Closure*> copies_of_anchored_;
};

}  // namespace mc::rts
