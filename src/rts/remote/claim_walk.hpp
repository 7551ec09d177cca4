// A walk of the heap, breadth first, that finds a path to each FetchMe. See Note [Holders across ranks].
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rts/profile/rooted_heap.hpp"
#include "rts/remote/holders.hpp"

namespace mc::rts::remote {

inline std::string rank_name(Rank rank) { return "rank " + std::to_string(number_of(rank)); }

// The heap must not be collected while it lives. No object is walked twice, over all its calls.
class ClaimWalk {
public:
    using Claims = std::map<std::pair<Rank, Claim>, std::vector<Slot>>;  // By owner.

    ClaimWalk(Machine& machine, const Link& link);

    void from_own_roots();
    void from_claimed(const Claim& claim, std::span<const Ref> objects);

    // Those found since it was last asked.
    Claims take_claims();

private:
    using PathId = std::uint32_t;
    static constexpr PathId kEmptyPath = 0;

    struct Path {
        PathId before;
        census::Step last;
        std::uint32_t length;
    };

    struct Place {
        PathId path;
        StackId retainer;

        auto operator<=>(const Place&) const = default;
    };

    PathId extended(PathId path, const census::Step& step);
    PathId path_to(PathId path, Closure& object);
    census::Step on_this_rank(census::Step step) const;
    bool is_new(const Closure& object);
    void walk(Closure& start, Place place);

    Machine& machine_;
    const Link& link_;
    RootedHeap heap_;
    std::vector<Path> paths_{Path{}};
    std::map<std::pair<PathId, census::Step>, PathId> by_step_;
    std::unordered_map<std::uint64_t, std::vector<std::pair<StackId, PathId>>> by_object_;  // By path and shape.
    std::unordered_map<Word, std::bitset<512>> walked_;                                     // A bit a word, by page.
    std::deque<std::pair<Closure*, Place>> queue_;
    std::map<std::pair<Rank, Place>, std::vector<Slot>> found_;
};

}  // namespace mc::rts::remote
