#include "rts/profile/rooted_heap.hpp"

#include <string>

#include "rts/profile/lines.hpp"
#include "rts/profile/long_lists.hpp"
#include "rts/profile/shape_names.hpp"

namespace mc::rts {
namespace {

using census::StepKind;

bool waits_for_another_thread(ThreadState state) {
    return state == ThreadState::OnMVar || state == ThreadState::OnRetry || state == ThreadState::OnBlackHole ||
           state == ThreadState::OnThrow;
}

std::string without_main(const std::string& name) { return name.starts_with("Main.") ? name.substr(5) : name; }

}  // namespace

RootedHeap::RootedHeap(const Machine& machine) : machine_(machine) {
    for (Thread* thread : machine.scheduler.threads()) add_thread(*thread);
    add_cafs();
    for (const Holding& holding : holdings_for_ranks(machine)) {
        std::optional<census::RootId> root;
        for (const census::Step& step : holding.path) root = root_for(step, root);
        for (const Ref object : holding.array().elements()) add_pointer(root.value_or(0), object);
    }
    machine.for_each_root([&](Closure& root) {
        if (root.is(Kind::Weak)) {
            add_weak(static_cast<Weak&>(root));
        } else if (is_held(root)) {
            add_pointer(root_for({StepKind::Runtime, root.is(Kind::CMemory) ? "C's allocator" : "the runtime"}),
                        Ref::unevaluated(&root));
        }
    });
}

RootedHeap::RootedHeap(const Machine& machine, const HeapHistory& history) : RootedHeap(machine) {
    history_ = &history;
    sliced_arrays_ = find_sliced_arrays(machine);
    chained_thunks_ = find_chained_thunks(machine);
}

bool RootedHeap::holds_in_a_cell(Frame frame, const Closure& value) {
    bool is_found = false;
    if (value.is(Kind::MutVar)) return false;
    rts::for_each_pointer(frame, [&](Ref slot) {
        is_found = is_found || (slot->is(Kind::MutVar) && slot.get<MutVar>()->value.get() == &value);
    });
    return is_found;
}

census::Frame RootedHeap::top_frame(StackId stack) const {
    const StackNode& node = machine_.stacks[stack];
    if (node.cost_centre == bytecode::kNone) return {};
    const bytecode::CostCentre& centre = machine_.program.image().cost_centres[node.cost_centre];
    census::Frame frame = frame_of(centre);
    if (node.line != 0) frame.span = line_of(centre, node.line);
    return frame;
}

census::RootId RootedHeap::root_for(census::Step step, std::optional<census::RootId> parent) {
    const auto [place, is_new] = root_ids_.try_emplace({parent, step}, static_cast<census::RootId>(roots_.size()));
    if (is_new) roots_.push_back({std::move(step), parent});
    return place->second;
}

void RootedHeap::add_pointer(census::RootId root, Ref target) {
    if (target && is_held(*target)) root_pointers_.emplace_back(root, target.get());
}

census::Step RootedHeap::thread_step(const Thread& thread) const {
    if (thread.number == 1) return {StepKind::Thread, "main thread"};
    census::Frame forker = top_frame(thread.birth);
    std::string name = "forked thread";
    if (thread.label) {
        name = "thread \"" + std::string(thread.label.get<ByteArray>()->text()) + "\"";
    } else if (forker.kind == census::FrameKind::Code && !forker.label.empty()) {
        name = "thread forked by " + forker.label;
    }
    const StepKind kind =
        waits_for_another_thread(thread.state) && !thread.waits_for_rank() ? StepKind::BlockedThread : StepKind::Thread;
    return {kind, std::move(name), "", std::move(forker)};
}

// A library's frame goes by the cost centre that called it.
census::Step RootedHeap::frame_step(Frame frame) const {
    const census::Frame centre = top_frame(frame.link().stack());
    const bytecode::Frame* const code = machine_.program.image_frame(frame);
    const bool has_centre = centre.kind == census::FrameKind::Code && !centre.label.empty();
    const bool has_span = code != nullptr && !code->span.empty();
    return {StepKind::Frame, has_centre ? centre.label : "unnamed code",
            has_span     ? code->span
            : has_centre ? centre.span
                         : ""};
}

void RootedHeap::add_thread(Thread& thread) {
    const census::RootId root = root_for(thread_step(thread));
    root_pointers_.emplace_back(root, &thread);
    rts::for_each_pointer(machine_.program, thread, [&](Ref slot) { add_pointer(root, slot); });
    for (Ref chunk = thread.stack; chunk; chunk = chunk.get<StackChunk>()->below)
        add_pointer(root, chunk.get<StackChunk>()->below);

    const bool counts_frames = thread.stack && counted_bytes(machine_, thread.chunk()) > 0;
    auto place = frame_roots_.end();
    Word link_of_place = 0;
    for_each_frame_of(thread, [&](Frame frame) {
        // A deep recursion has millions of frames alike.
        if (place == frame_roots_.end() || frame.link().bits != link_of_place) {
            bool is_new = false;
            std::tie(place, is_new) =
                frame_roots_.try_emplace({root, frame.layout, machine_.stacks[frame.link().stack()].cost_centre});
            if (is_new) place->second = root_for(frame_step(frame), root);
            link_of_place = frame.link().bits;
        }
        if (frame_runs_.empty() || frame_runs_.back().root != place->second) frame_runs_.push_back({place->second, 0});
        ++frame_runs_.back().length;
        if (!counts_frames) return;
        roots_[place->second].bytes += (frame.layout->size_words + 1) * kWordBytes;
        ++roots_[place->second].count;
    });
}

void RootedHeap::add_weak(Weak& weak) {
    if (weak.key && is_held(*weak.key)) {
        weaks_by_key_.emplace(weak.key.get(), &weak);
        may_be_key_.set(key_slot(weak.key.get()));
        return;
    }
    for (const Ref slot : held_for(weak)) add_pointer(root_for({StepKind::Runtime, "weak pointers"}), slot);
}

void RootedHeap::add_cafs() {
    const bytecode::Image& image = machine_.program.image();
    for (std::size_t index = 0; index < image.statics.size(); ++index) {
        const bytecode::StaticObject& caf = image.statics[index];
        if (caf.cost_centre == bytecode::kNone) continue;
        rts::for_each_pointer(machine_.program, *machine_.program.statics()[index], [&](Ref value) {
            if (!is_held(*value)) return;
            const std::string& span = image.procedures[image.descriptions[caf.description].procedure].span;
            add_pointer(root_for({StepKind::Caf, without_main(caf.name), span}), value);
        });
    }
}

census::Step RootedHeap::step(std::size_t shape, census::StackId birth) const {
    const auto stack = static_cast<StackId>(birth);
    const std::span<const Descriptor> descriptors = machine_.program.descriptors();
    if (shape >= descriptors.size()) {
        const census::Frame slicer = top_frame(static_cast<StackId>(shape - descriptors.size()));
        return {StepKind::Buffer, slicer.label.empty() ? "unnamed code" : slicer.label, slicer.span, top_frame(stack)};
    }
    const Descriptor& descriptor = descriptors[shape];
    census::Step step = step_of(descriptor);
    step.maker = top_frame(stack);
    if (chained_thunks_.contains({shape, stack})) step.trait = census::Trait::Chained;
    if (history_ != nullptr && is_list_cell(descriptor)) step.trait = history_->trait_of_cells(stack);
    if (descriptor.description == nullptr || descriptor.kind == Kind::Constructor) return step;

    // Code may have been inlined anywhere in the user's modules, but it keeps its cost centre.
    step.span = machine_.program.image().procedures[descriptor.description->procedure].span;
    const bool is_users = !step.span.empty() || descriptor.description->module == step.maker.module;
    if (is_users && step.maker.kind == census::FrameKind::Code && !step.maker.label.empty())
        step.name = step.maker.label;
    return step;
}

}  // namespace mc::rts
