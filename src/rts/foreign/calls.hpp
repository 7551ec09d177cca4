// Calls of C, and functions that C can call. See Note [Calling C].
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "rts/closure/closure.hpp"

namespace mc::rts {

struct Signature;

class Calls {
public:
    // Is given the callback's tag and then C's arguments.
    using Handler = std::function<Word(std::span<const Word>)>;

    Calls();
    Calls(const Calls&) = delete;
    Calls& operator=(const Calls&) = delete;
    ~Calls();

    // The letters are known by their address, so they must be a literal.
    Signature& signature(const char* letters);

    // Of the next call.
    Word& argument(std::size_t index) {
        if (index >= arguments_.size()) arguments_.resize(index + 1);
        return arguments_[index];
    }
    Word call(Word function, Signature& signature);

    // Gives the address for C, which may call it only during `call`. Throws std::bad_alloc.
    Word new_callback(Signature& signature, Word tag, Handler handler);
    // Gives its tag, or 0 if there is no callback at that address.
    Word free_callback(Word address);

private:
    struct Callback;

    std::unordered_map<const char*, std::unique_ptr<Signature>> signatures_;
    std::unordered_map<Word, std::unique_ptr<Callback>> callbacks_;
    std::vector<Word> arguments_;
};

}  // namespace mc::rts
