#include "compiler/kinds/kind_checker.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler::kinds {
namespace {

std::string arguments_text(std::size_t count, const std::string& adjective = "") {
    if (count == 0) return "no arguments";
    return (count == 1 ? "one" : std::to_string(count)) + adjective + (count == 1 ? " argument" : " arguments");
}

bool is_unit(const ast::Type& type) {
    const auto* constructor = type.try_as<ast::ConstructorType>();
    return constructor != nullptr && constructor->constructor.name == ast::tuple_name(0);
}

}  // namespace

void KindChecker::check(const ast::Type& type, Kind* expected) {
    if (const auto* forall = type.try_as<ast::ForallType>()) {
        bind(forall->variables);
        check_context(forall->context);
        return check(*forall->body, expected);
    }
    const auto* tuple = type.try_as<ast::TupleType>();
    if (tuple != nullptr && arity_of(expected) == 0) return check_tuple(*tuple, expected);
    if (is_unit(type) && resolve(expected)->sort == Kind::Sort::Constraint) return;
    Kind* actual = infer(type);
    if (const Unified outcome = unify(actual, expected); outcome != Unified::Yes) {
        report_mismatch(type, actual, expected, outcome);
    }
}

// A tuple is of types or of constraints; if nothing says which, of types.
void KindChecker::check_tuple(const ast::TupleType& tuple, Kind* expected) {
    if (resolve(expected)->sort != Kind::Sort::Unknown) {
        for (const ast::Type* element : tuple.elements) check(*element, expected);
        return;
    }
    std::vector<Kind*> kinds;
    kinds.reserve(tuple.elements.size());
    for (const ast::Type* element : tuple.elements) kinds.push_back(infer(*element));
    const bool has_constraint =
        std::ranges::any_of(kinds, [](Kind* kind) { return resolve(kind)->sort == Kind::Sort::Constraint; });
    Kind* common = has_constraint ? table_.constraint() : table_.type();
    unify(expected, common);
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (const Unified outcome = unify(kinds[index], common); outcome != Unified::Yes) {
            report_mismatch(*tuple.elements[index], kinds[index], common, outcome);
        }
    }
}

Kind* KindChecker::infer(const ast::Type& type) {
    switch (type.kind) {
    case ast::TypeKind::Variable: return kind_of_variable(type.as<ast::VariableType>().variable.name);
    case ast::TypeKind::Constructor: return kind_of_constructor(type.as<ast::ConstructorType>().constructor.name);
    case ast::TypeKind::Application: {
        std::vector<ast::Type*> arguments;
        const ast::Type* head = &type;
        for (; head->kind == ast::TypeKind::Application; head = head->as<ast::ApplicationType>().function) {
            arguments.push_back(head->as<ast::ApplicationType>().argument);
        }
        std::ranges::reverse(arguments);
        return apply(*head, infer(*head), arguments);
    }
    case ast::TypeKind::Function:
        check(*type.as<ast::FunctionType>().parameter, table_.type());
        check(*type.as<ast::FunctionType>().result, table_.type());
        return table_.type();
    case ast::TypeKind::Kinded: {
        Kind* kind = written_kind(*type.as<ast::KindedType>().annotation);
        check(*type.as<ast::KindedType>().type, kind);
        return kind;
    }
    case ast::TypeKind::Tuple:
    case ast::TypeKind::Forall: {
        Kind* kind = table_.unknown();
        check(type, kind);
        return kind;
    }
    case ast::TypeKind::Wildcard: return table_.unknown();
    case ast::TypeKind::Operators: break;
    }
    broken_invariant("a type still has its operators after renaming");
}

Kind* KindChecker::apply(const ast::Type& head, Kind* head_kind, const std::vector<ast::Type*>& arguments) {
    Kind* kind = head_kind;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (resolve(kind)->sort == Kind::Sort::Unknown) unify(kind, table_.arrow(table_.unknown(), table_.unknown()));
        kind = resolve(kind);
        if (kind->sort != Kind::Sort::Arrow) {
            const std::string name = quote(ast::spell(head));
            diagnostics_
                .error(head.span.to(arguments.back()->span),
                       name + " takes " + arguments_text(index) + ", but is given " + std::to_string(arguments.size()))
                .add_hint(name + " has kind " + quote(KindPrinter()(head_kind)) +
                          (head.kind == ast::TypeKind::Variable ? ", as its other uses require" : ""));
            return table_.unknown();
        }
        check(*arguments[index], kind->parameter);
        kind = kind->result;
    }
    return kind;
}

void KindChecker::check_context(const ast::Context& context) {
    for (const ast::Type* predicate : context) check(*predicate, table_.constraint());
}

void KindChecker::check_application(const ast::Ident& head, const std::vector<ast::Type*>& arguments, Kind* expected) {
    Arena arena;
    ast::Type* whole = ast::make<ast::ConstructorType>(arena, head.span, head);
    for (ast::Type* argument : arguments) {
        whole = ast::make<ast::ApplicationType>(arena, head.span.to(argument->span), whole, argument);
    }
    check(*whole, expected);
}

void KindChecker::report_mismatch(const ast::Type& type, Kind* actual, Kind* expected, Unified failure) {
    KindPrinter print;
    const std::string name = quote(ast::spell(type));
    const std::string has = name + " has kind " + quote(print(actual));
    const std::string kinds = has + ", where kind " + quote(print(expected)) + " is expected";
    const Kind::Sort result = final_result(actual)->sort;
    const Kind::Sort wanted = resolve(expected)->sort;
    if (failure == Unified::Infinite) {
        diagnostics_.error(type.span, name + " would need an infinite kind").add_hint(kinds);
    } else if (result == Kind::Sort::Constraint && wanted == Kind::Sort::Type) {
        diagnostics_.error(type.span, name + " is a class or constraint, but a type is expected here")
            .add_hint("a constraint goes before '=>', as in 'Eq a => a -> Bool'");
    } else if (result == Kind::Sort::Type && wanted == Kind::Sort::Constraint) {
        diagnostics_.error(type.span, name + " is a type, but a class or constraint is expected here");
    } else if (arity_of(actual) > arity_of(expected)) {
        const std::string missing = arguments_text(arity_of(actual) - arity_of(expected), " more");
        diagnostics_.error(type.span, name + " needs " + missing).add_hint(kinds);
    } else {
        Diagnostic& error = diagnostics_.error(type.span, kinds);
        if (type.kind == ast::TypeKind::Application && arity_of(actual) < arity_of(expected)) {
            error.add_hint("perhaps leave out its last argument");
        }
    }
}

void KindChecker::bind(const std::vector<ast::TypeBinder>& binders) {
    for (const ast::TypeBinder& binder : binders) {
        if (binder.kind == nullptr) continue;
        Kind* used = kind_of_variable(binder.variable.name);
        if (unify(used, written_kind(*binder.kind)) != Unified::Yes) {
            diagnostics_.error(binder.variable.span, quote(binder.variable.spelling()) + " is used at kind " +
                                                         quote(KindPrinter()(used)) + ", against its annotation");
        }
    }
}

Kind* KindChecker::abstract(const std::vector<ast::TypeBinder>& binders, Kind* result) {
    bind(binders);
    for (std::size_t left = binders.size(); left > 0; --left) {
        result = table_.arrow(kind_of_variable(binders[left - 1].variable.name), result);
    }
    return result;
}

Kind* KindChecker::written_kind(const ast::Type& annotation) {
    if (const auto* function = annotation.try_as<ast::FunctionType>()) {
        return table_.arrow(written_kind(*function->parameter), written_kind(*function->result));
    }
    if (const auto* forall = annotation.try_as<ast::ForallType>()) return written_kind(*forall->body);
    if (const auto* variable = annotation.try_as<ast::VariableType>()) return kind_of_variable(variable->variable.name);
    if (const auto* constructor = annotation.try_as<ast::ConstructorType>()) {
        if (constructor->constructor.name == ast::type_kind_name()) return table_.type();
        if (constructor->constructor.name == ast::constraint_kind_name()) return table_.constraint();
    }
    diagnostics_.error(annotation.span, quote(ast::spell(annotation)) + " is not a kind")
        .add_hint("a kind is made of '*' or 'Type', 'Constraint', variables and '->'");
    return table_.unknown();
}

Kind* KindChecker::kind_of_variable(const Name& name) {
    const auto [entry, is_new] = monomorphic_.try_emplace(name);
    if (is_new) entry->second = table_.unknown();
    return entry->second;
}

Kind* KindChecker::kind_of_constructor(const Name& name) {
    if (const auto found = monomorphic_.find(name); found != monomorphic_.end()) return found->second;
    if (const auto found = environment_.find(name); found != environment_.end())
        return table_.instantiate(found->second);
    return built_in_kind(name);
}

Kind* KindChecker::built_in_kind(const Name& name) {
    if (name.module != ast::arrow_name().module) broken_invariant("no kind is known for " + name.qualified());
    if (name == ast::equality_name()) {
        Kind* operand = table_.unknown();
        return table_.arrow(operand, table_.arrow(operand, table_.constraint()));
    }
    auto arity = static_cast<std::size_t>(std::ranges::count(name.text.view(), ','));
    if (arity > 0) ++arity;
    if (name == ast::arrow_name()) arity = 2;
    if (name == ast::list_name() || name == ast::unboxed_tuple_name(1)) arity = 1;
    Kind* kind = table_.type();
    for (; arity > 0; --arity) kind = table_.arrow(table_.type(), kind);
    return kind;
}

}  // namespace mc::compiler::kinds
