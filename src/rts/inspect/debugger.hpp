// The inspector for a debugger that has stopped a live rank. All three print to the rank's standard error.
#pragma once

#include "rts/machine/machine.hpp"

extern "C" {

// Runs a command on the heap as it is, at a safe point. An object may also be named by its address, as 0x7f...
void mc_inspect(const char* command);

// Of a pointer, tagged or not, at any moment outside a collection or a census.
void mc_closure(void* pointer);
void mc_value(void* pointer);
}

namespace mc::rts::inspect {

// Tells them which machine to read: null when there is none.
void show_to_debugger(Machine* machine);

}  // namespace mc::rts::inspect
