#include "rts/foreign/finalizers.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace mc::rts {

Word CFinalizers::add(const Finalizer& finalizer) {
    pending_.emplace(++count_, finalizer);
    return count_;
}

// The program has given the function a type, which need not be how C declares it.
__attribute__((no_sanitize("undefined"))) void CFinalizers::run(Word number) {
    const auto node = pending_.extract(number);
    if (node.empty()) return;
    const auto& [function, pointer, environment] = node.mapped();
    if (environment) return std::bit_cast<void (*)(Word, Word)>(function)(*environment, pointer);
    std::bit_cast<void (*)(Word)>(function)(pointer);
}

void CFinalizers::run_those_among(std::vector<Ref>& finalizers) {
    std::vector<Word> numbers;
    std::erase_if(finalizers, [&](Ref finalizer) {
        if (!finalizer->is(Kind::FrozenArray)) return false;
        numbers.push_back(finalizer.get<Array>()->elements()[0]->words()[kWordsOf<ByteArray>]);
        return true;
    });
    std::ranges::sort(numbers, std::greater<>());
    for (const Word number : numbers) run(number);
}

void CFinalizers::run_all() {
    while (!pending_.empty()) run(pending_.rbegin()->first);
}

}  // namespace mc::rts
