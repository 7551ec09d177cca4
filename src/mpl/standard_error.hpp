// Writing to the standard error that all ranks share through the launcher.
#pragma once

#include <string_view>

namespace mc::mpl {

// Writes `text` with one system call where the descriptor allows, so that other ranks' output cannot tear it.
void write_standard_error(std::string_view text);

// Waits up to a second for the launcher to read what was written. It drops unread output when a job is aborted.
void drain_standard_error();
void drain_standard_output();

}  // namespace mc::mpl
