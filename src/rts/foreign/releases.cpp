#include "rts/foreign/releases.hpp"

#include <bit>
#include <mutex>
#include <vector>

#include "rts/foreign/allocations.hpp"

namespace mc::rts {
namespace {

class ReleasedPointers {
public:
    void add(void* pointer) {
        if (pointer == nullptr) return;
        const AllocationScope not_counting(std::nullopt);
        const std::lock_guard lock(mutex_);
        pointers_.push_back(pointer);
    }

    // Null if there is none.
    void* take() {
        const std::lock_guard lock(mutex_);
        if (pointers_.empty()) return nullptr;
        void* const last = pointers_.back();
        pointers_.pop_back();
        return last;
    }

private:
    std::mutex mutex_;
    std::vector<void*> pointers_;
};

// These are never destroyed, since C's own exit handlers may still release a pointer.
ReleasedPointers& released_stable_pointers() {
    static auto* const released = new ReleasedPointers;
    return *released;
}

ReleasedPointers& released_callbacks() {
    static auto* const released = new ReleasedPointers;
    return *released;
}

void* take_released_stable_pointer() { return released_stable_pointers().take(); }
void* take_released_callback() { return released_callbacks().take(); }

}  // namespace

extern "C" {
[[gnu::visibility("default")]] void hs_free_stable_ptr(void* pointer) { released_stable_pointers().add(pointer); }
[[gnu::visibility("default")]] void hs_free_fun_ptr(void* function) { released_callbacks().add(function); }
}

Word find_release_function(std::string_view name) {
    if (name == "hs_free_stable_ptr") return std::bit_cast<Word>(&hs_free_stable_ptr);
    if (name == "hs_free_fun_ptr" || name == "freeHaskellFunctionPtr") return std::bit_cast<Word>(&hs_free_fun_ptr);
    if (name == "mpicensus_released_stable_ptr") return std::bit_cast<Word>(&take_released_stable_pointer);
    return name == "mpicensus_released_fun_ptr" ? std::bit_cast<Word>(&take_released_callback) : 0;
}

}  // namespace mc::rts
