// Primitives that differ only in their types.
#pragma once

#include <utility>

#include "bytecode/primitives.hpp"

namespace mc::rts {

// One that does the same to the words that it is given.
inline bytecode::Primitive canonical(bytecode::Primitive primitive) {
    using enum bytecode::Primitive;
    constexpr std::pair<bytecode::Primitive, bytecode::Primitive> kSynonyms[] = {
        {Coerce, SameWord},       {SameDouble, SameWord},   {DoubleToBits, SameWord},      {BitsToDouble, SameWord},
        {SamePointer, IntEqual},  {SameObject, IntEqual},   {BytesUnsafeFreeze, SameWord}, {ArrayRead, ArrayIndex},
        {ReadInt64, IndexInt64},  {ReadDouble, IndexInt64}, {IndexDouble, IndexInt64},     {ReadWord8, IndexWord8},
        {WriteDouble, WriteInt64}};
    for (const auto& [synonym, meaning] : kSynonyms) {
        if (synonym == primitive) return meaning;
    }
    return primitive;
}

}  // namespace mc::rts
