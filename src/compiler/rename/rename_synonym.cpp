// The uses of pattern synonyms. See Note [Pattern synonyms].
#include <algorithm>
#include "compiler/rename/renamer.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler {

const Entity* Renamer::synonym_named(const ast::Ident& constructor) const {
    const Entity* entity = names_.globals.find(Namespace::Value, constructor.name);
    return entity != nullptr && entity->kind == EntityKind::PatternSynonym ? entity : nullptr;
}

// For a name that is resolved.
ast::Expression* Renamer::use_of(const ast::Ident& name) {
    const Entity* synonym = synonym_named(name);
    if (synonym == nullptr) return ast::make_name(arena_, name);
    if (!synonym->has_builder) {
        diagnostics_.error(name.span, "the pattern synonym " + quote(name.spelling()) + " cannot build a value")
            .add_hint("it is defined with '<-' and no 'where', so it can stand only in a pattern");
    }
    return ast::make<ast::Variable>(arena_, name.span, name);
}

// For a pattern that is renamed.
ast::Pattern* Renamer::expand_synonym(ast::ConstructorPattern& use) {
    const Entity* synonym = synonym_named(use.constructor);
    if (synonym == nullptr) return &use;
    const Span& span = use.span;
    if (use.arguments.size() != synonym->arity) {
        diagnostics_.error(span, "the pattern synonym " + quote(use.constructor.spelling()) + " should have " +
                                     std::to_string(synonym->arity) +
                                     (synonym->arity == 1 ? " argument" : " arguments") + ", but has been given " +
                                     std::to_string(use.arguments.size()));
    }
    const ast::Ident matcher{use.constructor.span, ast::matcher_name(synonym->name)};
    names_.note_mention(matcher.name);
    if (synonym->has_own_result) {
        use.constructor = {span, ast::match_name("Matched", synonym->name)};
        return ast::make<ast::ViewPattern>(arena_, span, ast::make<ast::Variable>(arena_, matcher.span, matcher), &use);
    }
    ast::Pattern* parts = use.arguments.empty() ? ast::make<ast::WildcardPattern>(arena_, span) : use.arguments.front();
    if (use.arguments.size() > 1) parts = ast::make<ast::TuplePattern>(arena_, span, use.arguments);
    ast::Pattern* found =
        ast::make<ast::ConstructorPattern>(arena_, span, ast::Ident{span, ast::maybe_name("Just")}, std::vector{parts});
    return ast::make<ast::ViewPattern>(arena_, span, ast::make<ast::Variable>(arena_, matcher.span, matcher), found);
}

// The fields are matched in the order of the declaration.
ast::Pattern* Renamer::expand_synonym(ast::RecordPattern& use) {
    const Entity* synonym = synonym_named(use.constructor);
    if (synonym == nullptr) return &use;
    std::vector<ast::Pattern*> arguments(synonym->arity, ast::make<ast::WildcardPattern>(arena_, use.span));
    for (const auto& [label, value] : use.fields) {
        const auto member = std::ranges::find(synonym->members, label.name.text);
        if (member != synonym->members.end())
            arguments[static_cast<std::size_t>(member - synonym->members.begin())] = value;
    }
    return expand_synonym(*ast::make<ast::ConstructorPattern>(arena_, use.span, use.constructor, arguments));
}

// For a construction that is renamed.
ast::Expression* Renamer::build_synonym(const Entity& synonym, const ast::RecordConstruction& record) {
    names_.note_mention(synonym.name);
    ast::Expression* result = use_of(record.constructor);
    for (std::size_t index = 0; index < synonym.arity; ++index) {
        const Symbol label = index < synonym.members.size() ? synonym.members[index] : Symbol();
        const auto given =
            std::ranges::find_if(record.fields, [&](const auto& field) { return field.field.name.text == label; });
        const ast::Literal message{
            ast::LiteralKind::UnboxedString,
            record.span.describe() + ": Missing field in record construction " + label.str() + "\n"};
        ast::Expression* value =
            given != record.fields.end()
                ? given->value
                : library_call("Control.Exception.Base", "recConError",
                               {ast::make<ast::LiteralExpression>(arena_, record.span, message)}, record.span);
        result = ast::make<ast::Application>(arena_, record.span, result, value);
    }
    return result;
}

// `r {x = e}` is `case r of P _ y -> P e y`.
ast::Expression* Renamer::update_synonym(const Entity& field, const ast::RecordUpdate& record) {
    const Span& span = record.span;
    const ast::Ident name{span, {field.name.module, field.members.front()}};
    const Entity* synonym = synonym_named(name);
    const auto is_member = [&](const auto& given) {
        return std::ranges::count(synonym->members, given.field.name.text) > 0;
    };
    if (synonym == nullptr || !std::ranges::all_of(record.fields, is_member)) {
        diagnostics_.error(span, "no pattern synonym in scope has all the fields of this update");
        return record.record;
    }
    auto* old_value = ast::make<ast::ConstructorPattern>(arena_, span, name);
    auto* new_value = ast::make<ast::RecordConstruction>(arena_, span, name, record.fields);
    for (const Symbol label : synonym->members) {
        const ast::Ident kept{span, Name::fresh(label)};
        old_value->arguments.push_back(ast::make<ast::VariablePattern>(arena_, span, kept));
        new_value->fields.push_back({{span, {name.name.module, label}}, ast::make_name(arena_, kept)});
    }
    const ast::Clause clause{span, {expand_synonym(*old_value)}, {{{span, {}, build_synonym(*synonym, *new_value)}}}};
    return ast::make<ast::Case>(arena_, span, record.record, std::vector{clause});
}

}  // namespace mc::compiler
