// Turning copies that happen all at once into copies that happen in order.
#pragma once

#include <cstdint>
#include <vector>

namespace mc::rts {

struct Move {
    std::uint32_t to;
    std::uint32_t from;
};

// No two moves have the same destination, and the spare register, which breaks cycles, is above all theirs.
std::vector<Move> order_moves(const std::vector<Move>& parallel, std::uint32_t spare);

}  // namespace mc::rts
