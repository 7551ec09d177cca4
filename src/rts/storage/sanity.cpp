#include "rts/storage/sanity.hpp"

#include <utility>

namespace mc::rts {

SanityCheck::SanityCheck(const Heap& heap, const Program& program)
    : heap_(heap), program_(program), remembered_(heap.remembered_.begin(), heap.remembered_.end()) {
    for (const std::vector<Block>* space : {&heap.old_blocks_, &heap.survivor_blocks_, &heap.marked_blocks_}) {
        for (const Block& block : *space) {
            blocks_[reinterpret_cast<Word>(block.begin)] = {block.free, space == &heap.marked_blocks_,
                                                            std::vector<bool>(kBlockWords)};
        }
    }
    for (Closure* closure : heap.old_anchored_) anchored_[closure] = false;
    for (const Ref object : program.statics()) anchored_[object.get()] = false;
    checked_bytes_ = anchored_.size() * kWordBytes;
}

std::string SanityCheck::find_fault(std::span<Closure* const> roots) {
    for (Closure* root : roots) {
        if (const char* fault = check_pointer(Ref::tagged(root, program_.describe(*root).pointer_tag))) {
            return std::string("a root is ") + fault;
        }
    }
    while (!unchecked_.empty()) {
        Closure& closure = *unchecked_.back();
        unchecked_.pop_back();
        if (const char* fault = check_object(closure)) {
            const Descriptor& descriptor = program_.describe(closure);
            const std::string name = descriptor.description != nullptr ? " of " + descriptor.description->name : "";
            return "a " + std::string(info(descriptor.kind).name) + name + " holds " + fault;
        }
    }
    return {};
}

const char* SanityCheck::check_pointer(Ref ref) {
    Closure* const closure = ref.get();
    bool was_visited = false;
    if (const auto block = blocks_.find(ref.bits & ~(kBlockBytes - 1)); block != blocks_.end()) {
        if (closure->words() >= block->second.free) return "a pointer past the end of a block's objects";
        if (block->second.has_marks && !heap_.blocks_.is_marked(closure))
            return "a pointer to an object that was not marked";
        auto mark = block->second.is_visited[ref.bits % kBlockBytes / kWordBytes];
        was_visited = mark;
        mark = true;
    } else if (const auto anchored = anchored_.find(closure); anchored != anchored_.end()) {
        was_visited = std::exchange(anchored->second, true);
    } else {
        return "a pointer to memory that is not in use";
    }
    if ((closure->descriptor_and_flags & ~Closure::kRemembered) != closure->descriptor() ||
        Program::descriptor_index(*closure) >= program_.descriptors().size()) {
        return "a pointer to something with no header";
    }
    if (ref.tag() != program_.describe(*closure).pointer_tag) return "a pointer with the wrong tag";
    if (!was_visited) unchecked_.push_back(closure);
    return nullptr;
}

const char* SanityCheck::check_object(Closure& closure) {
    checked_bytes_ += size_words(program_, closure) * kWordBytes;
    const char* fault = program_.describe(closure).shape == Shape::Frames ? check_frames(closure) : nullptr;
    if (fault != nullptr) return fault;
    for_each_pointer(program_, closure, [&](Ref& slot) {
        if (fault == nullptr) fault = check_pointer(slot);
        if (fault == nullptr) fault = check_barrier(closure, slot);
    });
    return fault;
}

const char* SanityCheck::check_frames(Closure& closure) const {
    const std::span<Word> words = frame_words(closure);
    for (Word* top = words.data() + words.size(); top != words.data();) {
        const Frame frame = program_.frame_below(top);
        if (frame.words < words.data()) return "frames that overrun it";
        if (frame.kind() == FrameKind::Update && !frame.pointer(0)->is(Kind::BlackHole)) {
            return "an update frame for something that is not a black hole";
        }
        top = frame.words;
    }
    return nullptr;
}

const char* SanityCheck::check_barrier(Closure& holder, const Ref& slot) const {
    if (heap_.is_young(holder) || !heap_.is_young(*slot) || holder.is(Kind::Weak)) return nullptr;
    if (!remembered_.contains(&holder)) return "a young object, but is old and not remembered";
    if (program_.describe(holder).shape == Shape::Elements) {
        auto& array = static_cast<Array&>(holder);
        const auto index = static_cast<std::size_t>(&slot - array.elements().data());
        if (array.cards()[index / Array::kCardElements] == 0) return "a young object in a clean card";
    }
    return nullptr;
}

}  // namespace mc::rts
