// The signal handlers, and the crash records that they and the other ways of dying leave in the shared state.
#pragma once

#include <array>
#include <csignal>

#include "native/protocol/shared_state.hpp"

namespace mc::native {

// We handle these whatever the program does,
inline constexpr std::array kFaultSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// and these only for as long as they would end it.
inline constexpr std::array kEndingSignals{SIGTERM, SIGINT, SIGQUIT, SIGXCPU, SIGTRAP, SIGSYS};

// What the program believes to be installed for a signal that we handle.
struct sigaction& program_action(int signal);

// Leaves a crash record, then does what the program asked for: its handler runs, or it dies of the signal.
void on_fatal_signal(int signal, siginfo_t* details, void* context);

// Answers the monitor's `ThreadRequest`.
void on_thread_request(int signal, siginfo_t* details, void* context);

// Notes the calling thread's stack and tells the monitor. Does nothing in a process that is not recorded.
void write_crash_record(CrashRecord::Kind kind, int number);

}  // namespace mc::native
