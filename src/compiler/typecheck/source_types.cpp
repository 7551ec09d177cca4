#include "compiler/typecheck/source_types.hpp"

#include <algorithm>
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler::types {
namespace {

void add_predicates(const Type* constraint, Types& predicates) {
    const auto [head, arguments] = spine_of(constraint);
    const auto* constructor = head->as<TypeConstructor>();
    if (constructor == nullptr || constructor->sort != TypeConstructor::Sort::Tuple) {
        return predicates.push_back(constraint);
    }
    for (const Type* part : arguments) add_predicates(part, predicates);
}

// The head of an application, and its arguments.
std::pair<const ast::Type*, std::vector<ast::Type*>> written_spine(const ast::Type& type) {
    std::vector<ast::Type*> arguments;
    const ast::Type* head = &type;
    while (const auto* application = head->try_as<ast::ApplicationType>()) {
        arguments.push_back(application->argument);
        head = application->function;
    }
    std::ranges::reverse(arguments);
    return {head, std::move(arguments)};
}

}  // namespace

const Type* SourceTypes::convert(const ast::Type& type) {
    switch (type.kind) {
    case ast::TypeKind::Variable: {
        const ast::Ident& variable = type.as<ast::VariableType>().variable;
        const auto found = variables_.find(variable.name);
        if (found != variables_.end()) return found->second;
        reporter_.error(type.span, "the kind variable " + quote(variable.spelling()) + " is used as a type");
        return solver_.unknown();
    }
    case ast::TypeKind::Constructor:
    case ast::TypeKind::Application: return convert_application(type);
    case ast::TypeKind::Function: {
        const auto& function = type.as<ast::FunctionType>();
        const Type* parameter = convert(*function.parameter);
        return environment_.function_type(parameter, convert(*function.result));
    }
    case ast::TypeKind::Tuple: {
        const auto& tuple = type.as<ast::TupleType>();
        const std::size_t size = tuple.elements.size();
        const Type* head = tuple.is_unboxed ? environment_.unboxed_tuple(size) : environment_.tuple(size);
        for (const ast::Type* element : tuple.elements)
            head = make_application(arena_, head, convert_argument(*element));
        return head;
    }
    case ast::TypeKind::Forall: {
        const auto& forall = type.as<ast::ForallType>();
        TypeVariables variables = bind(forall.variables);
        Types context = convert_context(forall.context);
        return make_forall(arena_, std::move(variables), std::move(context), convert(*forall.body));
    }
    case ast::TypeKind::Kinded: return convert(*type.as<ast::KindedType>().type);
    case ast::TypeKind::Wildcard: return solver_.unknown();
    case ast::TypeKind::Operators: break;
    }
    broken_invariant("a type was not renamed");
}

Types SourceTypes::convert(const std::vector<ast::Type*>& types) {
    Types converted;
    for (const ast::Type* type : types) converted.push_back(convert_argument(*type));
    return converted;
}

Types SourceTypes::convert_context(const ast::Context& context) {
    Types predicates;
    for (const ast::Type* constraint : context) {
        if (constraint->kind != ast::TypeKind::Wildcard) add_predicates(convert(*constraint), predicates);
    }
    return predicates;
}

const Type* SourceTypes::convert_argument(const ast::Type& type) {
    const Type* converted = convert(type);
    if (resolve(converted)->kind != Type::Kind::Forall || solver_.is_impredicative()) return converted;
    reporter_.error(type.span, "illegal polymorphic type " + TypePrinter().quoted(converted))
        .add_hint(
            "only a function's parameter or result, or a constructor's field, may be polymorphic; "
            "wrap the type in a newtype, or add {-# LANGUAGE ImpredicativeTypes #-}");
    return solver_.unknown();
}

// Under any `forall`. A synonym for such a type may be given a polymorphic argument.
static bool is_function_type(const Type* type) {
    while (const auto* forall = resolve(type)->as<Forall>()) type = forall->body;
    const TypeConstructor* head = head_constructor(type);
    return head != nullptr && head->sort == TypeConstructor::Sort::Function;
}

const Type* SourceTypes::convert_application(const ast::Type& type) {
    const auto [head, written] = written_spine(type);
    const auto* named = head->try_as<ast::ConstructorType>();
    if (named == nullptr) return make_application(arena_, convert(*head), convert(written));

    const TypeConstructor& constructor = environment_.declare_type(named->constructor.name);
    if (constructor.sort != TypeConstructor::Sort::Synonym) return apply(constructor, convert(written), type.span);
    Types arguments;
    bool has_partial = false;
    for (const ast::Type* argument : written) {
        const Type* partial = partial_synonym(*argument);
        has_partial = has_partial || partial != nullptr;
        const bool may_be_polymorphic = is_function_type(expansion_of(constructor));
        if (partial == nullptr) partial = may_be_polymorphic ? convert(*argument) : convert_argument(*argument);
        arguments.push_back(partial);
    }
    const Type* applied = apply(constructor, arguments, type.span);
    return has_partial ? expand_partial_synonyms(applied, type.span) : applied;
}

const Type* SourceTypes::apply(const TypeConstructor& constructor, const Types& arguments, const Span& span) {
    const bool is_family = constructor.sort == TypeConstructor::Sort::TypeFamily;
    if (!is_family && constructor.sort != TypeConstructor::Sort::Synonym)
        return make_application(arena_, &constructor, arguments);
    const std::size_t arity = constructor.parameters.size();
    if (arguments.size() < arity) {
        reporter_.error(span, (is_family ? "the type family " : "the type synonym ") +
                                  quote(constructor.name.text.view()) + " should have " + count_of(arity, "argument") +
                                  ", but has been given " + std::to_string(arguments.size()));
        return solver_.unknown();
    }
    const Types own(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(arity));
    const Type* saturated =
        is_family ? make_family_application(arena_, &constructor, own) : apply_synonym(constructor, own);
    return make_application(arena_, saturated, std::span(arguments).subspan(arity));
}

// LiberalTypeSynonyms: one synonym may be given another that lacks arguments. Null if this is not such a one.
const Type* SourceTypes::partial_synonym(const ast::Type& type) {
    const auto [head, written] = written_spine(type);
    const auto* named = head->try_as<ast::ConstructorType>();
    if (named == nullptr) return nullptr;
    const TypeConstructor& constructor = environment_.declare_type(named->constructor.name);
    if (constructor.sort != TypeConstructor::Sort::Synonym || written.size() >= constructor.parameters.size())
        return nullptr;
    return make_application(arena_, &constructor, convert(written));
}

// They must have come by their arguments.
const Type* SourceTypes::expand_partial_synonyms(const Type* type, const Span& span) {
    const auto expand_each = [&](Types types) {
        for (const Type*& each : types) each = expand_partial_synonyms(each, span);
        return types;
    };
    const auto [head, arguments] = spine_of(type);
    if (const auto* forall = head->as<Forall>())
        return make_forall(arena_, forall->variables, expand_each(forall->context),
                           expand_partial_synonyms(forall->body, span));
    if (const auto* constructor = head->as<TypeConstructor>();
        constructor != nullptr && constructor->sort == TypeConstructor::Sort::Synonym)
        return expand_partial_synonyms(apply(*constructor, arguments, span), span);
    const auto* family = head->as<FamilyApplication>();
    return make_application(
        arena_,
        family != nullptr ? make_family_application(arena_, family->constructor, expand_each(family->arguments)) : head,
        expand_each(arguments));
}

const Type* SourceTypes::apply_synonym(const TypeConstructor& synonym, const Types& arguments) {
    const Type* expansion = Substitution(synonym.parameters, arguments).apply(arena_, expansion_of(synonym));
    return make_alias(arena_, make_application(arena_, &synonym, arguments), expansion);
}

const Type* SourceTypes::expansion_of(const TypeConstructor& synonym) {
    if (synonym.expansion != nullptr) return synonym.expansion;
    PendingSynonym& pending = pending_.at(&synonym);
    const ast::SynonymDeclaration& declaration = *pending.declaration;
    TypeConstructor& declared = environment_.declare_type(synonym.name);
    if (std::exchange(pending.is_being_expanded, true)) {
        reporter_.error(declaration.span, "cycle in the type synonym " + quote(declaration.name.spelling()))
            .add_hint("a recursive type needs 'newtype' or 'data'");
        return declared.expansion = solver_.unknown();
    }
    return declared.expansion = convert(*declaration.type);
}

TypeVariables SourceTypes::bind(const std::vector<ast::TypeBinder>& binders) {
    TypeVariables variables;
    for (const ast::TypeBinder& binder : binders) {
        variables.push_back(make_variable(arena_, binder.variable.name, 0, binder.variable.span));
        variables.back()->is_inferred = binder.is_inferred;
        variables.back()->own_kind = kind_of(binder);
        bind(binder.variable.name, variables.back());
    }
    return variables;
}

// Null if it is not known. A written kind is taken only if it is made of variables and constructors that have meanings.
const Type* SourceTypes::kind_of(const ast::TypeBinder& binder) {
    const auto inferred = environment_.variable_kinds.find(binder.variable.name);
    // `kinds` takes `TYPE rep` as `Type`, so what is written says more.
    const bool is_applied = binder.kind != nullptr && binder.kind->kind == ast::TypeKind::Application;
    if (inferred != environment_.variable_kinds.end() && !(is_applied && inferred->second == environment_.type_kind()))
        return inferred->second;
    if (binder.kind == nullptr) return nullptr;
    bool is_plain = true;
    ast::for_each_part(*binder.kind, [&](const ast::Type& part) {
        if (const auto* use = part.try_as<ast::VariableType>())
            is_plain = is_plain && variables_.contains(use->variable.name);
        if (const auto* use = part.try_as<ast::ConstructorType>())
            is_plain =
                is_plain && environment_.declare_type(use->constructor.name).sort != TypeConstructor::Sort::Synonym;
        is_plain = is_plain && part.kind != ast::TypeKind::Forall && part.kind != ast::TypeKind::Wildcard;
    });
    return is_plain ? convert(*binder.kind) : nullptr;
}

void SourceTypes::declare_synonyms(const std::vector<ast::SynonymDeclaration>& synonyms) {
    for (const ast::SynonymDeclaration& declaration : synonyms) {
        TypeConstructor& synonym = environment_.declare_type(declaration.name.name);
        synonym.parameters = bind(declaration.parameters);
        pending_.emplace(&synonym, PendingSynonym{&declaration});
    }
    for (const ast::SynonymDeclaration& declaration : synonyms)
        expansion_of(*environment_.find_type(declaration.name.name));
}

}  // namespace mc::compiler::types
