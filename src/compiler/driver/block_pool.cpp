#include "compiler/driver/block_pool.hpp"

#include <malloc.h>
#include <sys/mman.h>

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
        if (base_ != kNoBase) return true;
        void* const memory =
            mmap(nullptr, kBytes + kHugePageBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) return false;
        madvise(memory, kBytes + kHugePageBytes, MADV_HUGEPAGE);
        base_ = (std::bit_cast<std::uintptr_t>(memory) + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
        return true;
    }

    bool contains(const void* block) const { return offset_of(block) < kBytes; }

    // Null if there is no room.
    void* take(std::size_t bytes) {
        if (bytes > kLargestBytes) return nullptr;
        const std::size_t size_class = class_of(bytes);
        if (free_[size_class] == nullptr && !add_blocks(size_class)) return nullptr;
        return std::exchange(free_[size_class], free_[size_class]->next);
    }

    void give_back(void* block) {
        FreeBlock*& first = free_[class_of_page_[offset_of(block) / kPageBytes]];
        first = new (block) FreeBlock{first};
    }

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    static constexpr std::size_t kBytes = 6 * kHugePageBytes;
    static constexpr std::size_t kPageBytes = 4096;
    static constexpr std::size_t kLargestBytes = kHugePageBytes / 4;
    static constexpr std::uintptr_t kNoBase = 0 - kBytes;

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

    [[gnu::noinline]] bool add_blocks(std::size_t size_class) {
        const std::size_t bytes =
            size_class <= kSmallClasses ? size_class * kGrainBytes : kSmallBytes << (size_class - kSmallClasses);
        const std::size_t run_bytes = std::max(bytes, kPageBytes);
        if (used_bytes_ + run_bytes > kBytes) return false;
        class_of_page_[used_bytes_ / kPageBytes] = static_cast<std::uint8_t>(size_class);
        for (std::size_t index = run_bytes / bytes; index-- > 0;)
            give_back(std::bit_cast<void*>(base_ + used_bytes_ + index * bytes));
        used_bytes_ += run_bytes;
        return true;
    }

    std::atomic<std::uintptr_t> base_ = kNoBase;
    std::size_t used_bytes_ = 0;
    std::array<FreeBlock*, 2 * kSmallClasses> free_{};
    std::array<std::uint8_t, kBytes / kPageBytes> class_of_page_{};
};

constinit BlockPool block_pool;
constinit std::atomic<bool> is_pool_in_use = false;
constinit thread_local bool uses_pool = false;

[[gnu::always_inline, maybe_unused]] inline void* allocate(std::size_t bytes, std::size_t alignment) {
    const bool is_usual = alignment <= BlockPool::kGrainBytes;
    if (void* const block = uses_pool && is_usual ? block_pool.take(bytes) : nullptr) return block;
    const std::size_t size = std::max<std::size_t>(bytes, 1);
    for (;;) {
        if (void* const block = is_usual ? std::malloc(size) : memalign(alignment, size)) return block;
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
}

}  // namespace

BlockPoolUse::BlockPoolUse() { uses_pool = !is_pool_in_use.exchange(true) && block_pool.reserve(); }

BlockPoolUse::~BlockPoolUse() {
    if (std::exchange(uses_pool, false)) is_pool_in_use = false;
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
