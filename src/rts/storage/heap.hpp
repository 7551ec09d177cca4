// Where objects live between collections.
//
// Note [Generations]
// An object is born in the nursery, is copied to a survivor block by its first collection, and to an old block by its
// second. A value that an old, immutable object points to goes there at once. A thunk does not: once old, it would
// keep all of a lazy stream that came after it, even when dead. A large object is not copied, and is old after one
// collection; threads and stack chunks are born old.
// The invariant: an old or static object that points to a young one is in the remembered set. So whoever stores a
// pointer in an existing object calls `record_write`, unless it points to a thread or a chunk.
//
// Note [Marking]
// Copying the whole heap would need twice its memory. So a major collection copies only out of the old blocks that were
// sparse when last measured, and in the others it sets a bit for each live object and leaves it where it is. That
// measures them for the next one. Nothing is ever added to a block that has been marked, and its bits stay good until
// the next major collection. A small heap is copied whole, since that is quicker, and puts what is linked together for
// the passes that follow.
//
// Note [Brief large objects]
// A large object brings on a collection, but that waits for a safe point, and by then the object may be dead, or the
// array that it was copied from. So both are held until that collection is over, and a census sees them side by side.
// They are kept last of all, so that they delay no finalizer and hide no deadlock.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "rts/memory/blocks.hpp"
#include "rts/memory/large_memory.hpp"
#include "rts/options.hpp"
#include "rts/program/layout.hpp"
#include "rts/registers.hpp"

namespace mc::rts {

// One object was asked for that the heap could never hold. The thread that asked gets a HeapOverflow.
struct ObjectTooLarge : std::bad_alloc {};

class Heap {
public:
    // An object of this size or more is allocated where it will stay, unless the interpreter builds it.
    static constexpr std::size_t kLargeWords = 512;

    Heap(Registers& registers, const Program& program, const Options& options);
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    // Uninitialised room for one object. It never collects: a full nursery overflows, and asks for a collection at the
    // next safe point. Throws ObjectTooLarge for a size that the heap could never hold.
    Closure* allocate(std::size_t size_words) {
        Word* const object = registers_.heap_pointer;
        if (size_words >= kLargeWords || object + size_words > nursery_end_) [[unlikely]] {
            return allocate_elsewhere(size_words);
        }
        registers_.heap_pointer = object + size_words;
        return reinterpret_cast<Closure*>(object);
    }
    Closure* allocate_old(std::size_t size_words);
    // For a ByteArray that never moves, and whose bytes have this alignment.
    Closure* allocate_pinned(std::size_t size_words, std::size_t alignment);

    // See Note [C's memory].
    ByteArray& allocate_c_memory(StackId birth);
    void resize_c_memory(ByteArray& object, std::uint64_t bytes);
    void note_c_allocation(std::uint64_t bytes) { count_large(words_for_bytes(bytes)); }

    // See Note [Brief large objects]. The object must be whole by the next safe point.
    void hold(Closure& closure) {
        if (registers_.wants_collection) [[unlikely]] {
            hold_if_large(closure);
        }
    }

    // What has happened to large objects since `end_collection`.
    struct RecentLarge {
        std::vector<Closure*> held;
        std::vector<Closure*> dead;  // Those of them that only the holding has kept.
        std::uint64_t allocated_bytes = 0;
        std::uint64_t largest_bytes = 0;
    };
    const RecentLarge& recent_large() const { return recent_large_; }
    void end_collection();

    // Throws ObjectTooLarge if the heap could never hold an object of this many elements.
    void require_room(std::uint64_t count, std::size_t element_bytes) const {
        std::uint64_t bytes = 0;
        if (__builtin_mul_overflow(count, element_bytes, &bytes) || bytes > largest_object_bytes_) [[unlikely]]
            throw ObjectTooLarge();
    }

    Word nursery_base() const { return nursery_base_; }
    std::size_t nursery_capacity_bytes() const { return nursery_capacity_bytes_; }
    Word* nursery_end() const { return nursery_end_; }
    bool in_nursery(const Closure& closure) const {
        return reinterpret_cast<Word>(&closure) - nursery_base_ < nursery_capacity_bytes_;
    }
    bool needs_remembering(const Closure& closure) const {
        return !in_nursery(closure) && (closure.descriptor_and_flags & Closure::kRemembered) == 0;
    }

    void record_write(Closure& closure) {
        if (needs_remembering(closure)) remember(closure);
    }
    void record_write(Array& array, std::size_t first, std::size_t count);
    void remember(Closure& closure);

    // Bytes in everything that has lived through a collection, stack chunks apart. Just after a major collection these
    // are the live bytes.
    std::uint64_t survivor_bytes() const { return old_bytes_ + young_survivor_bytes_; }
    std::uint64_t stack_bytes() const { return stack_bytes_; }
    std::uint64_t used_stack_bytes() const { return stack_bytes_ - spare_chunk_bytes_; }
    // The size of a heap of small objects that would take as long to trace.
    std::uint64_t traced_bytes() const;
    // The memory that it has from the system, just after a collection.
    std::uint64_t held_bytes() const;
    // Up to the last collection, with stack chunks.
    std::uint64_t allocated_bytes() const { return allocated_bytes_; }
    bool needs_major() const { return old_bytes_ + stack_bytes_ > major_threshold_bytes_; }

    // Static objects are not in the heap. Any other object that fails this has an Anchor too.
    bool can_move(const Closure& closure) const { return blocks_.contains(&closure); }
    bool is_static(Closure& closure) const { return !can_move(closure) && Anchor::of(closure).is_static; }
    bool is_young(Closure& closure) const {
        return can_move(closure) ? blocks_.space_of(&closure) != Space::Old : Anchor::of(closure).is_young;
    }

    // Every live object but the static ones. Only valid just after a major collection: see Note [Thunk update].
    void for_each_object(std::invocable<Closure&> auto&& visit) const {
        for (const std::vector<Block>* space : {&old_blocks_, &survivor_blocks_}) {
            for (const Block& block : *space) {
                for (Word* word = block.begin; word != block.free;) {
                    auto& closure = *reinterpret_cast<Closure*>(word);
                    word += size_words(program_, closure);
                    visit(closure);
                }
            }
        }
        for (const Block& block : marked_blocks_) blocks_.for_each_marked(block, visit);
        for (Closure* closure : old_anchored_) visit(*closure);
    }

    // Of the objects that the latest major collection left in blocks. The other objects are the anchored ones.
    struct Counts {
        std::vector<std::uint64_t> bytes_by_stack;
        std::vector<std::uint64_t> bytes_by_shape;
    };
    const Counts& counts() const { return counts_; }
    std::span<Closure* const> anchored() const { return old_anchored_; }

    // A chunk with at least this capacity and no frames. One that was given back is reused until the next major
    // collection.
    StackChunk& take_chunk(std::size_t capacity_words, StackId birth);
    void give_back(StackChunk& chunk);

private:
    // See Note [A nursery that grows with copying].
    struct Copying {
        std::uint64_t start_bytes = 0;   // Allocated before the present lot,
        std::uint64_t copied_bytes = 0;  // and copied in it.
        std::size_t nursery_factor = 1;
    };

    friend class Collector;
    friend class HeapCopy;
    friend class SanityCheck;

    Closure* allocate_elsewhere(std::size_t size_words);
    Closure* allocate_anchored(std::size_t size_words, bool is_young);
    void free_anchored(Closure* closure);
    void hold_if_large(Closure& closure);
    void count_large(std::size_t size_words);
    void count_towards_collection(std::size_t size_words);
    void request_collection();
    void renew_nursery();
    void note_copied(std::uint64_t bytes);
    void resize_nursery();
    void plan_next_major();

    Word nursery_base_ = 0;
    std::size_t nursery_capacity_bytes_;
    Word* nursery_end_;
    Registers& registers_;
    const Program& program_;
    const Options& options_;
    Blocks blocks_;
    LargeMemory large_memory_;

    std::vector<Block> overflow_blocks_;
    std::vector<Block> survivor_blocks_;
    std::vector<Block> old_blocks_;
    std::vector<Block> marked_blocks_;  // Old too. See Note [Marking].
    std::vector<Closure*> young_anchored_;
    std::vector<Closure*> old_anchored_;
    std::vector<StackChunk*> spare_chunks_;
    std::vector<Closure*> remembered_;
    RecentLarge recent_large_;
    Counts counts_;

    std::uint64_t allocated_bytes_ = 0;
    std::uint64_t bytes_outside_nursery_ = 0;  // Allocated since the last collection.
    std::uint64_t young_survivor_bytes_ = 0;
    std::uint64_t old_bytes_ = 0;
    std::uint64_t large_bytes_ = 0;           // The part of `old_bytes_` that is outside blocks,
    std::uint64_t bytes_in_byte_arrays_ = 0;  // and the part of that which has no pointers.
    std::uint64_t stack_bytes_ = 0;
    std::uint64_t spare_chunk_bytes_ = 0;
    std::uint64_t most_live_bytes_ = 0;
    std::uint64_t allocated_at_major_bytes_ = 0;
    Copying copying_;
    bool is_nursery_settled_ = false;  // Near this thread, and within its caches.
    std::uint64_t largest_so_far_bytes_ = 0;
    std::uint64_t major_threshold_bytes_ = 0;
    std::uint64_t largest_object_bytes_;
};

}  // namespace mc::rts
