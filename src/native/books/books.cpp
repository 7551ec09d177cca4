#include "native/books/books.hpp"

#include <pthread.h>

#include <memory>

#include "native/books/block_table.hpp"
#include "native/books/mapping_table.hpp"
#include "native/books/modules.hpp"
#include "native/books/sampler.hpp"
#include "native/books/scans.hpp"
#include "native/books/session.hpp"
#include "native/books/stack_tree.hpp"
#include "native/books/threads.hpp"

namespace mc::native {
namespace {

struct Books {
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    std::atomic<const ThreadState*> holder = nullptr;
    StackTree stacks;
    BlockTable blocks;
    MappingTable mappings;
    ScanPolicy scans;
};

constinit Books books;

void lock_books() {
    pthread_mutex_lock(&books.lock);
    books.holder.store(&this_thread, std::memory_order_relaxed);
}

void unlock_books() {
    books.holder.store(nullptr, std::memory_order_relaxed);
    pthread_mutex_unlock(&books.lock);
}

// Runs `work` unless the books are closed or this thread is in them already. A fault in it closes them.
void keep_books(auto&& work) {
    if (this_thread.is_busy || !this_process.is_recording.load(std::memory_order_relaxed)) return;
    this_thread.is_busy = true;
    if (!survives(work)) [[unlikely]] {
        stop_recording(Stoppage::Fault);
        if (books.holder.load(std::memory_order_relaxed) == &this_thread) unlock_books();
    }
    this_thread.is_busy = false;
}

void while_locked(auto&& work) {
    lock_books();
    if (this_process.is_recording.load(std::memory_order_relaxed)) work();
    unlock_books();
}

// The books stay locked, so no recorded block can go while the keeper reads it.
[[gnu::noinline]] void scan(Call call) {
    list_modules();
    while_locked([&] { books.scans.scan(call, books.blocks.entries(), books.mappings.entries()); });
}

// A scan comes before a release, while the program still points at the block.
void scan_if_due(std::uint64_t released_bytes) {
    bool is_due = false;
    while_locked([&] { is_due = books.scans.is_due(*this_process.ledger, released_bytes); });
    if (is_due) scan(Call::PeakScan);
}

bool wants_scans() { return this_process.ledger->settings.wants_scans; }

void count_block(std::uintptr_t address, int change) {
    const std::atomic_ref<std::uint8_t> count = block_count_at(address);
    const std::uint8_t before = count.load(std::memory_order_relaxed);
    if (before != UINT8_MAX) count.store(before + change, std::memory_order_relaxed);
}

void add_block(Block block) {
    if (!books.blocks.make_room()) return stop_recording(Stoppage::OutOfMemory);
    if (const Block before = books.blocks.insert(block); before.address != 0) {
        books.stacks.debit(before.node, before.bytes);
    } else {
        count_block(block.address, 1);
    }
    books.stacks.credit(block.node, block.bytes);
}

std::span<const Place> own_stack() {
    Workspace* const workspace = own_workspace();
    return workspace != nullptr ? workspace->unwinder.unwind() : std::span<const Place>();
}

Block counted_block(std::uintptr_t address, std::uint64_t bytes, std::uint64_t allocations,
                    std::span<const Place> stack) {
    const std::uint32_t node = books.stacks.node_of(stack);
    books.stacks.count(node, bytes, allocations);
    return {address, std::min(bytes, Block::kMostBytes), node};
}

void cut_mappings(Extent extent) {
    books.mappings.cut(extent, [](std::uint32_t node, std::uint64_t bytes) { books.stacks.debit(node, bytes); });
}

}  // namespace

bool open_books(Ledger& ledger) {
    std::construct_at(&books);
    return books.stacks.open(ledger);
}

void record_allocation(const void* block, std::size_t bytes) {
    ++this_thread.slow_calls;
    if (block == nullptr || this_thread.is_busy) return;
    if (!is_session_open()) return;
    keep_books([&] {
        own_workspace();  // Which seeds the sampler.
        const std::uint64_t weight =
            sampled_bytes(this_thread, bytes, this_process.ledger->settings.sample_interval_bytes);
        if (weight == 0 && bytes > 0) return;
        const std::uint64_t allocations = weight == bytes ? 1 : (weight + bytes / 2) / std::max<std::size_t>(bytes, 1);
        if (wants_scans()) scan_if_due(0);
        const std::span<const Place> stack = own_stack();
        while_locked(
            [&] { add_block(counted_block(reinterpret_cast<std::uintptr_t>(block), weight, allocations, stack)); });
    });
}

Block record_release(const void* block) {
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    Block released{};
    keep_books([&] {
        if (wants_scans()) {
            while_locked([&] { released = books.blocks.find(address); });
            scan_if_due(released.bytes);
        }
        while_locked([&] {
            released = books.blocks.find(address);
            if (released.address == 0) return;
            books.blocks.erase(address);
            count_block(address, -1);
            books.stacks.debit(released.node, released.bytes);
        });
    });
    return released;
}

void restore_block(Block block) {
    if (block.address != 0) keep_books([&] { while_locked([&] { add_block(block); }); });
}

void record_mapping(Extent extent) {
    if (this_thread.is_busy || !is_session_open()) return;
    keep_books([&] {
        if (wants_scans()) scan_if_due(0);
        const std::span<const Place> stack = own_stack();
        while_locked([&] {
            if (!books.mappings.make_room()) return stop_recording(Stoppage::OutOfMemory);
            cut_mappings(extent);
            const Block mapping = counted_block(extent.start, extent.end - extent.start, 1, stack);
            books.mappings.insert(mapping);
            books.stacks.credit(mapping.node, mapping.bytes);
        });
    });
}

std::uint64_t record_unmapping(Extent extent) {
    std::uint64_t bytes = 0;
    keep_books([&] {
        while_locked([&] { bytes = books.mappings.bytes_within(extent); });
        if (bytes == 0) return;
        if (wants_scans()) scan_if_due(bytes);
        while_locked(
            [&] { books.mappings.make_room() ? cut_mappings(extent) : stop_recording(Stoppage::OutOfMemory); });
    });
    return bytes;
}

void scan_at_end() {
    keep_books([] {
        if (wants_scans()) scan(Call::FinalScan);
    });
}

}  // namespace mc::native
