// The uses of pattern synonyms. See Note [Pattern synonyms].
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
    ast::Pattern* parts = use.arguments.empty() ? ast::make<ast::WildcardPattern>(arena_, span) : use.arguments.front();
    if (use.arguments.size() > 1) parts = ast::make<ast::TuplePattern>(arena_, span, use.arguments);
    ast::Pattern* found =
        ast::make<ast::ConstructorPattern>(arena_, span, ast::Ident{span, ast::maybe_name("Just")}, std::vector{parts});
    return ast::make<ast::ViewPattern>(arena_, span, ast::make<ast::Variable>(arena_, matcher.span, matcher), found);
}

// A synonym has no fields, so this is `P {}`.
ast::Pattern* Renamer::expand_synonym(ast::RecordPattern& use) {
    const Entity* synonym = synonym_named(use.constructor);
    if (synonym == nullptr) return &use;
    const std::vector<ast::Pattern*> arguments(synonym->arity, ast::make<ast::WildcardPattern>(arena_, use.span));
    return expand_synonym(*ast::make<ast::ConstructorPattern>(arena_, use.span, use.constructor, arguments));
}

}  // namespace mc::compiler
