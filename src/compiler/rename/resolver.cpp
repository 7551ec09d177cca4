#include "compiler/rename/resolver.hpp"

#include <algorithm>

#include "compiler/rename/spelling.hpp"

namespace mc::compiler {
namespace {

ast::Fixity builtin_fixity(const Name& name) {
    if (name.text == ":" || name.text == "':") return {ast::Associativity::Right, 5};
    if (name.text == "~") return {ast::Associativity::None, 4};
    return {};
}

std::string describe_use(Namespace space, const ast::Ident& use) {
    const std::string_view text = use.name.text.view();
    const char* const sort = space == Namespace::Type             ? "the type or class "
                             : ast::is_constructor_spelling(text) ? "the constructor "
                             : ast::is_operator_spelling(text)    ? "the operator "
                                                                  : "the variable ";
    return sort + quote(use.spelling());
}

std::string as_list_item(Symbol text) {
    return ast::is_operator_spelling(text.view()) ? "(" + text.str() + ")" : text.str();
}

}  // namespace

ast::Fixity Resolver::value(ast::Ident& use) {
    if (use.name.is_global()) return builtin_fixity(use.name);
    if (LocalScope::Entry* local = use.qualifier.empty() ? values.find(use.name.text) : nullptr) {
        use.name = local->binder.name;
        local->mentions.record(use.name);
        local->is_used = true;
        return local->fixity;
    }
    const Entity* entity = global(Namespace::Value, use);
    if (entity == nullptr) return {};
    note_mention(use.name);
    return entity->fixity;
}

const Entity* Resolver::family(ast::Ident& use, const ast::Ident& owner) {
    const std::vector<Provision> classes = globals.lookup(Namespace::Type, owner);
    if (classes.empty()) return global(Namespace::Type, use);
    const Entity* member = globals.find(Namespace::Type, {classes.front().entity->name.module, use.name.text});
    if (member != nullptr && member->parent == classes.front().entity->name) {
        use.name = member->name;
        return member;
    }
    diagnostics_.error(use.span, quote(use.spelling()) + " is not a (visible) associated type of the class " +
                                     quote(owner.spelling()));
    use.name.module = globals.module();
    return nullptr;
}

void Resolver::note_mention(const Name& name) {
    if (const auto own = top_level_mentions.find(name); own != top_level_mentions.end()) own->second.record(name);
}

// Under DataKinds a constructor needs its tick only if a type has the same name.
ast::Fixity Resolver::type_constructor(ast::Ident& use) {
    if (!use.name.is_global() && module_.extensions.has(Extension::DataKinds)) {
        const bool has_tick = ast::is_promoted(use.name);
        if (has_tick) use.name = ast::demoted_name(use.name);
        if (has_tick ||
            (ast::is_constructor_spelling(use.name.text.view()) && globals.lookup(Namespace::Type, use).empty() &&
             !globals.lookup(Namespace::Value, use).empty())) {
            const Entity* constructor = global(Namespace::Value, use);
            if (constructor == nullptr) return {};
            if (constructor->kind != EntityKind::Constructor)
                diagnostics_.error(use.span,
                                   "the pattern synonym " + quote(use.spelling()) + " cannot be used as a type");
            use.name = ast::promoted_name(use.name);
            return constructor->fixity;
        }
    }
    const Entity* entity = global(Namespace::Type, use);
    return entity != nullptr ? entity->fixity : builtin_fixity(use.name);
}

void Resolver::type_variable(ast::Ident& use) {
    if (const LocalScope::Entry* local = type_variables.find(use.name.text)) {
        use.name = local->binder.name;
        return;
    }
    diagnostics_.error(use.span, "the type variable " + quote(use.spelling()) + " is not in scope")
        .add_hint("make it a parameter of the declaration, or bind it with 'forall'");
}

const Entity* Resolver::global(Namespace space, ast::Ident& use) {
    if (use.name.is_global()) return nullptr;
    const std::vector<Provision> meanings = globals.lookup(space, use);
    if (meanings.size() == 1) {
        use.name = meanings.front().entity->name;
        return meanings.front().entity;
    }
    meanings.empty() ? report_unbound(space, use) : report_ambiguous(space, use, meanings);
    return nullptr;
}

LocalScope::Entry& Resolver::bind(LocalScope& scope, ast::Ident& binder, std::size_t first_sibling) {
    if (const LocalScope::Entry* sibling = scope.find(binder.name.text, first_sibling)) {
        diagnostics_.error(sibling->binder.span, "conflicting definitions for " + quote(binder.spelling()))
            .add_hint(binder.span, "it is bound again here");
    }
    binder.name = Name::fresh(binder.name.text);
    return scope.add(binder);
}

void Resolver::report_ambiguous(Namespace space, const ast::Ident& use, const std::vector<Provision>& meanings) {
    Diagnostic& error = diagnostics_.error(use.span, describe_use(space, use) + " is ambiguous");
    for (const Provision& meaning : meanings) {
        const ast::Import* import = meaning.import;
        const std::string lead = "it could mean " + quote((import != nullptr ? import->alias : module_.name).str() +
                                                          "." + use.name.text.str());
        if (import == nullptr) {
            error.add_hint(globals.own(space, meaning.entity->name.text)->span, lead + ", defined here");
        } else if (import->span == module_.span) {
            error.add_hint(lead + ", which is imported implicitly");
        } else {
            error.add_hint(import->span, lead + ", imported here");
        }
    }
    // Imports precede definitions, so the first meaning is an imported one.
    const Provision& hidden = meanings.front();
    if (hidden.import == nullptr) return;
    error.add_hint("qualify it, or hide one: import " + hidden.import->module.str() + " hiding (" +
                   as_list_item(use.name.text) + ")");
}

void Resolver::report_unbound(Namespace space, const ast::Ident& use) {
    if (use.spelling() == "_") {
        diagnostics_.error(use.span, "found a hole: '_' can stand in a pattern, but not in an expression");
        return;
    }
    Diagnostic& error = diagnostics_.error(use.span, describe_use(space, use) + " is not in scope");
    if (!is_worth_a_suggestion(diagnostics_) || suggest_changing_import(space, use, error)) return;
    const auto local = local_definitions.find(use.name.text);
    if (space == Namespace::Value && use.qualifier.empty() && local != local_definitions.end()) {
        error.add_hint(local->second,
                       "this definition is local, so only the clause or expression that it belongs to can see it");
    }
    const Namespace other = space == Namespace::Type ? Namespace::Value : Namespace::Type;
    if (ast::is_constructor_spelling(use.name.text.view()) && !globals.lookup(other, use).empty()) {
        error.add_hint(quote(use.spelling()) + (other == Namespace::Type
                                                    ? " is the name of a type or class, not of a constructor"
                                                    : " is the name of a constructor, not of a type"));
    }
    suggest_spelling(space, use, error);
    suggest_new_import(space, use, error);
}

// For a name that an imported module does export.
bool Resolver::suggest_changing_import(Namespace space, const ast::Ident& use, Diagnostic& error) const {
    for (const Provision& provision : globals.spelled(space, use.name.text)) {
        if (provision.import == nullptr || !use.qualifier.empty()) continue;
        const std::string qualified = provision.import->alias.str() + "." + use.name.text.str();
        error.add_hint(provision.import->span, "this import is qualified; did you mean " + quote(qualified) + "?");
        return true;
    }
    const auto is_wanted = [&](const Entity& entity) {
        return entity.name.text == use.name.text && namespace_of(entity) == space;
    };
    for (const ast::Import& import : module_.imports) {
        if (!globals.is_written_with({nullptr, &import}, use.qualifier)) continue;
        if (std::ranges::none_of(environment_.find(import.module)->exports, is_wanted)) continue;
        error.add_hint(import.span, import.is_hiding ? "this import hides it" : "add it to the list of this import");
        return true;
    }
    return false;
}

void Resolver::suggest_new_import(Namespace space, const ast::Ident& use, Diagnostic& error) const {
    if (!use.qualifier.empty()) {
        const auto import = std::ranges::find(module_.imports, use.qualifier, &ast::Import::alias);
        if (import != module_.imports.end()) {
            error.add_hint("the module " + quote(import->module.view()) + " does not export " +
                           quote(use.name.text.view()));
            return;
        }
        if (use.qualifier != module_.name) error.add_hint("no module is imported as " + quote(use.qualifier.view()));
    }
    if (!environment_.modules_exporting) return;
    const std::vector<Symbol> modules = environment_.modules_exporting(use.name.text, space == Namespace::Type);
    if (modules.empty()) return;
    const auto named_so =
        std::ranges::find_if(modules, [&](Symbol module) { return module.view().ends_with(use.qualifier.view()); });
    const std::string module = (named_so != modules.end() ? *named_so : modules.front()).str();
    error.add_hint(use.qualifier.empty() ? "perhaps add: import " + module
                                         : "perhaps add: import qualified " + module + " as " + use.qualifier.str());
}

void Resolver::suggest_spelling(Namespace space, const ast::Ident& use, Diagnostic& error) {
    ClosestSpelling closest(use.name.text);
    if (space == Namespace::Value && use.qualifier.empty()) {
        const auto& locals = values.entries();
        for (auto local = locals.rbegin(); local != locals.rend(); ++local)
            closest.consider(local->binder.name.text, local->binder.span);
    }
    for (auto provision = globals.all().rbegin(); provision != globals.all().rend(); ++provision) {
        if (namespace_of(*provision->entity) != space || !globals.is_written_with(*provision, use.qualifier)) continue;
        const Symbol text = provision->entity->name.text;
        closest.consider(text, provision->import == nullptr ? globals.own(space, text)->span : Span());
    }
    closest.add_hint_to(error, use.qualifier);
}

}  // namespace mc::compiler
