// Why a process died, in words.
#pragma once

#include <string>

#include "supervisor/signal_safe/topics.hpp"

namespace mc::supervisor {

std::string signal_name(int signal);  // SIGTERM
std::string crash_cause(const CrashNote& note);
std::string death_cause(int signal);  // Of a process that could say nothing.

// As a shell reports it.
constexpr int status_for_signal(int signal) { return 128 + signal; }

}  // namespace mc::supervisor
