#include "compiler/driver/block_pool.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "mpl/huge_pages.hpp"

namespace mc::compiler {
namespace {

using mpl::kHugePageBytes;

class BlockPool {
public:
    static constexpr std::size_t kGrainBytes = 16;

    bool reserve() {
        if (size_bytes_ != 0) return true;
        rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
        getrlimit(RLIMIT_AS, &limit);
        const std::size_t bytes =
            std::clamp(limit.rlim_cur / 16 / kHugePageBytes * kHugePageBytes, kUsualBytes, kMostBytes);
        void* const memory = mmap(nullptr, bytes + kHugePageBytes, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED) return false;
        madvise(memory, bytes + kHugePageBytes, MADV_HUGEPAGE);
        base_ = (std::bit_cast<std::uintptr_t>(memory) + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
        size_bytes_ = bytes;
        return true;
    }

    bool contains(const void* block) const {
        const std::size_t size_bytes = size_bytes_.load(std::memory_order_acquire);
        return offset_of(block) < size_bytes;
    }

    // Null if there is no room.
    void* take(std::size_t bytes) {
        if (bytes > kLargestBytes) return nullptr;
        const std::size_t size_class = class_of(bytes);
        if (free_[size_class] == nullptr && !add_blocks(size_class)) return nullptr;
        ++page_of(free_[size_class]).taken_count;
        return std::exchange(free_[size_class], free_[size_class]->next);
    }

    void give_back(void* block) {
        Page& page = page_of(block);
        --page.taken_count;
        add_free(page.size_class, block);
    }

    // What only a large program needed goes back to the system, since the rank now runs it.
    void shrink() {
        const std::size_t kept_bytes =
            std::max((used_bytes_ + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes, kUsualBytes);
        if (const std::size_t bytes = size_bytes_.exchange(kept_bytes); bytes > kept_bytes)
            munmap(address_at(kept_bytes), bytes - kept_bytes);
        if (used_bytes_ <= kUsualBytes) return;
        free_ = {};
        madvise(address_at(0), used_bytes_, MADV_NOHUGEPAGE);  // Or the kernel would fill the gaps again.
        std::size_t first_unused = 0;
        for (std::size_t offset = 0; offset < used_bytes_;) {
            const Page& page = pages_[offset / kPageBytes];
            if (page.taken_count != 0) release(first_unused, offset);
            offset += run_bytes_of(page.size_class);
            if (page.taken_count != 0) first_unused = offset;
        }
        release(first_unused, used_bytes_);
        malloc_trim(0);  // For the blocks that were too large for the pool.
    }

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    // Only the first page of a larger block has one that is used.
    struct Page {
        std::uint8_t size_class;
        std::uint16_t taken_count;
    };

    static constexpr std::size_t kUsualBytes = 6 * kHugePageBytes;
    static constexpr std::size_t kMostBytes = 512 * kHugePageBytes;
    static constexpr std::size_t kPageBytes = 4096;
    static constexpr std::size_t kLargestBytes = kHugePageBytes / 4;

    // Sizes go up by grains to this many, and then double.
    static constexpr std::size_t kSmallClasses = 16;
    static constexpr std::size_t kSmallBytes = kSmallClasses * kGrainBytes;

    static std::size_t class_of(std::size_t bytes) {
        if (bytes <= kSmallBytes) return std::max<std::size_t>((bytes + kGrainBytes - 1) / kGrainBytes, 1);
        return kSmallClasses + static_cast<std::size_t>(std::bit_width((bytes - 1) / kSmallBytes));
    }

    std::size_t offset_of(const void* block) const {
        return std::bit_cast<std::uintptr_t>(block) - base_.load(std::memory_order_relaxed);
    }

    static std::size_t bytes_of(std::size_t size_class) {
        return size_class <= kSmallClasses ? size_class * kGrainBytes : kSmallBytes << (size_class - kSmallClasses);
    }
    static std::size_t run_bytes_of(std::size_t size_class) { return std::max(bytes_of(size_class), kPageBytes); }

    void* address_at(std::size_t offset) const { return std::bit_cast<void*>(base_ + offset); }
    Page& page_of(const void* block) { return pages_[offset_of(block) / kPageBytes]; }
    void add_free(std::size_t size_class, void* block) { free_[size_class] = new (block) FreeBlock{free_[size_class]}; }

    [[gnu::noinline]] bool add_blocks(std::size_t size_class) {
        const std::size_t bytes = bytes_of(size_class);
        const std::size_t run_bytes = run_bytes_of(size_class);
        if (used_bytes_ + run_bytes > size_bytes_) return false;
        pages_[used_bytes_ / kPageBytes].size_class = static_cast<std::uint8_t>(size_class);
        for (std::size_t index = run_bytes / bytes; index-- > 0;)
            add_free(size_class, address_at(used_bytes_ + index * bytes));
        used_bytes_ += run_bytes;
        return true;
    }

    // The system's pages may be larger than ours.
    void release(std::size_t start, std::size_t end) const {
        const auto unit = static_cast<std::size_t>(getpagesize());
        start = (start + unit - 1) / unit * unit;
        end = end / unit * unit;
        if (start < end) madvise(address_at(start), end - start, MADV_DONTNEED);
    }

    std::atomic<std::uintptr_t> base_ = 0;
    std::atomic<std::size_t> size_bytes_ = 0;
    std::size_t used_bytes_ = 0;
    std::array<FreeBlock*, 2 * kSmallClasses> free_{};
    std::array<Page, kMostBytes / kPageBytes> pages_{};
};

constinit BlockPool block_pool;
constinit std::atomic<bool> is_pool_in_use = false;
constinit thread_local bool uses_pool = false;

[[gnu::always_inline, maybe_unused]] inline void* allocate(std::size_t bytes, std::size_t alignment) {
    const bool is_usual = alignment <= BlockPool::kGrainBytes;
    if (void* const block = uses_pool && is_usual ? block_pool.take(bytes) : nullptr) return block;
    const std::size_t size = std::max<std::size_t>(bytes, 1);
    for (;;) {
        if (void* const block = is_usual ? std::malloc(size) : memalign(alignment, size)) {
            if (uses_pool) mpl::ask_for_huge_pages(block, size);
            return block;
        }
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
}

}  // namespace

BlockPoolUse::BlockPoolUse() { uses_pool = !is_pool_in_use.exchange(true) && block_pool.reserve(); }

BlockPoolUse::~BlockPoolUse() {
    if (!std::exchange(uses_pool, false)) return;
    block_pool.shrink();
    is_pool_in_use = false;
}

}  // namespace mc::compiler

// The sanitizer must see every block. The other forms of these operators call the ones below.
#ifndef __SANITIZE_ADDRESS__

[[gnu::noinline]] void* operator new(std::size_t bytes) { return mc::compiler::allocate(bytes, 1); }

[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return mc::compiler::allocate(bytes, static_cast<std::size_t>(alignment));
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    if (!mc::compiler::block_pool.contains(block)) {
        std::free(block);
    } else if (mc::compiler::uses_pool) {
        mc::compiler::block_pool.give_back(block);
    }
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}

#endif
