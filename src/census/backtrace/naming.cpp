#include "census/backtrace/naming.hpp"

#include <algorithm>

#include "census/backtrace/trimming.hpp"
#include "census/symbols/module_kind.hpp"

namespace mc::census {
namespace {

// A recursion is kept, whoever's code it is.
FrameRole role_of_call(const Call& call) {
    if (call.frame.module == kMpiModule)
        return call.frame.label.starts_with("MPI_") ? FrameRole::MpiCall : FrameRole::InsideMpi;
    const bool is_support = module_kind(call.frame.module) == ModuleKind::System && call.cycle == 0;
    return is_support ? FrameRole::Support : FrameRole::Program;
}

std::vector<FrameRole> roles_of_calls(const Backtrace& stack) {
    std::vector<FrameRole> roles(stack.size());
    std::transform(stack.rbegin(), stack.rend(), roles.begin(), role_of_call);
    return roles;
}

// Our hook has the name of the MPI call that it makes.
bool is_hook_of(const Call& outer, const Call& inner) {
    return role_of_call(outer) == FrameRole::MpiCall && role_of_call(inner) == FrameRole::MpiCall &&
           outer.frame.label == inner.frame.label;
}

Backtrace calls_in(const Backtrace& stack, FrameRange range) {
    return {stack.end() - static_cast<std::ptrdiff_t>(range.end),
            stack.end() - static_cast<std::ptrdiff_t>(range.first)};
}

Backtrace without_support_code(const Backtrace& stack) {
    // In a stripped program it has no name.
    const bool has_entry_point =
        stack.size() > 1 &&
        (stack.back().frame.label == "_start" || stack[stack.size() - 2].frame.label.starts_with("__libc_start_main"));
    FrameRange range = program_frames(roles_of_calls(stack), has_entry_point);
    if (range.is_empty()) return calls_in(stack, {has_entry_point ? 1U : 0U, stack.size()});
    // The function that the program called is kept, and so are those inside it if they may be part of a recursion.
    if (range.end < stack.size()) range.end = stack[stack.size() - range.end].cycle == 0 ? range.end + 1 : stack.size();
    return calls_in(stack, range);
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
        for (const Frame& frame : frames_at(call.frame))
            if (calls.empty() || !is_hook_of({frame}, calls.back())) calls.push_back({frame});
        if (call.cycle == 0) continue;
        const std::size_t cycle_start = starts[starts.size() - std::min<std::size_t>(call.cycle, starts.size())];
        if (cycle_start == calls.size()) continue;
        calls.back().cycle = static_cast<std::uint32_t>(calls.size() - cycle_start);
        calls.back().repeats = call.repeats;
    }
    return without_support_code(calls);
}

Backtrace without_inside_of_mpi(const Backtrace& stack) {
    const std::size_t call = outermost_mpi_call(roles_of_calls(stack), {0, stack.size()});
    return calls_in(stack, {0, std::min(call + 1, stack.size())});
}

Backtrace without_foreign_caller(Backtrace stack) {
    const auto is_of_libffi = [](const Call& call) { return file_name(call.frame.module).starts_with("libffi.so"); };
    const auto runtime =
        std::ranges::find_if(stack, [&](const Call& call) { return call.frame.module == stack.back().frame.module; });
    auto end = runtime;
    while (end != stack.begin() && is_of_libffi(end[-1])) --end;
    if (end != runtime && end != stack.begin()) stack.erase(end, stack.end());
    return stack;
}

}  // namespace mc::census
