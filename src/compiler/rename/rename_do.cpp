// `do` blocks, with RecursiveDo and ApplicativeDo.
//
// Note [Recursive statements]
// Statements that use a variable before they bind it become one statement, a knot:
//     ~(x2, ()) <- mfix (\ ~(x0, ()) -> do { ... x0 ...; x1 <- ...; return (x1, ()) })
// Every variable of an `mdo` or `rec` is first bound as an `x0`, which its own statement then shadows, so the uses of
// `x0` are exactly the recursive ones. A knot passes on only the variables that are used outside it or recursively,
// since the others may be polymorphic; that is known at the end of the whole block.
#include <algorithm>

#include "compiler/rename/renamer.hpp"

namespace mc::compiler {
namespace {

bool is_base_variable(const ast::Expression& expression, std::string_view text) {
    const auto* variable = expression.try_as<ast::Variable>();
    return variable != nullptr && variable->variable.name == Name::global("GHC.Base", text);
}

// The `e` of `return e`, `pure $ e` and so on; null for anything else.
ast::Expression* returned_value(const ast::Expression& expression) {
    const auto* application = expression.try_as<ast::Application>();
    if (application == nullptr) return nullptr;
    const ast::Expression* function = application->function;
    if (const auto* inner = function->try_as<ast::Application>();
        inner != nullptr && is_base_variable(*inner->function, "$"))
        function = inner->argument;
    return is_base_variable(*function, "return") || is_base_variable(*function, "pure") ? application->argument
                                                                                        : nullptr;
}

bool suits_applicative(const ast::Statement& statement) {
    if (statement.kind != ast::StatementKind::Bind) return statement.kind == ast::StatementKind::Body;
    const ast::PatternKind kind = statement.pattern->kind;
    return kind == ast::PatternKind::Variable || kind == ast::PatternKind::Wildcard || kind == ast::PatternKind::Lazy;
}

}  // namespace

ast::Expression* Renamer::do_block(ast::Do& block) {
    if (block.keyword == ast::DoKeyword::Rec) {
        diagnostics_.error(block.span, "'rec' can stand only among the statements of a 'do' block, before the last");
        return &block;
    }
    if (block.statements.empty()) {
        diagnostics_.error(block.span, "empty 'do' block")
            .add_hint("its statements must be indented more than the enclosing block");
        return &block;
    }
    ast::Statement last = block.statements.back();
    block.statements.pop_back();
    const std::size_t first_variable = names_.values.size();
    std::vector<Knot> knots;
    std::vector<ast::Statement> renamed;
    if (std::exchange(block.keyword, ast::DoKeyword::Do) == ast::DoKeyword::Mdo) {
        recursive_statements(block.statements, true, renamed, knots);
    } else {
        for (ast::Statement& each : block.statements) do_statement(each, renamed, knots);
    }
    const auto bound = std::span(names_.values.entries()).subspan(first_variable);
    const bool are_independent = std::ranges::none_of(bound, &LocalScope::Entry::is_used);

    statement(last);
    if (last.kind != ast::StatementKind::Body) {
        diagnostics_.error(last.span, "the last statement in a 'do' block must be an expression");
        return &block;
    }
    std::for_each(knots.rbegin(), knots.rend(), [&](const Knot& knot) { complete_knot(knot); });
    if (module_.extensions.has(Extension::ApplicativeDo) && are_independent && !renamed.empty() &&
        std::ranges::all_of(renamed, suits_applicative)) {
        if (ast::Expression* result = returned_value(*last.expression))
            return applicative_block(renamed, result, block.span);
    }
    renamed.push_back(last);
    block.statements = std::move(renamed);
    return &block;
}

// `(\x y -> result) <$> a <*> b`
ast::Expression* Renamer::applicative_block(const std::vector<ast::Statement>& list, ast::Expression* result,
                                            const Span& span) {
    std::vector<ast::Pattern*> parameters;
    parameters.reserve(list.size());
    for (const ast::Statement& each : list)
        parameters.push_back(each.pattern != nullptr ? each.pattern
                                                     : ast::make<ast::WildcardPattern>(arena_, each.span));
    result = ast::make<ast::Lambda>(arena_, span, std::move(parameters), result);
    for (const ast::Statement& each : list)
        result = syntax_call("GHC.Base", &each == list.data() ? "fmap" : "<*>", {result, each.expression}, each.span,
                             do_qualifier_);
    return result;
}

void Renamer::do_statement(ast::Statement& each, std::vector<ast::Statement>& renamed, std::vector<Knot>& knots) {
    if (ast::Do* block = ast::as_rec_block(each)) return recursive_statements(block->statements, false, renamed, knots);
    rebind_statement(each, do_qualifier_);
    statement(each);
    renamed.push_back(each);
}

void Renamer::collect_binders(const ast::Statement& each, std::vector<ast::Binder>& binders) {
    if (each.pattern != nullptr) collect_binders(*each.pattern, binders);
    if (const ast::Do* block = ast::as_rec_block(each)) {
        for (const ast::Statement& inner : block->statements) collect_binders(inner, binders);
    }
    if (each.bindings == nullptr || each.bindings->are_implicit()) return;
    for (const ast::Binding* binding : each.bindings->items) {
        binding->is_function() ? binders.push_back(binding->binders.front())
                               : collect_binders(*binding->pattern, binders);
    }
}

// An `mdo` is cut into the shortest knots that it can be, while a `rec` is one.
void Renamer::recursive_statements(std::vector<ast::Statement>& list, bool is_cut, std::vector<ast::Statement>& renamed,
                                   std::vector<Knot>& knots) {
    // The variables of statement n are those from `starts[n]` up to `starts[n + 1]`.
    std::vector<std::size_t> starts = {names_.values.size()};
    for (const ast::Statement& each : list) {
        std::vector<ast::Binder> binders;
        collect_binders(each, binders);
        for (ast::Binder& binder : binders) names_.bind(names_.values, binder.variable, starts.front());
        starts.push_back(names_.values.size());
    }
    const auto is_any_used = [&](std::size_t from, std::size_t to) {
        return std::ranges::any_of(std::span(names_.values.entries()).subspan(from, to - from),
                                   &LocalScope::Entry::is_used);
    };
    std::vector<ast::Statement> segment;
    for (std::size_t first = 0, next = 1; next <= list.size(); ++next) {
        do_statement(list[next - 1], segment, knots);
        if (next < list.size() && (!is_cut || is_any_used(starts[next], starts.back()))) continue;
        if (is_any_used(starts[first], starts[next])) {
            renamed.push_back(tie_knot(std::move(segment), starts[first], starts[next], knots.emplace_back()));
        } else {
            renamed.insert(renamed.end(), segment.begin(), segment.end());
        }
        segment.clear();
        first = next;
    }
}

ast::Statement Renamer::tie_knot(std::vector<ast::Statement> segment, std::size_t from, std::size_t to, Knot& knot) {
    const Span span = segment.front().span.to(segment.back().span);
    for (std::size_t early = from; early < to; ++early) {
        const LocalScope::Entry* inner = names_.values.find(names_.values.at(early).binder.name.text);
        knot.variables.push_back(
            {early, static_cast<std::size_t>(inner - names_.values.entries().data()), names_.values.size()});
        ast::Ident outer = inner->binder;
        const ast::Fixity fixity = inner->fixity;
        names_.bind(names_.values, outer, names_.values.size()).fixity = fixity;
    }
    knot.parameter = ast::make<ast::LazyPattern>(arena_, span, ast::make<ast::WildcardPattern>(arena_, span));
    knot.result = ast::make<ast::LazyPattern>(arena_, span, ast::make<ast::WildcardPattern>(arena_, span));
    ast::Expression* last =
        syntax_call("GHC.Base", "return", {ast::make_name(arena_, {span, ast::tuple_name(0)})}, span, do_qualifier_);
    knot.returned = &last->as<ast::Application>().argument;
    segment.push_back({ast::StatementKind::Body, span, last});
    ast::Expression* body = ast::make<ast::Lambda>(arena_, span, std::vector<ast::Pattern*>{knot.parameter},
                                                   ast::make<ast::Do>(arena_, span, std::move(segment)));
    ast::Statement tied{ast::StatementKind::Bind, span,
                        syntax_call("Control.Monad.Fix", "mfix", {body}, span, do_qualifier_), knot.result};
    rebind_statement(tied, do_qualifier_);
    return tied;
}

// Knots that enclose others come first, since they use the variables that the inner ones pass on.
void Renamer::complete_knot(const Knot& knot) {
    const Span& span = knot.result->span;
    const auto prepend = [&](std::size_t variable, ast::Pattern*& rest) {
        ast::Pattern* first = ast::make<ast::VariablePattern>(arena_, span, names_.values.at(variable).binder);
        rest = ast::make<ast::TuplePattern>(arena_, span, std::vector{first, rest});
    };
    for (const auto& [early, inner, outer] : knot.variables) {
        if (!names_.values.at(early).is_used && !names_.values.at(outer).is_used) continue;
        prepend(early, knot.parameter->pattern);
        prepend(outer, knot.result->pattern);
        names_.values.at(inner).is_used = true;
        *knot.returned = ast::make<ast::Tuple>(
            arena_, span, std::vector{ast::make_name(arena_, names_.values.at(inner).binder), *knot.returned});
    }
}

}  // namespace mc::compiler
