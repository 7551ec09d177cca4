// The files of a program that `exec` is running.
#pragma once

#include "census/profile/ghc_run.hpp"

namespace mc::import {

// It goes on in the eventlog from where it stopped, so a long run's log is read once.
census::ghc::ReadFiles reader_of_running_program();

}  // namespace mc::import
