#include "rts/memory/large_memory.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "mpl/huge_pages.hpp"

namespace mc::rts {
namespace {

constexpr std::size_t kHugePieceBytes = std::size_t{4} << 20U;

}  // namespace

void* LargeMemory::take(std::size_t bytes) {
    if (bytes < kHugePieceBytes) return std::malloc(bytes);
    const auto spare = std::ranges::find_if(spares_, [bytes](void* piece) {
        const std::size_t room = malloc_usable_size(piece);
        return room >= bytes && room - bytes <= bytes / 8;
    });
    if (spare != spares_.end()) {
        void* const piece = std::exchange(*spare, spares_.back());
        spares_.pop_back();
        return piece;
    }
    release_spares();
    void* const piece = std::malloc(bytes);
    if (piece != nullptr) mpl::ask_for_huge_pages(piece, bytes);
    return piece;
}

void LargeMemory::give_back(void* piece) {
    if (malloc_usable_size(piece) < kHugePieceBytes) return std::free(piece);
    spares_.push_back(piece);
}

void LargeMemory::release_spares() {
    for (void* const piece : std::exchange(spares_, {})) std::free(piece);
}

}  // namespace mc::rts
