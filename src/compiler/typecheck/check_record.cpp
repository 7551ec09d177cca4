// The construction and update of records.
#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {
namespace {

using WrittenFields = std::vector<ast::RecordField<ast::Expression>>;

// The size of `fields` if it is not among them.
std::size_t position_of(const Name& label, const WrittenFields& fields) {
    const auto has_label = [&](const auto& field) { return field.field.name == label; };
    return static_cast<std::size_t>(std::find_if(fields.begin(), fields.end(), has_label) - fields.begin());
}

const Field* field_labelled(const DataConstructor& constructor, const Name& label) {
    const auto has_label = [&](const Field& field) { return field.label == label; };
    const auto found = std::find_if(constructor.fields.begin(), constructor.fields.end(), has_label);
    return found != constructor.fields.end() ? &*found : nullptr;
}

// A constructor's type at one use: the types of its fields, and what it makes.
struct Signature {
    Types fields;
    const Type* result;
};

Signature take_apart(const Type* type, const DataConstructor& constructor) {
    Signature signature{{}, type};
    while (signature.fields.size() < constructor.fields.size()) {
        const Arrow arrow = as_function(signature.result).value();
        signature.fields.push_back(arrow.parameter);
        signature.result = arrow.result;
    }
    return signature;
}

}  // namespace

typed::Expression* Checker::check_construction(const ast::RecordConstruction& record, const Type* expected) {
    const DataConstructor& constructor = constructor_named(record.constructor);
    const std::string_view name = constructor.name.text.view();
    typed::Expression* function =
        instantiate(builder_.constructor(&constructor, record.span), origin(Cause::Use, record.constructor.span, name));
    const Signature signature = take_apart(function->type, constructor);
    expect(expected, signature.result, record.span);

    Expressions values;
    for (const Field& field : constructor.fields) {
        const Type* type = signature.fields[values.size()];
        const std::string_view label = ast::label_of(field.label.text).view();
        if (const std::size_t position = position_of(field.label, record.fields); position < record.fields.size()) {
            const SiteGuard site(*this, Site::Kind::Field, label);
            values.push_back(check_polymorphic(*record.fields[position].value, type));
            continue;
        }
        if (field.is_strict) {
            error(record.span, "the constructor " + quote(name) + " lacks " +
                                   (label.empty() ? "a strict field" : "its strict field " + quote(label)));
        }
        typed::Expression* message =
            builder_.address(record.span.describe() + ": Missing field in record construction" +
                             (label.empty() ? "" : " ") + std::string(label) + "\n");
        values.push_back(builder_.call(known_.construction_error, {message}, type, record.span));
    }
    return builder_.apply(function, std::move(values), signature.result, record.span);
}

// Those that have every field of the update.
std::vector<const DataConstructor*> Checker::updated_constructors(const ast::RecordUpdate& update) {
    const Value* first = environment_.find_value(update.fields.front().field.name);
    if (first == nullptr || first->field_of == nullptr)
        broken_invariant("a record update has a label that is no field");
    std::vector<const DataConstructor*> constructors = first->field_of->constructors;
    std::string labels;
    for (const auto& written : update.fields) {
        std::erase_if(constructors, [&](const DataConstructor* constructor) {
            return field_labelled(*constructor, written.field.name) == nullptr;
        });
        labels += (labels.empty() ? "" : ", ") + quote(written.field.spelling());
    }
    if (constructors.empty()) error(update.span, "no constructor has all these fields: " + labels);
    return constructors;
}

// Checked as the `case` that it stands for, so the update may change the record's type wherever that would.
typed::Expression* Checker::check_update(const ast::RecordUpdate& written_update, const Type* expected) {
    const ast::RecordUpdate update = choose_fields(written_update, expected);
    const std::vector<const DataConstructor*> constructors = updated_constructors(update);
    if (constructors.empty()) return infer(*update.record);
    const DataConstructor& first = *constructors.front();
    const Substitution unknowns = fresh_unknowns(first.variables);
    Types before = spine_of(fresh_unknowns(first.variables).apply(type_arena_, first.result)).arguments;
    Types after = spine_of(unknowns.apply(type_arena_, first.result)).arguments;
    // An index that a GADT's constructor fixes is known only under the match, and the update keeps it.
    const auto [head, indices] = spine_of(first.result);
    for (std::size_t index = 0; index < indices.size() && first.parent->instance_head == nullptr; ++index) {
        const auto fixes_it = [&](const DataConstructor* constructor) {
            return resolve(spine_of(constructor->result).arguments[index])->is_ground;
        };
        if (std::ranges::all_of(constructors, fixes_it)) before[index] = after[index] = solver_.unknown();
    }
    const Type* result = make_application(type_arena_, head, after);
    expect(expected, result, update.span);
    typed::Expression* record = check(*update.record, make_application(type_arena_, head, before));

    typed::BindingGroups shared;
    Expressions values;
    for (const auto& [label, written] : update.fields) {
        const SiteGuard site(*this, Site::Kind::Field, label.name.text.view());
        const Type* type = unknowns.apply(type_arena_, field_labelled(first, label.name)->type);
        typed::Expression* value = check_polymorphic(*written, type);
        if (resolve(type)->kind == Type::Kind::Forall)
            value = builder_.expression(typed::Let{{}, value}, type, value->span);
        values.push_back(constructors.size() > 1 ? builder_.share(value, shared) : value);
    }
    std::vector<typed::Clause> clauses;
    clauses.reserve(constructors.size());
    for (const DataConstructor* constructor : constructors) {
        clauses.push_back(updating_clause(*constructor, update, values, record->type, result));
    }
    typed::Expression* match = builder_.match({record}, std::move(clauses), "record update", result, update.span);
    return builder_.let(std::move(shared), match, update.span);
}

typed::Clause Checker::updating_clause(const DataConstructor& constructor, const ast::RecordUpdate& update,
                                       const Expressions& values, const Type* record, const Type* expected) {
    const Span& span = update.span;
    const ScopeGuard guard(solver_);
    OpenedConstructor opened = open_constructor(constructor, record, PatternUse::Match, span);
    typed::Expression* function =
        instantiate(builder_.constructor(&constructor, span), origin(Cause::Use, span, constructor.name.text.view()));
    const Signature signature = take_apart(function->type, constructor);
    expect(expected, signature.result, span);

    Patterns patterns;
    Expressions arguments;
    for (std::size_t index = 0; index < constructor.fields.size(); ++index) {
        const std::size_t position = position_of(constructor.fields[index].label, update.fields);
        if (position < values.size()) {
            patterns.push_back(builder_.wildcard(opened.fields[index]));
            arguments.push_back(values[position]);
        } else {
            const typed::Variable* kept = builder_.temporary(opened.fields[index]);
            patterns.push_back(builder_.bind(kept));
            arguments.push_back(builder_.use(kept));
        }
        expect(signature.fields[index], arguments.back()->type, span);
    }
    typed::ConstructorPattern pattern{&constructor, std::move(opened.dictionaries), std::move(patterns)};
    return Builder::clause({builder_.pattern(std::move(pattern), record, span)},
                           builder_.apply(function, std::move(arguments), expected, span));
}

}  // namespace mc::compiler::types
