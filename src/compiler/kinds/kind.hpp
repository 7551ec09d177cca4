// Kinds and their unification. An unlifted type has the kind `*` like any other.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::kinds {

struct Kind {
    enum class Sort : std::uint8_t { Type, Constraint, Arrow, Constructor, Application, Unknown };
    Sort sort;
    Kind* parameter = nullptr;  // Of an Arrow; the function of an Application.
    Kind* result = nullptr;     // Of an Arrow; the argument of an Application.
    Kind* solution = nullptr;   // Of an Unknown, once it has one.
    const types::TypeConstructor* constructor = nullptr;
};

// Never an Unknown that has a solution.
Kind* resolve(Kind* kind);
std::size_t arity_of(Kind* kind);
// The result after every arrow.
Kind* final_result(Kind* kind);
bool has_unknown(Kind* kind);

enum class Unified : std::uint8_t { Yes, Mismatch, Infinite };
Unified unify(Kind* left, Kind* right);

// Names the unknowns k, k1, k2... alike in all the kinds that it prints.
class KindPrinter {
public:
    std::string operator()(Kind* kind);

private:
    std::unordered_map<const Kind*, std::size_t> numbers_;
};

// Owns kinds, and turns them to and from the types as which the environment keeps them.
class KindTable {
public:
    explicit KindTable(types::Environment& environment) : environment_(environment) {}

    Kind* type() { return &type_; }
    Kind* constraint() { return &constraint_; }
    Kind* arrow(Kind* parameter, Kind* result) {
        return &kinds_.emplace_back(Kind{Kind::Sort::Arrow, parameter, result});
    }
    Kind* unknown() { return &kinds_.emplace_back(Kind{Kind::Sort::Unknown}); }
    Kind* apply(Kind* function, Kind* argument);

    // Each unknown becomes a variable.
    const types::Type* generalise(Kind* kind);

    // Each variable that has no meaning yet is given an unknown. So is a stuck family.
    using Meanings = std::vector<std::pair<const types::Type*, Kind*>>;
    Kind* instantiate(const types::Type* kind, Meanings& meanings);
    Kind* instantiate(const types::Type* kind);

private:
    const types::Type* generalise(Kind* kind, std::unordered_map<const Kind*, const types::Type*>& variables);

    types::Environment& environment_;
    Kind type_{Kind::Sort::Type};
    Kind constraint_{Kind::Sort::Constraint};
    std::deque<Kind> kinds_;
};

}  // namespace mc::compiler::kinds
