#include "census/backtrace/naming.hpp"

#include <algorithm>

#include "census/symbols/module_kind.hpp"

namespace mc::census {
namespace {

bool is_of_system(const Call& call) { return module_kind(call.frame.module) == ModuleKind::System && call.cycle == 0; }

void drop_start_up(Backtrace& stack) {
    if (stack.size() > 1 && stack.back().frame.label == "_start") stack.pop_back();
    if (std::all_of(stack.begin(), stack.end(), is_of_system)) return;
    while (is_of_system(stack.back())) stack.pop_back();
}

// The program called the last of them, and how the library went about it is no help.
void drop_inside_of_system(Backtrace& stack) {
    const auto end = std::find_if_not(stack.begin(), stack.end(), is_of_system);
    if (end != stack.begin() && end != stack.end() && end->cycle == 0) stack.erase(stack.begin(), end - 1);
}

}  // namespace

const std::vector<Frame>& BacktraceNamer::frames_at(const Frame& place) {
    const auto [entry, is_new] = known_.try_emplace(place);
    std::vector<Frame>& frames = entry->second;
    if (!is_new) return frames;
    frames = symboliser_ != nullptr && is_unnamed(place) ? symboliser_->calls_at(place) : std::vector{place};
    // The hooks of `exec` are not the program's calls.
    std::erase_if(frames, [](const Frame& frame) {
        return !is_unnamed(frame) && module_kind(frame.module) == ModuleKind::Preload;
    });
    return frames;
}

Backtrace BacktraceNamer::named(const Backtrace& stack) {
    Backtrace calls;
    std::vector<std::size_t> starts;  // Where each call of `stack` begins in `calls`.
    for (const Call& call : stack) {
        starts.push_back(calls.size());
        for (const Frame& frame : frames_at(call.frame)) calls.push_back({frame});
        if (call.cycle == 0) continue;
        const std::size_t cycle_start = starts[starts.size() - std::min<std::size_t>(call.cycle, starts.size())];
        if (cycle_start == calls.size()) continue;
        calls.back().cycle = static_cast<std::uint32_t>(calls.size() - cycle_start);
        calls.back().repeats = call.repeats;
    }
    drop_start_up(calls);
    drop_inside_of_system(calls);
    return calls;
}

Backtrace without_inside_of_mpi(Backtrace stack) {
    const auto outermost = std::find_if(stack.rbegin(), stack.rend(), [](const Call& call) {
        return call.frame.module == kMpiModule && call.frame.label.starts_with("MPI_");
    });
    if (outermost != stack.rend()) stack.erase(stack.begin(), outermost.base() - 1);
    return stack;
}

}  // namespace mc::census
