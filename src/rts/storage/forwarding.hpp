// While a collection lasts, the header of an object that has been copied holds the address of the copy.
#pragma once

#include <bit>

#include "rts/closure/closure.hpp"

namespace mc::rts {

static_assert(std::endian::native == std::endian::little, "an address's low bit must fall on Closure::kForwarded");

inline bool is_forwarded(const Closure& closure) { return (closure.descriptor_and_flags & Closure::kForwarded) != 0; }

inline void forward(Closure& closure, const Closure* copy) {
    closure = std::bit_cast<Closure>(reinterpret_cast<Word>(copy) | Closure::kForwarded);
}

inline Ref follow_forwarding(Ref ref) { return {std::bit_cast<Word>(*ref) - Closure::kForwarded + ref.tag()}; }

}  // namespace mc::rts
