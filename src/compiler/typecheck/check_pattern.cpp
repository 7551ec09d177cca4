// Patterns.
#include <algorithm>

#include "compiler/typecheck/checker.hpp"
#include "compiler/typecheck/type_kinds.hpp"

namespace mc::compiler::types {

typed::Pattern* Checker::check_pattern(const ast::Pattern& pattern, const Type* expected, PatternUse use) {
    using Kind = ast::PatternKind;
    const auto make = [&](decltype(typed::Pattern::node) node) {
        return builder_.pattern(std::move(node), expected, pattern.span);
    };
    switch (pattern.kind) {
    case Kind::Wildcard: return make(typed::WildcardPattern{});
    case Kind::Variable:
        return make(typed::VariablePattern{bind_variable(pattern.as<ast::VariablePattern>().variable, expected, use)});
    case Kind::As: {
        const auto& named = pattern.as<ast::AsPattern>();
        const typed::Variable* variable = bind_variable(named.variable, expected, use);
        return make(typed::VariablePattern{variable, check_pattern(*named.pattern, expected, use)});
    }
    case Kind::Bang:
        return make(typed::BangPattern{check_pattern(*pattern.as<ast::BangPattern>().pattern, expected, use)});
    case Kind::Lazy: {
        const PatternUse inner = use == PatternUse::Binding ? use : PatternUse::LazyMatch;
        return make(typed::LazyPattern{check_pattern(*pattern.as<ast::LazyPattern>().pattern, expected, inner)});
    }
    case Kind::Typed: {
        const auto& annotated = pattern.as<ast::TypedPattern>();
        for (const ast::TypeBinder& binder : annotated.variables) source_.bind(binder.variable.name, solver_.unknown());
        const Type* type = source_.convert(*annotated.type);
        expect(expected, type, pattern.span, Cause::Pattern);
        return check_pattern(*annotated.pattern, type, use);
    }
    case Kind::View: return check_view_pattern(pattern.as<ast::ViewPattern>(), expected, use);
    case Kind::Literal:
    case Kind::Constructor:
    case Kind::Record:
    case Kind::Tuple:
    case Kind::List:
    case Kind::NPlusK: return check_structure(pattern, expected, use);
    case Kind::Operators: break;
    }
    broken_invariant("a pattern was not renamed");
}

// A pattern that looks into the value, which must therefore be used at one type.
typed::Pattern* Checker::check_structure(const ast::Pattern& pattern, const Type* expected, PatternUse use) {
    const Span& span = pattern.span;
    if (resolve(expected)->kind == Type::Kind::Forall) {
        const typed::Variable* subject = builder_.temporary(expected);
        typed::Expression* instance = instantiate(builder_.use(subject, span), origin(Cause::Pattern, span));
        typed::Expression* view = builder_.lambda(typed::Lambda::Origin::Generated, {subject}, instance,
                                                  environment_.function_type(expected, instance->type), span);
        return builder_.pattern(typed::ViewPattern{view, check_structure(pattern, instance->type, use)}, expected,
                                span);
    }
    if (const auto* applied = pattern.try_as<ast::ConstructorPattern>()) {
        return check_constructor_pattern(constructor_named(applied->constructor), applied->arguments, expected, use,
                                         span);
    }
    if (const auto* tuple = pattern.try_as<ast::TuplePattern>()) {
        const std::size_t size = tuple->elements.size();
        const TypeConstructor* type = tuple->is_unboxed ? environment_.unboxed_tuple(size) : environment_.tuple(size);
        return check_constructor_pattern(*type->constructors.front(), tuple->elements, expected, use, span);
    }
    if (const auto* literal = pattern.try_as<ast::LiteralPattern>())
        return check_literal_pattern(literal->literal, expected, span);
    if (const auto* record = pattern.try_as<ast::RecordPattern>()) return check_record_pattern(*record, expected, use);
    if (const auto* list = pattern.try_as<ast::ListPattern>()) return check_list_pattern(*list, expected, use);
    return check_successor_pattern(pattern.as<ast::NPlusKPattern>(), expected, use);
}

const typed::Variable* Checker::bind_variable(const ast::Ident& name, const Type* type, PatternUse use) {
    if (use == PatternUse::Binding) {
        const BoundVariable& bound = variables_.at(name.name);
        expect(bound.inferred, type, name.span, Cause::Pattern);
        return bound.variable;
    }
    // A use of the variable must not be what makes its type polymorphic.
    if (const auto* unknown = resolve(type)->as<Unknown>()) unknown->is_hole = false;
    if (use == PatternUse::LazyMatch)
        lifting_.require_lifted(type, Lifting::Place::LazyPattern, name.span, name.name.text.view());
    return (variables_[name.name] = {builder_.variable(name.name, type), nullptr, nullptr, ++open_count_}).variable;
}

// Enters a scope if the constructor brings existential variables, equalities or dictionaries.
Checker::OpenedConstructor Checker::open_constructor(const DataConstructor& constructor, const Type* expected,
                                                     PatternUse use, const Span& span) {
    // What the constructor's result, and the type being matched, have for each parameter of its declaration.
    Types indices;
    Types arguments;
    if (const TypeConstructor& parent = *constructor.parent; parent.instance_head != nullptr) {
        const Substitution unknowns = fresh_unknowns(parent.parameters);
        expect(expected, unknowns.apply(type_arena_, parent.instance_head), span, Cause::Pattern);
        Substitution own;
        match_type(parent.instance_head, constructor.result, own);
        for (const TypeVariable* parameter : parent.parameters) {
            indices.push_back(own.apply(type_arena_, parameter));
            arguments.push_back(unknowns.find(parameter));
        }
    } else {
        indices = spine_of(constructor.result).arguments;
        arguments = split_constructor(constructor.parent, indices.size(), expected, origin(Cause::Pattern, span));
    }
    Substitution types;
    std::vector<std::size_t> refined;
    for (std::size_t index = 0; index < indices.size(); ++index) {
        const auto* variable = resolve(indices[index])->as<TypeVariable>();
        if (variable != nullptr && types.find(variable) == nullptr) {
            types.bind(variable, arguments[index]);
        } else {
            refined.push_back(index);
        }
    }

    OpenedConstructor opened;
    const bool has_existentials = constructor.variables.size() > indices.size() - refined.size();
    if (has_existentials || !refined.empty() || !constructor.context.empty()) {
        if (use == PatternUse::LazyMatch) {
            error(span, "the existential or GADT constructor " + quote(constructor.name.text.view()) +
                            " cannot be matched in a lazy pattern");
        }
        Scope& scope = solver_.open_scope();
        for (const TypeVariable* variable : constructor.variables) {
            if (types.find(variable) != nullptr) continue;
            const TypeVariable* rigid = make_rigid(type_arena_, *variable, types, scope.level, span);
            rigid->is_abstract = true;
            types.bind(variable, rigid);
        }
        for (const std::size_t index : refined) {
            Solver::assume_equal(scope, arguments[index], types.apply(type_arena_, indices[index]));
        }
        for (const Type* predicate : constructor.context) {
            opened.dictionaries.push_back(builder_.dictionary(types.apply(type_arena_, predicate)));
            solver_.assume(scope, opened.dictionaries.back());
        }
        solver_.enter_with_givens(scope);
    }
    for (const Field& field : constructor.fields) opened.fields.push_back(types.apply(type_arena_, field.type));
    return opened;
}

// A null field stands for a wildcard.
typed::Pattern* Checker::check_constructor_pattern(const DataConstructor& constructor,
                                                   const std::vector<ast::Pattern*>& fields, const Type* expected,
                                                   PatternUse use, const Span& span) {
    OpenedConstructor opened = open_constructor(constructor, expected, use, span);
    if (fields.size() != constructor.fields.size()) {
        error(span, "the constructor " + quote(constructor.name.text.view()) + " should have " +
                        count_of(constructor.fields.size(), "argument") + ", but has been given " +
                        std::to_string(fields.size()));
        while (opened.fields.size() < fields.size()) opened.fields.push_back(solver_.unknown());
    }
    Patterns patterns;
    for (const ast::Pattern* field : fields) {
        const Type* type = opened.fields[patterns.size()];
        patterns.push_back(field != nullptr ? check_pattern(*field, type, use) : builder_.wildcard(type));
    }
    return builder_.pattern(
        typed::ConstructorPattern{&constructor, std::move(opened.dictionaries), std::move(patterns)}, expected, span);
}

typed::Pattern* Checker::check_record_pattern(const ast::RecordPattern& record, const Type* expected, PatternUse use) {
    const DataConstructor& constructor = constructor_named(record.constructor);
    OpenedConstructor opened = open_constructor(constructor, expected, use, record.span);
    Patterns patterns;
    for (const Type* type : opened.fields) patterns.push_back(builder_.wildcard(type));
    std::vector<std::size_t> order;
    for (const auto& written : record.fields) {
        const auto has_label = [&](const Field& field) { return field.label == written.field.name; };
        const auto position = static_cast<std::size_t>(
            std::find_if(constructor.fields.begin(), constructor.fields.end(), has_label) - constructor.fields.begin());
        patterns.at(position) = check_pattern(*written.value, opened.fields.at(position), use);
        order.push_back(position);
    }
    if (std::ranges::is_sorted(order)) order.clear();
    return builder_.pattern(
        typed::ConstructorPattern{&constructor, std::move(opened.dictionaries), std::move(patterns), std::move(order)},
        expected, record.span);
}

typed::Pattern* Checker::check_list_pattern(const ast::ListPattern& list, const Type* expected, PatternUse use) {
    const Type* element = element_of(expected, list.span, Cause::Pattern);
    Patterns items;
    for (const ast::Pattern* item : list.elements) items.push_back(check_pattern(*item, element, use));
    const std::vector<const DataConstructor*>& constructors = environment_.list()->constructors;
    typed::Pattern* rest =
        builder_.pattern(typed::ConstructorPattern{constructors.front(), {}, {}}, expected, list.span);
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        rest = builder_.pattern(typed::ConstructorPattern{constructors.back(), {}, {*item, rest}}, expected, list.span);
    }
    return rest;
}

typed::Pattern* Checker::check_view_pattern(const ast::ViewPattern& view, const Type* expected, PatternUse use) {
    const Type* result = solver_.hole();
    typed::Expression* function = check(*view.function, environment_.function_type(expected, result));
    return builder_.pattern(typed::ViewPattern{function, check_pattern(*view.pattern, result, use)}, expected,
                            view.span);
}

}  // namespace mc::compiler::types
