// Note [C finalizers]
// Each has a number, by which it is run at most once. A weak pointer stands for it in the heap. In place of an action,
// that has an array of two: the number, in a byte array, and an object that must last until the finalizer has run. The
// collection that finds the key dead runs it before any census, which therefore does not count what it frees.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rts/closure/objects.hpp"

namespace mc::rts {

class CFinalizers {
public:
    struct Finalizer {
        Word function;
        Word pointer;
        std::optional<Word> environment;
    };

    Word add(const Finalizer& finalizer);
    void run(Word number);

    // These run the newest first. The first takes C's out of the finalizers of dead weak pointers.
    void run_those_among(std::vector<Ref>& finalizers);
    void run_all();

private:
    std::map<Word, Finalizer> pending_;
    Word count_ = 0;
};

}  // namespace mc::rts
