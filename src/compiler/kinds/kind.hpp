// Kinds and their unification. An unlifted type has the kind `*` like any other.
#pragma once

#include <deque>

#include "compiler/kinds/kinds.hpp"

namespace mc::compiler::kinds {

struct Kind {
    enum class Sort : std::uint8_t { Type, Constraint, Arrow, Unknown };

    Sort sort;
    Kind* parameter = nullptr;
    Kind* result = nullptr;
    Kind* solution = nullptr;  // Of an Unknown, once it has one.
};

// Never an Unknown that has a solution.
Kind* resolve(Kind* kind);
std::size_t arity_of(Kind* kind);
// The result after every arrow.
Kind* final_result(Kind* kind);

enum class Unified : std::uint8_t { Yes, Mismatch, Infinite };
Unified unify(Kind* left, Kind* right);

// Names the unknowns k, k1, k2... alike in all the kinds that it prints.
class KindPrinter {
public:
    std::string operator()(Kind* kind);

private:
    std::unordered_map<const Kind*, std::size_t> numbers_;
};

// Owns kinds.
class KindTable {
public:
    Kind* type() { return &type_; }
    Kind* constraint() { return &constraint_; }
    Kind* arrow(Kind* parameter, Kind* result) {
        return &kinds_.emplace_back(Kind{Kind::Sort::Arrow, parameter, result});
    }
    Kind* unknown() { return &kinds_.emplace_back(Kind{Kind::Sort::Unknown}); }

    // Each part becomes the number of its Sort, and the nth unknown that of `Unknown` plus n.
    static KindScheme generalise(Kind* kind);
    Kind* instantiate(const KindScheme& scheme);

private:
    Kind* decode(KindScheme::const_iterator& next, std::vector<Kind*>& unknowns);

    Kind type_{Kind::Sort::Type};
    Kind constraint_{Kind::Sort::Constraint};
    std::deque<Kind> kinds_;
};

}  // namespace mc::compiler::kinds
