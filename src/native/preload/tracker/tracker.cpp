#include "native/preload/tracker/tracker.hpp"

#include <memory>

#include "native/preload/tracker/address_map.hpp"
#include "native/preload/tracker/modules.hpp"
#include "native/preload/tracker/sampler.hpp"
#include "native/preload/tracker/tables.hpp"
#include "native/preload/tracker/threads.hpp"

namespace mc::native {
namespace {

// The most that was live since the last look at the resident peak. It needs the lock.
std::uint64_t recent_peak_bytes = 0;

// A small block that is sampled may be about to serve a pool, whose own samples then stand for it.
[[gnu::tls_model("initial-exec")]] constinit thread_local Extent latest_sample{};

// The tracker stays locked, so no recorded block can go while the monitor reads it.
[[gnu::noinline]] void scan(Call call) {
    list_modules();
    locate_thread_locals();
    while_locked([&] { tracker.scans.scan(call); });
}

bool wants_scans() { return shared_state()->settings.wants_scans; }

[[gnu::always_inline]] inline void forget(Block block) {
    if (tracker.pools.is_in_use() && !block.is_sample) [[unlikely]]
        tracker.pools.remove_container(block.extent(), tracker.stacks);
    tracker.stacks.debit(block.node, block.weight());
}

[[gnu::always_inline]] inline void add_block(Block block) {
    if (!tracker.blocks.make_room()) return stop_tracking(StopReason::OutOfMemory);
    shared_state()->tables.blocks = extent_of(tracker.blocks.entries());
    if (const Block before = tracker.blocks.insert(block); before.address != 0) [[unlikely]] {
        forget(before);
    } else {
        count_block(block.address, 1);
    }
    tracker.stacks.credit(block.node, block.weight());
    if (tracker.pools.is_in_use() && !tracker.pools.add_container(block)) [[unlikely]]
        stop_tracking(StopReason::OutOfMemory);
}

[[gnu::always_inline]] inline Block remove_block(std::uintptr_t address) {
    const Block block = tracker.blocks.erase(address);
    if (block.address == 0) return block;
    count_block(address, -1);
    forget(block);
    return block;
}

// Small blocks give memory back too, once enough of them have gone.
bool is_notable_release(Block block) {
    const std::uint64_t live_bytes = shared_state()->live_bytes;
    recent_peak_bytes = std::max(recent_peak_bytes, live_bytes + block.weight().bytes);
    if (recent_peak_bytes - live_bytes < kNotableReleaseBytes) return false;
    recent_peak_bytes = live_bytes;
    return true;
}

// Calls `add(block)` with the tracker locked. A sample of the timing series alone needs no stack.
[[gnu::always_inline]] inline void record_sampled(Extent extent, auto&& add) {
    const std::uint64_t bytes = extent.size();
    ThreadStorage* const storage = own_storage();  // Which seeds the sampler.
    const Weight weight = sampled_weight(this_thread, bytes, shared_state()->settings.sample_interval_bytes);
    if (storage == nullptr || (weight.bytes == 0 && bytes > 0))
        return while_locked([&] { add(Block::of(extent, weight, 0)); });
    if (wants_scans()) scan_if_due(0);
    const std::span<const Place> stack = storage->unwinder.unwind();
    while_locked([&] {
        std::uint32_t& node = storage->unwinder.note();
        if (node == 0) node = tracker.stacks.node_of(stack);
        add(Block::of(extent, weight, node));
    });
}

Extent extent_at(const void* block, std::size_t bytes) {
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    return {address, address + bytes};
}

[[gnu::always_inline]] inline void count_allocations(Block block, std::uint64_t bytes) {
    const std::uint64_t weight = block.weight().bytes;
    if (!block.is_sample) return tracker.stacks.count(block.node, bytes, 1);
    if (weight > 0) tracker.stacks.count(block.node, weight, (weight + bytes / 2) / bytes);
}

}  // namespace

void scan_if_due(std::uint64_t released_bytes) {
    bool is_due = false;
    if (wants_scans()) while_locked([&] { is_due = tracker.scans.is_due(*shared_state(), released_bytes); });
    if (is_due) scan(Call::PeakScan);
}

bool open_tracker(SharedState& shared) {
    std::construct_at(&tracker);
    std::construct_at(&cell_store);
    recent_peak_bytes = 0;
    return tracker.stacks.open(shared);
}

void record_allocation(const void* block, std::size_t bytes) {
    ++this_thread.slow_calls;
    if (block == nullptr) return record_refusal(bytes);
    const Extent extent = extent_at(block, bytes);
    tracker.blocks.prefetch(extent.start);
    track([&] {
        record_sampled(extent, [&](Block sampled) {
            latest_sample = sampled.is_sample ? extent : Extent{};
            count_allocations(sampled, bytes);
            add_block(sampled);
        });
    });
}

// Where there is no room for another stack, the one that failed longest ago goes.
void record_refusal(std::size_t bytes) {
    if (bytes == 0) return;  // As from realloc, which has then freed its block.
    track([&] {
        const std::span<const Place> stack = own_stack();
        while_locked([&] {
            const std::uint32_t node = tracker.stacks.node_of(stack);
            Refusals& refusals = shared_state()->refusals;
            RefusalRecord* record = std::ranges::find(refusals.latest, node, &RefusalRecord::node);
            if (record == refusals.latest.end())
                *(record = std::ranges::min_element(refusals.latest, {}, &RefusalRecord::time_ns)) = {};
            *record = {node, std::max(record->largest_bytes, bytes), bytes, monotonic_time_ns()};
            ++refusals.count;
        });
    });
}

Block record_release(const void* block) {
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    tracker.blocks.prefetch(address);
    Block released{};
    bool is_notable = false;
    track([&] {
        if (wants_scans() || tracker.pools.is_in_use()) [[unlikely]] {
            while_locked([&] { released = tracker.blocks.find(address); });
            scan_if_due(released.bytes);
            if (tracker.pools.is_in_use()) before_giving_back(released.weight().bytes);  // Its pool's blocks go too.
        }
        while_locked([&] {
            released = remove_block(address);
            is_notable = is_notable_release(released);
        });
    });
    if (is_notable) before_giving_back(kNotableReleaseBytes, released);
    return released;
}

void restore_block(Block block) {
    if (block.address != 0) track([&] { while_locked([&] { add_block(block); }); });
}

void record_pool_allocation(const void* block, std::size_t bytes) {
    const Extent extent = extent_at(block, bytes);
    if (latest_sample.contains(extent.start))
        track([&] { while_locked([&] { remove_block(std::exchange(latest_sample, {}).start); }); });
    if (block == nullptr || bytes == 0 || passes_over(this_thread, bytes)) return;
    track([&] {
        record_sampled(extent, [&](Block sampled) {
            PoolTable& pools = tracker.pools;
            count_allocations(sampled, bytes);
            if (!(pools.is_in_use() || pools.open(tracker.blocks.entries())) ||
                !pools.add(sampled, tracker.mappings, tracker.stacks))
                stop_tracking(StopReason::OutOfMemory);
            shared_state()->tables.pool_blocks = extent_of(pools.entries());
            shared_state()->tables.pool_indexes = cell_store.chunks();
        });
    });
}

void record_pool_release(const void* block) {
    if (!may_be_recorded(block)) return;
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    track([&] {
        bool is_notable = false;
        while_locked([&] { is_notable = tracker.pools.has_notable_drop(address); });
        if (is_notable) before_giving_back(kNotableReleaseBytes);
        while_locked([&] { tracker.pools.remove(address, tracker.stacks); });
    });
}

std::uint32_t node_for(std::span<const Place> stack) {
    std::uint32_t node = 0;
    track([&] { while_locked([&] { node = tracker.stacks.node_of(stack); }); });
    return node;
}

void scan_at_end() {
    before_giving_back(UINT64_MAX);
    track([] {
        if (wants_scans()) scan(Call::FinalScan);
    });
}

}  // namespace mc::native
