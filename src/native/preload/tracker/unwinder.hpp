// The stack of an allocation, at a few nanoseconds a frame. bench/native measures what that is worth.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "native/preload/python/frames.hpp"
#include "native/preload/tracker/frame_rule.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

// One for each thread, so that it needs no lock. It starts as zeros.
class Unwinder {
public:
    // The calling thread's frames, Python's among them, innermost first and without our own leading ones. Good until
    // the next call. A stack that is too deep ends in `Place::omitted()`.
    std::span<const Place> unwind();

    // A number that the caller may keep with the stack that it has just had. It is 0 unless one was kept earlier.
    std::uint32_t& note() { return *note_; }

private:
    struct KnownAddress {
        std::uintptr_t address;
        Place place;
        FrameRule rule;
    };

    // A stack that was met lately, and whose frames have sizes that their return addresses fix. If those addresses are
    // in the same slots now, it is the same stack; and unlike a walk, that check has no load that waits for another.
    struct Trail {
        static constexpr std::size_t kMostFrames = 32;

        bool is_current(std::uintptr_t first_slot) const;

        std::size_t depth;  // 0 if there is none.
        std::uint32_t note;
        std::array<std::uintptr_t, kMostFrames> slots;
        std::array<std::uintptr_t, kMostFrames> return_addresses;
        std::array<Place, kMostFrames> places;
    };

    // Likewise for our own frames of the latest walk, which lie the same way at any depth of the program's.
    struct OwnFrames {
        static constexpr std::size_t kMostFrames = 8;

        // The slot of the return address that follows them, or 0 if they are not there.
        std::uintptr_t end_from(std::uintptr_t first_slot) const;

        std::size_t depth;
        std::array<std::uintptr_t, kMostFrames> sizes;
        std::array<std::uintptr_t, kMostFrames> return_addresses;
    };

    static constexpr unsigned kCacheBits = 11;
    static constexpr unsigned kTrailBits = 6;

    const KnownAddress& look_up(std::uintptr_t address);
    Trail& trail_at(std::uintptr_t first_slot);
    std::span<const Place> follow(Trail& trail);
    bool add(Place place, std::size_t& depth);
    std::optional<std::span<const Place>> unwind_by_rules();
    std::span<const Place> unwind_in_full();
    std::span<const Place> with_python(std::span<const Place> native);

    std::uint32_t unloads_seen_;
    std::uint32_t own_module_;
    std::uint32_t* note_;
    std::uint32_t unkept_note_;
    std::size_t depth_;
    OwnFrames own_frames_;
    std::array<Place, 512> places_;
    std::array<KnownAddress, std::size_t{1} << kCacheBits> cache_;
    std::array<Trail, std::size_t{1} << kTrailBits> trails_;
    python::MixedStack<Place> mixed_;
};

}  // namespace mc::native
