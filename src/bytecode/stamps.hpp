// Instruments an image for biography. Only such an image pays for it: the engines run it like any other.
#pragma once

#include "bytecode/image.hpp"

namespace mc::bytecode {

// Gives each thunk, and each constructor or function that has a payload, one more word: its stamp, which starts as 0.
// Puts `noteUse#` wherever a thunk or such a function is entered, or a constructor is tested or taken apart.
void add_stamps(Image& image);

}  // namespace mc::bytecode
