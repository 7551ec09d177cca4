// Which frames of an allocation's stack are worth showing.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "census/symbols/module_kind.hpp"
#include "census/symbols/symboliser.hpp"

namespace mc::native {

struct CodeOwner {
    census::ModuleKind kind = census::ModuleKind::Program;
    const census::ModuleFile* module = nullptr;
    bool is_mpi_hook = false;  // One of ours, and so the one frame that is sure to have the call's name.

    bool is_of_mpi() const { return kind == census::ModuleKind::Mpi || is_mpi_hook; }
};

// `module` must outlive the result.
CodeOwner owner_of(const census::ModuleFile& module, census::ModuleKind kind, std::uint64_t offset,
                   census::Symboliser& symbols);

// The positions of the frames to keep, in a stack whose outermost frame comes first. The start of a process or a thread
// goes, and so do our own frames. The stack then ends in the program, or in the call that it made to MPI.
std::vector<std::size_t> frames_to_show(std::span<const CodeOwner> stack);

}  // namespace mc::native
