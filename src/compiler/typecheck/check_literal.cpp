// Literals, in expressions and in patterns.
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

using ast::LiteralKind;

typed::Literal::Kind value_kind(LiteralKind kind) {
    switch (kind) {
    case LiteralKind::Integer:
    case LiteralKind::UnboxedInt:
    case LiteralKind::UnboxedWord: return typed::Literal::Kind::Integer;
    case LiteralKind::Fraction:
    case LiteralKind::UnboxedFloat:
    case LiteralKind::UnboxedDouble: return typed::Literal::Kind::Fraction;
    case LiteralKind::Character:
    case LiteralKind::UnboxedCharacter: return typed::Literal::Kind::Character;
    case LiteralKind::String:
    case LiteralKind::UnboxedString: return typed::Literal::Kind::String;
    }
    broken_invariant("a literal has no known kind");
}

typed::Literal value_of(const ast::Literal& literal) {
    return {value_kind(literal.kind), literal.text, literal.exponent, literal.character};
}

}  // namespace

// Null if the literal may need a conversion.
const Type* Checker::plain_literal_type(const ast::Literal& literal, const Type* expected) const {
    switch (literal.kind) {
    case LiteralKind::Integer:
    case LiteralKind::Fraction: {
        const Type* type = resolve(expected);
        return known_.is_primitive_number(type, literal.kind == LiteralKind::Fraction) ? type : nullptr;
    }
    case LiteralKind::String: {
        const bool is_overloaded = derived_ == nullptr && module_.extensions.has(Extension::OverloadedStrings);
        return !is_overloaded || same_type(expected, known_.string) ? known_.string : nullptr;
    }
    case LiteralKind::Character: return known_.character;
    case LiteralKind::UnboxedInt: return known_.unboxed_int;
    case LiteralKind::UnboxedWord: return known_.unboxed_word;
    case LiteralKind::UnboxedFloat: return known_.unboxed_float;
    case LiteralKind::UnboxedDouble: return known_.unboxed_double;
    case LiteralKind::UnboxedCharacter: return known_.unboxed_character;
    case LiteralKind::UnboxedString: return known_.address;
    }
    broken_invariant("a literal has no known kind");
}

OverloadedLiteral Checker::overload(const ast::Literal& literal, const Type* type, const Span& span) {
    OverloadedLiteral overloaded{value_of(literal), type};
    if (literal.kind == LiteralKind::String) {
        overloaded.conversion = require(known_.is_string, type, Cause::Literal, span);
        return overloaded;
    }
    const bool is_fraction = literal.kind == LiteralKind::Fraction;
    overloaded.conversion = require(is_fraction ? known_.fractional : known_.num, type, Cause::Literal, span);
    if (literal.text.starts_with('-')) {
        overloaded.negation = is_fraction ? require(known_.num, type, Cause::Literal, span) : overloaded.conversion;
    }
    return overloaded;
}

typed::Expression* Checker::check_literal(const ast::Literal& literal, const Type* expected, const Span& span) {
    const Type* type = plain_literal_type(literal, expected);
    if (type == nullptr) return overloading_.literal(overload(literal, expected, span), span);
    expect(expected, type, span);
    return builder_.expression(value_of(literal), type, span);
}

// A negated number is one literal, but for zero, whose sign only `negate` knows how to treat.
typed::Expression* Checker::check_negation(const ast::Negation& negation, const Type* expected) {
    if (const auto* operand = negation.operand->try_as<ast::LiteralExpression>()) {
        ast::Literal literal = operand->literal;
        if ((literal.kind == LiteralKind::Integer || literal.kind == LiteralKind::Fraction) && literal.text != "0") {
            literal.text.insert(0, 1, '-');
            return check_literal(literal, expected, negation.span);
        }
    }
    Evidence* num = require(known_.num, expected, Cause::Negation, negation.span);
    return overloading_.call_method("negate", num, {check(*negation.operand, expected)}, expected, negation.span);
}

typed::Pattern* Checker::check_literal_pattern(const ast::Literal& literal, const Type* expected, const Span& span) {
    if (const Type* type = plain_literal_type(literal, expected)) {
        expect(expected, type, span, Cause::Pattern);
        return builder_.pattern(value_of(literal), type, span);
    }
    OverloadedLiteral overloaded = overload(literal, expected, span);
    const Cause cause = literal.kind == LiteralKind::String ? Cause::Pattern : Cause::Literal;
    return overloading_.literal_pattern(std::move(overloaded), require(known_.eq, expected, cause, span), span);
}

// `n+k` is `(\x -> (x >= k, x - k) -> (True, n))`.
typed::Pattern* Checker::check_successor_pattern(const ast::NPlusKPattern& pattern, const Type* expected,
                                                 PatternUse use) {
    const Span& span = pattern.span;
    require(known_.integral, expected, Cause::Pattern, span);
    const typed::Variable* subject = builder_.temporary(expected);
    const auto with_amount = [&](const TypeConstructor* type_class, std::string_view method, const Type* result) {
        return overloading_.call_method(method, require(type_class, expected, Cause::Pattern, span),
                                        {builder_.use(subject), check_literal(pattern.amount, expected, span)}, result,
                                        span);
    };
    const DataConstructor* pair = environment_.tuple(2)->constructors.front();
    const Type* type = make_application(type_arena_, pair->parent, Types{known_.boolean, expected});
    typed::Expression* body = builder_.apply(
        builder_.constructor(pair),
        {with_amount(known_.ord, ">=", known_.boolean), with_amount(known_.num, "-", expected)}, type, span);
    typed::Expression* view = builder_.lambda(typed::Lambda::Origin::Generated, {subject}, body,
                                              environment_.function_type(expected, type), span);
    const Patterns parts = {builder_.truth(true), builder_.bind(bind_variable(pattern.variable, expected, use), span)};
    return builder_.pattern(
        typed::ViewPattern{view, builder_.pattern(typed::ConstructorPattern{pair, {}, parts}, type, span)}, expected,
        span);
}

}  // namespace mc::compiler::types
