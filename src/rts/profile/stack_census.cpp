#include "rts/profile/stack_census.hpp"

#include <algorithm>

#include "rts/profile/haskell_graph.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kLeastCountedStackBytes = 256'000;

// A link of a chain takes at least this much of the heap, and forcing it at most this much of the stack. The first is a
// thunk of three words, less what may have been added to the chain since its last census.
constexpr std::uint64_t kLeastBytesPerLink = 16;
constexpr std::uint64_t kMostFrameBytesPerLink = 160;

}  // namespace

FrameTally::FrameTally(const Machine& machine) : machine_(machine) {
    for (const Thread* thread : machine.scheduler.threads()) {
        StackId place = thread->birth;
        std::uint64_t run_bytes = 0;
        const auto end_run = [&] {
            bytes_ += run_bytes;
            if (run_bytes > 0) bytes_by_place_[{thread->birth, place}] += std::exchange(run_bytes, 0);
        };
        for (Ref chunk = thread->stack; chunk; chunk = chunk.get<StackChunk>()->below) {
            for_each_frame(machine.program, frame_words(*chunk), [&](Frame frame) {
                if (frame.link().stack() != place) end_run();
                place = frame.link().stack();
                run_bytes += (frame.layout->size_words + 1) * kWordBytes;
                if (frame.kind() == FrameKind::Update) ++update_count_;
            });
        }
        end_run();
    }
}

void FrameTally::charge(census::Tally& tally) const {
    for (const auto& [place, bytes] : bytes_by_place_) {
        tally.bytes_by_stack[static_cast<std::size_t>(place.first)] -= bytes;
        tally.bytes_by_stack[static_cast<std::size_t>(place.second)] += bytes;
    }
}

void FrameTally::charge(std::vector<census::Holding>& holdings) const {
    const HaskellGraph graph(machine_);
    std::map<std::pair<census::StackId, census::StackId>, std::size_t> with_one_retainer;
    for (std::size_t index = 0; index < holdings.size(); ++index) {
        const census::Holding& holding = holdings[index];
        if (holding.retainers.size() == 1) with_one_retainer[{holding.birth, holding.retainers[0]}] = index;
    }
    for (const auto& [place, bytes] : bytes_by_place_) {
        const auto birth = static_cast<census::StackId>(place.first);
        Closure thread{descriptor_of(Kind::Thread), place.first};
        const census::StackId retainer = graph.retainer_name(&thread, birth);
        const auto found = with_one_retainer.find({birth, retainer});
        if (found == with_one_retainer.end()) continue;  // Under -R0 every set is MANY.
        holdings[found->second].bytes -= bytes;
        holdings.push_back({static_cast<census::StackId>(place.second), {retainer}, bytes});
    }
}

bool StackRule::may_count() const {
    const Options& options = machine_.options;
    return options.count_stacks ||
           (!options.sample_heap && machine_.heap.used_stack_bytes() >= kLeastCountedStackBytes);
}

std::uint64_t StackRule::countable_bytes() {
    const std::uint64_t bytes = machine_.heap.used_stack_bytes();
    if (bytes < forcing_bytes_) forcing_bytes_ = bytes;
    return may_count() ? bytes - forcing_bytes_ : 0;
}

bool StackRule::decide() {
    const bool is_forcing = may_count() && !machine_.options.count_stacks && is_forcing_known_thunks();
    forcing_bytes_ = is_forcing ? machine_.heap.used_stack_bytes() : 0;
    return may_count() && !is_forcing;
}

bool StackRule::is_forcing_known_thunks() const {
    const std::uint64_t most_links = most_thunk_bytes_ / kLeastBytesPerLink;
    const std::uint64_t stack_bytes = machine_.heap.used_stack_bytes();
    if (stack_bytes > most_links * kMostFrameBytesPerLink) return false;
    const std::uint64_t links = FrameTally(machine_).update_count();
    return links <= most_links && stack_bytes <= links * kMostFrameBytesPerLink;
}

void StackRule::note_census(const census::Tally& tally) {
    std::uint64_t bytes = 0;
    for (std::size_t shape = 0; shape < tally.bytes_by_shape.size(); ++shape) {
        if (tally.bytes_by_shape[shape] == 0) continue;
        const Kind kind = machine_.program.descriptors()[shape].kind;
        if (kind == Kind::Thunk || kind == Kind::Selector) bytes += tally.bytes_by_shape[shape];
    }
    most_thunk_bytes_ = std::max(most_thunk_bytes_, bytes);
}

}  // namespace mc::rts
