// The variables that make a process load the library and find its monitor.
//
// Note [Lost variables]
// A wrapper may set LD_PRELOAD anew, or clear the environment. Until MPI has started, the program that it executes may
// be the rank, so our variables are put back for it. Each comes with a marker that says what the wrapper gave, and the
// library restores that as it starts. So the program sees the environment that it was meant to.
#pragma once

#include <cstddef>
#include <span>

namespace mc::native {

// Notes the monitor, and restores what markers say. Says whether there is a monitor.
bool read_environment();

// From now on, what this process and its children execute is not the rank.
void stop_passing_variables();

// How much room `with_our_variables` needs, in pointers. It is 0 if the environment will do as it is.
std::size_t room_for_variables(char* const* environment);
char* const* with_our_variables(char* const* environment, std::span<char*> room);

}  // namespace mc::native
