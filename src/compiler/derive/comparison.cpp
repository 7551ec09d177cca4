// Eq and Ord. Fields are compared from left to right, and different constructors by their tags.
#include "compiler/derive/stock.hpp"

namespace mc::compiler::deriving {
namespace {

// GHC gives a type of more constructors only `compare`. That shows when a field is a NaN.
constexpr std::size_t kMostConstructorsWithOperators = 6;

// One field's values on the two sides.
using FieldPairs = std::vector<Expressions>;

// A clause for each constructor that has fields, and then `otherwise` if those do not cover everything.
template <class OfFields, class Otherwise>
std::vector<ast::Clause> by_constructor(Derivation& derivation, OfFields of_fields, Otherwise otherwise) {
    Code& code = derivation.code;
    std::vector<ast::Clause> clauses;
    for (const Constructor& constructor : derivation.data.constructors) {
        if (constructor.fields.empty()) continue;
        const Names left = Code::fresh("a", constructor.fields.size());
        const Names right = Code::fresh("b", constructor.fields.size());
        FieldPairs pairs;
        for (const ast::FieldDeclaration& field : constructor.fields) {
            pairs.push_back(
                {derivation.lifted(field, left[pairs.size()]), derivation.lifted(field, right[pairs.size()])});
        }
        const Name& name = constructor.name.name;
        clauses.push_back(
            code.clause({code.is(name, code.bind(left)), code.is(name, code.bind(right))}, of_fields(pairs)));
    }
    if (clauses.empty() || derivation.data.constructors.size() > 1) {
        const Names sides = Code::fresh("x", 2);
        clauses.push_back(code.clause(code.bind(sides), otherwise(code.tag_of(sides[0]), code.tag_of(sides[1]))));
    }
    return clauses;
}

void define_by_tags(Derivation& derivation, std::string_view method, const Name& comparison) {
    Code& code = derivation.code;
    const Names sides = Code::fresh("x", 2);
    derivation.define(method, code.bind(sides), code.test(comparison, code.tag_of(sides[0]), code.tag_of(sides[1])));
}

// The first field that differs decides, as `if_less` or `if_greater`; the last is compared with `method`.
ast::Expression* lexicographic(Derivation& derivation, const FieldPairs& pairs, std::string_view method,
                               const Name& if_less, const Name& if_greater) {
    Code& code = derivation.code;
    ast::Expression* rest = code.call(derivation.method(method), pairs.back());
    for (std::size_t left = pairs.size() - 1; left > 0; --left) {
        rest = code.match(
            code.call(derivation.method("compare"), pairs[left - 1]),
            {code.clause({code.is(code.known.less)}, code.use(if_less)), code.clause({code.is(code.known.equal)}, rest),
             code.clause({code.is(code.known.greater)}, code.use(if_greater))});
    }
    return rest;
}

ast::Expression* compare_tags(Code& code, ast::Expression* left, ast::Expression* right) {
    const Known& known = code.known;
    const Names tags = Code::fresh("tag", 2);
    const auto holds = [&](const Name& comparison) {
        return code.test(comparison, code.use(tags[0]), code.use(tags[1]));
    };
    ast::Expression* ordering =
        code.branch(holds(known.tag_below), code.use(known.less),
                    code.branch(holds(known.tags_equal), code.use(known.equal), code.use(known.greater)));
    ordering = code.match(right, {code.clause({code.bind(tags[1])}, ordering)});
    return code.match(left, {code.clause({code.bind(tags[0])}, ordering)});
}

void define_order_operators(Derivation& derivation) {
    Code& code = derivation.code;
    const Known& known = code.known;
    const auto of_fields = [&](const FieldPairs& pairs) {
        return lexicographic(derivation, pairs, "<", known.true_value, known.false_value);
    };
    const auto of_tags = [&](auto* left, auto* right) { return code.test(known.tag_below, left, right); };
    derivation.define("<", by_constructor(derivation, of_fields, of_tags));

    const auto define_by_less = [&](std::string_view method, std::size_t lesser, bool is_negated) {
        const Names sides = Code::fresh("x", 2);
        ast::Expression* less = code.call(derivation.method("<"), code.use({sides[lesser], sides[1 - lesser]}));
        derivation.define(method, code.bind(sides), is_negated ? code.call(known.negation, {less}) : less);
    };
    define_by_less("<=", 1, true);
    define_by_less(">", 1, false);
    define_by_less(">=", 0, true);
}

}  // namespace

void derive_eq(Derivation& derivation) {
    Code& code = derivation.code;
    if (derivation.data.constructors.empty()) {
        return derivation.define("==", {code.anything(), code.anything()}, code.use(code.known.true_value));
    }
    const auto of_fields = [&](const FieldPairs& pairs) {
        Expressions conditions;
        for (const Expressions& pair : pairs) conditions.push_back(code.call(derivation.method("=="), pair));
        return code.all_of(conditions);
    };
    const auto of_tags = [&](auto* left, auto* right) { return code.test(code.known.tags_equal, left, right); };
    derivation.define("==", by_constructor(derivation, of_fields, of_tags));
    if (derivation.is_enumeration()) define_by_tags(derivation, "/=", code.known.tags_differ);
}

void derive_ord(Derivation& derivation) {
    Code& code = derivation.code;
    const Known& known = code.known;
    if (derivation.data.constructors.empty()) {
        return derivation.define("compare", {code.anything(), code.anything()}, code.use(known.equal));
    }
    const auto of_fields = [&](const FieldPairs& pairs) {
        return lexicographic(derivation, pairs, "compare", known.less, known.greater);
    };
    const auto of_tags = [&](auto* left, auto* right) { return compare_tags(code, left, right); };
    derivation.define("compare", by_constructor(derivation, of_fields, of_tags));
    if (derivation.is_enumeration()) {
        define_by_tags(derivation, "<", known.tag_below);
        define_by_tags(derivation, "<=", known.tag_at_most);
        define_by_tags(derivation, ">", known.tag_above);
        define_by_tags(derivation, ">=", known.tag_at_least);
    } else if (derivation.data.constructors.size() <= kMostConstructorsWithOperators) {
        define_order_operators(derivation);
    }
}

}  // namespace mc::compiler::deriving
