#include "native/monitor/trimming.hpp"

#include <algorithm>

#include "census/backtrace/trimming.hpp"

namespace mc::native {
namespace {

using census::FrameRole;
using census::ModuleKind;

FrameRole role_of_owner(const CodeOwner& code) {
    if (code.is_of_mpi()) return code.is_mpi_hook ? FrameRole::MpiCall : FrameRole::InsideMpi;
    return code.kind == ModuleKind::Program ? FrameRole::Program : FrameRole::Support;
}

// The outermost frame of the last call into MPI. If MPI has called the program back, there is none: `range.end`.
std::size_t mpi_entry(std::span<const CodeOwner> stack, std::span<const FrameRole> roles, census::FrameRange range) {
    for (std::size_t entry = range.first; entry < range.end; ++entry) {
        if (!stack[entry].is_of_mpi()) continue;
        const auto is_of_caller = [&](const CodeOwner& code) {
            return entry != range.first && code.kind == ModuleKind::Program &&
                   (code.module == stack[range.first].module || code.module == stack[entry - 1].module);
        };
        std::size_t callback = entry;
        while (callback < range.end && !is_of_caller(stack[callback])) ++callback;
        if (callback == range.end) {
            const std::size_t call = census::outermost_mpi_call(roles, {entry, range.end});
            return call != range.end ? call : entry;
        }
        entry = callback;
    }
    return range.end;
}

}  // namespace

CodeOwner owner_of(const census::ModuleFile& module, ModuleKind kind, std::uint64_t offset,
                   census::Symboliser& symbols) {
    const census::Symbol* const symbol =
        kind == ModuleKind::Preload ? symbols.symbol_at(module, census::SymbolKind::Function, offset) : nullptr;
    return {kind, &module,
            symbol != nullptr && (symbol->name.starts_with("MPI_") || symbol->name.starts_with("PMPI_"))};
}

std::vector<std::size_t> frames_to_show(std::span<const CodeOwner> stack) {
    std::vector<FrameRole> roles(stack.size());
    std::ranges::transform(stack, roles.begin(), role_of_owner);
    // No frame has a name yet, but `_start` is the one that calls our hook of the C library's start-up.
    const bool has_entry_point = stack.size() > 1 && stack[1].kind == ModuleKind::Preload && !stack[1].is_mpi_hook;
    census::FrameRange range = census::program_frames(roles, has_entry_point);
    if (range.is_empty()) return std::vector<std::size_t>(stack.empty() ? 0 : 1, stack.size() - 1);

    const std::size_t entry = mpi_entry(stack, roles, range);
    const bool ends_in_mpi = entry != range.end;
    range.end = entry;
    // MPI's bindings for Fortran lie between the program and the call.
    while (ends_in_mpi && !range.is_empty() && stack[range.end - 1].is_of_mpi()) --range.end;

    std::vector<std::size_t> shown;
    for (std::size_t frame = range.first; frame < range.end; ++frame)
        if (stack[frame].kind != ModuleKind::Preload) shown.push_back(frame);
    if (ends_in_mpi) shown.push_back(entry);
    return shown;
}

}  // namespace mc::native
