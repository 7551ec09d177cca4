// The primitives on arrays and mutable variables.
#include <algorithm>
#include <cstring>

#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// Its elements are not filled in. A new array is young, so it needs no write barrier.
Array& make_array(Machine& machine, Kind kind, Word count) {
    machine.heap.require_room(count, kWordBytes);
    auto& array = machine.make<Array>(kind, Array::words_for(count));
    array.count = count;
    std::ranges::fill(array.cards(), 0);
    machine.heap.hold(array);
    return array;
}

template <Primitive kPrimitive, Kind kKind>
void define_slice(PrimitiveTable& table) {
    define<kPrimitive>(table, [](Machine& machine, Array& from, Word first, Word count) {
        Array& slice = make_array(machine, kKind, count);
        machine.heap.hold(from);
        std::ranges::copy(from.elements().subspan(first, count), slice.elements().begin());
        return Ref::unlifted(&slice);
    });
}

void define_pointer_arrays(PrimitiveTable& table) {
    define<ArrayNew>(table, [](Machine& machine, Word count, Ref element) {
        Array& array = make_array(machine, Kind::MutableArray, count);
        std::ranges::fill(array.elements(), element);
        return Ref::unlifted(&array);
    });
    define<ArrayUnsafeFreeze>(table, [](Ref array) {
        array->become(Kind::FrozenArray);
        return array;
    });
    define<ArrayUnsafeThaw>(table, [](Ref array) {
        array->become(Kind::MutableArray);
        return array;
    });
    define<ArrayCopy>(table, [](Machine& machine, Array& from, Word first, Array& to, Word place, Word count) {
        std::memmove(to.elements().data() + place, from.elements().data() + first, count * kWordBytes);
        machine.heap.record_write(to, place, count);
        machine.heap.hold(from);
    });
    // The cards follow the elements, so they move too.
    define<ArrayShrink>(table, [](Machine& machine, Array& array, Word count) {
        array.count = count;
        std::ranges::fill(array.cards(), 0);
        machine.heap.record_write(array, 0, count);
    });
    define<ArrayCompareAndSwap>(table, [](Machine& machine, Array& array, Word index, Ref expected, Ref value) {
        Ref& element = array.elements()[index];
        if (element != expected) return std::tuple(1, element);
        element = value;
        machine.heap.record_write(array, index, 1);
        return std::tuple(0, value);
    });
    define_slice<ArrayClone, Kind::FrozenArray>(table);
    define_slice<ArrayFreeze, Kind::FrozenArray>(table);
    define_slice<ArrayThaw, Kind::MutableArray>(table);
}

template <Primitive kIndex, Primitive kRead, class Element>
void define_reads(PrimitiveTable& table) {
    const auto read = [](ByteArray& array, Word index) {
        Element element;
        std::memcpy(&element, array.bytes() + index * sizeof element, sizeof element);
        return element;
    };
    define<kIndex>(table, read);
    define<kRead>(table, read);
}

template <Primitive kWrite, class Element>
void define_write(PrimitiveTable& table) {
    define<kWrite>(table, [](ByteArray& array, Word index, Element element) {
        std::memcpy(array.bytes() + index * sizeof element, &element, sizeof element);
    });
}

Ref make_padded(Machine& machine, std::string_view start, Word size_bytes) {
    ByteArray& array = make_bytes(machine, size_bytes);
    const std::size_t copied = start.copy(array.bytes(), size_bytes);
    std::memset(array.bytes() + copied, 0, size_bytes - copied);
    return Ref::unlifted(&array);
}

// The first `size` bytes of a word, in memory, that hold a number of that size.
char* low_bytes_of(Word& word, Word size) {
    return reinterpret_cast<char*>(&word) + (std::endian::native == std::endian::little ? 0 : kWordBytes - size);
}

// The operations are numbered as in GHC.Prim.
Word fetch_and_modify(Word& slot, Word operation, Word operand) {
    const std::array results{slot + operand, slot & operand, ~(slot & operand), slot | operand, slot ^ operand};
    return std::exchange(slot, results[operation]);
}

void define_words_of_bytes(PrimitiveTable& table) {
    const auto read = [](ByteArray& array, Word offset, Word size) {
        Word word = 0;
        std::memcpy(low_bytes_of(word, size), array.bytes() + offset, size);
        return word;
    };
    define<BytesIndexUnaligned>(table, read);
    define<BytesReadUnaligned>(table, read);
    define<BytesWriteUnaligned>(table, [](ByteArray& array, Word offset, Word size, Word word) {
        std::memcpy(array.bytes() + offset, low_bytes_of(word, size), size);
    });
    define<BytesFetchModify>(table, [](ByteArray& array, Word index, Word operation, Word operand) {
        return fetch_and_modify(array.words()[kWordsOf<ByteArray> + index], operation, operand);
    });
    define<BytesCompareAndSwap>(table, [](ByteArray& array, Word index, Word expected, Word value) {
        Word& slot = array.words()[kWordsOf<ByteArray> + index];
        return std::exchange(slot, slot == expected ? value : slot);
    });
}

void define_byte_arrays(PrimitiveTable& table) {
    define<BytesShrink>(table, [](ByteArray& array, Word size) { array.size_bytes = size; });
    define<BytesNew>(table, [](Machine& machine, Word size) { return make_padded(machine, {}, size); });
    define<BytesResize>(table, [](Machine& machine, ByteArray& array, Word size) {
        const Ref resized = make_padded(machine, array.text(), size);
        machine.heap.hold(array);
        return resized;
    });
    define<BytesCopy>(table, [](Machine& machine, ByteArray& from, Word first, ByteArray& to, Word place, Word count) {
        std::memmove(to.bytes() + place, from.bytes() + first, count);
        machine.heap.hold(from);
    });
    define<BytesCopyAddress>(table, [](Word address, ByteArray& to, Word place, Word count) {
        std::copy_n(std::bit_cast<const char*>(address), count, to.bytes() + place);
    });
    define<BytesFill>(
        table, [](ByteArray& to, Word place, Word count, int byte) { std::memset(to.bytes() + place, byte, count); });
    define<BytesCompare>(table, [](ByteArray& a, Word a_first, ByteArray& b, Word b_first, Word count) {
        return std::memcmp(a.bytes() + a_first, b.bytes() + b_first, count);
    });
    define_reads<IndexInt8, ReadInt8, std::int8_t>(table);
    define_reads<IndexInt16, ReadInt16, std::int16_t>(table);
    define_reads<IndexInt32, ReadInt32, std::int32_t>(table);
    define_reads<IndexWord16, ReadWord16, std::uint16_t>(table);
    define_reads<IndexWord32, ReadWord32, std::uint32_t>(table);
    define_reads<IndexFloat, ReadFloat, float>(table);
    define_write<WriteInt16, std::int16_t>(table);
    define_write<WriteInt32, std::int32_t>(table);
    define_write<WriteFloat, float>(table);
}

}  // namespace

void define_arrays(PrimitiveTable& table) {
    define_pointer_arrays(table);
    define_byte_arrays(table);
    define_words_of_bytes(table);
    define<MutVarNew>(table, [](Machine& machine, Ref value) {
        auto& variable = machine.make<MutVar>(Kind::MutVar);
        variable.value = value;
        return Ref::unlifted(&variable);
    });
    define<MutVarCompareAndSwap>(table, [](Machine& machine, MutVar& variable, Ref expected, Ref value) {
        if (variable.value != expected) return std::tuple(1, variable.value);
        variable.value = value;
        machine.heap.record_write(variable);
        return std::tuple(0, value);
    });
}

}  // namespace mc::rts
