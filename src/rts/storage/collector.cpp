// The start and the end of a collection: what is condemned, and what is then freed.
#include "rts/storage/collector.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace mc::rts {
namespace {

// Written over freed memory under -DS. It is neither a header nor an address.
constexpr Word kPoison = 0xDEADDEADDEADDEC0;

constexpr std::size_t kSpareBlockBytes = std::size_t{16} << 20U;

// A block with less than this in use is emptied by a major collection. See Note [Marking].
constexpr std::size_t kLeastWordsToStay = kBlockWords * 2 / 3;
constexpr std::size_t kSmallHeapBytes = std::size_t{32} << 20U;
constexpr std::size_t kRoomPerSmallHeapByte = 8;  // Where address space is rationed.

std::uint64_t used_bytes(std::span<const Block> blocks) {
    std::uint64_t words = 0;
    for (const Block& block : blocks) words += static_cast<std::uint64_t>(block.free - block.begin);
    return words * kWordBytes;
}

}  // namespace

Collector::Collector(Heap& heap, Program& program, std::size_t stack_count, Collection collection)
    : heap_(heap),
      program_(program),
      blocks_(heap.blocks_),
      is_major_(collection == Collection::Major),
      survivors_{.blocks = heap.survivor_blocks_, .space = Space::Survivor},
      old_{.blocks = heap.old_blocks_, .space = Space::Old},
      condemned_blocks_(std::exchange(heap.overflow_blocks_, {})),
      condemned_anchored_(std::exchange(heap.young_anchored_, {})) {
    const std::vector<Closure*> remembered = std::exchange(heap.remembered_, {});
    for (Closure* closure : remembered) closure->descriptor_and_flags &= ~Closure::kRemembered;

    condemn(heap.survivor_blocks_);
    if (is_major_) {
        condemn_old_generation();
        heap.counts_.bytes_by_stack.assign(stack_count, 0);
        heap.counts_.bytes_by_shape.assign(program.descriptors().size(), 0);
    }
    for (Closure* closure : condemned_anchored_) Anchor::of(*closure).is_condemned = true;

    if (!old_.blocks.empty()) {
        const Block& last = old_.blocks.back();
        old_.scan = old_.free = last.free;
        old_.limit = last.end();
        old_.scan_block = first_old_block_ = old_.blocks.size() - 1;
        old_words_before_ = static_cast<std::size_t>(last.free - last.begin);
    }
    if (!is_major_) scan_remembered(remembered);
}

void Collector::condemn(std::vector<Block>& blocks) {
    for (const Block& block : blocks) blocks_.set_space(block, Space::Condemned);
    condemned_blocks_.insert(condemned_blocks_.end(), blocks.begin(), blocks.end());
    blocks.clear();
}

void Collector::condemn_old_generation() {
    // Under -DS even a small heap is marked, so that small programs test that too.
    const bool is_small =
        !heap_.options_.check_heap && heap_.old_bytes_ - heap_.large_bytes_ <=
                                          std::min(kSmallHeapBytes, blocks_.size_bytes() / kRoomPerSmallHeapByte);
    std::vector<Block> sparse;
    std::vector<Block> dense;
    for (const Block& block : std::exchange(heap_.old_blocks_, {})) {
        (is_small || block.free < block.begin + kLeastWordsToStay ? sparse : dense).push_back(block);
    }
    for (const Block& block : heap_.marked_blocks_) {
        (is_small || blocks_.marked_words(block.begin) < kLeastWordsToStay ? sparse : dense).push_back(block);
    }
    condemn(sparse);
    for (const Block& block : dense) {
        blocks_.set_space(block, Space::Marking);
        blocks_.clear_marks(block);
    }
    heap_.marked_blocks_ = std::move(dense);
    condemned_anchored_.insert(condemned_anchored_.end(), heap_.old_anchored_.begin(), heap_.old_anchored_.end());
    heap_.old_anchored_.clear();
    heap_.spare_chunks_.clear();
    heap_.large_memory_.release_spares();
    heap_.old_bytes_ = 0;
    heap_.large_bytes_ = 0;
    heap_.bytes_in_byte_arrays_ = 0;
    heap_.stack_bytes_ = 0;
    heap_.spare_chunk_bytes_ = 0;
    for (const Ref object : program_.statics()) Anchor::of(*object).is_condemned = true;
}

bool Collector::is_alive(Ref ref) {
    Closure& closure = *skip_indirections(ref);
    return heap_.can_move(closure) ? !is_unreached(closure)
                                   : !Anchor::of(closure).is_condemned || Anchor::of(closure).is_static;
}

void Collector::keep_held() {
    Heap::RecentLarge& recent = heap_.recent_large_;
    recent.dead.clear();
    for (Closure* closure : recent.held) {
        if (!Anchor::of(*closure).is_condemned) continue;
        recent.dead.push_back(closure);
        keep(*closure);
    }
    drain();
}

std::uint64_t Collector::finish() {
    for (const Destination* destination : {&survivors_, &old_}) {
        if (!destination->blocks.empty()) destination->blocks.back().free = destination->free;
    }
    const std::uint64_t promoted_bytes =
        used_bytes(std::span(old_.blocks).subspan(first_old_block_)) - old_words_before_ * kWordBytes;
    heap_.old_bytes_ += promoted_bytes;
    heap_.young_survivor_bytes_ = used_bytes(survivors_.blocks);

    if (is_major_) sweep_marked_blocks();
    sweep_anchored();
    free_condemned_blocks();
    heap_.note_copied(promoted_bytes + heap_.young_survivor_bytes_);
    heap_.renew_nursery();
    if (is_major_) {
        reset_unmentioned_cafs();
        heap_.plan_next_major();
        // As much as will be promoted before the next major collection.
        blocks_.trim(heap_.survivor_bytes() + kSpareBlockBytes);
    }
    return promoted_bytes + heap_.young_survivor_bytes_;
}

void Collector::sweep_marked_blocks() {
    for (const Block& block : std::exchange(heap_.marked_blocks_, {})) {
        const std::size_t words = blocks_.marked_words(block.begin);
        heap_.old_bytes_ += words * kWordBytes;
        blocks_.set_space(block, Space::Old);
        (words == 0 ? condemned_blocks_ : heap_.marked_blocks_).push_back(block);
    }
}

void Collector::sweep_anchored() {
    for (Closure* closure : condemned_anchored_) {
        if (Anchor::of(*closure).is_condemned) {
            heap_.free_anchored(closure);
            continue;
        }
        heap_.old_anchored_.push_back(closure);
        const std::uint64_t bytes = size_words(program_, *closure) * kWordBytes;
        if (closure->is(Kind::StackChunk)) {
            heap_.stack_bytes_ += bytes;
            continue;
        }
        heap_.old_bytes_ += bytes;
        heap_.large_bytes_ += bytes;
        if (closure->is(Kind::ByteArray) || closure->is(Kind::CMemory)) heap_.bytes_in_byte_arrays_ += bytes;
    }
}

void Collector::free_condemned_blocks() {
    if (heap_.options_.check_heap) {
        std::fill(blocks_.nursery(), heap_.registers_.heap_pointer, kPoison);
        for (const Block& block : condemned_blocks_) std::fill(block.begin, block.free, kPoison);
    }
    for (const Block& block : condemned_blocks_) blocks_.give_back(block);
}

void Collector::reset_unmentioned_cafs() {
    for (const Ref object : program_.statics()) {
        Anchor& anchor = Anchor::of(*object);
        if (std::exchange(anchor.is_condemned, false) && object->is(Kind::Indirection)) {
            program_.reset_static(anchor.static_index);
        }
    }
}

}  // namespace mc::rts
