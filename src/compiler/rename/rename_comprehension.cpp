// List comprehensions. Parallel branches become one generator: `[e | p | q]` is
// `[e | (xs, ys) <- zip [xs | p] [ys | q]]`, where `xs` and `ys` are the variables of each branch, in nested pairs.
// Likewise `[e | p, then f by k, q]` is `[e | xs <- f (\xs -> k) [xs | p], q]`.
#include <algorithm>
#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler {

ast::Expression* Renamer::comprehension(ast::Comprehension& list) {
    if (list.parallel.empty()) {
        qualifiers(list.qualifiers);
    } else {
        list.parallel.insert(list.parallel.begin(), std::move(list.qualifiers));
        list.qualifiers = {zip_branches(std::exchange(list.parallel, {}), list.span)};
    }
    expression(list.element);
    return monadic_if_asked(list);
}

// Under MonadComprehensions, `[e | p <- m, c]` is `do { p <- m; guard c; return e }`.
ast::Expression* Renamer::monadic_if_asked(ast::Comprehension& list) {
    if (!module_.extensions.has(Extension::MonadComprehensions)) return &list;
    for (ast::Statement& each : list.qualifiers) {
        if (each.kind == ast::StatementKind::Body)
            each.expression = syntax_call("Control.Monad", "guard", {each.expression}, each.span);
        rebind_statement(each, {});
    }
    const Span& span = list.element->span;
    list.qualifiers.push_back(
        {ast::StatementKind::Body, span, syntax_call("GHC.Base", "return", {list.element}, span)});
    return ast::make<ast::Do>(arena_, list.span, std::move(list.qualifiers));
}

// Their variables stay in scope until the caller's Scope ends.
void Renamer::qualifiers(std::vector<ast::Statement>& list) {
    const auto last = std::find_if(list.rbegin(), list.rend(), [](const ast::Statement& each) {
        return each.kind == ast::StatementKind::Transform || each.kind == ast::StatementKind::Group;
    });
    if (last == list.rend()) return statements(list);
    ast::Statement transform = *last;
    const Span& span = transform.span;
    std::vector<ast::Ident> variables;
    ast::Expression* source = pack_branch({list.begin(), last.base() - 1}, variables, span);
    list.erase(list.begin(), last.base());

    expression(transform.expression);
    if (transform.key != nullptr) {
        ast::Expression* key =
            ast::make<ast::Lambda>(arena_, span, std::vector{packed_pattern(variables, span)}, transform.key);
        expression(key);
        transform.expression = ast::make<ast::Application>(arena_, span, transform.expression, key);
    }
    ast::Pattern* result = packed_pattern(variables, span);
    single_pattern(result);
    if (transform.kind == ast::StatementKind::Group)
        result = ast::make<ast::ViewPattern>(arena_, span, unzipper(variables.size(), span), result);
    statements(list);
    list.insert(list.begin(), {ast::StatementKind::Bind, span,
                               ast::make<ast::Application>(arena_, span, transform.expression, source), result});
}

// `[(y, (x, ())) | branch]`, renamed. Gives the variables too.
ast::Expression* Renamer::pack_branch(std::vector<ast::Statement> branch, std::vector<ast::Ident>& variables,
                                      const Span& span) {
    const Scope scope(names_);
    const std::size_t first = names_.values.size();
    qualifiers(branch);
    ast::Expression* values = ast::make_name(arena_, {span, ast::tuple_name(0)});
    for (const LocalScope::Entry& entry : std::span(names_.values.entries()).subspan(first)) {
        if (names_.values.find(entry.binder.name.text) != &entry) continue;
        values = ast::make<ast::Tuple>(arena_, span, std::vector{ast::make_name(arena_, entry.binder), values});
        variables.push_back(entry.binder);
    }
    return monadic_if_asked(*ast::make<ast::Comprehension>(arena_, span, values, std::move(branch)));
}

// `(y, (x, _))`, which has yet to be renamed.
ast::Pattern* Renamer::packed_pattern(const std::vector<ast::Ident>& variables, const Span& span) {
    ast::Pattern* rest = ast::make<ast::WildcardPattern>(arena_, span);
    for (const ast::Ident& variable : variables) {
        rest = ast::make<ast::TuplePattern>(
            arena_, span,
            std::vector<ast::Pattern*>{ast::make<ast::VariablePattern>(arena_, variable.span, variable), rest});
    }
    return rest;
}

// From a group of packed variables to the packed groups of each: `\g -> (fmap fst g, (fmap (fst . snd) g, ()))`.
ast::Expression* Renamer::unzipper(std::size_t count, const Span& span) {
    const ast::Ident group{span, Name::fresh(Symbol("group"))};
    ast::Expression* groups = ast::make_name(arena_, {span, ast::tuple_name(0)});
    for (std::size_t wanted = 0; wanted < count; ++wanted) {
        std::vector<ast::Ident> parts;
        while (parts.size() < count - wanted) parts.push_back({span, Name::fresh(Symbol("part"))});
        ast::Expression* selector = ast::make<ast::Lambda>(arena_, span, std::vector{packed_pattern(parts, span)},
                                                           ast::make_name(arena_, parts.front()));
        groups = ast::make<ast::Tuple>(
            arena_, span,
            std::vector{library_call("GHC.Base", "fmap", {selector, ast::make_name(arena_, group)}, span), groups});
    }
    return ast::make<ast::Lambda>(
        arena_, span, std::vector<ast::Pattern*>{ast::make<ast::VariablePattern>(arena_, span, group)}, groups);
}

ast::Statement Renamer::zip_branches(std::vector<std::vector<ast::Statement>> branches, const Span& span) {
    const bool is_monadic = module_.extensions.has(Extension::MonadComprehensions);
    ast::Statement generator{ast::StatementKind::Bind, span};
    for (std::vector<ast::Statement>& branch : branches) {
        std::vector<ast::Ident> variables;
        ast::Expression* values = pack_branch(std::move(branch), variables, span);
        ast::Pattern* packed = packed_pattern(variables, span);
        if (generator.pattern != nullptr) {
            values = is_monadic ? syntax_call("Control.Monad.Zip", "mzip", {generator.expression, values}, span)
                                : library_call("GHC.List", "zip", {generator.expression, values}, span);
            packed = ast::make<ast::TuplePattern>(arena_, span, std::vector{generator.pattern, packed});
        }
        generator.expression = values;
        generator.pattern = packed;
    }
    single_pattern(generator.pattern);
    return generator;
}

}  // namespace mc::compiler
