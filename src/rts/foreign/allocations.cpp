#include "rts/foreign/allocations.hpp"

#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <utility>

namespace mc::rts {
namespace {

constinit thread_local std::optional<StackId> calling_stack;
constinit thread_local bool is_in_table = false;
constinit std::atomic<bool> has_blocks = false;

void take_from(Allocations::Tally& tally, const Allocations::Block& block) {
    const auto found = tally.find(block.stack);
    if (found != tally.end() && (found->second -= std::min(found->second, block.bytes)) == 0) tally.erase(found);
}

}  // namespace

class Allocations::Lock {
public:
    explicit Lock(Allocations& table) : guard_(table.mutex_) { is_in_table = true; }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        is_in_table = false;
        errno = error_number_;
    }

private:
    int error_number_ = errno;
    std::lock_guard<std::mutex> guard_;
};

// The child of a fork has none of the threads that might hold the lock.
Allocations& Allocations::of_process() {
    static Allocations* const kTable = [] {
        pthread_atfork(nullptr, nullptr, [] {
            has_blocks = false;
            is_in_table = true;
        });
        return new Allocations();
    }();
    return *kTable;
}

void Allocations::note_allocation(const void* address, std::size_t bytes, std::optional<StackId> stack) {
    if (calling_stack) stack = calling_stack;
    if (!stack || is_in_table || address == nullptr) return;
    const Lock lock(of_process());
    try {
        of_process().add(address, {*stack, bytes});
    } catch (const std::bad_alloc&) {  // The block is then not counted, and C carries on.
    }
}

std::optional<Allocations::Block> Allocations::note_free(const void* address) {
    if (!has_blocks.load(std::memory_order_relaxed) || is_in_table || address == nullptr) return std::nullopt;
    const Lock lock(of_process());
    try {
        return of_process().remove(address);
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

void Allocations::add(const void* address, Block block) {
    if (block.bytes == 0) return;
    std::uint64_t& of_stack = present_[block.stack];
    blocks_.insert_or_assign(address, block);
    has_blocks = true;
    of_stack += block.bytes;
    present_bytes_ += block.bytes;
    if (present_bytes_ <= highest_bytes_) return;
    highest_bytes_ = present_bytes_;
    highest_.reset();
}

std::optional<Allocations::Block> Allocations::remove(const void* address) {
    const auto node = blocks_.extract(address);
    if (node.empty()) return std::nullopt;
    const Block block = node.mapped();
    has_blocks = !blocks_.empty();
    if (!highest_) highest_ = present_;
    if (are_frees_earlier_) take_from(*highest_, block);
    take_from(present_, block);
    present_bytes_ -= block.bytes;
    return block;
}

Allocations::Tally Allocations::highest() {
    const Lock lock(*this);
    return highest_.value_or(present_);
}

void Allocations::forget_highest() {
    const Lock lock(*this);
    highest_.reset();
    highest_bytes_ = present_bytes_;
}

void Allocations::count_frees_as_earlier(bool is_on) {
    const Lock lock(*this);
    are_frees_earlier_ = is_on;
}

AllocationScope::AllocationScope(std::optional<StackId> stack) : outer_(std::exchange(calling_stack, stack)) {}

AllocationScope::~AllocationScope() { calling_stack = outer_; }

bool AllocationScope::is_in_c() { return calling_stack.has_value(); }

}  // namespace mc::rts
