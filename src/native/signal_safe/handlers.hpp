// The signal handlers, and the omens that they and the other ways of dying leave in the ledger.
#pragma once

#include <array>
#include <csignal>

#include "native/signal_safe/ledger.hpp"

namespace mc::native {

// We handle these whatever the program does,
inline constexpr std::array kFaultSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// and these only for as long as they would end it.
inline constexpr std::array kEndingSignals{SIGTERM, SIGINT, SIGQUIT, SIGXCPU, SIGTRAP, SIGSYS};

// What the program believes to be installed for a signal that we handle.
struct sigaction& program_action(int signal);

// Leaves an omen, then does what the program asked for: its handler runs, or it dies of the signal.
void on_fatal_signal(int signal, siginfo_t* details, void* context);

// Answers the keeper's `Question`.
void on_question(int signal, siginfo_t* details, void* context);

// Notes the calling thread's stack and tells the keeper. Does nothing in a process that is not recorded.
void leave_omen(Omen::Kind kind, int number);

}  // namespace mc::native
