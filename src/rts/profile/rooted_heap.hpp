// The heap, just after a major collection, as the graph that the deep pass works on.
//
// The roots are the threads, with a part for each place that their frames wait at, and the CAFs that have a value. A
// CAF that no code mentions has lost its value in the collection, so static objects are left out altogether.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "census/heap/prefetch.hpp"
#include "census/heap/rooted_graph.hpp"
#include "rts/machine/machine.hpp"
#include "rts/profile/haskell_graph.hpp"
#include "rts/profile/heap_history.hpp"
#include "rts/profile/slices.hpp"
#include "rts/profile/thunk_links.hpp"

namespace mc::rts {

class RootedHeap {
public:
    using Object = Closure*;

    // Only the second gives steps their traits and tells sliced arrays apart, which takes sweeps of the heap.
    explicit RootedHeap(const Machine& machine);
    RootedHeap(const Machine& machine, const HeapHistory& history);

    void for_each_object(auto&& visit) const {
        machine_.heap.for_each_object([&](Closure& closure) { visit(&closure, bytes(&closure)); });
    }

    // The frames of a stack count for their own roots.
    std::uint64_t bytes(Object object) const {
        const std::uint64_t all = counted_bytes(machine_, *object);
        return all > 0 && object->is(Kind::StackChunk) ? all - frame_words(*object).size_bytes() : all;
    }

    // A weak pointer keeps nothing alive. Its key does: the weak pointer itself, its value and its finalizer.
    void for_each_pointer(Object object, auto&& visit) const {
        const auto visit_slot = [&](Ref slot) {
            if (slot && is_held(*slot)) visit(slot.get());
        };
        if (!object->is(Kind::Thread) && !object->is(Kind::StackChunk) && !object->is(Kind::Weak))
            rts::for_each_pointer(machine_.program, *object, visit_slot);
        if (weaks_by_key_.empty() || !may_be_key_[key_slot(object)]) return;
        for (auto [entry, end] = weaks_by_key_.equal_range(object); entry != end; ++entry)
            for (const Ref slot : held_for(*entry->second)) visit_slot(slot);
    }

    std::span<const census::Root> roots() const { return roots_; }

    void for_each_root_pointer(auto&& visit) const {
        for (const auto& [root, object] : root_pointers_) visit(root, object);
        auto run = frame_runs_.begin();
        std::size_t taken = 0;
        for (const Thread* thread : machine_.scheduler.threads()) {
            bool is_newest = true;
            for_each_frame_of(*thread, [&](Frame frame) {
                if (taken++ == run->length) ++run, taken = 1;
                rts::for_each_pointer(frame, [&](Ref slot) {
                    if (is_held(*slot) && !(is_newest && holds_in_a_cell(frame, *slot))) visit(run->root, slot.get());
                });
                is_newest = false;
            });
        }
    }

    static census::Label label(Object object) { return static_cast<census::Label>(object->birth); }
    static void set_label(Object object, census::Label label) { object->birth = static_cast<StackId>(label); }
    static void prefetch(Object object) { census::prefetch(object); }

    // After those of the program's descriptors there is one for the arrays that each stack's slices keep.
    std::size_t shape(Object object) const {
        const auto slicer =
            sliced_arrays_.empty() || !can_be_sliced(*object) ? sliced_arrays_.end() : sliced_arrays_.find(object);
        if (slicer == sliced_arrays_.end()) return Program::descriptor_index(*object);
        return machine_.program.descriptors().size() + static_cast<std::size_t>(slicer->second);
    }
    census::Step step(std::size_t shape, census::StackId birth) const;

private:
    static constexpr std::size_t kKeySlots = 1 << 14;

    // Frames in a row that are part of one root. A deep recursion is one of these.
    struct FrameRun {
        census::RootId root;
        std::uint32_t length;
    };

    static std::size_t key_slot(Object object) { return reinterpret_cast<Word>(object) / kWordBytes % kKeySlots; }
    static std::array<Ref, 3> held_for(Weak& weak) { return {Ref::unlifted(&weak), weak.value, weak.finalizer}; }

    // Whether a pointer to it counts. A thread that has not ended is alive in its own right.
    bool is_held(Closure& closure) const {
        if (machine_.heap.can_move(closure)) return true;
        return closure.is(Kind::Thread) ? static_cast<Thread&>(closure).has_ended() : !Anchor::of(closure).is_static;
    }

    void for_each_frame_of(const Thread& thread, auto&& visit) const {
        for (Ref chunk = thread.stack; chunk; chunk = chunk.get<StackChunk>()->below)
            for_each_frame(machine_.program, frame_words(*chunk), visit);
    }

    // A thread that is stopped in the middle of `modifyIORef` holds the IORef and its value. The IORef is to blame.
    static bool holds_in_a_cell(Frame frame, const Closure& value);

    census::Frame top_frame(StackId stack) const;
    census::RootId root_for(census::Step step, std::optional<census::RootId> parent = std::nullopt);
    void add_pointer(census::RootId root, Ref target);
    census::Step thread_step(const Thread& thread) const;
    census::Step frame_step(Frame frame) const;
    void add_thread(Thread& thread);
    void add_weak(Weak& weak);
    void add_cafs();

    const Machine& machine_;
    const HeapHistory* history_ = nullptr;
    SlicedArrays sliced_arrays_;
    ChainedThunks chained_thunks_;
    std::vector<census::Root> roots_;
    std::map<std::pair<std::optional<census::RootId>, census::Step>, census::RootId> root_ids_;
    std::map<std::tuple<census::RootId, const FrameLayout*, std::uint32_t>, census::RootId> frame_roots_;
    std::vector<std::pair<census::RootId, Object>> root_pointers_;  // All but those of frames.
    std::vector<FrameRun> frame_runs_;
    std::unordered_multimap<Object, Weak*> weaks_by_key_;
    std::bitset<kKeySlots> may_be_key_;
};

static_assert(census::RootedGraph<RootedHeap>);

}  // namespace mc::rts
