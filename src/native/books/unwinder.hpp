// The stack of an allocation, at a few nanoseconds a frame. bench/native measures what that is worth.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "native/books/frame_rule.hpp"
#include "native/signal_safe/ledger.hpp"

namespace mc::native {

// One for each thread, so that it needs no lock. It starts as zeros.
class Unwinder {
public:
    // The calling thread's frames, innermost first and without our own leading ones. Good until the next call. A stack
    // that is too deep ends in `Place::omitted()`.
    std::span<const Place> unwind();

private:
    struct KnownAddress {
        std::uintptr_t address;
        Place place;
        FrameRule rule;
    };

    static constexpr unsigned kCacheBits = 11;

    const KnownAddress& look_up(std::uintptr_t address);
    bool add(Place place, std::size_t& depth);
    bool unwind_by_rules();
    void unwind_in_full();

    std::uint32_t unloads_seen_;
    std::uint32_t own_module_;
    std::size_t depth_;
    std::array<Place, 512> places_;
    std::array<KnownAddress, std::size_t{1} << kCacheBits> cache_;
};

}  // namespace mc::native
