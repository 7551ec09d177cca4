// The figures that decide what is inlined. Sizes are those of `anf::size_of`.
#pragma once

#include <cstdint>

namespace mc::compiler::optimise {

// A body of this size, plus one for each argument, costs no more than its call.
inline constexpr std::uint32_t kCallSize = 10;

// What inlining is expected to save when the callee applies a known function, branches on a known value, evaluates a
// thunk that then need not be built, or has its result branched on.
inline constexpr std::uint32_t kKnownFunctionDiscount = 50;
inline constexpr std::uint32_t kKnownValueDiscount = 10;
inline constexpr std::uint32_t kThunkDiscount = 6;
inline constexpr std::uint32_t kResultDiscount = 8;

// Even with discounts or an INLINE pragma.
inline constexpr std::uint32_t kMaxInlinedSize = 300;

inline constexpr std::uint32_t kMaxInlinedBlockSize = 2;

// Another sweep is worth its time only if this one changed something for every so many steps.
inline constexpr std::uint32_t kStepsPerChange = 2000;

// How much one sweep may inline into a definition whose source has this size. It also stops recursion through a data
// type, and since it does not grow with what has been inlined, neither does that recursion compound.
constexpr std::int64_t inlining_budget(std::uint32_t size) { return 1500 + std::int64_t{size} * 24; }

}  // namespace mc::compiler::optimise
