#include "compiler/syntax/type_parts.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::ast {
namespace {

enum class TypePlace : std::uint8_t { Anywhere, BeforeArrow, Argument };

std::string spell_at(const Type& type, TypePlace place);

std::string spell_list(const std::vector<Type*>& types) {
    std::string text;
    for (const Type* type : types) text += (text.empty() ? "" : ", ") + spell(*type);
    return text;
}

std::string spell_application(const Type& type, TypePlace place) {
    const auto [head, arguments] = spine_of(type);
    const auto* constructor = head->try_as<ConstructorType>();
    if (constructor != nullptr && constructor->constructor.name == list_name() && arguments.size() == 1) {
        return "[" + spell(*arguments.front()) + "]";
    }
    std::string text = spell_at(*head, TypePlace::Argument);
    for (const Type* argument : arguments) text += " " + spell_at(*argument, TypePlace::Argument);
    return place == TypePlace::Argument ? "(" + text + ")" : text;
}

std::string spell_forall(const ForallType& forall) {
    std::string text;
    if (forall.is_explicit) {
        text = "forall";
        for (const TypeBinder& binder : forall.variables) text += " " + binder.variable.spelling();
        text += ". ";
    }
    if (forall.context.size() == 1) text += spell_list(forall.context) + " => ";
    if (forall.context.size() > 1) text += "(" + spell_list(forall.context) + ") => ";
    return text + spell(*forall.body);
}

std::string spell_at(const Type& type, TypePlace place) {
    const auto loosely = [&](const std::string& text) {
        return place == TypePlace::Anywhere ? text : "(" + text + ")";
    };
    switch (type.kind) {
    case TypeKind::Variable: return type.as<VariableType>().variable.spelling();
    case TypeKind::Constructor: {
        const Ident& name = type.as<ConstructorType>().constructor;
        return is_operator_spelling(name.name.text.view()) ? "(" + name.spelling() + ")" : name.spelling();
    }
    case TypeKind::Application: return spell_application(type, place);
    case TypeKind::Function: {
        const auto& function = type.as<FunctionType>();
        return loosely(spell_at(*function.parameter, TypePlace::BeforeArrow) + " -> " + spell(*function.result));
    }
    case TypeKind::Tuple: {
        const std::string elements = spell_list(type.as<TupleType>().elements);
        return type.as<TupleType>().is_unboxed ? "(# " + elements + " #)" : "(" + elements + ")";
    }
    case TypeKind::Forall: return loosely(spell_forall(type.as<ForallType>()));
    case TypeKind::Kinded: return spell_at(*type.as<KindedType>().type, place);
    case TypeKind::Wildcard:
    case TypeKind::Operators: break;
    }
    return "_";
}

}  // namespace

TypeSpine spine_of(const Type& type) {
    TypeSpine spine{&type, {}};
    for (;;) {
        if (const auto* application = spine.head->try_as<ApplicationType>()) {
            spine.arguments.push_back(application->argument);
            spine.head = application->function;
        } else if (const auto* kinded = spine.head->try_as<KindedType>()) {
            spine.head = kinded->type;
        } else {
            std::ranges::reverse(spine.arguments);
            return spine;
        }
    }
}

void for_each_part(const Type& type, const std::function<void(const Type&)>& visit) {
    visit(type);
    if (const auto* application = type.try_as<ApplicationType>()) {
        for_each_part(*application->function, visit);
        for_each_part(*application->argument, visit);
    } else if (const auto* function = type.try_as<FunctionType>()) {
        for_each_part(*function->parameter, visit);
        for_each_part(*function->result, visit);
    } else if (const auto* tuple = type.try_as<TupleType>()) {
        for (const Type* element : tuple->elements) for_each_part(*element, visit);
    } else if (const auto* forall = type.try_as<ForallType>()) {
        for (const Type* predicate : forall->context) for_each_part(*predicate, visit);
        for_each_part(*forall->body, visit);
    } else if (const auto* kinded = type.try_as<KindedType>()) {
        for_each_part(*kinded->type, visit);
    } else if (const auto* operators = type.try_as<OperatorsType>()) {
        for (const auto& link : operators->chain.links) for_each_part(*link.operand, visit);
    }
}

bool mentions(const Type& type, const Name& variable) {
    bool is_found = false;
    for_each_part(type, [&](const Type& part) {
        const auto* use = part.try_as<VariableType>();
        is_found = is_found || (use != nullptr && use->variable.name == variable);
    });
    return is_found;
}

Type* make_type(Arena& arena, const Ident& head, const std::vector<Type*>& arguments) {
    Type* type = make<ConstructorType>(arena, head.span, head);
    for (Type* argument : arguments) type = make<ApplicationType>(arena, head.span.to(argument->span), type, argument);
    return type;
}

Ident& head_name(Type& type) {
    Type* head = &type;
    while (head->kind == TypeKind::Application) head = head->as<ApplicationType>().function;
    return head->as<ConstructorType>().constructor;
}

std::string spell(const Type& type) { return spell_at(type, TypePlace::Anywhere); }

}  // namespace mc::compiler::ast
