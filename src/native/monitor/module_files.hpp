// The files of a recorded process's modules.
#pragma once

#include <sys/types.h>

#include <deque>
#include <optional>
#include <span>

#include "census/profile/incident.hpp"
#include "census/symbols/module_kind.hpp"
#include "census/symbols/symboliser.hpp"
#include "native/monitor/python_stacks.hpp"
#include "native/monitor/shared_memory.hpp"

namespace mc::native {

struct KnownModule {
    census::ModuleFile file;  // Its path has links resolved.
    census::ModuleKind kind = census::ModuleKind::Program;
    bool is_copied = false;
};

class ModuleFiles {
public:
    ModuleFiles(pid_t process, const SharedMemory& shared, census::Symboliser& symbols)
        : process_(process), shared_(shared), symbols_(symbols), python_(shared) {}

    // Opens the files of modules that are new, and copies those of the program's libraries that have been unloaded.
    void update();

    // The reference stays good. Generated code has an empty path.
    const KnownModule& operator[](std::uint32_t module);

    census::Frame frame_at(Place place);

    // Of an address in the process as it is now, or of what `PythonStacks::mixed` has put among such. Nothing if it is
    // in no module that the process has listed.
    std::optional<Place> place_of(std::uintptr_t address) const;

    // Of a stack, outermost first. The time of the C library, of our hooks, and of MPI's code outside its calls, such
    // as its own hooks on `free`, is their caller's.
    std::span<const Place> ending_in_program(std::span<const Place> places);

    // Of addresses in the process as it is now, innermost first, and the Python frames of the same thread. An address
    // of 0 stands for outer calls that are not known.
    census::Backtrace backtrace_of(std::span<const std::uintptr_t> addresses, std::span<const Place> python = {});

    PythonStacks& python() { return python_; }

private:
    void add_new_modules();

    pid_t process_;
    const SharedMemory& shared_;
    census::Symboliser& symbols_;
    std::deque<KnownModule> modules_;
    PythonStacks python_;
};

}  // namespace mc::native
