#include "rts/profile/thunk_links.hpp"

#include <map>

#include "rts/program/layout.hpp"

namespace mc::rts {
namespace {

// One thunk in so many is looked at. It is prime, so that kinds which alternate in the heap are all met.
constexpr std::uint64_t kLinkSampleStride = 31;
constexpr std::uint64_t kLeastLinkSamples = 8;
constexpr unsigned kLinkSearchDepth = 4;
constexpr unsigned kLinkSearchSteps = 32;

bool is_plain_thunk(const Program& program, const Closure& closure) {
    const Kind kind = program.kind(closure);
    return kind == Kind::Thunk || kind == Kind::Selector;
}

// Such as the `Just` that `alter` passes to its function.
bool is_box(const Program& program, const Closure& closure) {
    return program.kind(closure) == Kind::Constructor && program.describe(closure).pointer_count == 1;
}

bool leads_to_like(const Program& program, Closure& from, const Closure& like, unsigned depth, unsigned& steps) {
    bool is_found = false;
    for_each_pointer(program, from, [&](Ref target) {
        if (is_found || steps == 0 || !(is_plain_thunk(program, *target) || is_box(program, *target))) return;
        --steps;
        is_found = (target->descriptor() == like.descriptor() && target->birth == like.birth) ||
                   (depth > 1 && leads_to_like(program, *target, like, depth - 1, steps));
    });
    return is_found;
}

}  // namespace

ChainedThunks find_chained_thunks(const Machine& machine) {
    struct Samples {
        std::uint64_t all = 0;
        std::uint64_t links = 0;
    };
    std::map<ChainedThunks::key_type, Samples> by_kind;
    std::uint64_t count = 0;
    machine.heap.for_each_object([&](Closure& closure) {
        if (!is_plain_thunk(machine.program, closure) || count++ % kLinkSampleStride != 0) return;
        Samples& samples = by_kind[{Program::descriptor_index(closure), closure.birth}];
        unsigned steps = kLinkSearchSteps;
        ++samples.all;
        if (leads_to_like(machine.program, closure, closure, kLinkSearchDepth, steps)) ++samples.links;
    });
    ChainedThunks chained;
    for (const auto& [kind, samples] : by_kind)
        if (samples.all >= kLeastLinkSamples && samples.links * 4 >= samples.all * 3) chained.insert(kind);
    return chained;
}

}  // namespace mc::rts
