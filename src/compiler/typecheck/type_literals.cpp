#include "compiler/typecheck/type_literals.hpp"

#include <gmpxx.h>

#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::types {
namespace {

constexpr std::string_view kNaturalsModule = "GHC.TypeNats";

// A power with more bits stays stuck.
constexpr unsigned long kMostPowerBits = 1'000'000;

std::optional<mpz_class> natural_value(const Type* type) {
    const auto* literal = resolve(type)->as<TypeConstructor>();
    if (literal == nullptr || !ast::is_natural(literal->name)) return std::nullopt;
    return mpz_class(literal->name.text.str(), 10);
}

std::optional<std::string> symbol_value(const Type* type) {
    const auto* literal = resolve(type)->as<TypeConstructor>();
    if (literal == nullptr || !ast::is_symbol(literal->name)) return std::nullopt;
    return std::string(ast::symbol_text(literal->name));
}

const Type* natural_type(const mpz_class& value, Environment& environment) {
    return &environment.declare_type(ast::builtin_name(value.get_str()));
}

const Type* promoted_type(std::string_view constructor, Environment& environment) {
    return &environment.declare_type(ast::promoted_name(ast::builtin_name(constructor)));
}

const Type* ordering_type(int comparison, Environment& environment) {
    return promoted_type(comparison < 0 ? "LT" : comparison == 0 ? "EQ" : "GT", environment);
}

std::optional<mpz_class> calculate(std::string_view name, const mpz_class& left, const mpz_class& right) {
    if (name == "+") return left + right;
    if (name == "*") return left * right;
    if (name == "-" && left >= right) return left - right;
    if (name == "Div" && right != 0) return left / right;
    if (name == "Mod" && right != 0) return left % right;
    if (name != "^" || right * mpz_sizeinbase(left.get_mpz_t(), 2) > kMostPowerBits) return std::nullopt;
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), left.get_mpz_t(), right.get_ui());
    return power;
}

// The identities that hold whatever the other operand is.
const Type* reduce_by_identity(std::string_view name, const Types& operands, Environment& environment) {
    const auto is = [&](std::size_t side, int value) { return natural_value(operands[side]) == value; };
    for (std::size_t side = 0; side < 2; ++side) {
        if ((name == "+" && is(side, 0)) || (name == "*" && is(side, 1))) return operands[1 - side];
        if (name == "*" && is(side, 0)) return operands[side];
    }
    if ((name == "-" && is(1, 0)) || ((name == "^" || name == "Div") && is(1, 1)) || (name == "^" && is(0, 1)))
        return operands[0];
    if (name == "^" && is(1, 0)) return natural_type(1, environment);
    if (name == "Mod" && is(1, 1)) return natural_type(0, environment);
    if (name == "<=?" && (is(0, 0) || same_type(operands[0], operands[1]))) return promoted_type("True", environment);
    return name == "CmpNat" && same_type(operands[0], operands[1]) ? ordering_type(0, environment) : nullptr;
}

const Type* reduce_naturals(std::string_view name, const Types& operands, Environment& environment) {
    const std::optional<mpz_class> left = natural_value(operands.front());
    if (name == "Log2")
        return left && *left > 0 ? natural_type(mpz_sizeinbase(left->get_mpz_t(), 2) - 1, environment) : nullptr;
    const std::optional<mpz_class> right = natural_value(operands.back());
    if (!left || !right) return reduce_by_identity(name, operands, environment);
    if (name == "<=?") return promoted_type(*left <= *right ? "True" : "False", environment);
    if (name == "CmpNat") return ordering_type(cmp(*left, *right), environment);
    const std::optional<mpz_class> result = calculate(name, *left, *right);
    return result ? natural_type(*result, environment) : nullptr;
}

const Type* reduce_symbols(std::string_view name, const Types& operands, Environment& environment) {
    const std::optional<std::string> left = symbol_value(operands.front());
    const std::optional<std::string> right = symbol_value(operands.back());
    if (name == "CmpSymbol") {
        if (left && right) return ordering_type(left->compare(*right), environment);
        return same_type(operands[0], operands[1]) ? ordering_type(0, environment) : nullptr;
    }
    if (name != "AppendSymbol") return nullptr;
    if (left && right) return &environment.declare_type(ast::symbol_name(*left + *right));
    return left && left->empty() ? operands[1] : right && right->empty() ? operands[0] : nullptr;
}

}  // namespace

const Type* reduce_built_in(const FamilyApplication& application, Environment& environment) {
    const Name& name = application.constructor->name;
    if (name.module == kNaturalsModule) return reduce_naturals(name.text.view(), application.arguments, environment);
    return name.module == "GHC.TypeLits" ? reduce_symbols(name.text.view(), application.arguments, environment)
                                         : nullptr;
}

std::vector<std::pair<const Type*, const Type*>> invert_built_in(const FamilyApplication& application,
                                                                 const Type* result, Environment& environment) {
    const Name& name = application.constructor->name;
    if (name.module != kNaturalsModule || (name.text != "+" && name.text != "*")) return {};
    const bool is_sum = name.text == "+";
    const Types& operands = application.arguments;
    const auto* other = resolve(result)->as<FamilyApplication>();
    const std::optional<mpz_class> total = natural_value(result);
    if (is_sum && total == 0) return {{operands[0], result}, {operands[1], result}};
    for (std::size_t side = 0; side < 2; ++side) {
        const std::optional<mpz_class> known = natural_value(operands[side]);
        if (other != nullptr && other->constructor == application.constructor && (is_sum || known) &&
            same_type(operands[side], other->arguments[side]))
            return {{operands[1 - side], other->arguments[1 - side]}};
        if (!known || !total || (!is_sum && *total % *known != 0)) continue;
        if (const auto rest = calculate(is_sum ? "-" : "Div", *total, *known))
            return {{operands[1 - side], natural_type(*rest, environment)}};
    }
    return {};
}

}  // namespace mc::compiler::types
