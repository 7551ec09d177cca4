// One collection: Cheney's copying algorithm over blocks. See Note [Generations] and Note [Marking].
//
// Make a Collector, give it the roots, `drain` it, and `finish`. A minor collection needs no roots, because threads and
// static objects are old and so are found through the remembered set. Nothing here recurses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rts/statistics.hpp"
#include "rts/storage/heap.hpp"

namespace mc::rts {

class Collector {
public:
    Collector(Heap& heap, Program& program, std::size_t stack_count, Collection collection);

    bool is_major() const { return is_major_; }

    // Keeps the object alive and redirects the slot. Says whether the object is still young.
    bool keep(Ref& slot);
    void keep(Closure& anchored) { reach_anchored(anchored); }

    // Keeps all that the objects kept so far can reach.
    void drain();

    // See Note [Brief large objects].
    void keep_held();

    // Whether it has been kept, or is not being collected.
    bool is_alive(Ref ref);
    // The object's copy if it has one, else the object.
    static Ref latest(Ref ref);

    // Frees all that was not kept, and gives the number of bytes copied.
    std::uint64_t finish();

private:
    // The blocks that objects of one age are copied to. Those from `scan` to `free` have yet to be scanned.
    struct Destination {
        Word* free = nullptr;
        Word* limit = nullptr;
        Word* scan = nullptr;
        std::size_t scan_block = 0;
        std::vector<Block>& blocks;
        Space space;
    };

    // Whether a fresh value skips the survivor space. It does when an old object will point to it for good.
    enum class Promotion : std::uint8_t { ByAge, Eager };

    struct PendingSelector {
        Closure* selector;
        std::uint32_t descriptor;
    };

    // The compiler must assume that a write to the heap changes any member, so each loop has a local copy of this.
    struct Tables {
        BlockMap blocks;
        const Descriptor* descriptors;
    };

    // collector.cpp
    void condemn(std::vector<Block>& blocks);
    void condemn_old_generation();
    void sweep_marked_blocks();
    void sweep_anchored();
    void reset_unmentioned_cafs();
    void free_condemned_blocks();

    // evacuate.cpp
    Tables tables() const { return {blocks_, program_.descriptors().data()}; }
    template <Promotion kPromotion>
    bool evacuate(const Tables& tables, Ref& slot);
    Word* make_room(Destination& destination, std::size_t size);
    Closure* copy(Closure& closure, Destination& destination);
    void copy_by_age(Closure& closure);
    void next_block(Destination& destination);
    void reach_anchored(Closure& closure);
    void mark(const BlockMap& blocks, Closure& closure);
    bool scan_marked();
    template <Space kSpace>
    bool scan_blocks(Destination& destination);
    template <Space kSpace, Collection kCollection>
    void scan_objects(Word* next, const Word* end);
    template <Space kSpace>
    std::size_t scan(const Tables& tables, Closure& closure, bool is_major);
    bool scan_runtime_object(Closure& closure, bool is_old);
    bool scan_cards(Array& array, bool only_dirty);
    void scan_remembered(const std::vector<Closure*>& remembered);

    // selectors.cpp
    Ref resolve(Ref ref);
    Ref skip_indirections(Ref ref);
    void abandon_selectors();

    // It is in a block that is being collected, and has been neither copied nor marked.
    bool is_unreached(const Closure& closure) const;

    Heap& heap_;
    Program& program_;
    Blocks& blocks_;
    bool is_major_;
    Destination survivors_;
    Destination old_;
    std::vector<Block> condemned_blocks_;
    std::vector<Closure*> condemned_anchored_;
    std::vector<Closure*> unscanned_anchored_;
    std::vector<Closure*> unscanned_marked_;
    std::vector<PendingSelector> pending_selectors_;
    std::size_t first_old_block_ = 0;   // The first that this collection may have added to,
    std::size_t old_words_before_ = 0;  // and what that held before.
};

}  // namespace mc::rts
