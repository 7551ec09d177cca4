#include "compiler/kinds/kind.hpp"

#include <algorithm>
#include <utility>

namespace mc::compiler::kinds {
namespace {

bool occurs(const Kind* unknown, Kind* kind) {
    kind = resolve(kind);
    if (kind->parameter == nullptr) return kind == unknown;
    return occurs(unknown, kind->parameter) || occurs(unknown, kind->result);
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

bool has_unknown(Kind* kind) {
    kind = resolve(kind);
    return kind->parameter != nullptr ? has_unknown(kind->parameter) || has_unknown(kind->result)
                                      : kind->sort == Kind::Sort::Unknown;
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
    if (left->sort != right->sort || left->constructor != right->constructor) return Unified::Mismatch;
    if (left->parameter == nullptr) return Unified::Yes;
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
    case Kind::Sort::Constructor: return kind->constructor->name.text.str();
    case Kind::Sort::Application: {
        const std::string function = (*this)(kind->parameter);
        const std::string argument = (*this)(kind->result);
        if (function == "[]") return "[" + argument + "]";
        return function + (resolve(kind->result)->parameter != nullptr ? " (" + argument + ")" : " " + argument);
    }
    case Kind::Sort::Arrow: break;
    }
    std::string parameter = (*this)(kind->parameter);
    if (arity_of(kind->parameter) > 0) parameter = "(" + parameter + ")";
    return parameter + " -> " + (*this)(kind->result);
}

Kind* KindTable::apply(Kind* function, Kind* argument) {
    function = resolve(function);
    const types::TypeConstructor* head = function->constructor;
    if (head != nullptr && head->name.text == "TYPE" && head->name.module == "GHC.Types") return type();
    if (function->sort == Kind::Sort::Application && resolve(function->parameter)->constructor == environment_.arrow())
        return arrow(function->result, argument);
    return &kinds_.emplace_back(Kind{Kind::Sort::Application, function, argument});
}

const types::Type* KindTable::generalise(Kind* kind) {
    std::unordered_map<const Kind*, const types::Type*> variables;
    return generalise(kind, variables);
}

const types::Type* KindTable::generalise(Kind* kind, std::unordered_map<const Kind*, const types::Type*>& variables) {
    kind = resolve(kind);
    switch (kind->sort) {
    case Kind::Sort::Type: return environment_.type_kind();
    case Kind::Sort::Constraint: return environment_.constraint_kind();
    case Kind::Sort::Constructor: return kind->constructor;
    case Kind::Sort::Unknown: {
        const types::Type*& variable = variables[kind];
        if (variable == nullptr) variable = types::make_variable(environment_.arena(), {Symbol(), Symbol("k")});
        return variable;
    }
    case Kind::Sort::Arrow:
    case Kind::Sort::Application: break;
    }
    const types::Type* left = generalise(kind->parameter, variables);
    const types::Type* right = generalise(kind->result, variables);
    return kind->sort == Kind::Sort::Arrow ? environment_.function_kind(left, right)
                                           : types::make_application(environment_.arena(), left, right);
}

Kind* KindTable::instantiate(const types::Type* kind) {
    Meanings meanings;
    return instantiate(kind, meanings);
}

Kind* KindTable::instantiate(const types::Type* kind, Meanings& meanings) {
    kind = types::under_foralls(kind);
    if (kind == environment_.type_kind()) return type();
    if (kind == environment_.constraint_kind()) return constraint();
    if (const std::optional<types::Arrow> parts = types::as_function(kind)) {
        Kind* parameter = instantiate(parts->parameter, meanings);
        return arrow(parameter, instantiate(parts->result, meanings));
    }
    if (const auto* application = kind->as<types::Application>()) {
        Kind* function = instantiate(application->function, meanings);
        return apply(function, instantiate(application->argument, meanings));
    }
    if (const auto* constructor = kind->as<types::TypeConstructor>())
        return &kinds_.emplace_back(Kind{.sort = Kind::Sort::Constructor, .constructor = constructor});
    const auto found = std::ranges::find(meanings, kind, &Meanings::value_type::first);
    return found != meanings.end() ? found->second : meanings.emplace_back(kind, unknown()).second;
}

}  // namespace mc::compiler::kinds
