#include "rts/remote/frontier.hpp"

#include "census/heap/graph.hpp"
#include "rts/remote/graph.hpp"

namespace mc::rts::remote {
namespace {

constexpr std::size_t kSignInterval = 16;

// See Note [Borrowed labels].
void flip_mark(Closure& closure) {
    closure.birth = static_cast<StackId>(static_cast<census::Label>(closure.birth) ^ census::kBorrowedBit);
}

bool is_marked(const Closure& closure) {
    return (static_cast<census::Label>(closure.birth) & census::kBorrowedBit) != 0;
}

bool holds_data(const Descriptor& descriptor) {
    if (descriptor.kind == Kind::FrozenArray) return true;
    return descriptor.kind == Kind::Constructor && descriptor.pointer_count != 0 && !is_dictionary(descriptor);
}

}  // namespace

std::vector<Ref> Frontier::unevaluated_in(Ref value, bool is_first_walk) {
    if (is_first_walk) forget_signs();
    const Program& program = machine_.program;
    Signs& signs = signs_by_thread_[machine_.thread().number];
    const auto signs_for = [&](Closure & closure) -> auto& {
        return machine_.heap.is_young(closure) ? signs.young : signs.old;
    };

    std::vector<Ref> unevaluated;
    walked_.clear();
    const auto reach = [&](Ref slot) {
        const Ref ref = past_indirections(slot);
        if (!ref.is_evaluated()) return unevaluated.push_back(ref);
        if (is_marked(*ref) || !holds_data(program.describe(*ref))) return;
        if (!is_first_walk && signs_for(*ref).contains(ref.get())) return;
        walked_.push_back(ref.get());
        flip_mark(*ref);
    };
    reach(value);
    for (std::size_t done = 0; done < walked_.size(); ++done) for_each_pointer(program, *walked_[done], reach);
    for (Closure* closure : walked_) flip_mark(*closure);

    if (walked_.size() >= kSignInterval && !(is_first_walk && unevaluated.empty())) {
        for (std::size_t index = 0; index < walked_.size(); index += kSignInterval) {
            signs_for(*walked_[index]).insert(walked_[index]);
        }
    }
    return unevaluated;
}

void Frontier::forget_signs() { signs_by_thread_.erase(machine_.thread().number); }

void Frontier::note_collection(bool is_major) {
    walked_ = std::vector<Closure*>();
    if (is_major) signs_by_thread_.clear();
    for (auto& [thread, signs] : signs_by_thread_) signs.young = std::unordered_set<const Closure*>();
}

}  // namespace mc::rts::remote
