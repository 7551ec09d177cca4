// Variables, constructors and signatures, applied to any number of arguments.
#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

std::string_view spelling_of(const ast::Expression& head) {
    if (const auto* variable = head.try_as<ast::Variable>()) return variable->variable.name.text.view();
    if (const auto* constructor = head.try_as<ast::Constructor>()) return constructor->constructor.name.text.view();
    return {};
}

// The `f` of `($) f`.
const ast::Expression* function_before_dollar(const ast::Expression& expression, const Name& dollar) {
    const auto* application = expression.try_as<ast::Application>();
    const auto* variable = application != nullptr ? application->function->try_as<ast::Variable>() : nullptr;
    return variable != nullptr && variable->variable.name == dollar ? application->argument : nullptr;
}

std::string too_many_arguments(std::string_view subject, const Type* type, std::size_t given, std::size_t taken) {
    return (subject.empty() ? "an expression" : quote(subject)) + " is applied to " + count_of(given, "argument") +
           ", but its type " + TypePrinter().quoted(type) +
           (taken == 0 ? " is not a function's" : " has only " + std::to_string(taken));
}

}  // namespace

// `f $ x` is read as `f x`, which lets `x` be polymorphic, as in `runST $ do`.
typed::Expression* Checker::check_application(const ast::Expression& expression, const Type* expected) {
    std::vector<Argument> arguments;
    const ast::Expression* head = &expression;
    for (;;) {
        if (const auto* application = head->try_as<ast::Application>()) {
            arguments.push_back({application->argument, nullptr, head->span});
            const ast::Expression* function = function_before_dollar(*application->function, known_.dollar);
            head = function != nullptr ? function : application->function;
        } else if (const auto* section = head->try_as<ast::LeftSection>()) {
            arguments.push_back({section->operand, nullptr, head->span});
            head = section->function;
        } else if (const auto* choice = head->try_as<ast::TypeApplication>()) {
            arguments.push_back({nullptr, choice->argument, head->span});
            head = choice->function;
        } else {
            break;
        }
    }
    std::reverse(arguments.begin(), arguments.end());
    return apply_arguments(choose_selector(*head, arguments, expected), arguments, expected, expression.span);
}

// The result is settled before the arguments are checked, so that they know as much as can be known of their types.
typed::Expression* Checker::apply_arguments(const ast::Expression& head, std::span<const Argument> arguments,
                                            const Type* expected, const Span& span) {
    struct Pending {
        const ast::Expression* value;
        const Type* parameter;
        typed::Apply* application;
    };
    const std::string_view subject = spelling_of(head);
    const Origin use = origin(subject.empty() ? Cause::Signature : Cause::Use, head.span, subject);
    const auto is_value = [](const Argument& argument) { return argument.value != nullptr; };

    typed::Expression* result = infer_head(head);
    const Type* head_type = result->type;
    typed::Expression* open_application = nullptr;
    std::vector<Pending> pending;
    for (auto next = arguments.begin();; ++next) {
        const auto types_end = std::find_if(next, arguments.end(), is_value);
        result = instantiate(result, use, {next, types_end});
        next = types_end;
        if (next == arguments.end()) break;

        std::optional<Arrow> arrow = split_function(result->type, next->span);
        if (!arrow) {
            const auto given = static_cast<std::size_t>(std::count_if(arguments.begin(), arguments.end(), is_value));
            error(span, too_many_arguments(subject, head_type, given, pending.size()));
            arrow = Arrow{solver_.hole(), solver_.unknown()};
        }
        if (result != open_application)
            result = open_application = builder_.expression(typed::Apply{result, {}}, nullptr);
        result->type = arrow->result;
        result->span = next->span;
        pending.push_back({next->value, arrow->parameter, &std::get<typed::Apply>(result->node)});
    }
    solver_.require_equal(expected, result->type, origin(use.cause, span, subject));

    std::size_t position = 0;
    for (const auto& [value, parameter, application] : pending) {
        const SiteGuard site(*this, Site::Kind::Argument, subject, ++position);
        application->arguments.push_back(check_polymorphic(*value, parameter));
    }
    return result;
}

// Its type may still be a Forall.
typed::Expression* Checker::infer_head(const ast::Expression& head) {
    if (const auto* variable = head.try_as<ast::Variable>()) return infer_variable(variable->variable);
    if (const auto* constructor = head.try_as<ast::Constructor>()) {
        const DataConstructor& named = constructor_named(constructor->constructor);
        if (named.parent->sort != TypeConstructor::Sort::UnboxedTuple || named.fields.empty())
            return builder_.constructor(&named, head.span);
        // It must be applied to all its fields, so `(#,#)` is read as the section `(# , #)`.
        return infer(
            *ast::make<ast::Tuple>(arena_, head.span, std::vector<ast::Expression*>(named.fields.size()), true));
    }
    const auto* annotated = head.try_as<ast::Typed>();
    if (annotated == nullptr) return infer(head);

    const Type* type = source_.convert(*annotated->type);
    const auto check_body = [&](const Type* opened) { return check(*annotated->expression, opened); };
    typed::Expression* value = abstract(type, Naming::Scoped, head.span, check_body).expression;
    if (resolve(type)->kind == Type::Kind::Forall) {
        // The value's own node keeps the type that it was checked at, which a literal needs.
        return builder_.expression(typed::Let{{}, value}, type, head.span);
    }
    return value;
}

typed::Expression* Checker::infer_variable(const ast::Ident& name) {
    if (const auto found = variables_.find(name.name); found != variables_.end()) {
        if (found->second.open_number != 0) oldest_open_use_ = std::min(oldest_open_use_, found->second.open_number);
        InferredGroup* group = found->second.group;
        typed::Expression* use = builder_.use(found->second.variable, name.span);
        if (group != nullptr) group->uses.emplace_back(use, group->current);
        return use;
    }
    if (!name.name.is_global() && ast::is_implicit_spelling(name.name.text.view())) return infer_implicit(name);
    if (name.name.text == "absent#" && name.name == ast::absent_name())
        return absent_slots_.emplace_back(builder_.global(name.name, solver_.unknown()));
    const Value* value = environment_.find_value(name.name);
    if (value == nullptr) broken_invariant("no type is known for " + name.name.qualified());
    if (value->type != nullptr) return builder_.expression(typed::Global{name.name}, value->type, name.span);
    error(name.span, "the field " + quote(name.spelling()) + " cannot be used as a function: its type is existential")
        .add_hint("match on the constructor instead");
    return builder_.expression(typed::Global{name.name}, solver_.unknown(), name.span);
}

typed::Expression* Checker::infer_implicit(const ast::Ident& name) {
    const std::string_view text = name.name.text.view();
    if (text == "?callStack") {
        Evidence* stack = solver_.require(known_.has_call_stack, origin(Cause::Use, name.span, "callStack#"));
        return overloading_.call_method("callStack#", stack, {}, known_.call_stack, name.span);
    }
    const Types arguments = {&environment_.declare_type(ast::symbol_name(text.substr(1))), solver_.unknown()};
    Evidence* evidence =
        solver_.require(make_application(type_arena_, known_.implicit, arguments), origin(Cause::Use, name.span, text));
    return overloading_.call_method("ip", evidence, {}, arguments.back(), name.span);
}

const DataConstructor& Checker::constructor_named(const ast::Ident& name) {
    const DataConstructor* constructor = environment_.find_constructor(name.name);
    if (constructor == nullptr) broken_invariant("no type is known for " + name.name.qualified());
    return *constructor;
}

// `let y = operand in \x -> function x y`, so that the calls share the operand.
typed::Expression* Checker::check_right_section(const ast::RightSection& section, const Type* expected) {
    const std::string_view subject = spelling_of(*section.function);
    typed::Expression* function =
        instantiate(infer_head(*section.function), origin(Cause::Use, section.function->span, subject));
    const std::optional<Arrow> first = split_function(function->type, section.span);
    const std::optional<Arrow> second = first ? split_function(first->result, section.span) : std::nullopt;
    if (!first || !second) {
        error(section.span, too_many_arguments(subject, function->type, 2, first ? 1 : 0));
        return infer(*section.operand);
    }
    const Type* type = environment_.function_type(first->parameter, second->result);
    expect(expected, type, section.span);

    const SiteGuard site(*this, Site::Kind::Argument, subject, 2);
    typed::BindingGroups shared;
    typed::Expression* operand = builder_.share(check_polymorphic(*section.operand, second->parameter), shared);
    const typed::Variable* parameter = builder_.temporary(first->parameter);
    typed::Expression* body =
        builder_.apply(function, {builder_.use(parameter), operand}, second->result, section.span);
    typed::Expression* lambda =
        builder_.lambda(typed::Lambda::Origin::Generated, {parameter}, body, type, section.span);
    return builder_.let(std::move(shared), lambda, section.span);
}

}  // namespace mc::compiler::types
