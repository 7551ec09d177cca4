#include "mpl/recursion.hpp"

#include <algorithm>

namespace mc::mpl {
namespace {

constexpr std::size_t kLongestFoldedCycle = 32;
constexpr std::size_t kFewestFoldedFrames = 4;

}  // namespace

Cycle leading_cycle(std::span<const std::uintptr_t> stack) {
    Cycle best;
    for (std::size_t length = 1; length <= std::min(kLongestFoldedCycle, stack.size() / 2); ++length) {
        const auto rest = stack.subspan(length);
        const auto matching = std::mismatch(rest.begin(), rest.end(), stack.begin()).first - rest.begin();
        const std::size_t repeats = static_cast<std::size_t>(matching) / length;
        if (repeats * length >= std::max(kFewestFoldedFrames, best.repeats * best.length + 1)) best = {length, repeats};
    }
    return best;
}

}  // namespace mc::mpl
