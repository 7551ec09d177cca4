// List comprehensions. Parallel branches become one generator: `[e | p | q]` is
// `[e | (xs, ys) <- zip [xs | p] [ys | q]]`, where `xs` and `ys` are the variables of each branch, in nested pairs.
#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler {

ast::Expression* Renamer::comprehension(ast::Comprehension& list) {
    if (list.parallel.empty()) {
        statements(list.qualifiers);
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
            each.expression = library_call("Control.Monad", "guard", {each.expression}, each.span);
    }
    const Span& span = list.element->span;
    list.qualifiers.push_back(
        {ast::StatementKind::Body, span, library_call("GHC.Base", "return", {list.element}, span)});
    return ast::make<ast::Do>(arena_, list.span, std::move(list.qualifiers));
}

ast::Statement Renamer::zip_branches(std::vector<std::vector<ast::Statement>> branches, const Span& span) {
    const ast::Ident unit{span, ast::tuple_name(0)};
    const bool is_monadic = module_.extensions.has(Extension::MonadComprehensions);
    const auto pair_of = [&](ast::Pattern* first, ast::Pattern* second) {
        return ast::make<ast::TuplePattern>(arena_, span, std::vector{first, second});
    };
    ast::Statement generator{ast::StatementKind::Bind, span};
    for (std::vector<ast::Statement>& branch : branches) {
        const Scope scope(names_);
        const std::size_t first = names_.values.size();
        statements(branch);
        ast::Expression* values = ast::make_name(arena_, unit);
        ast::Pattern* variables = ast::make<ast::WildcardPattern>(arena_, span);
        for (std::size_t index = first; index < names_.values.size(); ++index) {
            const LocalScope::Entry& entry = names_.values.entries()[index];
            if (names_.values.find(entry.binder.name.text) != &entry) continue;
            values = ast::make<ast::Tuple>(arena_, span, std::vector{ast::make_name(arena_, entry.binder), values});
            variables = pair_of(ast::make<ast::VariablePattern>(arena_, entry.binder.span, entry.binder), variables);
        }
        values = monadic_if_asked(*ast::make<ast::Comprehension>(arena_, span, values, std::move(branch)));
        if (generator.pattern != nullptr) {
            values = library_call(is_monadic ? "Control.Monad.Zip" : "GHC.List", is_monadic ? "mzip" : "zip",
                                  {generator.expression, values}, span);
            variables = pair_of(generator.pattern, variables);
        }
        generator.expression = values;
        generator.pattern = variables;
    }
    single_pattern(generator.pattern);
    return generator;
}

}  // namespace mc::compiler
