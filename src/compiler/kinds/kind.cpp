#include "compiler/kinds/kind.hpp"

#include <utility>

namespace mc::compiler::kinds {
namespace {

constexpr auto kFirstVariableCode = static_cast<std::uint32_t>(Kind::Sort::Unknown);

bool occurs(const Kind* unknown, Kind* kind) {
    kind = resolve(kind);
    if (kind->sort != Kind::Sort::Arrow) return kind == unknown;
    return occurs(unknown, kind->parameter) || occurs(unknown, kind->result);
}

void encode(Kind* kind, std::unordered_map<const Kind*, std::uint32_t>& variables, KindScheme& scheme) {
    kind = resolve(kind);
    if (kind->sort == Kind::Sort::Unknown) {
        scheme.push_back(variables.try_emplace(kind, kFirstVariableCode + variables.size()).first->second);
        return;
    }
    scheme.push_back(static_cast<std::uint32_t>(kind->sort));
    if (kind->sort != Kind::Sort::Arrow) return;
    encode(kind->parameter, variables, scheme);
    encode(kind->result, variables, scheme);
}

}  // namespace

Kind* resolve(Kind* kind) {
    Kind* root = kind;
    while (root->solution != nullptr) root = root->solution;
    while (kind != root) kind = std::exchange(kind->solution, root);
    return root;
}

std::size_t arity_of(Kind* kind) {
    std::size_t arity = 0;
    for (kind = resolve(kind); kind->sort == Kind::Sort::Arrow; kind = resolve(kind->result)) ++arity;
    return arity;
}

Kind* final_result(Kind* kind) {
    kind = resolve(kind);
    while (kind->sort == Kind::Sort::Arrow) kind = resolve(kind->result);
    return kind;
}

Unified unify(Kind* left, Kind* right) {
    left = resolve(left);
    right = resolve(right);
    if (left == right) return Unified::Yes;
    if (right->sort == Kind::Sort::Unknown) std::swap(left, right);
    if (left->sort == Kind::Sort::Unknown) {
        if (occurs(left, right)) return Unified::Infinite;
        left->solution = right;
        return Unified::Yes;
    }
    if (left->sort != Kind::Sort::Arrow || right->sort != Kind::Sort::Arrow) return Unified::Mismatch;
    const Unified parameters = unify(left->parameter, right->parameter);
    return parameters == Unified::Yes ? unify(left->result, right->result) : parameters;
}

std::string KindPrinter::operator()(Kind* kind) {
    kind = resolve(kind);
    switch (kind->sort) {
    case Kind::Sort::Type: return "*";
    case Kind::Sort::Constraint: return "Constraint";
    case Kind::Sort::Unknown: {
        const std::size_t number = numbers_.try_emplace(kind, numbers_.size()).first->second;
        return number == 0 ? "k" : "k" + std::to_string(number);
    }
    case Kind::Sort::Arrow: break;
    }
    std::string parameter = (*this)(kind->parameter);
    if (arity_of(kind->parameter) > 0) parameter = "(" + parameter + ")";
    return parameter + " -> " + (*this)(kind->result);
}

KindScheme KindTable::generalise(Kind* kind) {
    std::unordered_map<const Kind*, std::uint32_t> variables;
    KindScheme scheme;
    encode(kind, variables, scheme);
    return scheme;
}

Kind* KindTable::instantiate(const KindScheme& scheme) {
    auto next = scheme.begin();
    std::vector<Kind*> unknowns;
    return decode(next, unknowns);
}

Kind* KindTable::decode(KindScheme::const_iterator& next, std::vector<Kind*>& unknowns) {
    const std::uint32_t code = *next++;
    if (code >= kFirstVariableCode) {
        if (code - kFirstVariableCode == unknowns.size()) unknowns.push_back(unknown());
        return unknowns[code - kFirstVariableCode];
    }
    const auto sort = static_cast<Kind::Sort>(code);
    if (sort != Kind::Sort::Arrow) return sort == Kind::Sort::Type ? type() : constraint();
    Kind* parameter = decode(next, unknowns);
    return arrow(parameter, decode(next, unknowns));
}

}  // namespace mc::compiler::kinds
