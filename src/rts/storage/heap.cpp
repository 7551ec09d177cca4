#include "rts/storage/heap.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "mpl/topology.hpp"

namespace mc::rts {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
constexpr std::size_t kDefaultNurseryBytes = 4 * kMebibyte;
constexpr std::size_t kLeastMajorThresholdBytes = kMebibyte;

// Unless -A fixes it, the nursery starts this small, so that a short run is collected, and so censused, too.
constexpr std::size_t kFirstNurseryBytes = kMebibyte / 4;
// It then grows to this, or to a part of the most that was live, since data that lives for less than one turn of the
// nursery is never seen. Its limit is the core's share of the caches, within the next and the default.
constexpr std::size_t kUsualNurseryBytes = kMebibyte / 2;
constexpr std::size_t kLiveBytesPerNurseryByte = 16;
constexpr std::size_t kLeastNurseryBytes = kMebibyte;

// Note [A nursery that grows with copying]
// A small nursery makes some programs spend most of their time in the collector: see bench/programs/orderbook. So each
// time that this many bytes have been copied, the usual size doubles if they were more than a part of those allocated
// meanwhile. A heap that grows by such a part of what is allocated has it start again, or a peak could be missed by
// more.
constexpr std::uint64_t kCopiedBytesOfLot = 8 * kMebibyte;
constexpr std::uint64_t kPartsOfAllocation = 8;

// An object outside the blocks takes as long to trace as this much of them.
constexpr std::size_t kTracedBytesPerAnchor = 256;

// About what the anchor and the allocator add to a small pinned object.
constexpr std::size_t kWordsAroundPinned = 4;

std::size_t nursery_bytes(const Program& program, const Options& options, std::size_t by_default) {
    const std::size_t words = options.nursery_bytes.value_or(by_default) / kWordBytes;
    return std::max({words, program.largest_reserve_words, std::size_t{1}}) * kWordBytes;
}

}  // namespace

Heap::Heap(Registers& registers, const Program& program, const Options& options)
    : nursery_capacity_bytes_(nursery_bytes(program, options, kDefaultNurseryBytes)),
      registers_(registers),
      program_(program),
      options_(options),
      blocks_(nursery_capacity_bytes_),
      largest_object_bytes_(options.max_heap_bytes.value_or(physical_memory_bytes())) {
    nursery_base_ = reinterpret_cast<Word>(blocks_.nursery());
    nursery_end_ = blocks_.nursery() + nursery_bytes(program, options, kFirstNurseryBytes) / kWordBytes;
    registers_.heap_pointer = blocks_.nursery();
    if (options.nursery_bytes >= kLeastNurseryBytes)
        mpl::settle_near_thread(blocks_.nursery(), nursery_capacity_bytes_);
    plan_next_major();
}

Heap::~Heap() {
    for (Closure* closure : young_anchored_) free_anchored(closure);
    for (Closure* closure : old_anchored_) free_anchored(closure);
}

Closure* Heap::allocate_elsewhere(std::size_t size_words) {
    if (size_words >= kLargeWords) {
        young_anchored_.push_back(allocate_anchored(size_words, true));
        count_large(size_words);
        return young_anchored_.back();
    }
    request_collection();
    if (overflow_blocks_.empty() || overflow_blocks_.back().free + size_words > overflow_blocks_.back().end()) {
        overflow_blocks_.push_back(blocks_.take(Space::Fresh));
    }
    Block& block = overflow_blocks_.back();
    block.free += size_words;
    return reinterpret_cast<Closure*>(block.free - size_words);
}

void Heap::count_large(std::size_t size_words) {
    count_towards_collection(size_words);
    const std::uint64_t bytes = size_words * kWordBytes;
    recent_large_.allocated_bytes += bytes;
    recent_large_.largest_bytes = std::max(recent_large_.largest_bytes, bytes);
    // It may be a small heap's peak, even if it is less than a nursery.
    if (bytes > largest_so_far_bytes_ + largest_so_far_bytes_ / 16) {
        largest_so_far_bytes_ = bytes;
        request_collection();
    }
}

Closure* Heap::allocate_pinned(std::size_t size_words, std::size_t alignment) {
    Closure* closure = nullptr;
    if (alignment <= kWordBytes) {
        closure = allocate_anchored(size_words, true);
    } else {
        constexpr std::size_t kWordsBeforeBytes = 2 + kWordsOf<ByteArray>;
        void* const memory = large_memory_.take((2 + size_words) * kWordBytes + alignment - kWordBytes);
        if (memory == nullptr) throw ObjectTooLarge();
        Word* const least = static_cast<Word*>(memory) + kWordsBeforeBytes;
        Word* const bytes = least + (0 - reinterpret_cast<Word>(least)) % alignment / kWordBytes;
        *(bytes - kWordsBeforeBytes) = reinterpret_cast<Word>(memory);
        closure = reinterpret_cast<Closure*>(bytes - kWordsOf<ByteArray>);
        Anchor::of(*closure) = {.static_index = bytecode::kNone,
                                .is_condemned = false,
                                .is_young = true,
                                .is_static = false,
                                .is_padded = true};
    }
    young_anchored_.push_back(closure);
    size_words >= kLargeWords ? count_large(size_words) : count_towards_collection(size_words + kWordsAroundPinned);
    return closure;
}

ByteArray& Heap::allocate_c_memory(StackId birth) {
    auto& object = *static_cast<ByteArray*>(allocate_old(kWordsOf<ByteArray>));
    object = {{descriptor_of(Kind::CMemory), birth}, 0};
    return object;
}

void Heap::resize_c_memory(ByteArray& object, std::uint64_t bytes) {
    const std::uint64_t before = words_for_bytes(std::exchange(object.size_bytes, bytes)) * kWordBytes;
    for (std::uint64_t* total : {&old_bytes_, &large_bytes_, &bytes_in_byte_arrays_})
        *total = *total - before + words_for_bytes(bytes) * kWordBytes;
}

Closure* Heap::allocate_old(std::size_t size_words) {
    old_anchored_.push_back(allocate_anchored(size_words, false));
    old_bytes_ += size_words * kWordBytes;
    large_bytes_ += size_words * kWordBytes;
    count_towards_collection(size_words);
    return old_anchored_.back();
}

Closure* Heap::allocate_anchored(std::size_t size_words, bool is_young) {
    auto* const memory = static_cast<Word*>(large_memory_.take((1 + size_words) * kWordBytes));
    if (memory == nullptr) throw ObjectTooLarge();
    auto* const closure = reinterpret_cast<Closure*>(memory + 1);
    Anchor::of(*closure) = {
        .static_index = bytecode::kNone, .is_condemned = false, .is_young = is_young, .is_static = false};
    return closure;
}

void Heap::free_anchored(Closure* closure) {
    Word* const anchor = closure->words() - 1;
    large_memory_.give_back(Anchor::of(*closure).is_padded ? std::bit_cast<Word*>(anchor[-1]) : anchor);
}

void Heap::hold_if_large(Closure& closure) {
    if (!can_move(closure) && !is_static(closure)) recent_large_.held.push_back(&closure);
}

void Heap::end_collection() { recent_large_ = {}; }

std::uint64_t Heap::held_bytes() const {
    return reinterpret_cast<Word>(nursery_end_) - nursery_base_ + blocks_.held_bytes() + large_bytes_ + stack_bytes_;
}

std::uint64_t Heap::traced_bytes() const {
    return survivor_bytes() - bytes_in_byte_arrays_ + used_stack_bytes() + old_anchored_.size() * kTracedBytesPerAnchor;
}

void Heap::count_towards_collection(std::size_t size_words) {
    bytes_outside_nursery_ += size_words * kWordBytes;
    if (bytes_outside_nursery_ > reinterpret_cast<Word>(nursery_end_) - nursery_base_) request_collection();
}

void Heap::request_collection() {
    registers_.wants_collection = true;
    registers_.interrupt();
}

void Heap::remember(Closure& closure) {
    closure.descriptor_and_flags |= Closure::kRemembered;
    remembered_.push_back(&closure);
}

void Heap::record_write(Array& array, std::size_t first, std::size_t count) {
    if (count == 0 || in_nursery(array)) return;
    const std::size_t first_card = first / Array::kCardElements;
    std::ranges::fill(array.cards().subspan(first_card, Array::cards_for(first + count) - first_card), 1);
    record_write(array);
}

StackChunk& Heap::take_chunk(std::size_t capacity_words, StackId birth) {
    StackChunk* chunk = spare_chunks_.empty() ? nullptr : spare_chunks_.back();
    if (chunk != nullptr && chunk->capacity_words == capacity_words) {
        spare_chunks_.pop_back();
        spare_chunk_bytes_ -= size_words(program_, *chunk) * kWordBytes;
        chunk->birth = birth;
        return *chunk;
    }
    const std::size_t size = kWordsOf<StackChunk> + capacity_words;
    chunk = static_cast<StackChunk*>(old_anchored_.emplace_back(allocate_anchored(size, false)));
    *chunk = {{descriptor_of(Kind::StackChunk), birth}, Ref{}, chunk->base(), capacity_words};
    stack_bytes_ += size * kWordBytes;
    count_towards_collection(size);
    return *chunk;
}

void Heap::give_back(StackChunk& chunk) {
    chunk.below = Ref{};
    chunk.top = chunk.base();
    spare_chunks_.push_back(&chunk);
    spare_chunk_bytes_ += size_words(program_, chunk) * kWordBytes;
}

void Heap::renew_nursery() {
    const std::size_t used_bytes = reinterpret_cast<Word>(registers_.heap_pointer) - nursery_base_;
    allocated_bytes_ += used_bytes + bytes_outside_nursery_;
    // A major collection that follows a minor one at once must not move the collections after it.
    if (!options_.nursery_bytes && used_bytes + bytes_outside_nursery_ > 0) resize_nursery();
    registers_.heap_pointer = blocks_.nursery();
    registers_.wants_collection = false;
    bytes_outside_nursery_ = 0;
}

void Heap::note_copied(std::uint64_t bytes) {
    if ((copying_.copied_bytes += bytes) < kCopiedBytesOfLot) return;
    const std::uint64_t allocated_bytes = allocated_bytes_ - std::exchange(copying_.start_bytes, allocated_bytes_);
    if (allocated_bytes < kPartsOfAllocation * std::exchange(copying_.copied_bytes, 0))
        copying_.nursery_factor = std::min(2 * copying_.nursery_factor, kDefaultNurseryBytes / kUsualNurseryBytes);
}

void Heap::resize_nursery() {
    const std::size_t size_bytes = reinterpret_cast<Word>(nursery_end_) - nursery_base_;
    const std::size_t wanted_bytes =
        std::clamp(std::max(most_live_bytes_ / kLiveBytesPerNurseryByte, kUsualNurseryBytes * copying_.nursery_factor),
                   program_.largest_reserve_words * kWordBytes, size_bytes + size_bytes / 4);
    // Reading the topology takes longer than a short run does, so it waits until the nursery has grown.
    if (wanted_bytes > kLeastNurseryBytes && !std::exchange(is_nursery_settled_, true)) {
        const std::size_t cache_bytes = mpl::settle_near_thread(blocks_.nursery(), nursery_capacity_bytes_);
        if (cache_bytes != 0)
            nursery_capacity_bytes_ =
                std::clamp(cache_bytes, std::max(kLeastNurseryBytes, size_bytes), nursery_capacity_bytes_);
    }
    nursery_end_ = blocks_.nursery() + std::min(wanted_bytes, nursery_capacity_bytes_) / kWordBytes;
}

// Letting the heap double makes the cost of major collections proportional to what is promoted.
void Heap::plan_next_major() {
    const std::uint64_t live_bytes = survivor_bytes() + stack_bytes_;
    const std::uint64_t growth_bytes = live_bytes - std::min(live_bytes, most_live_bytes_);
    if (kPartsOfAllocation * growth_bytes >
        allocated_bytes_ - std::exchange(allocated_at_major_bytes_, allocated_bytes_))
        copying_ = {allocated_bytes_};
    most_live_bytes_ += growth_bytes;
    major_threshold_bytes_ = std::max(2 * live_bytes, kLeastMajorThresholdBytes);
    if (options_.max_heap_bytes) {
        const std::uint64_t ceiling = std::max(*options_.max_heap_bytes, live_bytes + live_bytes / 8);
        major_threshold_bytes_ = std::min(major_threshold_bytes_, ceiling);
    }
}

}  // namespace mc::rts
