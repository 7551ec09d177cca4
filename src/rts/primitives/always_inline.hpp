// For code that becomes part of the interpreter's one function. See Note [Threaded code].
#pragma once

#include <cstring>

#define MC_INLINE [[gnu::always_inline]] inline

namespace mc::rts {

// From any address, aligned or not.
template <class Value>
MC_INLINE Value load(const void* address) {
    Value value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

}  // namespace mc::rts
