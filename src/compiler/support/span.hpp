// A stretch of source text.
#pragma once

#include <cstdint>

#include "compiler/support/symbol.hpp"

namespace mc::compiler {

// Both count from 1. A column counts code points, and a tab advances to the next stop of 8.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    auto operator<=>(const Position&) const = default;
};

struct Span {
    Symbol file;  // As the user wrote it; empty for generated code.
    Position first;
    Position last;  // Inclusive.

    bool operator==(const Span&) const = default;

    Span to(const Span& end) const { return {file, first, end.last}; }

    // GHC's spelling: `f.hs:8:1`, `f.hs:8:1-12`, `f.hs:(3,1)-(4,9)` or `<no location info>`.
    std::string describe() const;

    template <class Archive>
    void fields(Archive& archive) {
        archive(file, first.line, first.column, last.line, last.column);
    }
};

}  // namespace mc::compiler
