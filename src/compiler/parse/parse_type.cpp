// Types, kinds and contexts.
#include <algorithm>

#include "compiler/parse/parser.hpp"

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
    return accept(DoubleColon) ? make<ast::KindedType>(start, inner, type()) : inner;
}

ast::Type* Parser::qualified_type(const Span& start, std::vector<ast::TypeBinder> variables) {
    const bool is_explicit = start != here();
    ast::Context context = accept_context();
    ast::Type* body = type();
    if (!is_explicit && context.empty()) return body;
    return make<ast::ForallType>(start, std::move(variables), std::move(context), body, is_explicit);
}

std::vector<ast::TypeBinder> Parser::accept_forall() {
    std::vector<ast::TypeBinder> variables;
    if (!accept_word("forall")) return variables;
    note_use_of(Extension::ExplicitForAll);
    while (!accept_word(".")) {
        if (!at(Variable) && !at(OpenParenthesis)) fail_expecting("a type variable or '.'");
        variables.push_back(to_binder(*atomic_type()));
    }
    return variables;
}

// `A a => B a => t` is the same as `(A a, B a) => t`.
ast::Context Parser::accept_context() {
    ast::Context context;
    while (!at_word("forall") && stream_.kind_ahead(stream_.find_reserved()) == DoubleArrow) {
        add_constraints(context, operator_type());
        expect(DoubleArrow);
    }
    return context;
}

bool Parser::at_type_operator() const { return at_operator() && !at_word("!") && !at_word("."); }

ast::Type* Parser::operator_type() {
    const Span start = here();
    ast::Type* first = applied_type();
    if (!at_type_operator()) return first;
    ast::OperatorChain<ast::Type> chain{{{first, since(start), {}}}, {}};
    while (at_type_operator()) {
        ast::Ident name = take_operator();
        if (name.spelling() == "~") name.name = ast::equality_name();
        chain.operators.push_back(name);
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
    for (std::size_t count = 1; at_atomic_type(); ++count) {
        check_chain_length(count);
        result = make<ast::ApplicationType>(start, result, atomic_type());
    }
    return result;
}

bool Parser::at_atomic_type() const {
    return at(Variable) || at(Constructor) || at(OpenParenthesis) || at(OpenUnboxed) || at(OpenBracket) ||
           at(Underscore) || at_word("*");
}

ast::Type* Parser::atomic_type() {
    const Span start = here();
    if (at(Variable) && stream_.token().qualifier.empty()) return make<ast::VariableType>(start, take_ident());
    if (at(Constructor)) return make<ast::ConstructorType>(start, take_ident());
    if (accept_word("*")) return make<ast::ConstructorType>(start, ast::Ident{start, ast::type_kind_name()});
    if (accept(Underscore)) return make<ast::WildcardType>(start);
    if (const auto builtin = accept_builtin_constructor()) return make<ast::ConstructorType>(start, *builtin);
    if (at(OpenParenthesis) || at(OpenUnboxed)) return parenthesised_type();
    if (!accept(OpenBracket)) fail_expecting("a type");
    ast::Type* element = kinded_type();
    expect_closing(CloseBracket, start);
    ast::Type* list_type = make<ast::ConstructorType>(start, ast::Ident{since(start), ast::list_name()});
    return make<ast::ApplicationType>(start, list_type, element);
}

ast::Type* Parser::parenthesised_type() {
    const Span start = here();
    const bool is_arrow = at_name(RightArrow, RightArrow);
    if (is_arrow || at_constructor() || (at_variable() && !stream_.ahead(1).is("*"))) {
        ast::Ident name = take_name();
        if (is_arrow) name.name = ast::arrow_name();
        if (name.spelling() == "~") name.name = ast::equality_name();
        return make<ast::ConstructorType>(start, name);
    }
    const bool is_unboxed = at(OpenUnboxed);
    std::vector<ast::Type*> elements;
    bracketed(is_unboxed ? CloseUnboxed : CloseParenthesis, [&] { elements.push_back(kinded_type()); });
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
