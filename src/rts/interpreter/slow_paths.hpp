// The rare cases of evaluating, applying and returning, which the interpreter calls out for.
#pragma once

#include "rts/threads/stack.hpp"

namespace mc::rts {

// The word above the top frame is a black hole, a failure, a suspension, or a thunk with no room on the stack.
Next evaluate_slowly(Machine& machine);

// Registers::frame and Registers::instruction are an Apply frame that holds an evaluated function. Gives a partial
// application if the arguments are too few. Otherwise it sets those two to the function's frame and code, and gives
// null.
Ref apply_slowly(Machine& machine);

// Registers::frame and Registers::instruction are a frame of the runtime's that has been popped and handed a value.
Next return_to_other_frame(Machine& machine);

}  // namespace mc::rts
