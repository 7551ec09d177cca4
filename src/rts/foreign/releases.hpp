// The functions of HsFFI.h by which C gives up a stable pointer or a callback.
//
// C may call them from any thread and from a finalizer, where Haskell cannot run. So they only make a note, which the
// library reads when it next makes a pointer of that kind.
#pragma once

#include <string_view>

#include "rts/closure/closure.hpp"

namespace mc::rts {

// The address of one of those functions, or of one that reads the notes; 0 for any other name.
Word find_release_function(std::string_view name);

}  // namespace mc::rts
