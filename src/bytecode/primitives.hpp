// The operations that the runtime provides. GHC.Prim gives each its Haskell type.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mc::bytecode {

// What the optimiser may do with a use.
enum class Purity : std::uint8_t {
    Total,    // Cheap and cannot fail: it may be dropped, repeated or run early.
    Partial,  // No effect, but it is costly or needs a guard (division, indexing): it may be dropped.
    Effect,   // Takes a state token.
    Raises,   // Never returns, and takes no state token.
};

// Operands and results leave out state tokens: `p` is a pointer, `w` a word, `d` a double.
// One that may collect is run by Invoke, the others by Compute.
// clang-format off
#define MC_PRIMITIVES(ROW) /* name, spelling, operands, results, purity, may collect */ \
    ROW(IntAdd,      "+#",      "ww", "w", Total,  false) \
    ROW(IntSubtract, "-#",      "ww", "w", Total,  false) \
    ROW(IntMultiply, "*#",      "ww", "w", Total,  false) \
    ROW(IntEqual,    "==#",     "ww", "w", Total,  false) \
    ROW(IntNotEqual, "/=#",     "ww", "w", Total,  false) \
    ROW(Raise,       "raise#",  "p",  "",  Raises, true)
// clang-format on

enum class Primitive : std::uint16_t {
#define MC_ROW(name, ...) name,
    MC_PRIMITIVES(MC_ROW)
#undef MC_ROW
};

struct PrimitiveInfo {
    std::string_view spelling;
    std::string_view operands;
    std::string_view results;
    Purity purity;
    bool may_collect;
};

const PrimitiveInfo& info(Primitive primitive);
std::optional<Primitive> find_primitive(std::string_view spelling);

}  // namespace mc::bytecode
