// The types that cross to and from C. A signature is a text of these letters: the result's, and then each parameter's.
#pragma once

namespace mc::bytecode {

// A value is held in a word: an integer extended to 64 bits, and a floating-point number as its bits.
enum class CType : char {
    Void = 'v',
    Int8 = 'b',
    Word8 = 'B',
    Int16 = 'h',
    Word16 = 'H',
    Int32 = 'i',
    Word32 = 'I',
    Int64 = 'l',  // Whatever fills a word, pointers included.
    Float = 'f',
    Double = 'd',
};

}  // namespace mc::bytecode
