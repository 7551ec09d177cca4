// Arrow notation, which becomes calls of Control.Arrow.
//
// Note [Arrow commands]
// A command becomes an arrow from `(variables, stack)`: those variables of the `proc` that it uses, in nested pairs,
// and the arguments that it has been applied to. So `proc p -> c` is `arr (\p -> (variables of c, ())) >>> c`. Each
// `arr` binds the variables that it needs again, under the Names that they already have. No such lambda lies within
// another that binds the same Name, so a use still has one binder around it.
#include <algorithm>

#include "compiler/rename/renamer.hpp"

namespace mc::compiler {
namespace {

// Makes the tuples that pass between commands.
struct CommandTuples {
    Arena& arena;
    Span span;

    ast::Expression* unit() const { return ast::make_name(arena, {span, ast::tuple_name(0)}); }
    ast::Expression* pair(ast::Expression* first, ast::Expression* second) const {
        return ast::make<ast::Tuple>(arena, span, std::vector{first, second});
    }
    ast::TuplePattern* pair(ast::Pattern* first, ast::Pattern* second) const {
        return ast::make<ast::TuplePattern>(arena, span, std::vector{first, second});
    }

    ast::Expression* pack(std::span<const ast::Ident> variables) const {
        if (variables.empty()) return unit();
        ast::Expression* first = ast::make_name(arena, variables.front());
        return variables.size() == 1 ? first : pair(first, pack(variables.subspan(1)));
    }
    ast::Pattern* unpack(std::span<const ast::Ident> variables) const {
        if (variables.empty()) return ast::make<ast::WildcardPattern>(arena, span);
        ast::Pattern* first = ast::make<ast::VariablePattern>(arena, variables.front().span, variables.front());
        return variables.size() == 1 ? first : pair(first, unpack(variables.subspan(1)));
    }

    // The input of a command that uses these variables.
    ast::Expression* input(std::span<const ast::Ident> variables, ast::Expression* stack = nullptr) const {
        return pair(pack(variables), stack != nullptr ? stack : unit());
    }
};

}  // namespace

ast::Expression* Renamer::proc(ast::Proc& abstraction) {
    const std::size_t outer = std::exchange(first_proc_variable_, names_.values.size());
    single_pattern(abstraction.pattern);
    const Command body = command(*abstraction.command);
    first_proc_variable_ = outer;
    return feed(abstraction.pattern, CommandTuples{arena_, abstraction.span}.input(body.variables), body.arrow);
}

// Under RebindableSyntax, the function is the one that is in scope at the `proc`.
ast::Expression* Renamer::arrow_call(std::string_view function, const std::vector<ast::Expression*>& arguments,
                                     const Span& span) {
    const std::string_view module = function == ">>>" ? "Control.Category" : "Control.Arrow";
    if (!rebinds_syntax()) return library_call(module, function, arguments, span);
    ast::Expression* call = nullptr;
    outside_proc([&] { call = syntax_call(module, function, arguments, span); });
    return call;
}

ast::Expression* Renamer::pure_arrow(ast::Pattern* input, ast::Expression* output) {
    return arrow_call("arr", {ast::make<ast::Lambda>(arena_, output->span, std::vector{input}, output)}, output->span);
}

// `arr (\input -> output) >>> next`
ast::Expression* Renamer::feed(ast::Pattern* input, ast::Expression* output, ast::Expression* next) {
    return arrow_call(">>>", {pure_arrow(input, output), next}, output->span);
}

std::vector<ast::Ident> Renamer::proc_variables_used_by(const std::function<void()>& rename) {
    std::vector<bool> were_used;
    for (std::size_t position = first_proc_variable_; position < names_.values.size(); ++position)
        were_used.push_back(std::exchange(names_.values.at(position).is_used, false));
    rename();
    std::vector<ast::Ident> used;
    for (std::size_t index = 0; index < were_used.size(); ++index) {
        LocalScope::Entry& entry = names_.values.at(first_proc_variable_ + index);
        if (entry.is_used) used.push_back(entry.binder);
        entry.is_used = entry.is_used || were_used[index];
    }
    return used;
}

// An arrow is made before the `proc` has its input, so it sees none of the variables.
void Renamer::outside_proc(const std::function<void()>& rename) {
    const auto inner = std::span(names_.values.entries()).subspan(first_proc_variable_);
    const std::vector<LocalScope::Entry> hidden(inner.begin(), inner.end());
    names_.values.shrink_to(first_proc_variable_);
    rename();
    for (const LocalScope::Entry& entry : hidden) names_.values.add(entry.binder) = entry;
}

// The pattern is completed once it is known which variables the translation uses.
Renamer::Command Renamer::reading_input(const Span& span,
                                        const std::function<ast::Expression*(const CommandInput&)>& translate) {
    const CommandTuples tuples{arena_, span};
    const ast::Ident stack{span, Name::fresh(Symbol("stack"))};
    const CommandInput input{tuples.pair(nullptr, tuples.unpack({&stack, 1})), ast::make_name(arena_, stack), span};
    Command result;
    result.variables = proc_variables_used_by([&] {
        const Scope scope(names_);
        result.arrow = translate(input);
    });
    input.pattern->elements.front() = tuples.unpack(result.variables);
    return result;
}

Renamer::Command Renamer::command(ast::Expression& node) {
    return reading_input(node.span, [&](const CommandInput& input) { return translate_command(node, input); });
}

ast::Expression* Renamer::translate_command(ast::Expression& node, const CommandInput& input) {
    const CommandTuples tuples{arena_, input.span};
    if (auto* applied = node.try_as<ast::ArrowApplication>()) return arrow_application(*applied, input);
    if (auto* block = node.try_as<ast::Do>()) return command_block(*block, input);
    if (auto* lambda = node.try_as<ast::Lambda>()) return command_lambda(*lambda, input);
    if (auto* infix = node.try_as<ast::Operators>()) return command_operators(infix->chain, input);
    if (auto* choice = node.try_as<ast::Case>()) {
        expression(choice->scrutinee);
        return command_case(choice->scrutinee, std::move(choice->alternatives), input);
    }
    if (auto* choice = node.try_as<ast::LambdaCase>()) {
        const ast::Ident argument{node.span, Name::fresh(Symbol("argument"))};
        input.pattern->elements.back() = tuples.pair(tuples.unpack({&argument, 1}), input.pattern->elements.back());
        return command_case(ast::make_name(arena_, argument), std::move(choice->alternatives), input);
    }
    if (auto* choice = node.try_as<ast::If>()) {
        expression(choice->condition);
        const Branches branches = {{&choice->then_branch, command(*choice->then_branch)},
                                   {&choice->else_branch, command(*choice->else_branch)}};
        return choose_command(choice, branches, input);
    }
    if (auto* let = node.try_as<ast::Let>()) {
        local_bindings(*let->bindings);
        const Command body = command(*let->body);
        let->body = tuples.input(body.variables, input.stack);
        return feed(input.pattern, let, body.arrow);
    }
    if (auto* applied = node.try_as<ast::Application>()) {
        const Command function = command(*applied->function);
        expression(applied->argument);
        return feed(input.pattern, tuples.input(function.variables, tuples.pair(applied->argument, input.stack)),
                    function.arrow);
    }
    if (auto* form = node.try_as<ast::ArrowForm>()) {
        outside_proc([&] { expression(form->function); });
        ast::Expression* call = form->function;
        for (ast::Expression* operand : form->commands)
            call = ast::make<ast::Application>(arena_, node.span, call, command_operand(*operand, input));
        return call;
    }
    diagnostics_.error(node.span, "an expression stands where an arrow command is expected")
        .add_hint("to give its value, write 'returnA -< expression'");
    return &node;
}

ast::Expression* Renamer::arrow_application(ast::ArrowApplication& applied, const CommandInput& input) {
    applied.is_higher_order ? expression(applied.arrow) : outside_proc([&] { expression(applied.arrow); });
    expression(applied.input);
    if (!applied.is_higher_order) return feed(input.pattern, applied.input, applied.arrow);
    return feed(input.pattern, CommandTuples{arena_, input.span}.pair(applied.arrow, applied.input),
                arrow_call("app", {}, input.span));
}

// Its parameters are taken from the stack.
ast::Expression* Renamer::command_lambda(ast::Lambda& lambda, const CommandInput& input) {
    const CommandTuples tuples{arena_, input.span};
    patterns(lambda.patterns);
    ast::Pattern*& stack = input.pattern->elements.back();
    std::for_each(lambda.patterns.rbegin(), lambda.patterns.rend(),
                  [&](ast::Pattern* parameter) { stack = tuples.pair(parameter, stack); });
    const Command body = command(*lambda.body);
    return feed(input.pattern, tuples.input(body.variables, input.stack), body.arrow);
}

ast::Expression* Renamer::command_case(ast::Expression* scrutinee, std::vector<ast::Clause> alternatives,
                                       const CommandInput& input) {
    auto* choice = ast::make<ast::Case>(arena_, input.span, scrutinee, std::move(alternatives));
    Branches branches;
    for (ast::Clause& clause : choice->alternatives) {
        const Scope scope(names_);
        patterns(clause.patterns);
        if (clause.right.where != nullptr) local_bindings(*clause.right.where);
        for (ast::GuardedBody& guarded : clause.right.bodies) {
            const Scope guard_scope(names_);
            statements(guarded.guards);
            branches.emplace_back(&guarded.body, command(*guarded.body));
        }
    }
    return choose_command(choice, branches, input);
}

// The branches of `choice` become `Left a`, `Right (Left b)` and `Right (Right c)`, which go to `a ||| (b ||| c)`.
ast::Expression* Renamer::choose_command(ast::Expression* choice, const Branches& branches, const CommandInput& input) {
    if (branches.empty()) return pure_arrow(input.pattern, choice);
    ast::Expression* chosen = nullptr;
    for (std::size_t index = branches.size(); index-- > 0;) {
        const auto& [slot, branch] = branches[index];
        ast::Expression* value = CommandTuples{arena_, input.span}.input(branch.variables, input.stack);
        if (chosen != nullptr) value = library_call("Data.Either", "Left", {value}, input.span);
        for (std::size_t count = 0; count < index; ++count)
            value = library_call("Data.Either", "Right", {value}, input.span);
        *slot = value;
        chosen = chosen != nullptr ? arrow_call("|||", {branch.arrow, chosen}, input.span) : branch.arrow;
    }
    return feed(input.pattern, choice, chosen);
}

ast::Expression* Renamer::command_operators(ast::OperatorChain<ast::Expression>& chain, const CommandInput& input) {
    for (auto& link : chain.links) link.operand = command_operand(*link.operand, input);
    std::vector<ast::Fixity> fixities;
    outside_proc([&] { fixities = value_operators(chain.operators); });
    const auto combine = [&](const Operator& infix, ast::Expression* left, ast::Expression* right,
                             const Span& span) -> ast::Expression* {
        if (left == nullptr) {
            diagnostics_.error(span, "an arrow command cannot be negated");
            return right;
        }
        ast::Expression* partial = ast::make<ast::Application>(arena_, span, use_of(*infix.name), left);
        return ast::make<ast::Application>(arena_, span, partial, right);
    };
    return associate(chain, fixities, diagnostics_, combine).tree;
}

// The operands of one operator all take the variables that any of them uses.
ast::Expression* Renamer::command_operand(ast::Expression& node, const CommandInput& input) {
    const Command operand = command(node);
    return feed(input.pattern, CommandTuples{arena_, node.span}.input(operand.variables, input.stack), operand.arrow);
}

ast::Expression* Renamer::command_block(ast::Do& block, const CommandInput& input) {
    const bool is_plain = block.keyword == ast::DoKeyword::Do && block.qualifier.empty();
    if (!is_plain || block.statements.empty() || block.statements.back().kind != ast::StatementKind::Body) {
        diagnostics_.error(block.span, "a block of arrow commands must start with 'do' and end with a command");
        return &block;
    }
    const Command body = command_statements(std::span(block.statements).first(block.statements.size() - 1),
                                            [&] { return command(*block.statements.back().expression); });
    return feed(input.pattern, CommandTuples{arena_, input.span}.input(body.variables), body.arrow);
}

// `p <- c; rest` is `arr (\input -> (input of c, kept)) >>> first c >>> arr (\(p, kept) -> input of rest) >>> rest`.
Renamer::Command Renamer::command_statements(std::span<ast::Statement> list, const std::function<Command()>& last) {
    if (list.empty()) return last();
    ast::Statement& each = list.front();
    const CommandTuples tuples{arena_, each.span};
    return reading_input(each.span, [&](const CommandInput& input) {
        if (each.kind == ast::StatementKind::Let) {
            local_bindings(*each.bindings);
            const Command rest = command_statements(list.subspan(1), last);
            return feed(input.pattern,
                        ast::make<ast::Let>(arena_, each.span, each.bindings, tuples.input(rest.variables)),
                        rest.arrow);
        }
        ast::Pattern* result = each.pattern != nullptr ? each.pattern : tuples.unpack({});
        ast::Do* block = ast::as_rec_block(each);
        const Command action = block != nullptr ? command_loop(*block, result) : command(*each.expression);
        Command rest;
        const std::vector<ast::Ident> kept = proc_variables_used_by([&] {
            single_pattern(result);
            rest = command_statements(list.subspan(1), last);
        });
        // A view in the pattern may use a kept variable, so the result is matched after those are bound.
        const ast::Ident output{each.span, Name::fresh(Symbol("output"))};
        const ast::Clause clause{each.span, {result}, {{{each.span, {}, tuples.input(rest.variables)}}}};
        ast::Expression* matched =
            ast::make<ast::Case>(arena_, each.span, tuples.pack({&output, 1}), std::vector{clause});
        ast::Expression* onwards =
            feed(tuples.pair(tuples.unpack({&output, 1}), tuples.unpack(kept)), matched, rest.arrow);
        return feed(input.pattern, tuples.pair(tuples.input(action.variables), tuples.pack(kept)),
                    arrow_call(">>>", {arrow_call("first", {action.arrow}, each.span), onwards}, each.span));
    });
}

// `loop (arr (\(input, ~early) -> ...) >>> statements >>> arr (\... -> (all that they bind, early)))`, where the early
// variables are as in Note [Recursive statements]. `result` becomes the pattern for the output, yet to be renamed.
Renamer::Command Renamer::command_loop(ast::Do& block, ast::Pattern*& result) {
    const CommandTuples tuples{arena_, block.span};
    std::vector<ast::Binder> binders;
    for (const ast::Statement& each : block.statements) collect_binders(each, binders);
    std::vector<ast::Ident> outputs;
    outputs.reserve(binders.size());
    for (const ast::Binder& binder : binders) outputs.push_back(binder.variable);
    result = tuples.unpack(outputs);

    return reading_input(block.span, [&](const CommandInput& input) {
        const std::size_t first = names_.values.size();
        for (ast::Binder& binder : binders) names_.bind(names_.values, binder.variable, first);
        auto& returned = tuples.pair(tuples.unit(), tuples.unit())->as<ast::Tuple>();
        const Command body = command_statements(block.statements, [&] {
            return reading_input(block.span, [&](const CommandInput& final_input) {
                for (ast::Ident& output : outputs) names_.value(output);
                return pure_arrow(final_input.pattern, &returned);
            });
        });
        std::vector<ast::Ident> early;
        std::vector<ast::Ident> fed_back;
        for (std::size_t index = 0; index < binders.size(); ++index) {
            if (std::ranges::count(body.variables, binders[index].variable.name, &ast::Ident::name) == 0) continue;
            early.push_back(binders[index].variable);
            fed_back.push_back(outputs[index]);
        }
        returned.elements = {tuples.pack(outputs), tuples.pack(fed_back)};
        ast::Pattern* both =
            tuples.pair(input.pattern, ast::make<ast::LazyPattern>(arena_, block.span, tuples.unpack(early)));
        return arrow_call("loop", {feed(both, tuples.input(body.variables), body.arrow)}, block.span);
    });
}

}  // namespace mc::compiler
