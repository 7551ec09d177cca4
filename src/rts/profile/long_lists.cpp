#include "rts/profile/long_lists.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "rts/program/layout.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kLeastLongListCells = 64;  // A lazy ByteString of 2 MB.
constexpr std::size_t kMostListBirths = 16;
constexpr std::size_t kSearchedThreads = 16;
constexpr std::size_t kSearchedFramesPerChunk = 256;
constexpr std::size_t kSearchedObjects = 2'000;

// See Note [Mentions].
bool mentions_itself(const Program& program, std::size_t caf) {
    const bytecode::Image& image = program.image();
    const Ref mentions = program.descriptor_for(image.statics[caf].description).mentions;
    const Closure* const self = program.statics()[caf].get();
    std::unordered_set<const Closure*> seen;
    std::vector<Closure*> pending;
    if (mentions) pending.push_back(mentions.get());
    while (!pending.empty()) {
        Closure& next = *pending.back();
        pending.pop_back();
        if (&next == self) return true;
        // What another CAF has become is in the heap.
        if (next.is(Kind::Indirection) || !seen.insert(&next).second) continue;
        for_each_pointer(program, next, [&](Ref target) { pending.push_back(target.get()); });
    }
    return false;
}

class ListSearch {
public:
    ListSearch(const Machine& machine, std::uint64_t live_bytes)
        : machine_(machine), program_(machine.program), cells_left_(live_bytes / kWordBytes) {}

    std::vector<LongList> run() && {
        search_cafs();
        const std::span<Thread* const> threads = machine_.scheduler.threads();
        for (const Thread* thread : threads.first(std::min(threads.size(), kSearchedThreads))) search_stack(*thread);
        for (; !pending_.empty(); pending_.pop_front()) {
            Closure& object = *pending_.front();
            const bool is_users = is_users_code(program_.describe(object));
            for_each_pointer(program_, object, [&](Ref target) { meet(target, is_users); });
        }
        return std::move(found_);
    }

private:
    bool is_users_code(const Descriptor& descriptor) const {
        return descriptor.description != nullptr && descriptor.kind != Kind::Constructor &&
               !program_.image().procedures[descriptor.description->procedure].span.empty();
    }

    void search_cafs() {
        const bytecode::Image& image = program_.image();
        for (std::size_t index = 0; index < image.statics.size(); ++index) {
            Closure& caf = *program_.statics()[index];
            if (image.statics[index].cost_centre == bytecode::kNone || !caf.is(Kind::Indirection)) continue;
            Closure& value = *static_cast<Indirection&>(caf).target;
            if (is_list_cell(program_.describe(value)) && follow(value))
                found_.back().is_memo = mentions_itself(program_, index);
        }
    }

    // Whoever waits to use a list again is near one end of the stack or the other.
    void search_stack(const Thread& thread) {
        for (Ref chunk = thread.stack; chunk; chunk = chunk.get<StackChunk>()->below) {
            if (chunk != thread.stack && chunk.get<StackChunk>()->below) continue;
            std::deque<Frame> frames;
            for_each_frame(program_, frame_words(*chunk), [&](Frame frame) {
                frames.push_back(frame);
                if (frames.size() > kSearchedFramesPerChunk) frames.pop_front();
            });
            for (const Frame frame : frames) {
                const bytecode::Frame* const code = program_.image_frame(frame);
                for_each_pointer(frame, [&](Ref target) { meet(target, code != nullptr && !code->span.empty()); });
            }
        }
    }

    // A library that goes over its argument twice is no fault of the user's.
    void meet(Ref target, bool is_from_users_code) {
        if (!machine_.heap.can_move(*target)) return;
        const Descriptor& descriptor = program_.describe(*target);
        if (is_list_cell(descriptor) && is_from_users_code && follow(*target)) return;
        if (descriptor.shape != Shape::Elements && seen_.size() < kSearchedObjects && seen_.insert(target.get()).second)
            pending_.push_back(target.get());
    }

    bool follow(Closure& head) {
        if (!heads_.insert(&head).second) return false;
        LongList list;
        Closure* cell = &head;
        std::uint64_t length = 0;
        for (const std::uint32_t cons = head.descriptor(); cell->descriptor() == cons; ++length) {
            if (cells_left_ == 0) return false;  // It may be a cycle.
            --cells_left_;
            if (list.births.size() < kMostListBirths &&
                std::ranges::find(list.births, cell->birth) == list.births.end())
                list.births.push_back(cell->birth);
            cell = as_ref(cell->words()[2]).get();
            while (cell->is(Kind::Indirection)) cell = static_cast<Indirection*>(cell)->target.get();
            if (cell == &head) return false;
        }
        if (length < kLeastLongListCells) return false;
        list.is_finished = program_.kind(*cell) == Kind::Constructor;
        found_.push_back(std::move(list));
        return true;
    }

    const Machine& machine_;
    const Program& program_;
    std::uint64_t cells_left_;
    std::deque<Closure*> pending_;
    std::unordered_set<const Closure*> seen_;
    std::unordered_set<const Closure*> heads_;
    std::vector<LongList> found_;
};

}  // namespace

std::vector<LongList> find_long_lists(const Machine& machine, std::uint64_t live_bytes) {
    return ListSearch(machine, live_bytes).run();
}

}  // namespace mc::rts
