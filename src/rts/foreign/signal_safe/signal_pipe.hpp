// How a signal reaches a handler that the program installed: as a byte in a pipe, which a Haskell thread reads.
#pragma once

namespace mc::rts {

// Makes the pipe, and gives the end to read; -1 if it cannot. Call it once, before `note_signal` is installed.
int open_signal_pipe();

// A signal that finds the pipe full is dropped.
void note_signal(int signal);

}  // namespace mc::rts
