// The collector's evaluation of selector thunks.
//
// Note [Selector thunks]
// A thunk that only takes a field from a constructor keeps the whole constructor alive, and that makes a lazy pair
// pattern leak. So when the collector meets one whose subject is evaluated, it makes it an indirection to the field.
// The subject may be another selector, and so on for millions, so those that wait are kept on an explicit stack. They
// are black holes meanwhile, which ends a cycle. If the innermost cannot be evaluated they are all copied at once, so
// that no later attempt walks the same chain.
#include "rts/storage/collector.hpp"
#include "rts/storage/forwarding.hpp"

namespace mc::rts {

Ref Collector::latest(Ref ref) { return is_forwarded(*ref) ? follow_forwarding(ref) : ref; }

bool Collector::is_unreached(const Closure& closure) const {
    if (!blocks_.contains(&closure) || is_forwarded(closure)) return false;
    const Space space = blocks_.space_of(&closure);
    if (space == Space::Marking) return !blocks_.is_marked(&closure);
    return space == Space::Fresh || space == Space::Condemned;
}

Ref Collector::skip_indirections(Ref ref) {
    const Ref start = latest(ref);
    Ref end = start;
    while (end->is(Kind::Indirection)) end = latest(end.get<Indirection>()->target);

    // Shortens the path for whoever comes next. Only a doomed object can be written to without a barrier.
    for (Ref step = start; step != end;) {
        auto& indirection = *step.get<Indirection>();
        step = latest(indirection.target);
        if (is_unreached(indirection)) indirection.target = end;
    }
    return end;
}

// Gives something with the same value that is neither an indirection nor a selector which is still to be copied.
Ref Collector::resolve(Ref ref) {
    for (Ref current = skip_indirections(ref);;) {
        if (is_unreached(*current) && program_.kind(*current) == Kind::Selector) {
            pending_selectors_.push_back({current.get(), current->descriptor()});
            current->become(Kind::BlackHole);
            current = skip_indirections(as_ref(current->words()[kWordsOf<Thunk>]));
            continue;
        }
        if (pending_selectors_.empty()) return current;
        if (!current.is_evaluated()) break;

        const auto [selector, descriptor] = pending_selectors_.back();
        const std::uint32_t field = program_.describe(Closure{descriptor, StackId::Main}).tag;
        current = skip_indirections(as_ref(current->words()[1 + field]));
        if (current.get() == selector) break;
        pending_selectors_.pop_back();
        selector->become(Kind::Indirection);
        static_cast<Indirection*>(selector)->target = current;
    }
    abandon_selectors();
    return skip_indirections(ref);
}

void Collector::abandon_selectors() {
    for (const auto& [selector, descriptor] : pending_selectors_) {
        selector->descriptor_and_flags = descriptor;
        copy_by_age(*selector);
    }
    pending_selectors_.clear();
}

}  // namespace mc::rts
