// Literals, as values and as patterns.
#include <algorithm>

#include "compiler/desugar/desugarer.hpp"
#include "compiler/desugar/numbers.hpp"

namespace mc::compiler::desugaring {
namespace {

using LiteralKind = typed::Literal::Kind;

// A longer string pattern is compared by a call, which takes less code than matching its characters one by one.
constexpr std::size_t kLongestExpandedString = 4;

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

typed::Literal character_literal(char ascii) { return {LiteralKind::Character, {}, 0, static_cast<char32_t>(ascii)}; }

}  // namespace

core::Expression* Desugarer::translate(const typed::Literal& literal, const typed::Expression& source) {
    if (!is_lifted(erase_.type(source.type))) return unboxed_literal(literal, source.type);
    if (literal.kind == LiteralKind::String) return string_literal(literal.text);
    const types::DataConstructor* box = box_of(literal, source.type);
    return box->fields.size() == 1 ? boxed_literal(literal, box) : rational_literal(literal, source);
}

const types::DataConstructor* Desugarer::box_of(const typed::Literal& literal, const types::Type* type) {
    if (literal.kind == LiteralKind::Character) return known_constructor(known_.boxed_character);
    if (is_built_in(type, "Integer")) {
        return known_constructor(fits_int(literal.text) ? known_.small_integer : known_.big_integer);
    }
    const types::TypeConstructor* head = outermost_constructor(type);
    if (head == nullptr || head->constructors.size() != 1) broken_invariant("a literal has no primitive type");
    return head->constructors.front();
}

core::Expression* Desugarer::unboxed_literal(const typed::Literal& literal, const types::Type* type) {
    if (literal.kind == LiteralKind::String) return out_.address(literal.text);
    if (literal.kind == LiteralKind::Character) return out_.word(literal.character);
    const core::Type erased = erase_.type(type);
    if (erased.representation == core::Representation::Double) {
        const std::uint64_t bits = floating_bits(literal.text, literal.exponent, is_built_in(type, "Float#"));
        return out_.node(core::Literal{bits, std::nullopt}, erased);
    }
    if (erased.representation == core::Representation::Word) return out_.word(wrapped_word(literal.text));
    return out_.primitive(bytecode::Primitive::BigFromLiteral, {out_.address(literal.text)}, erased);
}

core::Expression* Desugarer::boxed_literal(const typed::Literal& literal, const types::DataConstructor* box) {
    return out_.construct(erase_.constructor(box), {unboxed_literal(literal, box->fields.front().type)});
}

core::Expression* Desugarer::string_literal(const std::string& text) {
    if (text.empty()) return nil();
    if (text.size() == 1) {
        return cons(boxed_literal(character_literal(text.front()), known_constructor(known_.boxed_character)), nil());
    }
    return out_.call(known_.unpack_string, {out_.address(text)}, erase_.type(environment_.list()));
}

core::Expression* Desugarer::rational_literal(const typed::Literal& literal, const typed::Expression& source) {
    const std::optional<ExactFraction> fraction = exact_fraction(literal.text, literal.exponent);
    if (!fraction) {
        diagnostics_.error(source.span, "the exponent of this literal is too large for an exact fraction")
            .add_hint("the limit is " + std::to_string(kLargestExactExponent) +
                      ", except at the types Double and Float");
        return nil();
    }
    Expressions parts;
    for (const std::string& digits : {fraction->numerator, fraction->denominator}) {
        const Name& box = fits_int(digits) ? known_.small_integer : known_.big_integer;
        parts.push_back(boxed_literal({LiteralKind::Integer, digits, 0, 0}, known_constructor(box)));
    }
    return out_.construct(erase_.constructor(box_of(literal, source.type)), std::move(parts));
}

// The constructor pattern that means the same; null if the literal is unboxed or a long string.
const typed::Pattern* Desugarer::expand_literal(const typed::Pattern& pattern) {
    const auto& literal = std::get<typed::Literal>(pattern.node);
    if (!is_lifted(erase_.type(pattern.type))) return nullptr;
    const auto constructed = [&](const types::DataConstructor* constructor, std::vector<typed::Pattern*> fields) {
        return arena_.make<typed::Pattern>(typed::ConstructorPattern{constructor, {}, std::move(fields)},
                                           constructor->result, pattern.span);
    };
    const auto boxed = [&](const typed::Literal& value) {
        const types::DataConstructor* box = box_of(value, pattern.type);
        return constructed(box, {arena_.make<typed::Pattern>(value, box->fields.front().type, pattern.span)});
    };
    if (literal.kind != LiteralKind::String) return boxed(literal);
    if (literal.text.size() > kLongestExpandedString || !is_ascii(literal.text)) return nullptr;
    typed::Pattern* list = constructed(environment_.list()->constructors.front(), {});
    for (auto byte = literal.text.rbegin(); byte != literal.text.rend(); ++byte) {
        list = constructed(environment_.list()->constructors.back(), {boxed(character_literal(*byte)), list});
    }
    return list;
}

// For the literals that a Case cannot look for: strings, doubles and big integers.
core::Expression* Desugarer::compare_with_literal(core::Expression* atom, const typed::Pattern& pattern,
                                                  core::Expression* if_equal, core::Expression* otherwise) {
    using bytecode::Primitive;
    const auto& literal = std::get<typed::Literal>(pattern.node);
    if (is_lifted(atom->type)) {
        const core::Type boolean = erase_.type(known_constructor(known_.true_constructor)->result);
        return branch(out_.call(known_.equal_strings, {atom, string_literal(literal.text)}, boolean), if_equal,
                      otherwise);
    }
    core::Expression* value = unboxed_literal(literal, pattern.type);
    if (atom->type.representation == core::Representation::Double) {
        return out_.test(out_.primitive(Primitive::DoubleNotEqual, {atom, value}), if_equal, otherwise);
    }
    if (atom->type.representation == core::Representation::Word) {
        diagnostics_.error(pattern.span, "an unboxed string cannot be a pattern");
        return otherwise;
    }
    core::Expression* big = out_.fresh_local(Symbol(), kUnliftedType);
    return out_.evaluate(big, value,
                         out_.test(out_.primitive(Primitive::BigCompare, {atom, big}), if_equal, otherwise));
}

}  // namespace mc::compiler::desugaring
