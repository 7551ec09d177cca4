#include "native/monitor/trimming.hpp"

#include <algorithm>

namespace mc::native {
namespace {

using census::ModuleKind;
using Position = std::span<const CodeOwner>::iterator;

bool is_of_mpi(const CodeOwner& code) { return code.is_of_mpi(); }
bool is_plumbing(const CodeOwner& code) { return code.kind != ModuleKind::Program && !is_of_mpi(code); }

// `_start` is part of the program's file, and calls the C library or us.
Position past_start(std::span<const CodeOwner> stack) {
    const bool has_entry = stack.size() > 1 && stack[1].kind == ModuleKind::Preload && !stack[1].is_mpi_hook;
    return std::find_if_not(stack.begin() + (has_entry ? 1 : 0), stack.end(), is_plumbing);
}

// The outermost frame of the last call into MPI. If MPI has called the program back, there is none.
Position mpi_entry(Position first, Position last) {
    for (Position entry = first; (entry = std::find_if(entry, last, is_of_mpi)) != last; ++entry) {
        const auto is_of_caller = [&](const CodeOwner& code) {
            return entry != first && code.kind == ModuleKind::Program &&
                   (code.module == first->module || code.module == (entry - 1)->module);
        };
        const Position callback = std::find_if(entry, last, is_of_caller);
        if (callback == last) {
            const Position hook = std::find_if(entry, last, [](const CodeOwner& code) { return code.is_mpi_hook; });
            return hook != last ? hook : entry;
        }
        entry = callback;
    }
    return last;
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
    const Position first = past_start(stack);
    if (first == stack.end()) return std::vector<std::size_t>(stack.empty() ? 0 : 1, stack.size() - 1);
    Position last = stack.end();
    while (is_plumbing(*(last - 1))) --last;

    // MPI's bindings for Fortran lie between the program and the call.
    const Position entry = mpi_entry(first, last);
    const bool ends_in_mpi = entry != last;
    if (ends_in_mpi)
        last = std::find_if_not(std::reverse_iterator(entry), std::reverse_iterator(first), is_of_mpi).base();

    std::vector<std::size_t> shown;
    for (Position frame = first; frame != last; ++frame)
        if (frame->kind != ModuleKind::Preload) shown.push_back(frame - stack.begin());
    if (ends_in_mpi) shown.push_back(entry - stack.begin());
    return shown;
}

}  // namespace mc::native
