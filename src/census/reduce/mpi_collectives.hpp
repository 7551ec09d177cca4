// Collectives over MPI: first among the ranks of a node, then among the nodes.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "census/reduce/collectives.hpp"

namespace mc::census {

// Is told MPI's own words and its class of error, from inside the call that went wrong. It must not return.
using MpiErrorHandler = std::function<void(const std::string& message, int error_class)>;

// Initialises MPI; the destructor finalises it. At most once in a process. With no handler, an error in any MPI call
// has the launcher kill the job.
std::unique_ptr<Collectives> mpi_collectives(MpiErrorHandler handler);

// For a program that starts and ends MPI itself, once all its ranks have agreed to call this. After an error, an
// exception or a wait of minutes, it calls `abandon`. That must neither return nor unwind, as MPI may still use
// buffers.
void use_borrowed_mpi(const std::function<void(Collectives&)>& work, const std::function<void()>& abandon);

// Lets MPI move messages that other ranks may be waiting for.
void make_mpi_progress();

}  // namespace mc::census
