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
constexpr std::ptrdiff_t kPrefetchedWords = 48;

constexpr std::size_t kUsualObjectWords = 6;

// Pairs of words may overlap, so that the usual objects take no branch on their size.
[[gnu::always_inline]] inline void copy_words(const Word* from, Word* to, std::size_t size) {
    const auto copy_pair = [&](std::size_t at) { std::memcpy(to + at, from + at, 2 * kWordBytes); };
    if (size - 2 > kUsualObjectWords - 2) [[unlikely]] {
        std::memcpy(to, from, size * kWordBytes);
        return;
    }
    copy_pair(0);
    copy_pair(size / 2 - 1);
    copy_pair(size - 2);
}

// Of about one object. Any word that looks like a pointer into the heap will do.
[[gnu::always_inline]] inline void prefetch_targets(const Blocks& blocks, const Word* words) {
#pragma GCC unroll kUsualObjectWords
    for (const Word& word : std::span<const Word, kUsualObjectWords>(words, kUsualObjectWords)) {
        const auto* const target = std::bit_cast<const void*>(word);
        __builtin_prefetch(blocks.contains(target) ? target : words);
    }
}

}  // namespace

[[gnu::always_inline]] inline Closure* Collector::copy(Closure& closure, std::size_t size, Destination& destination) {
    if (static_cast<std::size_t>(destination.limit - destination.free) < size) [[unlikely]] {
        next_block(destination);
    }
    Word* const to = destination.free;
    destination.free = to + size;
    copy_words(closure.words(), to, size);
    forward(closure, reinterpret_cast<Closure*>(to));
    return reinterpret_cast<Closure*>(to);
}

void Collector::copy_by_age(Closure& closure) {
    copy(closure, size_words(program_, closure), blocks_.space_of(&closure) == Space::Fresh ? survivors_ : old_);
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

[[gnu::always_inline]] inline void Collector::mark(Closure& closure) {
    if (blocks_.is_marked(&closure)) return;
    blocks_.mark(&closure);
    unscanned_marked_.push_back(&closure);
}

template <Collector::Promotion kPromotion>
[[gnu::always_inline]] inline bool Collector::evacuate(Ref& slot) {
    for (Ref ref = slot;; slot = ref) {
        Closure& closure = *ref;
        if (!blocks_.contains(&closure)) {
            if (Anchor::of(closure).is_condemned) [[unlikely]] {
                reach_anchored(closure);
            }
            return false;
        }
        const Space space = blocks_.space_of(&closure);
        if (space == Space::Old || space == Space::Survivor) return space == Space::Survivor;
        if (space == Space::Marking && ref.is_evaluated()) {
            mark(closure);
            return false;
        }
        if (is_forwarded(closure)) {
            slot = ref = follow_forwarding(ref);
            return blocks_.space_of(ref.get()) == Space::Survivor;
        }
        const Descriptor& descriptor = program_.describe(closure);
        if (descriptor.kind == Kind::Indirection) {
            const Ref target = static_cast<Indirection&>(closure).target;
            ref = target.is_evaluated() ? target : resolve(ref);
            continue;
        }
        if (descriptor.kind == Kind::Selector) [[unlikely]] {
            ref = resolve(ref);
            continue;
        }
        if (space == Space::Marking) {
            mark(closure);
            return false;
        }
        const std::size_t size = size_words(descriptor, closure);
        const bool stays_young = space == Space::Fresh && (kPromotion == Promotion::ByAge || !ref.is_evaluated());
        slot = Ref::tagged(copy(closure, size, stays_young ? survivors_ : old_), ref.tag());
        return stays_young;
    }
}

bool Collector::keep(Ref& slot) { return evacuate<Promotion::ByAge>(slot); }

// Scans an object that is now in this space, and gives its size.
template <Space kSpace>
[[gnu::always_inline]] inline std::size_t Collector::scan(Closure& closure) {
    constexpr Promotion kPromotion = kSpace == Space::Old ? Promotion::Eager : Promotion::ByAge;
    const Descriptor& descriptor = program_.describe(closure);
    bool points_to_young = false;
    std::size_t size = descriptor.size_words;
    if (descriptor.description != nullptr) [[likely]] {
        // for_each_pointer, less the cases that cannot arise in what the program itself allocates.
        Word* const first = closure.words() + descriptor.first_pointer;
        for (Word& slot : std::span(first, descriptor.pointer_count)) {
            points_to_young |= evacuate<kPromotion>(as_ref(slot));
        }
        if (is_major_ && descriptor.mentions) reach_anchored(*descriptor.mentions);
    } else {
        points_to_young = scan_runtime_object(closure, kSpace == Space::Old);
        size = size_words(descriptor, closure);
    }
    if (kSpace == Space::Old && points_to_young) heap_.record_write(closure);
    return size;
}

// Says whether it still points to something young.
bool Collector::scan_runtime_object(Closure& closure, bool is_old) {
    const Descriptor& descriptor = program_.describe(closure);
    if (descriptor.kind == Kind::Weak) return false;
    if (descriptor.shape == Shape::Elements) return scan_cards(static_cast<Array&>(closure), false);
    if (is_old && descriptor.kind == Kind::Indirection) {
        return evacuate<Promotion::Eager>(static_cast<Indirection&>(closure).target);
    }
    bool points_to_young = false;
    for_each_pointer(program_, closure, [&](Ref& slot) { points_to_young |= evacuate<Promotion::ByAge>(slot); });
    return points_to_young;
}

bool Collector::scan_cards(Array& array, bool only_dirty) {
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
            is_dirty |= evacuate<Promotion::ByAge>(element);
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
            scan<Space::Old>(*closure);
        } else if (scan_cards(static_cast<Array&>(*closure), true)) {
            heap_.record_write(*closure);
        }
    }
}

[[gnu::always_inline]] inline void Collector::count(const Closure& closure, std::size_t size) {
    heap_.counts_.bytes_by_stack[static_cast<std::size_t>(closure.birth)] += size * kWordBytes;
    heap_.counts_.bytes_by_shape[Program::descriptor_index(closure)] += size * kWordBytes;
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
        if (next == end)
            next = destination.blocks[++destination.scan_block].begin;
        else {
            do {
                if (end - next > kPrefetchedWords + std::ptrdiff_t{kUsualObjectWords})
                    prefetch_targets(blocks_, next + kPrefetchedWords);
                auto& closure = *reinterpret_cast<Closure*>(next);
                const std::size_t size = scan<kSpace>(closure);
                if (is_major_) count(closure, size);
                next += size;
            } while (next != end);
        }
    }
    destination.scan = next;
    return true;
}

bool Collector::scan_marked() {
    if (unscanned_marked_.empty()) return false;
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
        const std::size_t size = scan<Space::Old>(closure);
        blocks_.marked_words(&closure) += static_cast<std::uint32_t>(size);
        count(closure, size);
    } while (scanned != queued || !unscanned_marked_.empty());
    return true;
}

// Old objects go first, so that eager promotion gets to an object before a younger one that shares it does.
void Collector::drain() {
    do {
        while (!unscanned_anchored_.empty()) {
            Closure& closure = *unscanned_anchored_.back();
            unscanned_anchored_.pop_back();
            scan<Space::Old>(closure);
        }
    } while (scan_marked() || scan_blocks<Space::Old>(old_) || scan_blocks<Space::Survivor>(survivors_));
}

}  // namespace mc::rts
