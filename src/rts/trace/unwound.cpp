#include "rts/trace/unwound.hpp"

#include <algorithm>

namespace mc::rts {
namespace {

enum UnwoundSlot : std::size_t { kTrailSlot, kWordsSlot, kExceptionSlot, kEarlierSlot, kFirstPointerSlot };

constexpr std::size_t kMostUnwoundWords = std::size_t{1} << 16U;

bool has_frames(Ref raised) { return raised && raised->is(Kind::FrozenArray); }

// The frames of one array, newest first, with their pointers as the collector has left them.
void restore_frames(const Program& program, Array& kept, std::vector<std::vector<Word>>& frames) {
    ByteArray& bytes = *kept.elements()[kWordsSlot].get<ByteArray>();
    Word* word = reinterpret_cast<Word*>(bytes.bytes());
    const Ref* pointer = kept.elements().data() + kFirstPointerSlot;
    for (Word* const end = word + bytes.size_bytes / kWordBytes; word != end;) {
        const FrameLayout* const layout = program.frame_below(word + 1).layout;
        std::vector<Word>& frame = frames.emplace_back(word + 1, word + 1 + layout->size_words);
        frame.push_back(*word);
        word += frame.size();
        for_each_pointer(Frame{frame.data(), layout}, [&](Ref& slot) { slot = *pointer++; });
    }
}

}  // namespace

UnwoundWriter::UnwoundWriter(const Machine& machine, Ref exception, Ref earlier)
    : room_words_(std::min(kMostUnwoundWords, machine.options.max_heap_bytes.value_or(UINT64_MAX) / 128)),
      pointers_(kFirstPointerSlot, machine.program.nothing()) {
    pointers_[kExceptionSlot] = exception;
    if (has_frames(earlier)) pointers_[kEarlierSlot] = earlier;
}

void UnwoundWriter::add(Frame frame) {
    if (words_.size() >= room_words_) return;
    words_.push_back(frame.link().bits);
    words_.insert(words_.end(), frame.words, frame.words + frame.layout->size_words);
    for_each_pointer(frame, [&](Ref& slot) { pointers_.push_back(slot); });
}

Ref UnwoundWriter::finish(Machine& machine, ByteArray& trail) {
    auto& words = machine.make<ByteArray>(Kind::ByteArray, kWordsOf<ByteArray> + words_.size());
    words.size_bytes = words_.size() * kWordBytes;
    std::ranges::copy(words_, reinterpret_cast<Word*>(words.bytes()));
    pointers_[kTrailSlot] = Ref::unlifted(&trail);
    pointers_[kWordsSlot] = Ref::unlifted(&words);

    auto& kept = machine.make<Array>(Kind::FrozenArray, Array::words_for(pointers_.size()));
    kept.count = pointers_.size();
    std::ranges::copy(pointers_, kept.elements().begin());
    std::ranges::fill(kept.cards(), 0);
    return Ref::unlifted(&kept);
}

ByteArray* trail_of(Ref raised) {
    if (has_frames(raised)) raised = raised.get<Array>()->elements()[kTrailSlot];
    return raised->is(Kind::ByteArray) ? raised.get<ByteArray>() : nullptr;
}

Unwound::Unwound(const Program& program, Ref raised) {
    if (!has_frames(raised)) return;
    exception_ = raised.get<Array>()->elements()[kExceptionSlot];
    memory_.resize(kWordsOf<Anchor> + kWordsOf<Suspension>);
    for (; has_frames(raised); raised = raised.get<Array>()->elements()[kEarlierSlot]) {
        std::vector<std::vector<Word>> frames;
        restore_frames(program, *raised.get<Array>(), frames);
        for (; !frames.empty(); frames.pop_back()) {
            memory_.insert(memory_.end(), frames.back().begin(), frames.back().end());
        }
    }
    frames_ = reinterpret_cast<Suspension*>(memory_.data() + kWordsOf<Anchor>);
    frames_->become(Kind::Suspension);
    frames_->frame_words = memory_.size() - kWordsOf<Anchor> - kWordsOf<Suspension>;
}

}  // namespace mc::rts
