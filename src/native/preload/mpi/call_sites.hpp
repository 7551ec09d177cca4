// Which stack is calling MPI.
//
// Note [Known stacks]
// Unwinding and then finding the node would cost more than many calls do. But from a given stack pointer, a walk
// depends only on the words that it reads. So we keep the address and value of each, and if they all still hold, the
// stack is the same. No load of that check waits for another. Stacks that start alike are told apart by the first word
// in which they differ, which gives the key of the next one to try. Python's frames are not among those words, so a
// digest of them is part of the first key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "native/preload/mpi/handle_table.hpp"
#include "native/preload/mpi/invocation.hpp"
#include "native/preload/python/frames.hpp"
#include "native/preload/tracker/frame_rule.hpp"
#include "native/preload/tracker/modules.hpp"

namespace mc::native {

// One for each thread. It starts as zeros.
class CallSites {
public:
    // An index of `MpiRecords::sites`, or `kNoIndex` if memory has run out. The records must not be locked.
    [[gnu::always_inline]] std::uint32_t site_of(const Invocation& invocation) {
        if (unloads_seen_ != unload_count.load(std::memory_order_acquire)) [[unlikely]]
            forget_all();
        std::uint64_t key = reinterpret_cast<std::uintptr_t>(invocation.frame) + (invocation.return_address << 24);
        if (python::is_mapped()) [[unlikely]]
            key += python::digest_of_own_frames();
        for (;;) {
            const KnownStack& known = entry_for(key);
            if (known.key != key) return add(key, invocation);
            const StackWord* word = &words_[known.first_word];
            const StackWord* const end = word + known.word_count;
            while (end - word >= 4 && word[0].holds() && word[1].holds() && word[2].holds() && word[3].holds())
                word += 4;
            while (word != end && word->holds()) ++word;
            if (word == end) return known.site;
            key = mixed(key + reinterpret_cast<std::uintptr_t>(word->slot), *word->slot) | 1;
        }
    }

    void forget_all();

private:
    static constexpr unsigned kStackBits = 12;
    static constexpr std::size_t kMostWordsOfStack = 1024;

    struct StackWord {
        bool holds() const { return *slot == value; }

        const std::uintptr_t* slot;
        std::uintptr_t value;
    };

    struct KnownStack {
        std::uint64_t key;
        std::uint32_t site;
        std::uint16_t first_word;
        std::uint16_t word_count;
    };

    struct KnownRule {
        std::uintptr_t address;
        FrameRule rule;
    };

    // Its own, or else an unused one.
    KnownStack& entry_for(std::uint64_t key) {
        std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - kStackBits);
        while (index_[at] != 0 && stacks_[index_[at]].key != key) at = (at + 1) % index_.size();
        last_probe_ = at;
        return stacks_[index_[at]];
    }

    std::uint32_t add(std::uint64_t key, const Invocation& invocation);
    std::size_t note_words(const std::uintptr_t* frame);
    void forget_stacks();

    std::uint32_t unloads_seen_;
    std::size_t last_probe_;
    std::size_t stack_count_;
    std::size_t word_count_;
    std::array<std::uint16_t, std::size_t{1} << kStackBits> index_;
    std::array<KnownRule, 512> rules_;
    std::array<Place, 513> places_;
    std::array<KnownStack, std::size_t{1} << (kStackBits - 1)> stacks_;  // The first is not used.
    std::array<StackWord, std::size_t{1} << 15> words_;
};

}  // namespace mc::native
