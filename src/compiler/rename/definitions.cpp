// Brings what a module defines at its top level into its scope.
#include <unordered_set>

#include "compiler/rename/global_scope.hpp"
#include "compiler/rename/resolver.hpp"
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace {

class Definer {
public:
    Definer(GlobalScope& scope, const ast::Module& module, Diagnostics& diagnostics)
        : scope_(scope), module_(module), diagnostics_(diagnostics) {}

    Entity& define(ast::Ident& binder, EntityKind kind, const Name& parent = {}) {
        binder.name.module = scope_.module();
        const Entity entity{binder.name, kind, parent};
        if (GlobalScope::Definition* other = scope_.own(namespace_of(entity), binder.name.text)) {
            const bool is_shared_field =
                kind == EntityKind::Field && other->entity.kind == kind && other->entity.parent == parent;
            if (!is_shared_field) report_duplicate(binder, kind, *other);
            return other->entity;
        }
        return scope_.define(binder.name.text, kind, binder.span) = entity;
    }

    // `type` is the data type itself, or the family of which it is an instance.
    void define_constructors(ast::DataDeclaration& data, const Name& type) {
        std::unordered_map<Symbol, Symbol> duplicates;
        for (ast::ConstructorDeclaration& constructor : data.constructors) {
            Entity& entity = define(constructor.name, EntityKind::Constructor, type);
            entity.is_infix = constructor.is_infix;
            if (!constructor.is_record) continue;
            std::unordered_set<Symbol> labels;
            for (ast::FieldDeclaration& field : constructor.fields) {
                if (!labels.insert(field.label.name.text).second) {
                    diagnostics_.error(field.label.span,
                                       "multiple declarations of the field " + quote(field.label.spelling()));
                }
                if (module_.extensions.has(Extension::DuplicateRecordFields)) {
                    Symbol& text = field.label.name.text;
                    text = duplicates.try_emplace(text, distinct_field(text)).first->second;
                }
                entity.members.push_back(define(field.label, EntityKind::Field, type).name.text);
            }
        }
    }

    void define(ast::ClassDeclaration& declared) {
        Entity& entity = define(declared.name, EntityKind::Class);
        for (ast::Annotation& annotation : declared.defaults.annotations) {
            if (annotation.kind != ast::AnnotationKind::Signature) continue;
            for (ast::Ident& method : annotation.names) {
                entity.members.push_back(define(method, EntityKind::Method, entity.name).name.text);
            }
        }
    }

    void define(ast::PatternSynonym& synonym) {
        Entity& entity = define(synonym.name, EntityKind::PatternSynonym);
        entity.arity = static_cast<std::uint32_t>(synonym.arity);
        entity.has_builder = synonym.has_builder;
        entity.has_own_result = synonym.has_own_result;
        for (ast::Ident& field : synonym.fields) {
            define(field, EntityKind::Field).members = {entity.name.text};
            entity.members.push_back(field.name.text);
        }
    }

    // A fixity declaration covers both the value and the type of that spelling.
    void apply_fixities(const ast::Bindings& bindings) {
        for (const ast::Annotation& annotation : bindings.annotations) {
            if (annotation.kind != ast::AnnotationKind::Fixity) continue;
            for (const ast::Ident& name : annotation.names) apply_fixity(name, annotation.fixity);
        }
    }

    // As in GHC, an operator with two fields in GADT syntax counts as infix if it has a fixity declaration.
    void mark_if_infix(ast::ConstructorDeclaration& constructor) {
        const Symbol text = constructor.name.name.text;
        if (constructor.result == nullptr || constructor.is_record || constructor.fields.size() != 2) return;
        constructor.is_infix = ast::is_operator_spelling(text.view()) && with_fixity_.contains(text);
        scope_.own(Namespace::Value, text)->entity.is_infix = constructor.is_infix;
    }

private:
    Symbol distinct_field(Symbol label) {
        if (scope_.own(Namespace::Value, label) == nullptr) return label;
        return Symbol(std::string(ast::kDuplicateFieldPrefix) + label.str() + ":" +
                      std::to_string(scope_.all().size()));
    }
    void apply_fixity(const ast::Ident& name, ast::Fixity fixity) {
        if (!with_fixity_.insert(name.name.text).second) {
            diagnostics_.error(name.span, "multiple fixity declarations for " + quote(name.spelling()));
        }
        GlobalScope::Definition* value = scope_.own(Namespace::Value, name.name.text);
        GlobalScope::Definition* type = scope_.own(Namespace::Type, name.name.text);
        if (value != nullptr) value->entity.fixity = fixity;
        if (type != nullptr) type->entity.fixity = fixity;
        if (value == nullptr && type == nullptr) {
            diagnostics_.error(
                name.span, "the fixity declaration for " + quote(name.spelling()) + " lacks an accompanying binding");
        }
    }

    // Declarations are visited by sort, not in source order, but the error belongs at the later of the two.
    void report_duplicate(const ast::Ident& binder, EntityKind kind, const GlobalScope::Definition& other) {
        const bool is_later = other.span.first < binder.span.first;
        Diagnostic& error = diagnostics_.error(is_later ? binder.span : other.span,
                                               "multiple declarations of " + quote(binder.spelling()));
        error.add_hint(is_later ? other.span : binder.span, "it is first declared here");
        if (kind == EntityKind::Variable && other.entity.kind == kind) {
            error.add_hint("if these are equations of one function, they must be next to each other");
        }
    }

    GlobalScope& scope_;
    const ast::Module& module_;
    Diagnostics& diagnostics_;
    std::unordered_set<Symbol> with_fixity_;
};

}  // namespace

void add_type_definitions(Resolver& names, ast::Module& module, Diagnostics& diagnostics) {
    GlobalScope& scope = names.globals;
    Definer definer(scope, module, diagnostics);
    for (const Name& kind : {ast::type_kind_name(), ast::constraint_kind_name()}) {
        if (kind.module == module.name) scope.define(kind.text, EntityKind::Type, module.span);
    }
    for (ast::DataDeclaration& data : module.data_types) {
        if (data.instance_head == nullptr)
            definer.define_constructors(data, definer.define(data.name, EntityKind::Type).name);
    }
    for (ast::SynonymDeclaration& synonym : module.synonyms) definer.define(synonym.name, EntityKind::Type);
    for (ast::ClassDeclaration& declared : module.classes) definer.define(declared);
    for (ast::FamilyDeclaration& family : module.families) {
        definer.define(family.name, EntityKind::Family,
                       family.owner.name.text.empty() ? Name() : Name{module.name, family.owner.name.text});
    }
    for (ast::DataDeclaration& data : module.data_types) {
        if (data.instance_head == nullptr) continue;
        ast::Ident& family = ast::head_name(*data.instance_head);
        names.family(family, data.owner);
        data.name.name.module = module.name;
        definer.define_constructors(data, family.name);
    }
    for (ast::PatternSynonym& synonym : module.pattern_synonyms) definer.define(synonym);
}

void add_value_definitions(GlobalScope& scope, ast::Module& module, Diagnostics& diagnostics) {
    Definer definer(scope, module, diagnostics);
    for (ast::ForeignDeclaration& foreign : module.foreigns) definer.define(foreign.name, EntityKind::Variable);
    for (ast::Binding* binding : module.bindings.items) {
        for (ast::Binder& binder : binding->binders) {
            // The matcher and builder of a pattern synonym are reached through its entity.
            binder.variable.name.module = module.name;
            if (ast::is_implicit_spelling(binder.variable.name.text.view()))
                diagnostics.error(binder.variable.span, "an implicit parameter cannot be bound at the top level");
            if (!binder.is_generated) definer.define(binder.variable, EntityKind::Variable);
        }
    }
    definer.apply_fixities(module.bindings);
    for (const ast::ClassDeclaration& declared : module.classes) definer.apply_fixities(declared.defaults);
    for (ast::DataDeclaration& data : module.data_types) {
        for (ast::ConstructorDeclaration& constructor : data.constructors) definer.mark_if_infix(constructor);
    }
}

}  // namespace mc::compiler
