#include "census/profile/stack_breakdowns.hpp"

#include <map>
#include <string>
#include "census/profile/sources.hpp"

namespace mc::census {
namespace {

// The values of all stacks that have each frame. A frame that recurs in a stack counts at its outermost place only.
std::vector<std::uint64_t> values_under_frames(const Catalogue& catalogue, std::span<const std::uint64_t> by_stack) {
    const std::vector<std::uint64_t> below = inherited(catalogue.stacks, {by_stack.begin(), by_stack.end()});
    std::vector<std::uint64_t> by_frame(catalogue.frames.size(), 0);
    std::vector<std::uint32_t> times_on_path(catalogue.frames.size(), 0);
    std::vector<FrameId> path;
    for (const TreeRow& row : preorder(catalogue.stacks)) {
        for (; path.size() > row.depth; path.pop_back()) --times_on_path[path.back()];
        const FrameId frame = path.emplace_back(catalogue.stacks[row.stack].frame);
        if (times_on_path[frame]++ == 0) by_frame[frame] += below[row.stack];
    }
    return by_frame;
}

std::vector<std::uint64_t> values_by_frame(const Catalogue& catalogue, std::span<const std::uint64_t> by_stack,
                                           Breakdown breakdown) {
    if (breakdown == Breakdown::Function) return values_under_frames(catalogue, by_stack);
    const std::vector<FrameId> users = breakdown == Breakdown::Line ? user_frames(catalogue) : std::vector<FrameId>();
    std::vector<std::uint64_t> by_frame(catalogue.frames.size(), 0);
    for (StackId stack = 0; stack < by_stack.size(); ++stack)
        by_frame[users.empty() ? catalogue.stacks[stack].frame : users[stack]] += by_stack[stack];
    return by_frame;
}

}  // namespace

std::vector<BandValue> divide_stacks(const Catalogue& catalogue, std::span<const std::uint64_t> by_stack,
                                     Breakdown breakdown) {
    if (by_stack.empty()) return {};
    const std::vector<std::uint64_t> by_frame = values_by_frame(catalogue, by_stack, breakdown);
    std::vector<BandValue> parts;
    std::map<std::string, std::uint64_t> by_name;
    for (FrameId id = 0; id < by_frame.size(); ++id) {
        if (by_frame[id] == 0) continue;
        const Frame& frame = catalogue.frames[id];
        if (breakdown == Breakdown::Module) {
            by_name[frame.module] += by_frame[id];
        } else if (const std::string line = breakdown == Breakdown::Line ? line_text(frame.span) : ""; !line.empty()) {
            by_name[line] += by_frame[id];
        } else {
            parts.push_back({{.breakdown = breakdown, .frame = id}, by_frame[id]});
        }
    }
    for (const auto& [name, value] : by_name) parts.push_back({{.breakdown = breakdown, .name = name}, value});
    return parts;
}

void add_to_peak(RawProfile& profile, Breakdown breakdown) {
    std::vector<Band>& bands = profile.catalogue.bands;
    for (BandValue& part : divide_stacks(profile.catalogue, profile.values_of(kLive), breakdown)) {
        profile.peak.push_back({static_cast<BandId>(bands.size()), part.value});
        bands.push_back(std::move(part.band));
    }
}

std::vector<FrameId> user_frames(const Catalogue& catalogue) {
    const auto is_users = [&](FrameId frame) { return catalogue.frames[frame].owner == FrameOwner::User; };
    std::vector<FrameId> frames;
    frames.reserve(catalogue.stacks.size());
    for (const auto& [parent, top] : catalogue.stacks)
        frames.push_back(!frames.empty() && !is_users(top) && is_users(frames[parent]) ? frames[parent] : top);
    return frames;
}

}  // namespace mc::census
