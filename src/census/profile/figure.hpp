// One quantity over a set of ranks. All in integers, so that merging is exactly commutative and associative.
#pragma once

#include <algorithm>
#include <cstdint>

namespace mc::census {

enum class Rank : std::uint32_t {};
inline constexpr Rank kNoRank{UINT32_MAX};  // Sorts after every real rank.

constexpr std::uint32_t number_of(Rank rank) { return static_cast<std::uint32_t>(rank); }

// Two words and not `__int128`, whose alignment MPI does not promise for the buffers that it hands to an operation.
struct Wide {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const Wide&) const = default;
};

constexpr Wide operator+(const Wide& a, const Wide& b) {
    const std::uint64_t low = a.low + b.low;
    return {low, a.high + b.high + (low < a.low ? 1 : 0)};
}

constexpr Wide square(std::uint64_t value) {
    const __uint128_t product = static_cast<__uint128_t>(value) * value;
    return {static_cast<std::uint64_t>(product), static_cast<std::uint64_t>(product >> 64)};
}

// A rank whose value is 0 adds nothing, so `Figure{}` stands for any number of such ranks and is the identity.
struct Figure {
    std::uint64_t sum = 0;
    std::uint64_t least_positive = 0;
    std::uint64_t max = 0;
    Wide sum_of_squares;
    Rank max_rank = kNoRank;
    std::uint32_t positive_ranks = 0;

    static constexpr Figure of(Rank rank, std::uint64_t value) {
        return value == 0 ? Figure{} : Figure{value, value, value, square(value), rank, 1};
    }

    constexpr std::uint64_t min(std::uint64_t rank_count) const {
        return positive_ranks == rank_count ? least_positive : 0;
    }

    bool operator==(const Figure&) const = default;
};

constexpr Figure merge(const Figure& a, const Figure& b) {
    if (a.positive_ranks == 0) return b;
    if (b.positive_ranks == 0) return a;
    // A tie goes to the lower rank; otherwise the report would depend on the order of arrival.
    const bool a_is_max = a.max != b.max ? a.max > b.max : a.max_rank < b.max_rank;
    return {.sum = a.sum + b.sum,
            .least_positive = std::min(a.least_positive, b.least_positive),
            .max = std::max(a.max, b.max),
            .sum_of_squares = a.sum_of_squares + b.sum_of_squares,
            .max_rank = a_is_max ? a.max_rank : b.max_rank,
            .positive_ranks = a.positive_ranks + b.positive_ranks};
}

}  // namespace mc::census
