// The operations that the runtime provides. GHC.Prim gives each its Haskell type.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mc::bytecode {

// What the optimiser may do with a use.
enum class Purity : std::uint8_t {
    Total,    // Cheap and cannot fail: it may be dropped, repeated or run early.
    Partial,  // No effect, but it is costly or needs a guard (division, indexing): it may be dropped.
    Effect,   // Takes a state token.
    Raises,   // Never returns, and takes no state token.
};

// Operands and results leave out state tokens: `p` is a pointer, `w` a word, `d` a double.
// One that may collect is run by Invoke, the others by Compute.
// Several Haskell names may share a row: `plusWord#` is `+#`, and `ord#` is `sameWord#`.
// clang-format off
#define MC_PRIMITIVES(ROW) /* name, spelling, operands, results, purity, may collect */ \
    /* Changes of type that need no code */ \
    ROW(RealWorld,            "realWorld#",                "",      "",    Total,   false) \
    ROW(Coerce,               "unsafeCoerce#",             "p",     "p",   Total,   false) \
    ROW(SameWord,             "sameWord#",                 "w",     "w",   Total,   false) \
    ROW(SameDouble,           "sameDouble#",               "d",     "d",   Total,   false) \
    /* Evaluation */ \
    ROW(ConstructorTag,       "constructorTag#",           "p",     "w",   Partial, false) \
    ROW(SamePointer,          "reallyUnsafePtrEquality#",  "pp",    "w",   Partial, false) \
    ROW(EvaluateInOrder,      "seq#",                      "p",     "p",   Effect,  true) \
    ROW(Touch,                "touch#",                    "p",     "",    Effect,  false) \
    ROW(NoteUse,              "noteUse#",                  "pw",    "",    Effect,  false) \
    /* Int# */ \
    ROW(IntAdd,               "+#",                        "ww",    "w",   Total,   false) \
    ROW(IntSubtract,          "-#",                        "ww",    "w",   Total,   false) \
    ROW(IntMultiply,          "*#",                        "ww",    "w",   Total,   false) \
    ROW(IntNegate,            "negateInt#",                "w",     "w",   Total,   false) \
    ROW(IntQuot,              "quotInt#",                  "ww",    "w",   Partial, false) \
    ROW(IntRem,               "remInt#",                   "ww",    "w",   Partial, false) \
    ROW(IntDiv,               "divInt#",                   "ww",    "w",   Partial, false) \
    ROW(IntMod,               "modInt#",                   "ww",    "w",   Partial, false) \
    ROW(IntGcd,               "gcdInt#",                   "ww",    "w",   Partial, false) \
    ROW(IntEqual,             "==#",                       "ww",    "w",   Total,   false) \
    ROW(IntNotEqual,          "/=#",                       "ww",    "w",   Total,   false) \
    ROW(IntLess,              "<#",                        "ww",    "w",   Total,   false) \
    ROW(IntLessEqual,         "<=#",                       "ww",    "w",   Total,   false) \
    ROW(IntGreater,           ">#",                        "ww",    "w",   Total,   false) \
    ROW(IntGreaterEqual,      ">=#",                       "ww",    "w",   Total,   false) \
    ROW(IntAddChecked,        "addIntC#",                  "ww",    "ww",  Total,   false) \
    ROW(IntSubtractChecked,   "subIntC#",                  "ww",    "ww",  Total,   false) \
    ROW(IntMultiplyChecked,   "mulIntC#",                  "ww",    "ww",  Total,   false) \
    ROW(IntMultiplyOverflows, "mulIntMayOflo#",            "ww",    "w",   Total,   false) \
    /* Bits */ \
    ROW(BitAnd,               "andI#",                     "ww",    "w",   Total,   false) \
    ROW(BitOr,                "orI#",                      "ww",    "w",   Total,   false) \
    ROW(BitXor,               "xorI#",                     "ww",    "w",   Total,   false) \
    ROW(BitNot,               "notI#",                     "w",     "w",   Total,   false) \
    ROW(ShiftLeft,            "uncheckedIShiftL#",         "ww",    "w",   Total,   false) \
    ROW(ShiftRightSigned,     "uncheckedIShiftRA#",        "ww",    "w",   Total,   false) \
    ROW(ShiftRight,           "uncheckedIShiftRL#",        "ww",    "w",   Total,   false) \
    ROW(PopCount,             "popCnt#",                   "w",     "w",   Total,   false) \
    ROW(LeadingZeros,         "clz#",                      "w",     "w",   Total,   false) \
    ROW(TrailingZeros,        "ctz#",                      "w",     "w",   Total,   false) \
    ROW(ByteSwap,             "byteSwap#",                 "w",     "w",   Total,   false) \
    ROW(NarrowInt8,           "narrow8Int#",               "w",     "w",   Total,   false) \
    ROW(NarrowInt16,          "narrow16Int#",              "w",     "w",   Total,   false) \
    ROW(NarrowInt32,          "narrow32Int#",              "w",     "w",   Total,   false) \
    ROW(NarrowWord8,          "narrow8Word#",              "w",     "w",   Total,   false) \
    ROW(NarrowWord16,         "narrow16Word#",             "w",     "w",   Total,   false) \
    ROW(NarrowWord32,         "narrow32Word#",             "w",     "w",   Total,   false) \
    /* Word# and Char# */ \
    ROW(WordQuot,             "quotWord#",                 "ww",    "w",   Partial, false) \
    ROW(WordRem,              "remWord#",                  "ww",    "w",   Partial, false) \
    ROW(WordMultiplyWide,     "timesWord2#",               "ww",    "ww",  Total,   false) \
    ROW(WordDivideWide,       "quotRemWord2#",             "www",   "ww",  Partial, false) \
    ROW(WordLess,             "ltWord#",                   "ww",    "w",   Total,   false) \
    ROW(WordLessEqual,        "leWord#",                   "ww",    "w",   Total,   false) \
    ROW(WordGreater,          "gtWord#",                   "ww",    "w",   Total,   false) \
    ROW(WordGreaterEqual,     "geWord#",                   "ww",    "w",   Total,   false) \
    ROW(CharCategory,         "generalCategory#",          "w",     "w",   Partial, false) \
    ROW(CharToUpper,          "toUpper#",                  "w",     "w",   Partial, false) \
    ROW(CharToLower,          "toLower#",                  "w",     "w",   Partial, false) \
    ROW(CharToTitle,          "toTitle#",                  "w",     "w",   Partial, false) \
    /* Double# */ \
    ROW(DoubleAdd,            "+##",                       "dd",    "d",   Total,   false) \
    ROW(DoubleSubtract,       "-##",                       "dd",    "d",   Total,   false) \
    ROW(DoubleMultiply,       "*##",                       "dd",    "d",   Total,   false) \
    ROW(DoubleDivide,         "/##",                       "dd",    "d",   Total,   false) \
    ROW(DoubleNegate,         "negateDouble#",             "d",     "d",   Total,   false) \
    ROW(DoubleAbs,            "fabsDouble#",               "d",     "d",   Total,   false) \
    ROW(DoubleEqual,          "==##",                      "dd",    "w",   Total,   false) \
    ROW(DoubleNotEqual,       "/=##",                      "dd",    "w",   Total,   false) \
    ROW(DoubleLess,           "<##",                       "dd",    "w",   Total,   false) \
    ROW(DoubleLessEqual,      "<=##",                      "dd",    "w",   Total,   false) \
    ROW(DoubleGreater,        ">##",                       "dd",    "w",   Total,   false) \
    ROW(DoubleGreaterEqual,   ">=##",                      "dd",    "w",   Total,   false) \
    ROW(IntToDouble,          "int2Double#",               "w",     "d",   Total,   false) \
    ROW(WordToDouble,         "word2Double#",              "w",     "d",   Total,   false) \
    ROW(DoubleToInt,          "double2Int#",               "d",     "w",   Total,   false) \
    ROW(DoubleToWord,         "double2Word#",              "d",     "w",   Total,   false) \
    ROW(DoubleToBits,         "castDoubleToWord#",         "d",     "w",   Total,   false) \
    ROW(BitsToDouble,         "castWordToDouble#",         "w",     "d",   Total,   false) \
    ROW(DoubleFloor,          "floorDouble#",              "d",     "d",   Total,   false) \
    ROW(DoubleCeiling,        "ceilingDouble#",            "d",     "d",   Total,   false) \
    ROW(DoubleRound,          "roundDouble#",              "d",     "d",   Total,   false) \
    ROW(DoubleSqrt,           "sqrtDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleExp,            "expDouble#",                "d",     "d",   Partial, false) \
    ROW(DoubleExpm1,          "expm1Double#",              "d",     "d",   Partial, false) \
    ROW(DoubleLog,            "logDouble#",                "d",     "d",   Partial, false) \
    ROW(DoubleLog1p,          "log1pDouble#",              "d",     "d",   Partial, false) \
    ROW(DoubleSin,            "sinDouble#",                "d",     "d",   Partial, false) \
    ROW(DoubleCos,            "cosDouble#",                "d",     "d",   Partial, false) \
    ROW(DoubleTan,            "tanDouble#",                "d",     "d",   Partial, false) \
    ROW(DoubleAsin,           "asinDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleAcos,           "acosDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleAtan,           "atanDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleSinh,           "sinhDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleCosh,           "coshDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleTanh,           "tanhDouble#",               "d",     "d",   Partial, false) \
    ROW(DoubleAsinh,          "asinhDouble#",              "d",     "d",   Partial, false) \
    ROW(DoubleAcosh,          "acoshDouble#",              "d",     "d",   Partial, false) \
    ROW(DoubleAtanh,          "atanhDouble#",              "d",     "d",   Partial, false) \
    ROW(DoublePower,          "**##",                      "dd",    "d",   Partial, false) \
    ROW(DoubleDecode,         "decodeDouble#",             "d",     "ww",  Partial, false) \
    ROW(DoubleEncode,         "encodeDouble#",             "ww",    "d",   Partial, false) \
    ROW(DoubleDigits,         "doubleDigits#",             "d",     "ww",  Partial, false) \
    /* Float# */ \
    ROW(DoubleToFloat,        "double2Float#",             "d",     "d",   Total,   false) \
    ROW(IntToFloat,           "int2Float#",                "w",     "d",   Total,   false) \
    ROW(WordToFloat,          "word2Float#",               "w",     "d",   Total,   false) \
    ROW(FloatToBits,          "castFloatToWord#",          "d",     "w",   Total,   false) \
    ROW(BitsToFloat,          "castWordToFloat#",          "w",     "d",   Total,   false) \
    ROW(FloatAdd,             "plusFloat#",                "dd",    "d",   Total,   false) \
    ROW(FloatSubtract,        "minusFloat#",               "dd",    "d",   Total,   false) \
    ROW(FloatMultiply,        "timesFloat#",               "dd",    "d",   Total,   false) \
    ROW(FloatDivide,          "divideFloat#",              "dd",    "d",   Total,   false) \
    ROW(FloatSqrt,            "sqrtFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatExp,             "expFloat#",                 "d",     "d",   Partial, false) \
    ROW(FloatExpm1,           "expm1Float#",               "d",     "d",   Partial, false) \
    ROW(FloatLog,             "logFloat#",                 "d",     "d",   Partial, false) \
    ROW(FloatLog1p,           "log1pFloat#",               "d",     "d",   Partial, false) \
    ROW(FloatSin,             "sinFloat#",                 "d",     "d",   Partial, false) \
    ROW(FloatCos,             "cosFloat#",                 "d",     "d",   Partial, false) \
    ROW(FloatTan,             "tanFloat#",                 "d",     "d",   Partial, false) \
    ROW(FloatAsin,            "asinFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatAcos,            "acosFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatAtan,            "atanFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatSinh,            "sinhFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatCosh,            "coshFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatTanh,            "tanhFloat#",                "d",     "d",   Partial, false) \
    ROW(FloatAsinh,           "asinhFloat#",               "d",     "d",   Partial, false) \
    ROW(FloatAcosh,           "acoshFloat#",               "d",     "d",   Partial, false) \
    ROW(FloatAtanh,           "atanhFloat#",               "d",     "d",   Partial, false) \
    ROW(FloatPower,           "powerFloat#",               "dd",    "d",   Partial, false) \
    ROW(FloatDecode,          "decodeFloat_Int#",          "d",     "ww",  Partial, false) \
    ROW(FloatEncode,          "encodeFloat#",              "ww",    "d",   Partial, false) \
    ROW(FloatDigits,          "floatDigits#",              "d",     "ww",  Partial, false) \
    /* Big integers */ \
    ROW(BigFromInt,           "bigFromInt#",               "w",     "p",   Partial, true) \
    ROW(BigFromWord,          "bigFromWord#",              "w",     "p",   Partial, true) \
    ROW(BigCompare,           "bigCompare#",               "pp",    "w",   Partial, false) \
    ROW(BigAdd,               "bigAdd#",                   "pp",    "p",   Partial, true) \
    ROW(BigSubtract,          "bigSubtract#",              "pp",    "p",   Partial, true) \
    ROW(BigMultiply,          "bigMultiply#",              "pp",    "p",   Partial, true) \
    ROW(BigQuot,              "bigQuot#",                  "pp",    "p",   Partial, true) \
    ROW(BigRem,               "bigRem#",                   "pp",    "p",   Partial, true) \
    ROW(BigDiv,               "bigDiv#",                   "pp",    "p",   Partial, true) \
    ROW(BigMod,               "bigMod#",                   "pp",    "p",   Partial, true) \
    ROW(BigGcd,               "bigGcd#",                   "pp",    "p",   Partial, true) \
    ROW(BigAnd,               "bigAnd#",                   "pp",    "p",   Partial, true) \
    ROW(BigOr,                "bigOr#",                    "pp",    "p",   Partial, true) \
    ROW(BigXor,               "bigXor#",                   "pp",    "p",   Partial, true) \
    ROW(BigQuotRem,           "bigQuotRem#",               "pp",    "pp",  Partial, true) \
    ROW(BigDivMod,            "bigDivMod#",                "pp",    "pp",  Partial, true) \
    ROW(BigNegate,            "bigNegate#",                "p",     "p",   Partial, true) \
    ROW(BigShiftLeft,         "bigShiftL#",                "pw",    "p",   Partial, true) \
    ROW(BigShiftRight,        "bigShiftR#",                "pw",    "p",   Partial, true) \
    ROW(BigPower,             "bigPower#",                 "pw",    "p",   Partial, true) \
    ROW(BigTestBit,           "bigTestBit#",               "pw",    "w",   Partial, false) \
    ROW(BigPopCount,          "bigPopCount#",              "p",     "w",   Partial, false) \
    ROW(BigBitLength,         "bigBitLength#",             "p",     "w",   Partial, false) \
    ROW(BigEncodeDouble,      "bigEncodeDouble#",          "pw",    "d",   Partial, false) \
    ROW(BigEncodeFloat,       "bigEncodeFloat#",           "pw",    "d",   Partial, false) \
    ROW(BigRatioToDouble,     "bigRatioToDouble#",         "pp",    "d",   Partial, false) \
    ROW(BigRatioToFloat,      "bigRatioToFloat#",          "pp",    "d",   Partial, false) \
    ROW(BigShow,              "bigShow#",                  "p",     "p",   Partial, true) \
    ROW(BigRead,              "bigRead#",                  "pw",    "p",   Partial, true) \
    ROW(BigFromLiteral,       "bigFromLiteral#",           "w",     "p",   Partial, true) \
    /* Addr# */ \
    ROW(AddressIndexByte,     "indexCharOffAddr#",         "ww",    "w",   Partial, false) \
    ROW(AddressLength,        "cstringLength#",            "w",     "w",   Partial, false) \
    /* Arrays of pointers */ \
    ROW(ArrayNew,             "newArray#",                 "wp",    "p",   Effect,  true) \
    ROW(ArrayRead,            "readArray#",                "pw",    "p",   Effect,  false) \
    ROW(ArrayWrite,           "writeArray#",               "pwp",   "",    Effect,  false) \
    ROW(ArrayIndex,           "indexArray#",               "pw",    "p",   Partial, false) \
    ROW(ArraySize,            "sizeofArray#",              "p",     "w",   Partial, false) \
    ROW(ArrayUnsafeFreeze,    "unsafeFreezeArray#",        "p",     "p",   Effect,  false) \
    ROW(ArrayUnsafeThaw,      "unsafeThawArray#",          "p",     "p",   Effect,  false) \
    ROW(ArrayCopy,            "copyArray#",                "pwpww", "",    Effect,  false) \
    ROW(ArrayClone,           "cloneArray#",               "pww",   "p",   Partial, true) \
    ROW(ArrayFreeze,          "freezeArray#",              "pww",   "p",   Effect,  true) \
    ROW(ArrayThaw,            "thawArray#",                "pww",   "p",   Effect,  true) \
    ROW(ArrayShrink,          "shrinkSmallMutableArray#",  "pw",    "",    Effect,  false) \
    ROW(ArrayCompareAndSwap,  "casArray#",                 "pwpp",  "wp",  Effect,  false) \
    ROW(SameObject,           "sameMutableArray#",         "pp",    "w",   Total,   false) \
    /* Arrays of bytes */ \
    ROW(BytesNew,             "newByteArray#",             "w",     "p",   Effect,  true) \
    ROW(BytesResize,          "resizeMutableByteArray#",   "pw",    "p",   Effect,  true) \
    ROW(BytesSize,            "sizeofByteArray#",          "p",     "w",   Partial, false) \
    ROW(BytesUnsafeFreeze,    "unsafeFreezeByteArray#",    "p",     "p",   Effect,  false) \
    ROW(BytesCopy,            "copyByteArray#",            "pwpww", "",    Effect,  false) \
    ROW(BytesCopyAddress,     "copyAddrToByteArray#",      "wpww",  "",    Effect,  false) \
    ROW(BytesFill,            "setByteArray#",             "pwww",  "",    Effect,  false) \
    ROW(BytesCompare,         "compareByteArrays#",        "pwpww", "w",   Partial, false) \
    ROW(BytesNewPinned,       "newAlignedPinnedByteArray#", "ww",    "p",   Effect,  true) \
    ROW(BytesArePinned,       "isByteArrayPinned#",        "p",     "w",   Partial, false) \
    ROW(BytesAddress,         "byteArrayContents#",        "p",     "w",   Partial, false) \
    ROW(BytesShrink,          "shrinkMutableByteArray#",   "pw",    "",    Effect,  false) \
    ROW(BytesCopyToAddress,   "copyByteArrayToAddr#",      "pwww",  "",    Effect,  false) \
    ROW(BytesIndexUnaligned,  "indexUnaligned#",           "pww",   "w",   Partial, false) \
    ROW(BytesReadUnaligned,   "readUnaligned#",            "pww",   "w",   Effect,  false) \
    ROW(BytesWriteUnaligned,  "writeUnaligned#",           "pwww",  "",    Effect,  false) \
    ROW(BytesFetchModify,     "fetchModifyIntArray#",      "pwww",  "w",   Effect,  false) \
    ROW(BytesCompareAndSwap,  "casIntArray#",              "pwww",  "w",   Effect,  false) \
    ROW(IndexInt8,            "indexInt8Array#",           "pw",    "w",   Partial, false) \
    ROW(IndexInt16,           "indexInt16Array#",          "pw",    "w",   Partial, false) \
    ROW(IndexInt32,           "indexInt32Array#",          "pw",    "w",   Partial, false) \
    ROW(IndexInt64,           "indexInt64Array#",          "pw",    "w",   Partial, false) \
    ROW(IndexWord8,           "indexWord8Array#",          "pw",    "w",   Partial, false) \
    ROW(IndexWord16,          "indexWord16Array#",         "pw",    "w",   Partial, false) \
    ROW(IndexWord32,          "indexWord32Array#",         "pw",    "w",   Partial, false) \
    ROW(IndexFloat,           "indexFloatArray#",          "pw",    "d",   Partial, false) \
    ROW(IndexDouble,          "indexDoubleArray#",         "pw",    "d",   Partial, false) \
    ROW(ReadInt8,             "readInt8Array#",            "pw",    "w",   Effect,  false) \
    ROW(ReadInt16,            "readInt16Array#",           "pw",    "w",   Effect,  false) \
    ROW(ReadInt32,            "readInt32Array#",           "pw",    "w",   Effect,  false) \
    ROW(ReadInt64,            "readInt64Array#",           "pw",    "w",   Effect,  false) \
    ROW(ReadWord8,            "readWord8Array#",           "pw",    "w",   Effect,  false) \
    ROW(ReadWord16,           "readWord16Array#",          "pw",    "w",   Effect,  false) \
    ROW(ReadWord32,           "readWord32Array#",          "pw",    "w",   Effect,  false) \
    ROW(ReadFloat,            "readFloatArray#",           "pw",    "d",   Effect,  false) \
    ROW(ReadDouble,           "readDoubleArray#",          "pw",    "d",   Effect,  false) \
    ROW(WriteInt8,            "writeInt8Array#",           "pww",   "",    Effect,  false) \
    ROW(WriteInt16,           "writeInt16Array#",          "pww",   "",    Effect,  false) \
    ROW(WriteInt32,           "writeInt32Array#",          "pww",   "",    Effect,  false) \
    ROW(WriteInt64,           "writeInt64Array#",          "pww",   "",    Effect,  false) \
    ROW(WriteFloat,           "writeFloatArray#",          "pwd",   "",    Effect,  false) \
    ROW(WriteDouble,          "writeDoubleArray#",         "pwd",   "",    Effect,  false) \
    /* Memory by address */ \
    ROW(AddressIndexInt8,     "indexInt8OffAddr#",         "ww",    "w",   Partial, false) \
    ROW(AddressIndexInt16,    "indexInt16OffAddr#",        "ww",    "w",   Partial, false) \
    ROW(AddressIndexInt32,    "indexInt32OffAddr#",        "ww",    "w",   Partial, false) \
    ROW(AddressIndexInt64,    "indexInt64OffAddr#",        "ww",    "w",   Partial, false) \
    ROW(AddressIndexWord16,   "indexWord16OffAddr#",       "ww",    "w",   Partial, false) \
    ROW(AddressIndexWord32,   "indexWord32OffAddr#",       "ww",    "w",   Partial, false) \
    ROW(AddressIndexFloat,    "indexFloatOffAddr#",        "ww",    "d",   Partial, false) \
    ROW(AddressIndexDouble,   "indexDoubleOffAddr#",       "ww",    "d",   Partial, false) \
    ROW(AddressReadInt8,      "readInt8OffAddr#",          "ww",    "w",   Effect,  false) \
    ROW(AddressReadInt16,     "readInt16OffAddr#",         "ww",    "w",   Effect,  false) \
    ROW(AddressReadInt32,     "readInt32OffAddr#",         "ww",    "w",   Effect,  false) \
    ROW(AddressReadInt64,     "readInt64OffAddr#",         "ww",    "w",   Effect,  false) \
    ROW(AddressReadWord8,     "readWord8OffAddr#",         "ww",    "w",   Effect,  false) \
    ROW(AddressReadWord16,    "readWord16OffAddr#",        "ww",    "w",   Effect,  false) \
    ROW(AddressReadWord32,    "readWord32OffAddr#",        "ww",    "w",   Effect,  false) \
    ROW(AddressReadFloat,     "readFloatOffAddr#",         "ww",    "d",   Effect,  false) \
    ROW(AddressReadDouble,    "readDoubleOffAddr#",        "ww",    "d",   Effect,  false) \
    ROW(AddressWriteInt8,     "writeInt8OffAddr#",         "www",   "",    Effect,  false) \
    ROW(AddressWriteInt16,    "writeInt16OffAddr#",        "www",   "",    Effect,  false) \
    ROW(AddressWriteInt32,    "writeInt32OffAddr#",        "www",   "",    Effect,  false) \
    ROW(AddressWriteInt64,    "writeInt64OffAddr#",        "www",   "",    Effect,  false) \
    ROW(AddressWriteFloat,    "writeFloatOffAddr#",        "wwd",   "",    Effect,  false) \
    ROW(AddressWriteDouble,   "writeDoubleOffAddr#",       "wwd",   "",    Effect,  false) \
    ROW(AddressCopy,          "copyAddrToAddr#",           "www",   "",    Effect,  false) \
    ROW(AddressFill,          "setAddrRange#",             "www",   "",    Effect,  false) \
    /* Mutable variables */ \
    ROW(MutVarNew,            "newMutVar#",                "p",     "p",   Effect,  true) \
    ROW(MutVarRead,           "readMutVar#",               "p",     "p",   Effect,  false) \
    ROW(MutVarWrite,          "writeMutVar#",              "pp",    "",    Effect,  false) \
    ROW(MutVarCompareAndSwap, "casMutVar#",                "ppp",   "wp",  Effect,  false) \
    /* Exceptions */ \
    ROW(Raise,                "raise#",                    "p",     "",    Raises,  true) \
    ROW(RaiseInOrder,         "raiseIO#",                  "p",     "p",   Effect,  true) \
    ROW(TakeTrail,            "takeTrail#",                "",      "p",   Effect,  false) \
    ROW(Reraise,              "reraise#",                  "pp",    "p",   Effect,  true) \
    ROW(ReportFailure,        "reportFailure#",            "wpp",   "",    Effect,  true) \
    ROW(CurrentStack,         "currentStack#",             "",      "p",   Effect,  true) \
    ROW(BirthStack,           "birthStack#",               "p",     "p",   Effect,  true) \
    ROW(Catch,                "catch#",                    "pp",    "p",   Effect,  true) \
    ROW(Mask,                 "maskAsyncExceptions#",      "p",     "p",   Effect,  true) \
    ROW(MaskUninterruptible,  "maskUninterruptible#",      "p",     "p",   Effect,  true) \
    ROW(Unmask,               "unmaskAsyncExceptions#",    "p",     "p",   Effect,  true) \
    ROW(MaskingState,         "getMaskingState#",          "",      "w",   Effect,  false) \
    /* Threads */ \
    ROW(Fork,                 "fork#",                     "p",     "p",   Effect,  true) \
    ROW(Yield,                "yield#",                    "",      "",    Effect,  true) \
    ROW(MyThread,             "myThreadId#",               "",      "p",   Effect,  false) \
    ROW(ThreadNumber,         "threadNumber#",             "p",     "w",   Partial, false) \
    ROW(KillThread,           "killThread#",               "pp",    "",    Effect,  true) \
    ROW(Delay,                "delay#",                    "w",     "",    Effect,  true) \
    ROW(LabelThread,          "labelThread#",              "pp",    "",    Effect,  false) \
    ROW(ThreadStatus,         "threadStatus#",             "p",     "w",   Effect,  false) \
    ROW(MVarNew,              "newMVar#",                  "",      "p",   Effect,  true) \
    ROW(MVarTake,             "takeMVar#",                 "p",     "p",   Effect,  true) \
    ROW(MVarRead,             "readMVar#",                 "p",     "p",   Effect,  true) \
    ROW(MVarPut,              "putMVar#",                  "pp",    "",    Effect,  true) \
    ROW(MVarTryTake,          "tryTakeMVar#",              "p",     "wp",  Effect,  false) \
    ROW(MVarTryRead,          "tryReadMVar#",              "p",     "wp",  Effect,  false) \
    ROW(MVarTryPut,           "tryPutMVar#",               "pp",    "w",   Effect,  false) \
    ROW(MVarIsEmpty,          "isEmptyMVar#",              "p",     "w",   Effect,  false) \
    /* Transactions */ \
    ROW(Atomically,           "atomically#",               "p",     "p",   Effect,  true) \
    ROW(Retry,                "retry#",                    "",      "p",   Effect,  true) \
    ROW(CatchRetry,           "catchRetry#",               "pp",    "p",   Effect,  true) \
    ROW(CatchStm,             "catchSTM#",                 "pp",    "p",   Effect,  true) \
    ROW(TVarNew,              "newTVar#",                  "p",     "p",   Effect,  true) \
    ROW(TVarRead,             "readTVar#",                 "p",     "p",   Effect,  true) \
    ROW(TVarReadCommitted,    "readTVarIO#",               "p",     "p",   Effect,  false) \
    ROW(TVarWrite,            "writeTVar#",                "pp",    "",    Effect,  true) \
    /* Weak pointers and the collector */ \
    ROW(WeakNew,              "mkWeak#",                   "ppp",   "p",   Effect,  true) \
    ROW(WeakNewPlain,         "mkWeakNoFinalizer#",        "pp",    "p",   Effect,  true) \
    ROW(WeakRead,             "deRefWeak#",                "p",     "wp",  Effect,  false) \
    ROW(WeakFinalize,         "finalizeWeak#",             "p",     "wp",  Effect,  false) \
    ROW(StableNameOf,         "stableNameOf#",             "p",     "w",   Effect,  false) \
    ROW(CollectMajor,         "performGC#",                "",      "",    Effect,  true) \
    ROW(CollectMinor,         "performMinorGC#",           "",      "",    Effect,  true) \
    /* C */ \
    ROW(ForeignSymbol,        "foreignSymbol#",            "w",     "w",   Partial, false) \
    ROW(ForeignValue,         "foreignValue#",             "ww",    "ww",  Partial, false) \
    ROW(ForeignArgument,      "foreignArgument#",          "ww",    "",    Effect,  false) \
    ROW(ForeignBytesArgument, "foreignBytesArgument#",     "wp",    "",    Effect,  false) \
    ROW(ForeignCall,          "foreignCall#",              "ww",    "w",   Effect,  true) \
    ROW(CallbackNew,          "newCallback#",              "ww",    "w",   Effect,  false) \
    ROW(CallbackFree,         "freeCallback#",             "w",     "w",   Effect,  false) \
    ROW(CallbackArgument,     "callbackArgument#",         "w",     "w",   Effect,  false) \
    ROW(CallbackResult,       "callbackResult#",           "w",     "",    Effect,  false) \
    ROW(ErrorNumber,          "getErrno#",                 "",      "w",   Effect,  false) \
    ROW(SetErrorNumber,       "setErrno#",                 "w",     "",    Effect,  false) \
    ROW(FinalizerNew,         "newCFinalizer#",            "wwww",  "w",   Effect,  false) \
    ROW(FinalizerAttach,      "attachCFinalizer#",         "pwp",   "",    Effect,  true) \
    ROW(FinalizerRun,         "runCFinalizer#",            "w",     "",    Effect,  false) \
    /* Files */ \
    ROW(FileOpen,             "fdOpen#",                   "pw",    "w",   Effect,  false) \
    ROW(FileClose,            "fdClose#",                  "w",     "w",   Effect,  false) \
    ROW(FileWaitRead,         "waitRead#",                 "w",     "",    Effect,  true) \
    ROW(FileWaitWrite,        "waitWrite#",                "w",     "",    Effect,  true) \
    ROW(FileReady,            "fdReady#",                  "w",     "w",   Effect,  false) \
    ROW(FileRead,             "fdRead#",                   "wpww",  "w",   Effect,  false) \
    ROW(FileWrite,            "fdWrite#",                  "wpww",  "w",   Effect,  false) \
    ROW(FileSeek,             "fdSeek#",                   "www",   "w",   Effect,  false) \
    ROW(FileSize,             "fdSize#",                   "w",     "w",   Effect,  false) \
    ROW(FileSetSize,          "fdSetSize#",                "ww",    "w",   Effect,  false) \
    ROW(FileIsTerminal,       "fdIsTerminal#",             "w",     "w",   Effect,  false) \
    ROW(FileIdentity,         "fdIdentity#",               "w",     "www", Effect,  false) \
    ROW(PathKind,             "pathKind#",                 "p",     "w",   Effect,  false) \
    ROW(PathRemove,           "removePath#",               "p",     "w",   Effect,  false) \
    ROW(PathRename,           "renamePath#",               "pp",    "w",   Effect,  false) \
    ROW(ErrorText,            "errnoText#",                "w",     "p",   Partial, true) \
    ROW(ErrorName,            "errnoName#",                "w",     "p",   Partial, true) \
    /* Other ranks */ \
    ROW(Spark,                "offerSpark#",               "p",     "",    Effect,  false) \
    ROW(SparkCount,           "numSparks#",                "",      "w",   Effect,  false) \
    ROW(JobShape,             "jobShape#",                 "",      "www", Effect,  false) \
    ROW(Unevaluated,          "unevaluated#",              "pw",    "p",   Effect,  true) \
    ROW(PostSend,             "postSend#",                 "ppp",   "wp",  Effect,  true) \
    ROW(PostReceive,          "postReceive#",              "pp",    "",    Effect,  true) \
    ROW(CancelReceive,        "cancelReceive#",            "p",     "w",   Effect,  false) \
    ROW(AbortJob,             "abortJob#",                 "w",     "",    Effect,  true) \
    ROW(MarkTimeline,         "markTimeline#",             "p",     "",    Effect,  false) \
    ROW(JobCensus,            "jobCensus#",                "p",     "",    Effect,  true) \
    /* The process */ \
    ROW(ArgumentCount,        "argumentCount#",            "",      "w",   Effect,  false) \
    ROW(Argument,             "argument#",                 "w",     "p",   Effect,  true) \
    ROW(EnvironmentCount,     "environmentCount#",         "",      "w",   Effect,  false) \
    ROW(EnvironmentEntry,     "environmentEntry#",         "w",     "p",   Effect,  true) \
    ROW(EnvironmentGet,       "getEnv#",                   "p",     "wp",  Effect,  true) \
    ROW(EnvironmentSet,       "setEnv#",                   "pp",    "w",   Effect,  false) \
    ROW(EnvironmentUnset,     "unsetEnv#",                 "p",     "w",   Effect,  false) \
    ROW(CpuTime,              "cpuTime#",                  "",      "w",   Effect,  false) \
    ROW(MonotonicTime,        "monotonicTime#",            "",      "w",   Effect,  false) \
    ROW(RealTime,             "realTime#",                 "",      "w",   Effect,  false) \
    ROW(SetExitStatus,        "setExitStatus#",            "w",     "",    Effect,  false) \
    ROW(Exit,                 "exit#",                     "w",     "p",   Effect,  true)
// clang-format on

enum class Primitive : std::uint16_t {
#define MC_ROW(name, ...) name,
    MC_PRIMITIVES(MC_ROW)
#undef MC_ROW
};

struct PrimitiveInfo {
    std::string_view spelling;
    std::string_view operands;
    std::string_view results;
    Purity purity;
    bool may_collect;
};

inline constexpr PrimitiveInfo kPrimitives[] = {
#define MC_ROW(name, spelling, operands, results, purity, may_collect) \
    {spelling, operands, results, Purity::purity, may_collect},
    MC_PRIMITIVES(MC_ROW)
#undef MC_ROW
};

constexpr const PrimitiveInfo& info(Primitive primitive) { return kPrimitives[static_cast<std::size_t>(primitive)]; }

std::optional<Primitive> find_primitive(std::string_view spelling);

}  // namespace mc::bytecode
