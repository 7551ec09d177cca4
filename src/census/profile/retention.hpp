// Why the heap is alive: its dominator tree, with like objects grouped, from named roots down.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "census/profile/catalogue.hpp"
#include "census/profile/figure.hpp"

namespace mc::census {

// With what `Step::name` holds. The numbers are stored in files, so they never change.
enum class StepKind : std::uint32_t {
    Heap = 0,  // The top of the tree, whose children are the roots.

    Thread = 1,         // `main thread`, `thread "logger"`
    BlockedThread = 2,  // Likewise, for one that waits for another thread.
    Caf = 3,            // The binding.
    Global = 4,         // The symbol.
    ThreadLocal = 5,    // The symbol, or the thread.
    Remote = 6,         // Who it is held for: `rank 3`.
    Runtime = 7,        // Any other root, in plain words: `weak pointers`.
    Shared = 8,         // Several roots, of which none is enough to free it: `main thread and CAF table`.
    Unreachable = 9,    // Nothing: no root leads to it.

    Frame = 16,     // Below a thread: the function whose frames hold it.
    Data = 17,      // The constructor, or the kind of block.
    Thunk = 18,     // The binding that its code is part of.
    Function = 19,  // Likewise.
    Mutable = 20,   // `IORef`, `MVar`, `mutable array`
    Buffer = 21,    // An array that only small slices keep: the function that made the slices.
};

// What the runtime saw of a step's objects that their dominators do not show. The numbers are stored in files.
enum class Trait : std::uint32_t {
    None = 0,
    Chained = 1,         // Thunks, most of which need a like thunk first.
    KeptList = 2,        // Cells of a list that waiting code kept from its head while other code produced it.
    UnfinishedList = 3,  // The same, for a list whose end had not been reached when it was last seen.
};

// A root, or objects of one kind that one function made.
struct Step {
    StepKind kind = StepKind::Heap;
    std::string name{};
    std::string span{};  // Of the root or of the object's own code, if that is the user's.
    Frame maker{};       // The top of the birth stack; empty for none.
    Trait trait = Trait::None;

    auto operator<=>(const Step&) const = default;
};

// In words, without the maker: `CAF table`, `thunk of step`.
std::string step_name(const Step& step);

using HolderId = std::uint32_t;
inline constexpr HolderId kWholeHeap = 0;

// Note [Holders]
// A holder is the objects of one step that the objects of its parent dominate: without those, they would be garbage.
// Recursion is folded, as in a cost-centre stack. An object whose step is on the path already joins that holder, so a
// list or a chain of thunks is one holder, whose `longest_chain` says how deep it goes.
template <class Number>
struct Holder {
    HolderId parent = kWholeHeap;  // Less than the holder's own id, but for the whole heap, which is its own parent.
    Step step{};
    Number own_bytes{};       // With those of descendants that were too small to keep apart.
    Number retained_bytes{};  // Its own and all its descendants'.
    Number objects{};
    Number longest_chain{};  // The most of its objects on one path.

    bool operator==(const Holder&) const = default;
};

// Empty if no deep pass was made. Otherwise the first is the whole heap.
using Retention = std::vector<Holder<std::uint64_t>>;
using JobRetention = std::vector<Holder<Figure>>;

// What ranks agree on before they merge their retention; see Note [Dropping keys]. A list of these is canonical: level
// by level, sorted, and with no repeats.
struct HolderKey {
    HolderId parent = kWholeHeap;
    Step step{};
    std::uint64_t weight = 0;  // The most that it retains on any rank.

    bool operator==(const HolderKey&) const = default;
};

std::vector<HolderKey> holder_keys(const Retention& retention, std::size_t limit);
std::vector<HolderKey> merge(std::vector<HolderKey> a, const std::vector<HolderKey>& b, std::size_t limit);

// An item for each key. The bytes of a holder that has no key go to its nearest ancestor that has.
Retention laid_out(const Retention& retention, std::span<const HolderKey> keys);

// With equal paths added up, and only the `limit` holders that retain most.
Retention bounded(const Retention& retention, std::size_t limit);

}  // namespace mc::census
