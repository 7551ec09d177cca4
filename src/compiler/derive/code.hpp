// Builds the renamed syntax of one derived instance.
#pragma once

#include "compiler/derive/known.hpp"
#include "compiler/syntax/module.hpp"

namespace mc::compiler::deriving {

using Expressions = std::vector<ast::Expression*>;
using Patterns = std::vector<ast::Pattern*>;
using Names = std::vector<Name>;

class Code {
public:
    // Every node gets `span`, which is where the instance was asked for.
    Code(Arena& arena, const Span& span) : arena_(arena), span_(span) {}

    static Name fresh(std::string_view text) { return Name::fresh(Symbol(text)); }
    static Names fresh(std::string_view text, std::size_t count);

    ast::Expression* use(const Name& name);
    Expressions use(const Names& names);
    ast::Expression* apply(ast::Expression* function, const Expressions& arguments);
    ast::Expression* call(const Name& function, const Expressions& arguments) {
        return apply(use(function), arguments);
    }
    ast::Expression* lambda(const Patterns& parameters, ast::Expression* body);
    ast::Expression* match(ast::Expression* scrutinee, std::vector<ast::Clause> alternatives);
    ast::Expression* branch(ast::Expression* condition, ast::Expression* if_true, ast::Expression* if_false);
    ast::Expression* pair(ast::Expression* first, ast::Expression* second);
    ast::Expression* list(const Expressions& elements);
    ast::Expression* comprehension(ast::Expression* element, const Names& variables, const Expressions& sources);

    // None of these is overloaded, so they need no class and mean the same under any extension.
    ast::Expression* unboxed_int(std::size_t value);
    ast::Expression* boxed_int(std::size_t value) { return call(known.boxed_int, {unboxed_int(value)}); }
    ast::Expression* string(const std::string& text);
    ast::Expression* prepend(const std::string& text, ast::Expression* rest);

    ast::Expression* tag_of(const Name& variable) { return call(known.data_to_tag, {use(variable)}); }
    // The Bool for a primitive comparison.
    ast::Expression* test(const Name& comparison, ast::Expression* left, ast::Expression* right);
    // `True` if there are none.
    ast::Expression* all_of(const Expressions& conditions);

    ast::Pattern* anything();
    ast::Pattern* bind(const Name& variable);
    Patterns bind(const Names& variables);
    ast::Pattern* is(const Name& constructor, const Patterns& arguments = {});
    ast::Pattern* is_unboxed_int(std::size_t value);
    ast::Pattern* is_pair(ast::Pattern* first, ast::Pattern* second);

    ast::Type* type(const Name& head, const std::vector<ast::Type*>& arguments = {});

    ast::Clause clause(const Patterns& patterns, ast::Expression* body) const;
    ast::Binding* define(const Name& method, std::vector<ast::Clause> clauses);

    const Known known = {};

private:
    ast::Expression* literal(ast::LiteralKind kind, const std::string& text);

    Arena& arena_;
    Span span_;
};

}  // namespace mc::compiler::deriving
