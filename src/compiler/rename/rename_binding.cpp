// Groups of bindings, and the signatures, pragmas and fixities beside them.
#include <algorithm>
#include "compiler/rename/renamer.hpp"
#include "compiler/rename/spelling.hpp"

namespace mc::compiler {
namespace {

std::string describe_annotation(const ast::Annotation& annotation) {
    switch (annotation.kind) {
    case ast::AnnotationKind::Signature: return "type signature";
    case ast::AnnotationKind::DefaultSignature: return "default signature";
    case ast::AnnotationKind::Fixity: return "fixity declaration";
    case ast::AnnotationKind::Inlining:
        return annotation.inlining == ast::Inlining::NoInline ? "NOINLINE pragma" : "INLINE pragma";
    case ast::AnnotationKind::CostCentre: return "SCC pragma";
    }
    broken_invariant("annotation has no known kind");
}

void report_lacking_binding(const ast::Annotation& annotation, const ast::Ident& name, const ast::Bindings& bindings,
                            Diagnostics& diagnostics) {
    Diagnostic& error = diagnostics.error(name.span, "the " + describe_annotation(annotation) + " for " +
                                                         quote(name.spelling()) + " lacks an accompanying binding");
    if (!is_worth_a_suggestion(diagnostics)) return;
    ClosestSpelling closest(name.name.text);
    for (const ast::Binding* binding : bindings.items) {
        for (const ast::Binder& binder : binding->binders)
            closest.consider(binder.variable.name.text, binder.variable.span);
    }
    closest.add_hint_to(error);
}

void check_arities(const ast::Binding& binding, Diagnostics& diagnostics) {
    const std::size_t arity = binding.clauses.front().patterns.size();
    for (const ast::Clause& clause : binding.clauses) {
        if (clause.patterns.size() == arity) continue;
        diagnostics
            .error(binding.span, "the equations for " + quote(binding.binders.front().variable.spelling()) +
                                     " have different numbers of arguments")
            .add_hint(clause.span, "the first has " + std::to_string(arity) + ", and this one has " +
                                       std::to_string(clause.patterns.size()));
        return;
    }
}

// Which binding of a group is being renamed. The group's MentionRecorders watch it for as long as they are in scope.
ast::Binding*& new_cursor(Arena& arena) { return *arena.make<ast::Binding*>(); }

}  // namespace

void Renamer::collect_pattern_binders(ast::Bindings& bindings) {
    for (ast::Binding* binding : bindings.items) {
        if (!binding->is_function()) collect_binders(*binding->pattern, binding->binders);
    }
}

void Renamer::top_level_bindings() {
    ast::Binding*& current = new_cursor(arena_);
    for (const ast::Binding* binding : module_.bindings.items) {
        for (const ast::Binder& binder : binding->binders)
            names_.top_level_mentions.emplace(binder.variable.name, &current);
    }
    attach_annotations(module_.bindings);
    binding_bodies(module_.bindings, current);
}

// These bring no name into scope: the type checker matches them with their uses.
void Renamer::implicit_bindings(ast::Bindings& bindings) {
    std::unordered_set<Symbol> bound;
    for (ast::Binding* item : bindings.items) {
        const Symbol text = item->is_function() ? item->binders.front().variable.name.text : Symbol();
        if (!ast::is_implicit_spelling(text.view()) || !item->clauses.front().patterns.empty()) {
            diagnostics_.error(item->span,
                               "each binding in a group of implicit parameters must be '?name = expression'");
        } else if (!bound.insert(text).second) {
            diagnostics_.error(item->span, "conflicting definitions for " + quote(text.view()));
        } else {
            item->binders.front().is_generated = true;
            clauses(item->clauses);
        }
    }
}

// The variables stay in scope until the caller's Scope ends.
void Renamer::local_bindings(ast::Bindings& bindings) {
    const auto is_implicit = [](const ast::Binding* item) {
        return item->is_function() && ast::is_implicit_spelling(item->binders.front().variable.name.text.view());
    };
    if (std::ranges::any_of(bindings.items, is_implicit)) return implicit_bindings(bindings);
    ast::Binding*& current = new_cursor(arena_);
    const std::size_t first_sibling = names_.values.size();
    collect_pattern_binders(bindings);
    for (ast::Binding* binding : bindings.items) {
        if (!binding->is_function()) {
            apply_strictness(binding->pattern);
        } else if (binding->clauses.front().patterns.empty()) {
            binding->binders.front().is_forced = module_.extensions.has(Extension::Strict);
        }
        for (ast::Binder& binder : binding->binders) {
            names_.bind(names_.values, binder.variable, first_sibling).mentions = MentionRecorder(&current);
            names_.local_definitions[binder.variable.name.text] = binder.variable.span;
        }
    }
    local_fixities(bindings, first_sibling);
    attach_annotations(bindings);
    binding_bodies(bindings, current);
}

void Renamer::local_fixities(const ast::Bindings& bindings, std::size_t first_sibling) {
    std::unordered_set<Symbol> declared;
    for (const ast::Annotation& annotation : bindings.annotations) {
        if (annotation.kind != ast::AnnotationKind::Fixity) continue;
        for (const ast::Ident& name : annotation.names) {
            LocalScope::Entry* local = names_.values.find(name.name.text, first_sibling);
            if (local == nullptr) {
                report_lacking_binding(annotation, name, bindings, diagnostics_);
            } else if (!declared.insert(name.name.text).second) {
                diagnostics_.error(name.span, "multiple fixity declarations for " + quote(name.spelling()));
            } else {
                local->fixity = annotation.fixity;
            }
        }
    }
}

void Renamer::attach_annotations(ast::Bindings& bindings, bool are_class_defaults) {
    if (bindings.annotations.empty()) return;
    std::unordered_map<Symbol, ast::Binder*> binders;
    for (ast::Binding* binding : bindings.items) {
        for (ast::Binder& binder : binding->binders) binders.emplace(binder.variable.name.text, &binder);
    }
    for (ast::Annotation& annotation : bindings.annotations) {
        const bool is_signature = annotation.type != nullptr;
        if (annotation.kind == ast::AnnotationKind::Fixity || (is_signature && are_class_defaults)) continue;
        if (is_signature) value_signature(annotation.type);
        for (const ast::Ident& name : annotation.names) {
            const auto found = binders.find(name.name.text);
            if (found != binders.end()) {
                attach(annotation, name, *found->second);
            } else {
                report_lacking_binding(annotation, name, bindings, diagnostics_);
            }
        }
    }
}

void Renamer::attach(const ast::Annotation& annotation, const ast::Ident& name, ast::Binder& binder) {
    if (annotation.kind == ast::AnnotationKind::Inlining) binder.inlining = annotation.inlining;
    if (annotation.kind == ast::AnnotationKind::CostCentre) {  // GHC's label has the module in it.
        binder.cost_centre = Symbol(written_name(module_.name).str() + "." + annotation.label.str());
    }
    if (annotation.kind != ast::AnnotationKind::Signature) return;
    if (binder.signature == nullptr) {
        (is_partial(*annotation.type) ? binder.partial_signature : binder.signature) = annotation.type;
    } else {
        diagnostics_.error(name.span, "duplicate type signatures for " + quote(name.spelling()))
            .add_hint(binder.signature->span, "the other one is here");
    }
}

void Renamer::binding_bodies(ast::Bindings& bindings, ast::Binding*& current) {
    for (ast::Binding* item : bindings.items) {
        current = item;
        binding(*item);
    }
    current = nullptr;
}

void Renamer::binding(ast::Binding& binding) {
    const Scope scope(names_);
    if (binding.is_function()) {
        check_arities(binding, diagnostics_);
        open_signature(binding.binders.front().signature);
        open_signature(binding.binders.front().partial_signature);
    } else {
        PatternSite site{names_.values.size(), &binding};
        pattern(binding.pattern, site);
    }
    clauses(binding.clauses);
}

}  // namespace mc::compiler
