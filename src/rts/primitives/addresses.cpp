// The primitives on memory by its address, and on the byte arrays that have one.
#include <algorithm>
#include <cstring>

#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

template <Primitive kPrimitive, class Element>
void define_load(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Word address, Word index) {
        Element element;
        std::memcpy(&element, std::bit_cast<const char*>(address + index * sizeof element), sizeof element);
        return element;
    });
}

template <Primitive kIndex, Primitive kRead, class Element>
void define_loads(PrimitiveTable& table) {
    define_load<kIndex, Element>(table);
    define_load<kRead, Element>(table);
}

template <Primitive kPrimitive, class Element>
void define_store(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Word address, Word index, Element element) {
        std::memcpy(std::bit_cast<char*>(address + index * sizeof element), &element, sizeof element);
    });
}

Ref make_pinned(Machine& machine, Word size_bytes, Word alignment) {
    machine.heap.require_room(size_bytes, 1);
    machine.heap.require_room(alignment, 1);
    const std::size_t size_words = ByteArray::words_for(size_bytes);
    auto& array = machine.make_at<ByteArray>(machine.heap.allocate_pinned(size_words, std::bit_ceil(alignment)),
                                             Kind::ByteArray, size_words);
    array.size_bytes = size_bytes;
    std::memset(array.bytes(), 0, size_bytes);
    machine.heap.hold(array);
    return Ref::unlifted(&array);
}

}  // namespace

void define_addresses(PrimitiveTable& table) {
    define_loads<AddressIndexInt8, AddressReadInt8, std::int8_t>(table);
    define_store<AddressWriteInt8, std::int8_t>(table);
    define_loads<AddressIndexInt16, AddressReadInt16, std::int16_t>(table);
    define_store<AddressWriteInt16, std::int16_t>(table);
    define_loads<AddressIndexInt32, AddressReadInt32, std::int32_t>(table);
    define_store<AddressWriteInt32, std::int32_t>(table);
    define_loads<AddressIndexInt64, AddressReadInt64, std::int64_t>(table);
    define_store<AddressWriteInt64, std::int64_t>(table);
    define_load<AddressReadWord8, std::uint8_t>(table);
    define_loads<AddressIndexWord16, AddressReadWord16, std::uint16_t>(table);
    define_loads<AddressIndexWord32, AddressReadWord32, std::uint32_t>(table);
    define_loads<AddressIndexFloat, AddressReadFloat, float>(table);
    define_store<AddressWriteFloat, float>(table);
    define_loads<AddressIndexDouble, AddressReadDouble, double>(table);
    define_store<AddressWriteDouble, double>(table);
    // An empty range may start at the null pointer.
    define<AddressCopy>(table, [](Word from, Word to, Int count) {
        if (count > 0)
            std::memmove(std::bit_cast<char*>(to), std::bit_cast<const char*>(from), static_cast<Word>(count));
    });
    define<AddressFill>(table,
                        [](Word to, Int count, char byte) { std::fill_n(std::bit_cast<char*>(to), count, byte); });
    define<BytesCopyToAddress>(table, [](ByteArray& from, Word first, Word to, Int count) {
        std::copy_n(from.bytes() + first, count, std::bit_cast<char*>(to));
    });
    define<BytesNewPinned>(
        table, [](Machine& machine, Word size, Word alignment) { return make_pinned(machine, size, alignment); });
    define<BytesArePinned>(table, [](Machine& machine, ByteArray& array) { return !machine.heap.can_move(array); });
    define<BytesAddress>(table, [](ByteArray& array) { return std::bit_cast<Word>(array.bytes()); });
}

}  // namespace mc::rts
