#include "census/backtrace/backtraces.hpp"

#include <algorithm>
#include <map>

#include "mpl/recursion.hpp"

namespace mc::census {
namespace {

// Folding starts at the outermost call, so that ranks at different depths of one recursion come out alike.
Backtrace folded(std::vector<std::uintptr_t> stack, auto&& frame_of) {
    std::reverse(stack.begin(), stack.end());
    Backtrace calls;
    for (std::span<const std::uintptr_t> rest = stack; !rest.empty();) {
        const mpl::Cycle cycle = mpl::leading_cycle(rest);
        const std::size_t outermost = calls.size();
        for (const std::uintptr_t key : rest.first(cycle.length)) calls.push_back({frame_of(key)});
        if (cycle.repeats > 0) {
            calls[outermost].cycle = static_cast<std::uint32_t>(cycle.length);
            calls[outermost].repeats = cycle.repeats + 1;
        }
        rest = rest.subspan(cycle.length * (cycle.repeats + 1));
    }
    std::reverse(calls.begin(), calls.end());
    return calls;
}

}  // namespace

Backtrace backtrace_of(std::span<const Frame> frames) {
    std::map<Frame, std::uintptr_t> first_places;
    std::vector<std::uintptr_t> places;
    for (const Frame& frame : frames) places.push_back(first_places.emplace(frame, places.size()).first->second);
    return folded(std::move(places), [&](std::uintptr_t place) { return frames[place]; });
}

Backtrace backtrace_of(std::span<const std::uintptr_t> addresses,
                       const std::function<Frame(std::uintptr_t)>& frame_at) {
    return folded({addresses.begin(), addresses.end()}, frame_at);
}

Backtrace backtrace_of(std::span<const std::uintptr_t> addresses, const mpl::ModuleMap& modules) {
    return backtrace_of(addresses, [&](std::uintptr_t address) {
        mpl::ModulePlace place = modules.place_of(address);
        return Frame{FrameKind::Code, std::move(place.module), "", "", place.offset};
    });
}

}  // namespace mc::census
