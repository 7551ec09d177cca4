// The library's values and constructors that desugared code refers to.
//
// A module may use a value before its home is compiled, since the back end links by name. A constructor must be
// declared by then, which it is wherever a value of its type can be written.
#pragma once

#include "compiler/support/name.hpp"

namespace mc::compiler::desugaring {

struct Known {
    // Addr# -> [Char], of UTF-8 with NUL as C0 80.
    Name unpack_string = Name::global("GHC.CString", "unpackCString#");
    // [Char] -> [Char] -> Bool
    Name equal_strings = Name::global("GHC.Base", "eqString");
    // Addr# -> a. Throws a PatternMatchFail that shows as the whole of that UTF-8 text, with nothing added.
    Name pattern_error = Name::global("Control.Exception.Base", "patError");

    // Uses of these are rewritten, so nothing breaks without them.
    Name otherwise = Name::global("GHC.Base", "otherwise");
    Name seq = Name::global("GHC.Prim", "seq");
    Name enumeration = Name::global("GHC.Enum", "Enum");

    Name true_constructor = Name::global("GHC.Types", "True");
    Name boxed_int = Name::global("GHC.Types", "I#");
    Name boxed_character = Name::global("GHC.Types", "C#");
    Name small_integer = Name::global("GHC.Types", "IS");
    Name big_integer = Name::global("GHC.Types", "IB");
};

}  // namespace mc::compiler::desugaring
