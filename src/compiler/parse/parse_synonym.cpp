// Pattern synonyms.
//
// Note [Pattern synonyms]
// The parser turns `pattern P x y <- p where P x y = e` into two ordinary bindings, a matcher and a builder:
//     "pattern P" p = Just (x, y)
//     "pattern P" _ = Nothing
//     P x y = e
// `rename` turns the pattern `P a b` into `("pattern P" -> Just (a, b))`, and the expression `P` into a variable. So no
// later pass knows of synonyms. If the signature has existential variables, a provided context, or a parameter that
// `Maybe` cannot hold, the matcher returns a type of its own instead:
//     data "Match P" u = forall e. provided => "Matched P" x y | "Missed P"
#include <unordered_map>

#include <algorithm>
#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

// The expression that is written like a pattern, for the builder of `pattern P x = p`.
class Mirror {
public:
    explicit Mirror(Arena& arena) : arena_(arena) {}

    ast::Expression* operator()(const ast::Pattern& pattern) const {
        using Kind = ast::PatternKind;
        const Span& span = pattern.span;
        switch (pattern.kind) {
        case Kind::Variable: return ast::make_name(arena_, pattern.as<ast::VariablePattern>().variable);
        case Kind::Literal: return literal(pattern.as<ast::LiteralPattern>().literal, span);
        case Kind::Constructor: return application(pattern.as<ast::ConstructorPattern>());
        case Kind::Record: return record(pattern.as<ast::RecordPattern>());
        case Kind::Tuple: {
            const auto& tuple = pattern.as<ast::TuplePattern>();
            return ast::make<ast::Tuple>(arena_, span, each(tuple.elements), tuple.is_unboxed);
        }
        case Kind::List: return ast::make<ast::List>(arena_, span, each(pattern.as<ast::ListPattern>().elements));
        case Kind::Bang: return (*this)(*pattern.as<ast::BangPattern>().pattern);
        case Kind::Typed: return (*this)(*pattern.as<ast::TypedPattern>().pattern);
        case Kind::Operators: return operators(pattern.as<ast::OperatorsPattern>());
        case Kind::Wildcard:
        case Kind::As:
        case Kind::Lazy:
        case Kind::View:
        case Kind::NPlusK: break;
        }
        syntax_error(span, "this pattern cannot be read as an expression, so the synonym cannot be defined with '='",
                     "define it with '<-', and if it is to build values too, say how after a 'where'");
    }

private:
    std::vector<ast::Expression*> each(const std::vector<ast::Pattern*>& patterns) const {
        std::vector<ast::Expression*> expressions;
        expressions.reserve(patterns.size());
        for (const ast::Pattern* pattern : patterns) expressions.push_back((*this)(*pattern));
        return expressions;
    }

    ast::Expression* literal(ast::Literal value, const Span& span) const {
        const bool is_negated = value.kind <= ast::LiteralKind::Fraction && value.text.starts_with('-');
        if (is_negated) value.text.erase(0, 1);
        ast::Expression* magnitude = ast::make<ast::LiteralExpression>(arena_, span, std::move(value));
        return is_negated ? ast::make<ast::Negation>(arena_, span, magnitude) : magnitude;
    }

    ast::Expression* application(const ast::ConstructorPattern& pattern) const {
        ast::Expression* result = ast::make_name(arena_, pattern.constructor);
        for (ast::Expression* argument : each(pattern.arguments)) {
            result = ast::make<ast::Application>(arena_, pattern.span, result, argument);
        }
        return result;
    }

    ast::Expression* record(const ast::RecordPattern& pattern) const {
        std::vector<ast::RecordField<ast::Expression>> fields;
        fields.reserve(pattern.fields.size());
        for (const auto& [label, value] : pattern.fields) {
            fields.push_back({label, value != nullptr ? (*this)(*value) : nullptr});
        }
        return ast::make<ast::RecordConstruction>(arena_, pattern.span, pattern.constructor, std::move(fields),
                                                  pattern.has_wildcard);
    }

    ast::Expression* operators(const ast::OperatorsPattern& pattern) const {
        ast::OperatorChain<ast::Expression> chain{{}, pattern.chain.operators};
        for (const auto& link : pattern.chain.links) chain.links.push_back({(*this)(*link.operand), link.span, {}});
        return ast::make<ast::Operators>(arena_, pattern.span, std::move(chain));
    }

    Arena& arena_;
};

// `P a b` or `a :+ b`, as one constructor and its arguments.
ast::ConstructorPattern as_application(Arena& arena, ast::Pattern* head) {
    if (const auto* infix = head->try_as<ast::OperatorsPattern>(); infix != nullptr && infix->chain.links.size() == 2) {
        const auto& [links, operators, is_parenthesised] = infix->chain;
        head = ast::make<ast::ConstructorPattern>(arena, head->span, operators.front(),
                                                  std::vector{links[0].operand, links[1].operand});
    }
    if (head->kind != ast::PatternKind::Constructor) {
        syntax_error(head->span, "expected the name of a pattern synonym, with its arguments");
    }
    return head->as<ast::ConstructorPattern>();
}

ast::Clause plain_clause(std::vector<ast::Pattern*> patterns, ast::Expression* body, const Span& span) {
    return {span, std::move(patterns), {{{span, {}, body}}}};
}

ast::Binding* generated_binding(Arena& arena, const ast::Ident& name, std::vector<ast::Clause> clauses) {
    const Span span = clauses.front().span.to(clauses.back().span);
    return arena.make<ast::Binding>(span, std::vector<ast::Binder>{{.variable = name, .is_generated = true}},
                                    std::move(clauses));
}

ast::Ident matcher_of(const ast::Ident& synonym) { return {synonym.span, ast::matcher_name(synonym.name)}; }

ast::Binding* make_matcher(Arena& arena, const ast::ConstructorPattern& head, ast::Pattern* meaning) {
    const Span& span = meaning->span;
    std::vector<ast::Expression*> parts;
    for (const ast::Pattern* parameter : head.arguments) {
        const auto* variable = parameter->try_as<ast::VariablePattern>();
        if (variable == nullptr) syntax_error(parameter->span, "a parameter of a pattern synonym must be a variable");
        parts.push_back(ast::make_name(arena, variable->variable));
    }
    ast::Expression* found = parts.empty()       ? ast::make_name(arena, {span, ast::tuple_name(0)})
                             : parts.size() == 1 ? parts.front()
                                                 : ast::make<ast::Tuple>(arena, span, parts);
    found = ast::make<ast::Application>(arena, span, ast::make_name(arena, {span, ast::maybe_name("Just")}), found);
    ast::Expression* nothing = ast::make_name(arena, {span, ast::maybe_name("Nothing")});
    ast::Binding* matcher =
        generated_binding(arena, matcher_of(head.constructor),
                          {plain_clause({meaning}, found, span),
                           plain_clause({ast::make<ast::WildcardPattern>(arena, span)}, nothing, span)});
    matcher->binders.front().inlining = ast::Inlining::Inline;
    return matcher;
}

// Makes a matcher return the synonym's own type in place of a `Maybe`.
void use_own_result(Arena& arena, ast::Binding& matcher, const ast::PatternSynonym& synonym) {
    ast::Expression*& found = matcher.clauses.front().right.bodies.front().body;
    ast::Expression* packed = found->as<ast::Application>().argument;
    std::vector<ast::Expression*> parts(synonym.arity, packed);
    if (synonym.arity > 1) parts = packed->as<ast::Tuple>().elements;
    found = ast::make_name(arena, {matcher.span, ast::match_name("Matched", synonym.name.name)});
    for (ast::Expression* part : parts) found = ast::make<ast::Application>(arena, matcher.span, found, part);
    matcher.clauses.back().right.bodies.front().body =
        ast::make_name(arena, {matcher.span, ast::match_name("Missed", synonym.name.name)});
}

// `field (P {field = x}) = x`
ast::Binding* make_field_selector(Arena& arena, const ast::Ident& synonym, const ast::Ident& field) {
    const ast::Ident value{field.span, {Symbol(), Symbol("x")}};
    const std::vector<ast::RecordField<ast::Pattern>> fields = {
        {field, ast::make<ast::VariablePattern>(arena, field.span, value)}};
    ast::Pattern* pattern = ast::make<ast::RecordPattern>(arena, field.span, synonym, fields);
    return generated_binding(arena, field, {plain_clause({pattern}, ast::make_name(arena, value), field.span)});
}

bool has_spelling_of(const std::vector<ast::TypeBinder>& binders, const ast::Ident& variable) {
    return std::ranges::any_of(
        binders, [&](const ast::TypeBinder& binder) { return binder.variable.name.text == variable.name.text; });
}

// Adds the variables of the types that are in neither list.
void add_variables(const std::vector<ast::Type*>& types, const std::vector<ast::TypeBinder>& excluded,
                   std::vector<ast::TypeBinder>& binders) {
    const auto add = [&](const ast::Type& part) {
        const auto* use = part.try_as<ast::VariableType>();
        if (use != nullptr && !has_spelling_of(excluded, use->variable) && !has_spelling_of(binders, use->variable))
            binders.push_back({use->variable});
    };
    for (const ast::Type* type : types) ast::for_each_part(*type, add);
}

bool fits_in_maybe(const ast::Type* type) {
    const auto* head = ast::spine_of(*type).head->try_as<ast::ConstructorType>();
    return head != nullptr ? !head->constructor.name.text.view().ends_with('#') : type->kind != ast::TypeKind::Forall;
}

ast::Type* under_quantifier(Arena& arena, std::vector<ast::TypeBinder> variables, ast::Context context,
                            ast::Type* body) {
    if (variables.empty() && context.empty()) return body;
    const bool is_explicit = !variables.empty();
    return ast::make<ast::ForallType>(arena, body->span, std::move(variables), std::move(context), body, is_explicit);
}

}  // namespace

void Parser::pattern_synonym(ast::Module& module) {
    stream_.advance();
    if (at_constructor()) {
        const TokenKind next = stream_.kind_ahead(stream_.step(0));
        if (next == DoubleColon || next == Comma) return synonym_signatures();
    }
    std::vector<ast::Ident> fields;
    ast::Pattern* written = nullptr;
    if (at_constructor() && stream_.kind_ahead(stream_.step(0)) == OpenBrace) {
        const ast::Ident name = constructor_binder();
        std::vector<ast::Pattern*> parameters;
        bracketed(CloseBrace, [&] {
            fields.push_back(variable_binder());
            parameters.push_back(make<ast::VariablePattern>(fields.back().span, fields.back()));
        });
        written = make<ast::ConstructorPattern>(name.span, name, std::move(parameters));
    }
    const ast::ConstructorPattern head = as_application(arena_, written != nullptr ? written : pattern());
    check_tuple_size(head.arguments.size(), head.span);
    const bool is_mirrored = accept(Equals);
    if (!is_mirrored && !accept(LeftArrow)) fail_expecting("'=' or '<-'");
    const Span start = here();
    ast::Pattern* meaning = accept_pattern_signature(start, pattern());

    std::vector<ast::Clause> builder;
    if (is_mirrored) {
        builder.push_back(plain_clause(head.arguments, Mirror(arena_)(*meaning), since(head.span)));
    } else if (accept(Where)) {
        block(BlockKind::Items, [&] { builder.push_back(builder_clause(head.constructor)); });
    }
    module.pattern_synonyms.push_back({unqualified(head.constructor), head.arguments.size(), !builder.empty(), fields});
    for (const ast::Ident& field : fields)
        module.bindings.items.push_back(make_field_selector(arena_, head.constructor, field));
    module.bindings.items.push_back(make_matcher(arena_, head, meaning));
    if (!builder.empty())
        module.bindings.items.push_back(generated_binding(arena_, head.constructor, std::move(builder)));
}

ast::Clause Parser::builder_clause(const ast::Ident& synonym) {
    const ast::ConstructorPattern head = as_application(arena_, pattern());
    if (head.constructor.spelling() != synonym.spelling()) {
        syntax_error(head.constructor.span, "only " + quote(synonym.spelling()) + " can be defined here");
    }
    ast::RightHandSide right = right_hand_side(Equals);
    return {since(head.span), head.arguments, std::move(right)};
}

// Renaming changes a type in place, so each binding reads the signature afresh.
void Parser::synonym_signatures() {
    std::vector<ast::Ident> names;
    do {
        names.push_back(constructor_binder());
    } while (accept(Comma));
    expect(DoubleColon);
    const auto read = [&, start = stream_.position()] {
        stream_.rewind(start);
        return synonym_type();
    };
    for (const ast::Ident& name : names) synonym_signatures_.push_back({name, read(), read()});
}

Parser::SynonymType Parser::synonym_type() {
    SynonymType result;
    result.universals = accept_forall();
    if (!at_word("forall")) accept_constraints(result.required);
    result.existentials = accept_forall();
    accept_constraints(result.provided);
    result.body = type();
    return result;
}

// From `context => a -> b -> T` to `context => T -> Maybe (a, b)`, or to a result type that this declares.
ast::Type* Parser::matcher_type(SynonymType type, ast::PatternSynonym& synonym) {
    const Span span = type.body->span;
    ast::Type* matched = type.body;
    std::vector<ast::Type*> parts;
    while (parts.size() < synonym.arity) {
        const auto* arrow = matched->try_as<ast::FunctionType>();
        if (arrow == nullptr) {
            syntax_error(span, "this signature has fewer arrows than the pattern synonym " +
                                   quote(synonym.name.spelling()) + " has parameters");
        }
        parts.push_back(arrow->parameter);
        matched = arrow->result;
    }
    std::vector<ast::TypeBinder> universals = type.universals;
    add_variables({matched}, {}, universals);
    add_variables(type.required, {}, universals);
    add_variables(parts, universals, type.existentials);
    add_variables(type.provided, universals, type.existentials);
    synonym.has_own_result =
        !type.existentials.empty() || !type.provided.empty() || !std::ranges::all_of(parts, fits_in_maybe);

    ast::Type* found = nullptr;
    if (synonym.has_own_result) {
        const auto named = [&](std::string_view stem) {
            return ast::Ident{span, ast::match_name(stem, synonym.name.name)};
        };
        ast::DataDeclaration result{span, named("Match")};
        std::vector<ast::Type*> arguments;
        for (const ast::TypeBinder& binder : universals) {
            result.parameters.push_back({binder.variable});
            arguments.push_back(ast::make<ast::VariableType>(arena_, span, binder.variable));
        }
        result.constructors = {{span, named("Matched"), type.existentials, type.provided}, {span, named("Missed")}};
        for (ast::Type* part : parts) result.constructors.front().fields.push_back({part});
        found = ast::make_type(arena_, result.name, arguments);
        module_->data_types.push_back(std::move(result));
    } else {
        found = parts.empty() ? ast::make_type(arena_, {span, ast::tuple_name(0)}) : parts.front();
        if (parts.size() > 1) found = ast::make<ast::TupleType>(arena_, span, parts);
        found = ast::make_type(arena_, {span, ast::maybe_name("Maybe")}, {found});
    }
    return under_quantifier(arena_, std::move(type.universals), std::move(type.required),
                            ast::make<ast::FunctionType>(arena_, span, matched, found));
}

void Parser::attach_synonym_signatures(ast::Module& module) {
    if (synonym_signatures_.empty()) return;
    std::unordered_map<Symbol, ast::Binding*> generated;
    for (ast::Binding* binding : module.bindings.items) {
        if (binding->is_function()) generated[binding->binders.front().variable.name.text] = binding;
    }
    std::unordered_map<Symbol, ast::PatternSynonym*> synonyms;
    for (ast::PatternSynonym& synonym : module.pattern_synonyms) synonyms[synonym.name.name.text] = &synonym;
    const auto declare = [&](const ast::Ident& name, ast::Type* declared) {
        module.bindings.annotations.push_back({ast::AnnotationKind::Signature, {name}, declared});
    };
    for (const auto& [name, for_builder, for_matcher] : synonym_signatures_) {
        ast::PatternSynonym* synonym = synonyms[name.name.text];
        if (synonym == nullptr) {
            syntax_error(name.span, "the signature for " + quote(name.spelling()) + " lacks a pattern synonym");
        }
        const bool was_changed = synonym->has_own_result;  // By a duplicate signature, which `rename` reports.
        declare(matcher_of(name), matcher_type(for_matcher, *synonym));
        if (synonym->has_own_result && !was_changed)
            use_own_result(arena_, *generated.at(matcher_of(name).name.text), *synonym);
        if (!synonym->has_builder) continue;
        ast::Type* inner = under_quantifier(arena_, for_builder.existentials, for_builder.provided, for_builder.body);
        declare(name, under_quantifier(arena_, for_builder.universals, for_builder.required, inner));
    }
}

}  // namespace mc::compiler
