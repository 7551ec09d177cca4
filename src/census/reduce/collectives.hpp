// The few operations over all ranks that a job needs. Every rank calls the same ones in the same order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "census/profile/figure.hpp"

namespace mc::census {

// Results arrive on rank 0. A rank that waits sleeps, since others on its host may still be running the program.
class Collectives {
public:
    virtual ~Collectives() = default;

    virtual Rank rank() const = 0;
    virtual std::size_t size() const = 0;
    bool is_root() const { return rank() == Rank{0}; }

    virtual void barrier() = 0;

    // Replaces `bytes` with rank 0's.
    virtual void broadcast(std::string& bytes) = 0;

    // Passes messages up a tree. A rank absorbs one from each of its children and then, unless it is rank 0, emits one.
    using Absorb = std::function<void(const std::string&)>;
    using Emit = std::function<std::string()>;
    virtual void fold(const Absorb& absorb, const Emit& emit) = 0;

    // Item by item, over spans of one length. What is left in them on other ranks than 0 is unspecified.
    virtual void merge_figures(std::span<Figure> figures) = 0;
    virtual void add_up(std::span<std::uint64_t> numbers) = 0;
};

// A member's place in a binomial tree over members 0 to `size` - 1, whose depth is log2(size).
constexpr std::size_t tree_parent(std::size_t member) { return member & (member - 1); }

inline std::vector<std::size_t> tree_children(std::size_t member, std::size_t size) {
    std::vector<std::size_t> children;
    for (std::size_t bit = 1; (member & bit) == 0 && member + bit < size; bit <<= 1) children.push_back(member + bit);
    return children;
}

}  // namespace mc::census
