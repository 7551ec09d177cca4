// Types, kinds and contexts.
#include <algorithm>

#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

// A context is read as a type, since only the `=>` after it tells the two apart.
void add_constraints(ast::Context& context, ast::Type* type) {
    if (const auto* tuple = type->try_as<ast::TupleType>(); tuple != nullptr && !tuple->is_unboxed) {
        for (ast::Type* element : tuple->elements) add_constraints(context, element);
        return;
    }
    const auto* constructor = type->try_as<ast::ConstructorType>();
    if (constructor == nullptr || constructor->constructor.name != ast::tuple_name(0)) context.push_back(type);
}

}  // namespace

ast::Type* Parser::type() {
    const Nesting nesting(*this);
    const Span start = here();
    if (at_word("forall")) return qualified_type(start, accept_forall());
    if (stream_.kind_ahead(stream_.find_reserved()) == DoubleArrow) return qualified_type(start, {});
    ast::Type* left = operator_type();
    return accept(RightArrow) ? make<ast::FunctionType>(start, left, type()) : left;
}

ast::Type* Parser::kinded_type() {
    const Span start = here();
    ast::Type* inner = type();
    if (!accept(DoubleColon)) return inner;
    const auto* variable = inner->try_as<ast::VariableType>();
    const std::string_view text = variable != nullptr ? variable->variable.name.text.view() : "";
    if (!ast::is_implicit_spelling(text)) return make<ast::KindedType>(start, inner, type());
    if (text == "?callStack") {  // It is another spelling of HasCallStack, whose type can only be CallStack.
        type();
        return ast::make_type(arena_, {start, Name{Symbol("GHC.Stack.Types"), Symbol("HasCallStack")}});
    }
    return ast::make_type(arena_, {start, ast::implicit_class_name()},
                          {ast::make_type(arena_, {start, ast::symbol_name(text.substr(1))}), type()});
}

ast::Type* Parser::qualified_type(const Span& start, std::vector<ast::TypeBinder> variables) {
    const bool is_explicit = start != here();
    const bool is_visible = accept(RightArrow);
    ast::Context context = accept_context();
    ast::Type* body = type();
    // The kind `forall k -> ...` takes each variable as an argument.
    for (std::size_t left = is_visible ? variables.size() : 0; left > 0; --left) {
        ast::Type* kind = variables[left - 1].kind;
        body = make<ast::FunctionType>(start,
                                       kind != nullptr && kind->kind == ast::TypeKind::Constructor
                                           ? kind
                                           : ast::make_type(arena_, {start, ast::type_kind_name()}),
                                       body);
    }
    if (!is_explicit && context.empty()) return body;
    return make<ast::ForallType>(start, std::move(variables), std::move(context), body, is_explicit);
}

std::vector<ast::TypeBinder> Parser::accept_forall() {
    std::vector<ast::TypeBinder> variables;
    if (!accept_word("forall")) return variables;
    note_use_of(Extension::ExplicitForAll);
    while (!accept_word(".") && !at(RightArrow)) {
        if (at(OpenBrace)) {
            bracketed(CloseBrace, [&] { variables.emplace_back(to_binder(*kinded_type())).is_inferred = true; });
            continue;
        }
        if (!at(Variable) && !at(OpenParenthesis)) fail_expecting("a type variable or '.'");
        variables.push_back(to_binder(*atomic_type()));
    }
    return variables;
}

// `A a => B a => t` is the same as `(A a, B a) => t`.
ast::Context Parser::accept_context() {
    ast::Context context;
    while (!at_word("forall") && accept_constraints(context)) {
    }
    return context;
}

// As far as one `=>`.
bool Parser::accept_constraints(ast::Context& context) {
    if (stream_.kind_ahead(stream_.find_reserved()) != DoubleArrow) return false;
    add_constraints(context, operator_type());
    expect(DoubleArrow);
    return true;
}

bool Parser::at_type_operator() const {
    if (at(Tick)) return stream_.kind_ahead(1) == ConstructorOperator || stream_.kind_ahead(1) == Backquote;
    return at_operator() && !at_word("!") && !at_word(".");
}

ast::Ident Parser::type_operator() {
    const bool has_tick = accept(Tick);
    ast::Ident name = take_operator();
    if (name.spelling() == "~") name.name = ast::equality_name();
    if (has_tick || name.name == ast::cons_name()) {
        require(Extension::DataKinds, name.span, "a constructor in a type");
        name.name = ast::promoted_name(name.name);
    }
    return name;
}

ast::Type* Parser::operator_type() {
    const Span start = here();
    ast::Type* first = applied_type();
    if (!at_type_operator()) return first;
    ast::OperatorChain<ast::Type> chain{{{first, since(start), {}}}, {}};
    while (at_type_operator()) {
        chain.operators.push_back(type_operator());
        check_chain_length(chain.operators.size());
        const Span operand_start = here();
        ast::Type* operand = applied_type();
        chain.links.push_back({operand, since(operand_start), {}});
    }
    return make<ast::OperatorsType>(start, std::move(chain));
}

ast::Type* Parser::applied_type() {
    const Span start = here();
    ast::Type* result = atomic_type();
    for (std::size_t count = 1; at_atomic_type() || (at(At) && stream_.token().is_prefix); ++count) {
        check_chain_length(count);
        const bool is_kind = accept(At);  // Kinds are inferred, so a kind argument adds nothing.
        ast::Type* argument = atomic_type();
        if (!is_kind) result = make<ast::ApplicationType>(start, result, argument);
    }
    return result;
}

bool Parser::at_atomic_type() const {
    return at(Variable) || at(Constructor) || at(OpenParenthesis) || at(OpenUnboxed) || at(OpenBracket) ||
           at(Underscore) || at_star() || (at(Tick) && !at_type_operator()) ||
           (at(Literal) && extensions_.has(Extension::DataKinds));
}

ast::Type* Parser::atomic_type() {
    const Span start = here();
    if (at(Variable) && stream_.token().qualifier.empty()) return make<ast::VariableType>(start, take_ident());
    if (at(Constructor)) return make<ast::ConstructorType>(start, take_ident());
    if (at(Tick)) return promoted_type();
    if (at(Literal)) return literal_type();
    if (at_star() && accept_word("*"))
        return make<ast::ConstructorType>(start, ast::Ident{start, ast::type_kind_name()});
    if (accept(Underscore)) return make<ast::WildcardType>(start);
    if (const auto builtin = accept_builtin_constructor()) return make<ast::ConstructorType>(start, *builtin);
    if (at(OpenParenthesis) || at(OpenUnboxed)) return parenthesised_type();
    if (!at(OpenBracket)) fail_expecting("a type");
    return list_type(false);
}

// `[a]` is the type of lists, while `'[a]` and `[a, b]` are lists of types.
ast::Type* Parser::list_type(bool is_promoted) {
    const Span start = here();
    std::vector<ast::Type*> elements;
    bracketed(CloseBracket, [&] {
        check_chain_length(elements.size());
        elements.push_back(kinded_type());
    });
    const Span span = since(start);
    if (!is_promoted && elements.size() == 1) {
        return make<ast::ApplicationType>(start, ast::make_type(arena_, {span, ast::list_name()}), elements.front());
    }
    require(Extension::DataKinds, span, "a list of types");
    ast::Type* rest = ast::make_type(arena_, {span, ast::promoted_name(ast::list_name())});
    for (; !elements.empty(); elements.pop_back())
        rest = ast::make_type(arena_, {span, ast::promoted_name(ast::cons_name())}, {elements.back(), rest});
    return rest;
}

ast::Type* Parser::promoted_type() {
    const Span start = stream_.advance().span;
    require(Extension::DataKinds, start, "a constructor in a type");
    if (at(OpenBracket)) return list_type(true);
    std::optional<ast::Ident> name = accept_builtin_constructor();
    std::vector<ast::Type*> elements;
    if (!name && at_constructor()) name = take_name();
    if (!name) {
        if (!at(OpenParenthesis)) fail_expecting("a constructor");
        bracketed(CloseParenthesis, [&] { elements.push_back(kinded_type()); });
        check_tuple_size(elements.size(), start);
        if (elements.size() == 1) syntax_error(since(start), "a tick stands before a constructor, a list or a tuple");
        name = {start, ast::tuple_name(elements.size())};
    }
    return ast::make_type(arena_, {since(start), ast::promoted_name(name->name), name->qualifier}, elements);
}

ast::Type* Parser::literal_type() {
    const ast::Literal& literal = *stream_.token().literal;
    const bool is_natural = literal.kind == ast::LiteralKind::Integer && !literal.text.starts_with('-');
    if (!is_natural && literal.kind != ast::LiteralKind::String) fail_expecting("a type");
    const Span span = stream_.advance().span;
    require(Extension::DataKinds, span, "a literal in a type");
    return ast::make_type(arena_,
                          {span, is_natural ? ast::builtin_name(literal.text) : ast::symbol_name(literal.text)});
}

ast::Type* Parser::parenthesised_type() {
    const Span start = here();
    const bool is_arrow = at_name(RightArrow, RightArrow);
    const bool is_star = extensions_.has(Extension::StarIsType) && stream_.ahead(1).is("*");
    if (is_arrow || at_constructor() || (at_variable() && !is_star)) {
        ast::Ident name = take_name();
        if (name.name == ast::cons_name()) name.name = ast::promoted_name(name.name);
        if (is_arrow) name.name = ast::arrow_name();
        if (name.spelling() == "~") name.name = ast::equality_name();
        return make<ast::ConstructorType>(start, name);
    }
    const bool is_unboxed = at(OpenUnboxed);
    std::vector<ast::Type*> elements;
    stream_.advance();
    do {
        elements.push_back(kinded_type());
    } while (accept(Comma));
    if (is_unboxed && elements.size() == 1 && at_sum_bar()) return rest_of_sum(start, elements.front());
    expect_closing(is_unboxed ? CloseUnboxed : CloseParenthesis, start);
    if (elements.size() == 1 && !is_unboxed) return elements.front();
    check_tuple_size(elements.size(), start);
    return make<ast::TupleType>(start, std::move(elements), is_unboxed);
}

ast::TypeBinder Parser::to_binder(const ast::Type& type) {
    const auto* kinded = type.try_as<ast::KindedType>();
    const auto* variable = (kinded != nullptr ? *kinded->type : type).try_as<ast::VariableType>();
    if (variable == nullptr) syntax_error(type.span, "a type variable is expected here, not a type");
    return {variable->variable, kinded != nullptr ? kinded->annotation : nullptr};
}

Parser::Spine Parser::spine_of(ast::Type* type) {
    Spine spine;
    while (const auto* applied = type->try_as<ast::ApplicationType>()) {
        spine.arguments.push_back(applied->argument);
        type = applied->function;
    }
    const auto* infix = type->try_as<ast::OperatorsType>();
    if (infix != nullptr && infix->chain.operators.size() == 1) {
        spine.name = infix->chain.operators.front();
        spine.arguments.push_back(infix->chain.links[1].operand);
        spine.arguments.push_back(infix->chain.links[0].operand);
    } else if (const auto* constructor = type->try_as<ast::ConstructorType>()) {
        spine.name = constructor->constructor;
    } else {
        syntax_error(type->span, "the name of a type or class is expected here; it starts with a capital letter");
    }
    std::ranges::reverse(spine.arguments);
    return spine;
}

}  // namespace mc::compiler
