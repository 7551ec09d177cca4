// New byte arrays. Neither function collects, and both throw ObjectTooLarge.
#pragma once

#include <algorithm>
#include <string_view>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// The bytes are not filled in.
inline ByteArray& make_bytes(Machine& machine, Word size_bytes) {
    machine.heap.require_room(size_bytes, 1);
    auto& array = machine.make<ByteArray>(Kind::ByteArray, ByteArray::words_for(size_bytes));
    array.size_bytes = size_bytes;
    machine.heap.hold(array);
    return array;
}

inline Ref make_text(Machine& machine, std::string_view text) {
    ByteArray& array = make_bytes(machine, text.size());
    std::ranges::copy(text, array.bytes());
    return Ref::unlifted(&array);
}

}  // namespace mc::rts
