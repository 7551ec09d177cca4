// The collector's inner loops: copying an object, and scanning the copies for more.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "rts/storage/collector.hpp"
#include "rts/storage/forwarding.hpp"

namespace mc::rts {
namespace {

// Both kinds of scan wait mostly for memory, so they ask for it this far ahead. See bench/programs/orderbook.
constexpr std::size_t kPrefetchedObjects = 16;
constexpr std::ptrdiff_t kPrefetchedWords = 32;

// The pairs of words may overlap, so that it takes no branch on the size.
[[gnu::always_inline]] inline void copy_usual_words(const Word* from, Word* to, std::size_t size) {
    static_assert(kUsualObjectWords == 6);
    const auto copy_pair = [&](std::size_t at) { std::memcpy(to + at, from + at, 2 * kWordBytes); };
    copy_pair(0);
    copy_pair(size / 2 - 1);
    copy_pair(size - 2);
}

// Any word that looks like a pointer into the heap will do.
[[gnu::always_inline]] inline void prefetch_targets(const BlockMap& blocks, const Word* words) {
#pragma GCC unroll 8
    for (const Word& word : std::span<const Word, kPrefetchedWords>(words, kPrefetchedWords)) {
        const auto* const target = std::bit_cast<const void*>(word);
        __builtin_prefetch(blocks.contains(target) ? target : words);
    }
}

class Counter {
public:
    explicit Counter(Heap::Counts& counts)
        : by_stack_(counts.bytes_by_stack.data()), by_shape_(counts.bytes_by_shape.data()) {}

    void add(Closure header, std::size_t size) const {
        by_stack_[static_cast<std::size_t>(header.birth)] += size * kWordBytes;
        by_shape_[Program::descriptor_index(header)] += size * kWordBytes;
    }

private:
    std::uint64_t* by_stack_;
    std::uint64_t* by_shape_;
};

}  // namespace

[[gnu::always_inline]] inline Word* Collector::make_room(Destination& destination, std::size_t size) {
    if (reinterpret_cast<Word>(destination.free) + size * kWordBytes > reinterpret_cast<Word>(destination.limit))
        [[unlikely]]
        next_block(destination);
    return std::exchange(destination.free, destination.free + size);
}

[[gnu::noinline]] Closure* Collector::copy(Closure& closure, Destination& destination) {
    const std::size_t size = size_words(program_, closure);
    auto* const copy = reinterpret_cast<Closure*>(make_room(destination, size));
    std::memcpy(copy, &closure, size * kWordBytes);
    forward(closure, copy);
    return copy;
}

void Collector::copy_by_age(Closure& closure) {
    copy(closure, blocks_.space_of(&closure) == Space::Fresh ? survivors_ : old_);
}

[[gnu::noinline]] void Collector::next_block(Destination& destination) {
    if (!destination.blocks.empty()) destination.blocks.back().free = destination.free;
    const Block& block = destination.blocks.emplace_back(blocks_.take(destination.space));
    destination.free = block.begin;
    destination.limit = block.end();
    if (destination.scan == nullptr) destination.scan = block.begin;
}

void Collector::reach_anchored(Closure& closure) {
    Anchor& anchor = Anchor::of(closure);
    if (!anchor.is_condemned) return;
    anchor.is_condemned = false;
    anchor.is_young = false;
    unscanned_anchored_.push_back(&closure);
}

[[gnu::always_inline]] inline void Collector::mark(const BlockMap& blocks, Closure& closure) {
    if (blocks.is_marked(&closure)) return;
    blocks.mark(&closure);
    unscanned_marked_.push_back(&closure);
}

template <Collector::Promotion kPromotion>
[[gnu::always_inline]] inline bool Collector::evacuate(const Tables& tables, Ref& slot) {
    const BlockMap& blocks = tables.blocks;
    for (Ref ref = slot;; slot = ref) {
        Closure& closure = *ref;
        if (!blocks.contains(&closure)) {
            if (Anchor::of(closure).is_condemned) [[unlikely]] {
                reach_anchored(closure);
            }
            return false;
        }
        const Space space = blocks.space_of(&closure);
        if (space == Space::Old || space == Space::Survivor) return space == Space::Survivor;
        if (space == Space::Marking && ref.is_evaluated()) {
            mark(blocks, closure);
            return false;
        }
        if (is_forwarded(closure)) {
            slot = ref = follow_forwarding(ref);
            return blocks.space_of(ref.get()) == Space::Survivor;
        }
        const Descriptor& descriptor = describe(tables.descriptors, closure);
        const bool stays_young = space == Space::Fresh && (kPromotion == Promotion::ByAge || !ref.is_evaluated());
        Destination& destination = stays_young ? survivors_ : old_;
        if (descriptor.is_usual && space != Space::Marking) [[likely]] {
            const std::size_t size = descriptor.size_words;
            auto* const copy = reinterpret_cast<Closure*>(make_room(destination, size));
            copy_usual_words(closure.words(), copy->words(), size);
            forward(closure, copy);
            slot = Ref::tagged(copy, ref.tag());
            return stays_young;
        }
        if (descriptor.kind == Kind::Indirection) {
            const Ref target = static_cast<Indirection&>(closure).target;
            ref = target.is_evaluated() ? target : resolve(ref);
        } else if (descriptor.kind == Kind::Selector) {
            ref = resolve(ref);
        } else if (space == Space::Marking) {
            mark(blocks, closure);
            return false;
        } else {
            slot = Ref::tagged(copy(closure, destination), ref.tag());
            return stays_young;
        }
    }
}

bool Collector::keep(Ref& slot) { return evacuate<Promotion::ByAge>(tables(), slot); }

// Scans an object that is now in this space, and gives its size.
template <Space kSpace>
[[gnu::always_inline]] inline std::size_t Collector::scan(const Tables& tables, Closure& closure, bool is_major) {
    constexpr Promotion kPromotion = kSpace == Space::Old ? Promotion::Eager : Promotion::ByAge;
    const Descriptor& descriptor = describe(tables.descriptors, closure);
    bool points_to_young = false;
    std::size_t size = 0;
    if (descriptor.description != nullptr) [[likely]] {
        // for_each_pointer, less the cases that cannot arise in what the program itself allocates.
        Word* const first = closure.words() + descriptor.first_pointer;
        for (Word& slot : std::span(first, descriptor.pointer_count)) {
            points_to_young |= evacuate<kPromotion>(tables, as_ref(slot));
        }
        if (is_major && descriptor.mentions) reach_anchored(*descriptor.mentions);
        size = descriptor.size_words;
    } else {
        points_to_young = scan_runtime_object(closure, kSpace == Space::Old);
        size = size_words(descriptor, closure);
    }
    if (kSpace == Space::Old && points_to_young) [[unlikely]]
        heap_.record_write(closure);
    return size;
}

// Says whether it still points to something young.
bool Collector::scan_runtime_object(Closure& closure, bool is_old) {
    const Descriptor& descriptor = program_.describe(closure);
    if (descriptor.kind == Kind::Weak) return false;
    if (descriptor.shape == Shape::Elements) return scan_cards(static_cast<Array&>(closure), false);
    if (is_old && descriptor.kind == Kind::Indirection) {
        return evacuate<Promotion::Eager>(tables(), static_cast<Indirection&>(closure).target);
    }
    const Tables local = tables();
    bool points_to_young = false;
    for_each_pointer(program_, closure, [&](Ref& slot) { points_to_young |= evacuate<Promotion::ByAge>(local, slot); });
    return points_to_young;
}

bool Collector::scan_cards(Array& array, bool only_dirty) {
    const Tables local = tables();
    const std::span<std::uint8_t> cards = array.cards();
    bool any_is_dirty = false;
    for (std::size_t card = 0; card < cards.size(); ++card) {
        if (only_dirty && cards[card] == 0) {
            const void* const next = std::memchr(&cards[card], 1, cards.size() - card);
            if (next == nullptr) break;
            card = static_cast<std::size_t>(static_cast<const std::uint8_t*>(next) - cards.data());
        }
        const std::span<Ref> rest = array.elements().subspan(card * Array::kCardElements);
        bool is_dirty = false;
        for (Ref& element : rest.first(std::min(rest.size(), Array::kCardElements))) {
            is_dirty |= evacuate<Promotion::ByAge>(local, element);
        }
        cards[card] = is_dirty ? 1 : 0;
        any_is_dirty |= is_dirty;
    }
    return any_is_dirty;
}

void Collector::scan_remembered(const std::vector<Closure*>& remembered) {
    for (Closure* closure : remembered) {
        // The write barrier lets in young objects that are outside the nursery, and those must be found alive first.
        if (heap_.is_young(*closure)) continue;
        if (program_.describe(*closure).shape != Shape::Elements) {
            scan<Space::Old>(tables(), *closure, false);
        } else if (scan_cards(static_cast<Array&>(*closure), true)) {
            heap_.record_write(*closure);
        }
    }
}

template <Space kSpace, Collection kCollection>
[[gnu::noinline]] void Collector::scan_objects(Word* next, const Word* end) {
    constexpr bool kIsMajor = kCollection == Collection::Major;
    const Tables local = tables();
    const Counter counter(heap_.counts_);
    while (next != end) {
        const Word* stop = end;
        if (end - next >= 3 * kPrefetchedWords) {
            stop = next + kPrefetchedWords;
            prefetch_targets(local.blocks, next + 2 * kPrefetchedWords);
        }
        do {
            auto& closure = *reinterpret_cast<Closure*>(next);
            const std::size_t size = scan<kSpace>(local, closure, kIsMajor);
            if (kIsMajor) counter.add(closure, size);
            next += size;
        } while (next < stop);
    }
}

// Says whether there was anything to scan.
template <Space kSpace>
bool Collector::scan_blocks(Destination& destination) {
    Word* next = destination.scan;
    const auto is_in_last_block = [&] { return destination.scan_block + 1 >= destination.blocks.size(); };
    // The addresses alone do not say: the end of a full block may be the start of an earlier one.
    const auto has_caught_up = [&] { return next == destination.free && is_in_last_block(); };
    if (has_caught_up()) return false;
    while (!has_caught_up()) {
        Word* const end = is_in_last_block() ? destination.free : destination.blocks[destination.scan_block].free;
        if (next == end) {
            next = destination.blocks[++destination.scan_block].begin;
        } else {
            is_major_ ? scan_objects<kSpace, Collection::Major>(next, end)
                      : scan_objects<kSpace, Collection::Minor>(next, end);
            next = end;
        }
    }
    destination.scan = next;
    return true;
}

bool Collector::scan_marked() {
    if (unscanned_marked_.empty()) return false;
    const Tables local = tables();
    const Counter counter(heap_.counts_);
    std::array<Closure*, kPrefetchedObjects> queue{};
    std::size_t scanned = 0;
    std::size_t queued = 0;
    do {
        for (; queued - scanned < queue.size() && !unscanned_marked_.empty(); unscanned_marked_.pop_back()) {
            Closure* const next = queue[queued++ % queue.size()] = unscanned_marked_.back();
            __builtin_prefetch(next);
            __builtin_prefetch(next->words() + kUsualObjectWords - 1);
        }
        Closure& closure = *queue[scanned++ % queue.size()];
        const std::size_t size = scan<Space::Old>(local, closure, true);
        local.blocks.marked_words(&closure) += static_cast<std::uint32_t>(size);
        counter.add(closure, size);
    } while (scanned != queued || !unscanned_marked_.empty());
    return true;
}

// Old objects go first, so that eager promotion gets to an object before a younger one that shares it does.
void Collector::drain() {
    do {
        while (!unscanned_anchored_.empty()) {
            Closure& closure = *unscanned_anchored_.back();
            unscanned_anchored_.pop_back();
            scan<Space::Old>(tables(), closure, is_major_);
        }
    } while (scan_marked() || scan_blocks<Space::Old>(old_) || scan_blocks<Space::Survivor>(survivors_));
}

}  // namespace mc::rts
