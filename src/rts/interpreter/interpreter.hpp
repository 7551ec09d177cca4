// The threaded interpreter.
#pragma once

#include <span>

namespace mc::rts {

class Machine;

// Runs the machine's current thread from its top frame until it blocks, ends or reaches a limit.
void interpret(Machine& machine);

// The address of each Handler, and then of each row of MC_FUSIONS.
std::span<const void* const> handler_addresses();

}  // namespace mc::rts
