#include "rts/interpreter/moves.hpp"

#include <utility>

namespace mc::rts {

std::vector<Move> order_moves(const std::vector<Move>& parallel, std::uint32_t spare) {
    constexpr std::uint32_t kSettled = UINT32_MAX;
    struct Register {
        std::uint32_t source = kSettled;
        std::uint32_t readers = 0;
    };
    std::vector<Register> registers(spare);
    for (const Move& move : parallel) {
        if (move.to == move.from) continue;
        registers[move.to].source = move.from;
        ++registers[move.from].readers;
    }

    std::vector<Move> ordered;
    for (const Move& move : parallel) {
        for (std::uint32_t to = move.to; registers[to].source != kSettled && registers[to].readers == 0;) {
            const std::uint32_t from = std::exchange(registers[to].source, kSettled);
            ordered.push_back({to, from});
            --registers[from].readers;
            to = from;
        }
    }
    // Only cycles are left.
    for (const Move& move : parallel) {
        if (registers[move.to].source == kSettled) continue;
        ordered.push_back({spare, move.to});
        for (std::uint32_t to = move.to; registers[to].source != kSettled;) {
            const std::uint32_t from = std::exchange(registers[to].source, kSettled);
            ordered.push_back({to, from == move.to ? spare : from});
            to = from;
        }
    }
    return ordered;
}

}  // namespace mc::rts
