#include "rts/trace/trail.hpp"

#include <algorithm>
#include <cstring>

namespace mc::rts {
namespace {

constexpr std::size_t kLongestCycle = 24;
constexpr std::size_t kFewestRepeats = 3;

// Past the first number, only so many of the innermost and the outermost steps are kept.
constexpr std::size_t kMostSteps = 200;
constexpr std::size_t kInnerSteps = 80;
constexpr std::size_t kOuterSteps = 40;

std::uint64_t frames_in(const Step& step) {
    switch (step.kind) {
    case Step::Kind::Frame: return 1;
    case Step::Kind::Repeat: return step.cycle_length * (step.count - 1);
    case Step::Kind::Gap: return step.count;
    }
    mpl::broken_invariant("step has no known kind");
}

}  // namespace

Trail::Trail(const Machine& machine, StackId stack)
    : machine_(machine), position_{machine.stacks.without_line(stack), machine.stacks.without_line(stack)} {}

Trail::Trail(const Machine& machine, std::string_view saved) : Trail(machine, StackId::Main) {
    std::memcpy(&position_, saved.data(), sizeof position_);
    saved.remove_prefix(sizeof position_);
    steps_.resize(saved.size() / sizeof(Step));
    std::ranges::copy(saved, reinterpret_cast<char*>(steps_.data()));
}

void Trail::save(char* bytes) const {
    std::memcpy(bytes, &position_, sizeof position_);
    std::copy_n(reinterpret_cast<const char*>(steps_.data()), steps_.size() * sizeof(Step), bytes + sizeof position_);
}

// A library's frames have no span, and count only when they force a thunk on behalf of some other stack.
void Trail::add(Frame frame) {
    if (frame.kind() == FrameKind::Underflow || frame.kind() == FrameKind::Stop) return;
    const StackId stack = machine_.stacks.without_line(frame.link().stack());
    const bytecode::Frame* const code = machine_.program.image_frame(frame);
    const bool has_place = code != nullptr && !code->span.empty();
    if (position_.has_left_thunk &&
        (has_place || (stack != position_.section && machine_.stacks.has_user_cost_centre(stack)))) {
        start_section(Relation::Forced, stack);
    }
    if (has_place) return_to(stack, static_cast<std::uint32_t>(code - machine_.program.image().frames.data()));
    if (frame.kind() == FrameKind::Update) position_.has_left_thunk = true;
}

void Trail::add_stack_of(const Thread& thread) {
    for (Ref chunk = thread.stack; chunk; chunk = chunk.get<StackChunk>()->below) {
        for_each_frame(machine_.program, frame_words(*chunk), [&](Frame frame) { add(frame); });
    }
}

std::span<const Step> Trail::finish() {
    follow_stack_to(StackId::Main);
    end_repeat();
    return steps_;
}

bool Trail::encloses(StackId outer, StackId inner) const {
    if (!machine_.stacks.has_user_cost_centre(outer)) return true;
    while (inner > outer) inner = machine_.stacks[inner].parent;
    return inner == outer;
}

void Trail::start_section(Relation relation, StackId stack) {
    follow_stack_to(StackId::Main);
    position_.section = position_.stack = stack;
    position_.is_shown = position_.has_left_thunk = false;
    position_.relation = steps_.empty() ? Relation::Contains : relation;
}

// These are the functions that left no frame.
void Trail::follow_stack_to(StackId outer) {
    while (position_.stack != outer && machine_.stacks.has_user_cost_centre(position_.stack)) {
        if (!position_.is_shown) show(position_.stack, bytecode::kNone);
        position_.stack = machine_.stacks[position_.stack].parent;
        position_.is_shown = false;
    }
}

void Trail::return_to(StackId stack, std::uint32_t place) {
    if (encloses(stack, position_.stack)) {
        follow_stack_to(stack);
    } else if (encloses(position_.stack, stack)) {  // A recursive call has cut the stack back.
        follow_stack_to(machine_.stacks[position_.stack].parent);
    } else {
        start_section(Relation::Called, stack);
    }
    show(stack, place);
    position_.stack = stack;
    position_.is_shown = true;
}

void Trail::show(StackId stack, std::uint32_t place) {
    const Step step{.kind = Step::Kind::Frame, .relation = position_.relation, .stack = stack, .place = place};
    position_.relation = Relation::Contains;
    if (extends_repeat(step)) return;
    end_repeat();
    if (steps_.size() >= kMostSteps) drop_middle();
    steps_.push_back(step);
    fold_repeat();
}

bool Trail::extends_repeat(const Step& step) {
    if (steps_.empty() || steps_.back().kind != Step::Kind::Repeat) return false;
    Step& repeat = steps_.back();
    if (step != steps_[steps_.size() - 1 - repeat.cycle_length + position_.matched]) return false;
    if (++position_.matched == repeat.cycle_length) {
        position_.matched = 0;
        ++repeat.count;
    }
    return true;
}

// The turn that was begun and not finished becomes plain steps.
void Trail::end_repeat() {
    if (position_.matched == 0) return;
    const std::size_t first = steps_.size() - 1 - steps_.back().cycle_length;
    for (std::size_t index = 0; index < position_.matched; ++index) steps_.push_back(steps_[first + index]);
    position_.matched = 0;
}

void Trail::fold_repeat() {
    const std::size_t longest = std::min(kLongestCycle, (steps_.size() - position_.first_foldable) / kFewestRepeats);
    for (std::size_t length = 1; length <= longest; ++length) {
        const auto turns = std::span(steps_).last(length * kFewestRepeats);
        if (!std::ranges::equal(turns.subspan(length), turns.first(turns.size() - length))) continue;
        steps_.resize(steps_.size() - turns.size() + length);
        steps_.push_back(
            {.kind = Step::Kind::Repeat, .cycle_length = static_cast<std::uint16_t>(length), .count = kFewestRepeats});
        position_.first_foldable = static_cast<std::uint32_t>(steps_.size());
        return;
    }
}

void Trail::drop_middle() {
    // A Repeat is kept only with all the steps that it repeats.
    std::size_t end = steps_.size() - kOuterSteps;
    for (std::size_t index = end; index < steps_.size(); ++index) {
        if (steps_[index].kind == Step::Kind::Repeat) end = std::min(end, index - steps_[index].cycle_length);
    }
    Step gap{.kind = Step::Kind::Gap};
    for (std::size_t index = kInnerSteps; index < end; ++index) gap.count += frames_in(steps_[index]);
    steps_[kInnerSteps] = gap;
    steps_.erase(steps_.begin() + kInnerSteps + 1, steps_.begin() + static_cast<std::ptrdiff_t>(end));
    position_.first_foldable = static_cast<std::uint32_t>(steps_.size());
}

}  // namespace mc::rts
