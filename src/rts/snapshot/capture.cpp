#include "rts/snapshot/capture.hpp"

#include <algorithm>
#include <deque>
#include <new>
#include <unordered_map>
#include <vector>

#include "rts/snapshot/shapes.hpp"
#include "rts/snapshot/snapshot_file.hpp"
#include "rts/trace/backtrace.hpp"
#include "rts/trace/thread_dump.hpp"
#include "rts/trace/unwound.hpp"

namespace mc::rts::snapshot {
namespace {

constexpr std::size_t kMostStoredBytes = std::size_t{1} << 20U;
constexpr std::size_t kMostBacktraces = 4096;

// An object that has been reached holds this and its id in place of its birth stack.
constexpr std::uint32_t kNumbered = 1U << 31U;

enum class Stacks : std::uint8_t { Followed, Skipped };

// Breadth first, so objects are written in the order in which they are numbered.
class Walk {
public:
    Walk(const Machine& machine, const Heading& heading, Stacks stacks)
        : machine_(machine), program_(machine.program), stacks_(stacks), encoder_(heading) {}
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    ~Walk() {
        for (const Reached& reached : reached_) {
            if (!reached.is_frame) reinterpret_cast<Closure*>(reached.address)->birth = reached.stack;
        }
    }

    // Backtraces read birth stacks, so they come before anything is numbered.
    void add_roots() {
        tables_.thread_dump = thread_dump(machine_);
        for (const Thread* thread : machine_.scheduler.threads()) {
            ThreadEntry& entry = tables_.threads.emplace_back();
            entry.number = thread->number;
            entry.name = thread_name(*thread);
            entry.state = state_name(machine_, *thread);
            if (tables_.threads.size() <= kMostBacktraces) {
                entry.backtrace = backtrace_text(backtrace_of(machine_, *thread));
            }
        }
        auto entry = tables_.threads.begin();
        for (Thread* thread : machine_.scheduler.threads()) add_thread(*thread, *entry++);
        machine_.for_each_root([&](Closure& root) {
            if (root.is(Kind::Thread)) return;
            tables_.roots.push_back({reach(&root), root.is(Kind::Weak) ? "a weak pointer" : "the runtime", true});
        });
    }

    ObjectId reach(Closure* closure) {
        if (closure == nullptr || (stacks_ == Stacks::Skipped && closure->is(Kind::StackChunk))) return kNoObject;
        if ((static_cast<std::uint32_t>(closure->birth) & kNumbered) == 0) {
            closure->birth = static_cast<StackId>(kNumbered | number({closure->words(), closure->birth, false}));
        }
        return static_cast<std::uint32_t>(closure->birth) & ~kNumbered;
    }

    Capture finish(const void* sought) {
        Capture capture;
        for (std::size_t index = 0; index < reached_.size(); ++index) {
            const Reached reached = reached_[index];
            const auto id = static_cast<ObjectId>(index + 1);
            object_.stack = stack_index(reached.stack);
            object_.pointers.clear();
            object_.words.clear();
            object_.bytes = {};
            if (reached.is_frame) {
                read_frame(program_.frame_below(reached.address));
            } else {
                read_closure(id, *reinterpret_cast<Closure*>(reached.address));
                if (reached.address == sought) capture.sought = id;
            }
            encoder_.add(object_);
        }
        capture.file = encoder_.finish(tables_);
        return capture;
    }

private:
    struct Reached {
        Word* address;  // Of a frame, the word above it.
        StackId stack;
        bool is_frame;
    };

    ObjectId number(Reached reached) {
        if (reached_.size() + 1 == kNumbered) throw std::bad_alloc();
        reached_.push_back(reached);
        return static_cast<ObjectId>(reached_.size());
    }

    void add_thread(Thread& thread, ThreadEntry& entry) {
        entry.object = reach(&thread);
        tables_.roots.push_back({entry.object, entry.name, false});
        for (Ref chunk = thread.stack; chunk; chunk = chunk.get<StackChunk>()->below) {
            entry.chunks.push_back(reach(chunk.get()));
        }
        const Unwound& unwound = unwound_.emplace_back(program_, thread.raised);
        if (unwound.frames() == nullptr) return;
        entry.exception = reach(unwound.exception().get());
        entry.unwound = reach(unwound.frames());
        tables_.roots.push_back({entry.unwound, "the frames that an exception unwound in " + entry.name, false});
        tables_.roots.push_back({entry.exception, "the exception of " + entry.name, true});
    }

    // Only the stacks that something was born on are kept, with their ancestors.
    std::uint32_t stack_index(StackId node_id) {
        const StackId stack = machine_.stacks.without_line(node_id);
        if (stack_indices_.empty()) {
            stack_indices_.resize(machine_.stacks.nodes().size());
            tables_.stacks.push_back({0, "MAIN", ""});
        }
        const auto index_of = [&](StackId id) -> std::uint32_t& {
            return stack_indices_[static_cast<std::size_t>(id)];
        };
        std::vector<StackId> missing;
        for (StackId id = stack; id != StackId::Main && index_of(id) == 0; id = machine_.stacks[id].parent) {
            missing.push_back(id);
        }
        for (; !missing.empty(); missing.pop_back()) {
            const StackNode& node = machine_.stacks[missing.back()];
            const bytecode::CostCentre& centre = program_.image().cost_centres[node.cost_centre];
            index_of(missing.back()) = static_cast<std::uint32_t>(tables_.stacks.size());
            tables_.stacks.push_back({index_of(node.parent), centre.module + "." + centre.label, centre.span});
        }
        return index_of(stack);
    }

    // The key is the descriptor or the frame layout.
    void set_shape(const void* key, const auto& described) {
        const auto [known, is_new] = shape_indices_.try_emplace(key, tables_.shapes.size());
        if (is_new) tables_.shapes.push_back(shape_of(program_, described));
        object_.shape = known->second;
    }

    void add_pointer(Ref ref) { object_.pointers.push_back(reach(ref.get())); }

    void read_frame(Frame frame) {
        set_shape(frame.layout, frame);
        object_.size_bytes = (frame.layout->size_words + 1) * kWordBytes;
        for (const std::uint32_t index : frame.layout->pointers) add_pointer(frame.pointer(index));
        if (frame.layout->mentions) add_pointer(frame.layout->mentions);
    }

    void read_closure(ObjectId id, Closure& closure) {
        const Descriptor& descriptor = program_.describe(closure);
        set_shape(&descriptor, descriptor);
        object_.size_bytes = size_words(descriptor, closure) * kWordBytes;
        if (const std::optional<Ref> untraced = untraced_pointer(closure)) add_pointer(*untraced);
        switch (descriptor.shape) {
        case rts::Shape::Fields: read_fields(descriptor, closure); break;
        case rts::Shape::Arguments:
        case rts::Shape::Elements: for_each_pointer(program_, closure, [&](Ref& slot) { add_pointer(slot); }); break;
        case rts::Shape::Bytes:
            object_.words.push_back(static_cast<ByteArray&>(closure).size_bytes);
            if (closure.is(Kind::CMemory)) break;
            object_.bytes = static_cast<ByteArray&>(closure).text().substr(0, kMostStoredBytes);
            break;
        case rts::Shape::Frames:
            if (closure.is(Kind::StackChunk)) add_pointer(static_cast<StackChunk&>(closure).below);
            for_each_frame(program_, frame_words(closure), [&](Frame frame) {
                Word* const top = frame.words + frame.layout->size_words + 1;
                object_.pointers.push_back(number({top, frame.link().stack(), true}));
            });
            break;
        }
        if (machine_.heap.is_static(closure)) name_global(id, Anchor::of(closure).static_index);
    }

    void read_fields(const Descriptor& descriptor, Closure& closure) {
        Word* const pointers = closure.words() + descriptor.first_pointer;
        for (Word& slot : std::span(pointers, descriptor.pointer_count)) {
            // The frames of a thread's exception are shown as frames, and not as the array that keeps them.
            const bool is_raised = closure.is(Kind::Thread) && &as_ref(slot) == &static_cast<Thread&>(closure).raised;
            add_pointer(is_raised ? Ref{} : as_ref(slot));
        }
        if (descriptor.mentions) add_pointer(descriptor.mentions);
        const std::vector<Field>& fields = tables_.shapes[object_.shape].fields;
        const auto word_count = std::ranges::count_if(fields, [](const Field& field) { return !field.is_pointer(); });
        object_.words.assign(pointers + descriptor.pointer_count, pointers + descriptor.pointer_count + word_count);
    }

    void name_global(ObjectId id, std::uint32_t index) {
        if (index == bytecode::kNone) return;
        const bytecode::StaticObject& object = program_.image().statics[index];
        if (object.name.empty()) return;
        tables_.globals.push_back({id, object.name});
        if (object.cost_centre != bytecode::kNone) tables_.roots.push_back({id, "the CAF " + object.name, false});
    }

    const Machine& machine_;
    const Program& program_;
    Stacks stacks_;
    Encoder encoder_;
    Tables tables_;
    Object object_;
    std::deque<Unwound> unwound_;
    std::deque<Reached> reached_;
    std::vector<std::uint32_t> stack_indices_;
    std::unordered_map<const void*, std::uint32_t> shape_indices_;
};

}  // namespace

Capture capture(Machine& machine, const Heading& heading, const void* sought) {
    Walk walk(machine, heading, Stacks::Followed);
    walk.add_roots();
    return walk.finish(sought);
}

Capture capture_from(Machine& machine, Closure& closure) {
    Walk walk(machine, {}, Stacks::Skipped);
    walk.reach(&closure);
    return walk.finish(&closure);
}

}  // namespace mc::rts::snapshot
