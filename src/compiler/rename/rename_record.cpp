// The fields of record patterns, constructions and updates, with their puns and wildcards.
#include <algorithm>
#include "compiler/rename/renamer.hpp"
#include "compiler/rename/spelling.hpp"

namespace mc::compiler {
namespace {

// The variable that a pun or wildcard implies.
ast::Ident variable_named_after(const ast::Ident& field) {
    return {field.span, {Symbol(), ast::label_of(field.name.text)}};
}

void report_repeated_field(const ast::Ident& field, Diagnostics& diagnostics) {
    diagnostics.error(field.span, "duplicate field " + quote(field.spelling()) + " in this record");
}

}  // namespace

// The constructor settles which field a label means, so one that is ambiguous or shadowed elsewhere is neither here.
// Returns the fields in scope that were not mentioned.
template <class Value>
std::vector<Name> Renamer::resolve_fields(ast::Ident& constructor, std::vector<ast::RecordField<Value>>& fields) {
    const Entity* owner = names_.global(Namespace::Value, constructor);
    if (owner == nullptr) {
        if (constructor.name.is_global() && !fields.empty()) {
            diagnostics_.error(constructor.span, "the constructor " + quote(constructor.spelling()) + " has no fields");
        }
        return {};
    }
    std::unordered_map<Symbol, bool> is_mentioned;
    for (const Symbol label : owner->members) is_mentioned[label] = false;
    for (ast::RecordField<Value>& field : fields) {
        Name name{owner->name.module, field.field.name.text};
        if (!is_mentioned.contains(name.text)) {
            const auto duplicate = std::ranges::find(owner->members, name.text, ast::label_of);
            if (duplicate != owner->members.end()) name.text = *duplicate;
        }
        const auto member = is_mentioned.find(name.text);
        if (member == is_mentioned.end()) {
            Diagnostic& error =
                diagnostics_.error(field.field.span, "the constructor " + quote(constructor.spelling()) +
                                                         " does not have a field " + quote(field.field.spelling()));
            ClosestSpelling closest(name.text);
            for (const Symbol label : owner->members) closest.consider(label);
            closest.add_hint_to(error);
            continue;
        }
        if (std::exchange(member->second, true)) report_repeated_field(field.field, diagnostics_);
        if (names_.globals.find(Namespace::Value, name) == nullptr ||
            (!field.field.qualifier.empty() && names_.globals.lookup(Namespace::Value, field.field).empty())) {
            names_.global(Namespace::Value, field.field);
        }
        field.field.name = name;
    }
    std::vector<Name> unmentioned;
    for (const Symbol label : owner->members) {
        const Name name{owner->name.module, label};
        if (!is_mentioned[label] && names_.globals.find(Namespace::Value, name) != nullptr) unmentioned.push_back(name);
    }
    return unmentioned;
}

void Renamer::expand_fields(ast::RecordPattern& record) {
    if (std::exchange(record.is_resolved, true)) return;
    const std::vector<Name> unmentioned = resolve_fields(record.constructor, record.fields);
    if (std::exchange(record.has_wildcard, false)) {
        for (const Name& name : unmentioned) record.fields.push_back({{record.span, name}, nullptr});
    }
    for (ast::RecordField<ast::Pattern>& field : record.fields) {
        if (field.value != nullptr) continue;
        field.value = ast::make<ast::VariablePattern>(arena_, field.field.span, variable_named_after(field.field));
    }
}

// A wildcard takes only local variables: a top-level one of that name is the field's own selector.
ast::Expression* Renamer::construction(ast::RecordConstruction& record) {
    const std::vector<Name> unmentioned = resolve_fields(record.constructor, record.fields);

    if (std::exchange(record.has_wildcard, false)) {
        for (const Name& name : unmentioned) {
            if (names_.values.find(ast::label_of(name.text)) != nullptr)
                record.fields.push_back({{record.span, name}, nullptr});
        }
    }
    for (ast::RecordField<ast::Expression>& field : record.fields) field_value(field);
    const Entity* synonym = synonym_named(record.constructor);
    return synonym != nullptr ? build_synonym(*synonym, record) : &record;
}

// Under DuplicateRecordFields, the types decide which of several fields a label means.
bool Renamer::defer_ambiguous_field(ast::Ident& use) {
    if (!module_.extensions.has(Extension::DuplicateRecordFields) || use.name.is_global()) return false;
    std::vector<Name> fields;
    for (const Provision& meaning : names_.globals.lookup(Namespace::Value, use)) {
        if (meaning.entity->kind != EntityKind::Field || !meaning.entity->members.empty()) return false;
        fields.push_back(meaning.entity->name);
    }
    if (fields.size() < 2) return false;
    use.name = Name::fresh(use.name.text);
    module_.ambiguous_fields[use.name] = std::move(fields);
    return true;
}

ast::Expression* Renamer::update(ast::RecordUpdate& record) {
    const Entity* of_synonym = nullptr;
    expression(record.record);
    std::unordered_set<Name> updated;
    for (ast::RecordField<ast::Expression>& field : record.fields) {
        const Entity* entity =
            defer_ambiguous_field(field.field) ? nullptr : names_.global(Namespace::Value, field.field);
        if (entity != nullptr && entity->kind == EntityKind::Field && !entity->members.empty()) of_synonym = entity;
        if (entity != nullptr && entity->kind != EntityKind::Field) {
            diagnostics_.error(field.field.span, quote(field.field.spelling()) + " is not a record field");
        }
        if (!updated.insert(field.field.name).second) report_repeated_field(field.field, diagnostics_);
        field_value(field);
    }
    return of_synonym != nullptr ? update_synonym(*of_synonym, record) : &record;
}

void Renamer::field_value(ast::RecordField<ast::Expression>& field) {
    if (field.value == nullptr) {
        field.value = ast::make<ast::Variable>(arena_, field.field.span, variable_named_after(field.field));
    }
    expression(field.value);
}

}  // namespace mc::compiler
