// The Python frames of a recorded process.
#pragma once

#include <sys/types.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "census/symbols/python_frame.hpp"
#include "native/monitor/shared_memory.hpp"

namespace mc::native {

class PythonStacks {
public:
    explicit PythonStacks(const SharedMemory& shared) : shared_(shared) {}

    // Of a `PythonLine`.
    census::Frame frame_at(Place place);

    // The addresses, with the bits of Python's places for the interpreter's. See Note [Mixed stacks].
    std::vector<std::uintptr_t> mixed(std::span<const std::uintptr_t> addresses, std::span<const Place> python) const;

    // From outside, for a thread that is asleep. `memory` is the process's /proc/PID/mem.
    std::vector<Place> read_frames(int memory, pid_t thread);

private:
    using Function = std::pair<std::string, std::string>;  // Its name and its file.

    Function function_numbered(std::uint32_t number) const;
    std::uint32_t number_for(Function function);

    const SharedMemory& shared_;
    std::map<std::string, census::PythonFile> files_;
    std::vector<Function> read_functions_;  // Their numbers come after all of the shared state's.
};

}  // namespace mc::native
