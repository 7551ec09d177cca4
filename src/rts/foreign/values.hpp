// Between a word and a value as C stores it.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>

#include "bytecode/c_types.hpp"
#include "rts/closure/closure.hpp"

namespace mc::rts {

using bytecode::CType;

// Gives `visit` a zero of that type. Void counts as a word.
auto with_c_type(CType type, auto&& visit) {
    switch (type) {
    case CType::Int8: return visit(std::int8_t{});
    case CType::Word8: return visit(std::uint8_t{});
    case CType::Int16: return visit(std::int16_t{});
    case CType::Word16: return visit(std::uint16_t{});
    case CType::Int32: return visit(std::int32_t{});
    case CType::Word32: return visit(std::uint32_t{});
    case CType::Float: return visit(float{});
    case CType::Double: return visit(double{});
    case CType::Void:
    case CType::Int64: break;
    }
    return visit(std::int64_t{});
}

Word bits_of(std::integral auto value) { return static_cast<Word>(value); }
inline Word bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
inline Word bits_of(double value) { return std::bit_cast<Word>(value); }

inline Word load_c_value(CType type, const void* place) {
    return with_c_type(type, [&](auto value) {
        std::memcpy(&value, place, sizeof value);
        return bits_of(value);
    });
}

inline void store_c_value(CType type, Word bits, void* place) {
    with_c_type(type, [&](auto zero) {
        const auto* const low = reinterpret_cast<const char*>(&bits) +
                                (std::endian::native == std::endian::little ? 0 : sizeof bits - sizeof zero);
        std::memcpy(place, low, sizeof zero);
    });
}

}  // namespace mc::rts
