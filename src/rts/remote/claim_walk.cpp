#include "rts/remote/claim_walk.hpp"

#include <algorithm>

#include "rts/remote/unpacker.hpp"

namespace mc::rts::remote {
namespace {

// Past either, a path leaves out its further steps.
constexpr std::uint32_t kLongestPath = 24;
constexpr std::size_t kMostPaths = 4096;

}  // namespace

ClaimWalk::ClaimWalk(Machine& machine, const Link& link) : machine_(machine), link_(link), heap_(machine) {}

// Recursion is folded, as in Note [Holders].
ClaimWalk::PathId ClaimWalk::extended(PathId path, const census::Step& step) {
    for (PathId earlier = path; earlier != kEmptyPath; earlier = paths_[earlier].before) {
        if (paths_[earlier].last == step) return earlier;
    }
    if (const auto known = by_step_.find({path, step}); known != by_step_.end()) return known->second;
    if (path != kEmptyPath && (paths_[path].length == kLongestPath || paths_.size() >= kMostPaths)) return path;
    paths_.push_back({path, step, paths_[path].length + 1});
    return by_step_[{path, step}] = static_cast<PathId>(paths_.size() - 1);
}

census::Step ClaimWalk::on_this_rank(census::Step step) const {
    step.name += " on " + rank_name(link_.rank());
    return step;
}

ClaimWalk::PathId ClaimWalk::path_to(PathId path, Closure& object) {
    if (object.is(Kind::Indirection)) return path;
    const std::size_t shape = heap_.shape(&object);
    auto& known = by_object_[std::uint64_t{path} << 32U | shape];
    const auto found = std::ranges::find(known, object.birth, &std::pair<StackId, PathId>::first);
    if (found != known.end()) return found->second;
    const census::Step step = on_this_rank(heap_.step(shape, static_cast<census::StackId>(object.birth)));
    return known.emplace_back(object.birth, extended(path, step)).second;
}

// Labels are not borrowed, as packets are dealt with between one call and the next.
bool ClaimWalk::is_new(const Closure& object) {
    const Word word = reinterpret_cast<Word>(&object) / kWordBytes;
    auto& page = walked_[word / 512];
    const bool was_walked = page[word % 512];
    page.set(word % 512);
    return !was_walked;
}

void ClaimWalk::walk(Closure& start, Place place) {
    if (is_new(start)) queue_.emplace_back(&start, place);
    for (; !queue_.empty(); queue_.pop_front()) {
        auto [object, here] = queue_.front();
        if (object->is(Kind::FetchMe)) {
            const auto& fetch_me = *static_cast<FetchMe*>(object);
            if (fetch_me.weight != 0) found_[{static_cast<Rank>(fetch_me.rank), here}].push_back(fetch_me.slot);
            continue;
        }
        here.path = path_to(here.path, *object);
        if (info(machine_.program.kind(*object)).is_retainer && !object->is(Kind::StackChunk)) {
            here.retainer = object->birth;
        }
        heap_.for_each_pointer(object, [&, from = here](Closure* child) {
            if (is_new(*child)) queue_.emplace_back(child, from);
        });
    }
}

void ClaimWalk::from_own_roots() {
    std::vector<std::optional<PathId>> paths;  // None for an export.
    const PathId origin = extended(kEmptyPath, {census::StepKind::Remote, rank_name(link_.rank())});
    for (const census::Root& root : heap_.roots()) {
        const std::optional<PathId> before = root.parent ? paths[*root.parent] : origin;
        const bool is_own = before && root.step.kind != census::StepKind::Remote;
        paths.push_back(is_own ? std::optional(extended(*before, on_this_rank(root.step))) : std::nullopt);
    }
    heap_.for_each_root_pointer([&](census::RootId root, Closure* object) {
        if (const std::optional<PathId> path = paths[root]) walk(*object, {*path, StackId::Main});
    });
}

void ClaimWalk::from_claimed(const Claim& claim, std::span<const Ref> objects) {
    PathId path = kEmptyPath;
    for (const census::Step& step : claim.path) path = extended(path, step);
    for (const Ref object : objects) {
        if (!machine_.heap.is_static(*object)) walk(*object, {path, claim.retainer});
    }
}

ClaimWalk::Claims ClaimWalk::take_claims() {
    Claims claims;
    for (const auto& [key, slots] : std::exchange(found_, {})) {
        const auto [owner, place] = key;
        Claim claim{{}, with_own_frame(machine_, link_, place.retainer)};
        for (PathId path = place.path; path != kEmptyPath; path = paths_[path].before) {
            claim.path.push_back(paths_[path].last);
        }
        std::ranges::reverse(claim.path);
        std::vector<Slot>& claimed = claims[{owner, claim}];
        claimed.insert(claimed.end(), slots.begin(), slots.end());
    }
    return claims;
}

}  // namespace mc::rts::remote
