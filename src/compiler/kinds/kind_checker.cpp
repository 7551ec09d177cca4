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
    if (tuple != nullptr && resolve(expected)->parameter == nullptr && resolve(expected)->constructor == nullptr)
        return check_tuple(*tuple, expected);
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
        Kind* kind = written.of_annotation(*type.as<ast::KindedType>().annotation);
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
    check(*ast::make_type(arena, head, arguments), expected);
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
        if (unify(used, written.of_annotation(*binder.kind)) != Unified::Yes) {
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

void KindChecker::export_variable_kinds() {
    for (const auto& [name, kind] : monomorphic_) {
        if (!name.is_global() && !has_unknown(kind)) environment_.variable_kinds[name] = table_.generalise(kind);
    }
}

Kind* KindChecker::kind_of_variable(const Name& name) {
    const auto [entry, is_new] = monomorphic_.try_emplace(name);
    if (is_new) entry->second = table_.unknown();
    return entry->second;
}

Kind* KindChecker::kind_of_constructor(const Name& name) {
    if (const auto found = monomorphic_.find(name); found != monomorphic_.end()) return found->second;
    types::TypeConstructor& declared = environment_.declare_type(name);
    if (declared.own_kind == nullptr && ast::is_promoted(name)) {
        if (Kind* kind = written.of_constructor(ast::demoted_name(name))) declared.own_kind = table_.generalise(kind);
    }
    return declared.own_kind != nullptr ? table_.instantiate(declared.own_kind) : table_.unknown();
}

}  // namespace mc::compiler::kinds
