#include "rts/profile/heap_copy.hpp"

#include <algorithm>
#include <utility>

#include "rts/machine/peers.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kMostCopiedBytes = 48'000'000;

// Where address space is rationed, the program must not run out for the sake of a copy.
constexpr std::uint64_t kRoomPerCopiedByte = 8;

}  // namespace

bool HeapCopy::is_worthwhile(const Machine& machine) {
    const Heap& heap = machine.heap;
    const std::uint64_t block_bytes =
        (heap.old_blocks_.size() + heap.survivor_blocks_.size() + heap.marked_blocks_.size()) * kBlockBytes;
    const std::uint64_t anchored_bytes = heap.large_bytes_ + heap.stack_bytes_;
    const std::uint64_t bytes = block_bytes + anchored_bytes;
    return bytes <= std::min(kMostCopiedBytes, heap.blocks_.size_bytes() / kRoomPerCopiedByte) &&
           heap.bytes_in_byte_arrays_ <= block_bytes && holdings_for_ranks(machine).empty();
}

HeapCopy::HeapCopy(Machine& machine) : machine_(machine), counts_stacks_(machine.counts_stacks) {
    try {
        copy_objects();
    } catch (...) {
        release();
        throw;
    }
}

void HeapCopy::copy_objects() {
    Heap& heap = machine_.heap;
    const auto copy_block = [&](const Block& block, std::vector<Block>& copies) {
        const std::size_t number = heap.blocks_.number_of(block.begin);
        if (number >= copies_of_blocks_.size()) copies_of_blocks_.resize(number + 1);
        copies_of_blocks_[number] = copies.emplace_back(heap.blocks_.take_copy_of(block)).begin;
    };
    for (const Block& block : heap.old_blocks_) copy_block(block, whole_blocks_);
    for (const Block& block : heap.survivor_blocks_) copy_block(block, whole_blocks_);
    for (const Block& block : heap.marked_blocks_) copy_block(block, marked_blocks_);

    for (Closure* original : heap.old_anchored_) {
        const std::size_t size =
            original->is(Kind::CMemory) ? kWordsOf<ByteArray> : size_words(machine_.program, *original);
        Closure* const copy = anchored_.emplace_back(heap.allocate_anchored(size, false));
        std::copy_n(original->words(), size, copy->words());
        if (copy->is(Kind::StackChunk)) {
            auto& chunk = *static_cast<StackChunk*>(copy);
            chunk.top = chunk.base() + static_cast<StackChunk*>(original)->used_words();
        }
        copies_of_anchored_.emplace(original, copy);
    }

    for (Thread* thread : machine_.scheduler.threads()) threads_.push_back(static_cast<Thread*>(copy_of(thread)));
    machine_.for_each_root([&](Closure& root) { roots_.push_back(copy_of(&root)); });
    for (const Ref object : machine_.program.statics()) {
        const Kind kind = machine_.program.kind(*object);
        if (kind != Kind::Constructor && kind != Kind::Function && kind != Kind::Mentions)
            cafs_.push_back({object.get(), {object->words()[0], object->words()[1]}});
    }
}

// The original may be gone, so it is not read.
Closure* HeapCopy::copy_of(Closure* original) const {
    const Blocks& blocks = machine_.heap.blocks_;
    if (blocks.contains(original)) {
        const std::size_t offset_words = reinterpret_cast<Word>(original) % kBlockBytes / kWordBytes;
        return reinterpret_cast<Closure*>(copies_of_blocks_[blocks.number_of(original)] + offset_words);
    }
    const auto found = copies_of_anchored_.find(original);
    return found != copies_of_anchored_.end() ? found->second : original;
}

void HeapCopy::redirect_pointers_of(Closure& closure) const {
    const auto redirect = [&](Ref& slot) { slot = Ref::tagged(copy_of(slot.get()), slot.tag()); };
    for_each_pointer(machine_.program, closure, redirect);
    if (closure.is(Kind::Weak)) redirect(static_cast<Weak&>(closure).key);
    if (closure.is(Kind::BlackHole)) {
        Thread*& owner = static_cast<BlackHole&>(closure).owner;
        owner = static_cast<Thread*>(copy_of(owner));
    }
}

void HeapCopy::redirect_pointers() {
    machine_.heap.for_each_object([&](Closure& closure) { redirect_pointers_of(closure); });
    for (const SavedCaf& caf : cafs_) redirect_pointers_of(*caf.object);
    is_redirected_ = true;
}

void HeapCopy::exchange() {
    Heap& heap = machine_.heap;
    std::swap(heap.old_blocks_, whole_blocks_);
    std::swap(heap.survivor_blocks_, survivor_blocks_);
    std::swap(heap.marked_blocks_, marked_blocks_);
    std::swap(heap.old_anchored_, anchored_);
    machine_.scheduler.exchange_threads(threads_);
    machine_.roots_of_copy = machine_.roots_of_copy == nullptr ? &roots_ : nullptr;
    std::swap(machine_.peers, peers_);
    std::swap(machine_.counts_stacks, counts_stacks_);
    for (SavedCaf& caf : cafs_) std::swap_ranges(caf.words.begin(), caf.words.end(), caf.object->words());
}

void HeapCopy::examine(const std::function<void()>& look) {
    exchange();
    if (!is_redirected_) redirect_pointers();
    try {
        look();
    } catch (...) {
        exchange();
        throw;
    }
    exchange();
}

void HeapCopy::release() {
    Heap& heap = machine_.heap;
    for (const Block& block : whole_blocks_) heap.blocks_.give_back(block);
    for (const Block& block : marked_blocks_) heap.blocks_.give_back(block);
    for (Closure* closure : anchored_) heap.free_anchored(closure);
}

}  // namespace mc::rts
