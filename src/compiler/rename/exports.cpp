// Works out what a module exports.
#include <algorithm>

#include <unordered_set>
#include "compiler/rename/resolver.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace {

class ExportList {
public:
    ExportList(const ast::Module& module, Resolver& resolver, Diagnostics& diagnostics)
        : module_(module), resolver_(resolver), scope_(resolver.globals), diagnostics_(diagnostics) {
        for (const Provision& provision : scope_.all()) {
            const Entity& entity = *provision.entity;
            if (entity.parent.is_global()) members_[entity.parent].push_back(&entity);
        }
    }

    void add(ast::Item& item) {
        if (item.kind == ast::ItemKind::Module) return add_module(item.name);
        const Entity* entity =
            resolver_.global(item.kind == ast::ItemKind::Type ? Namespace::Type : Namespace::Value, item.name);
        if (entity == nullptr) return;
        add(*entity, item.name.span);
        if (item.has_all_members) {
            for (const Entity* member : members_[entity->name]) add(*member, item.name.span);
        }
        for (const ast::Ident& name : item.members) {
            if (const Entity* member = scope_.find_member(entity->name, name.name.text)) {
                add(*member, name.span);
            } else if (!bundle_synonym(name, entity->name)) {
                diagnostics_.error(name.span, quote(name.spelling()) +
                                                  " is not a visible constructor, field or method of " +
                                                  quote(item.name.spelling()));
            }
        }
    }

    std::vector<Entity> take() { return std::move(exports_); }

private:
    Entity& add(const Entity& entity, const Span& span) {
        const bool may_repeat =
            entity.kind == EntityKind::Field && module_.extensions.has(Extension::DuplicateRecordFields);
        const Symbol key = may_repeat ? Symbol(entity.name.qualified()) : entity.name.text;
        const auto [position, is_new] = (entity.is_type() ? types_ : values_).try_emplace(key, exports_.size());
        if (is_new) exports_.push_back(entity);
        const Name& exported = exports_[position->second].name;
        if (exported == entity.name) return exports_[position->second];
        diagnostics_.error(span, "conflicting exports for " + quote(entity.name.text.view()) + ": " +
                                     quote(exported.qualified()) + " and " + quote(entity.name.qualified()));
        return exports_[position->second];
    }

    // `T(P)` makes the pattern synonym `P` a member of `T` for importers. False if there is no such synonym.
    bool bundle_synonym(const ast::Ident& name, const Name& type) {
        const std::vector<Provision> meanings = scope_.lookup(Namespace::Value, name);
        if (meanings.size() != 1) return false;
        const Entity& entity = *meanings.front().entity;
        if (entity.kind != EntityKind::PatternSynonym && (entity.kind != EntityKind::Field || entity.members.empty()))
            return false;
        add(entity, name.span).parent = type;
        return true;
    }

    // `module M` is whatever is in scope both as `x` and as `M.x`.
    void add_module(const ast::Ident& name) {
        const Symbol alias = name.name.text;
        if (alias != written_name(module_.name) &&
            std::ranges::find(module_.imports, alias, &ast::Import::alias) == module_.imports.end()) {
            diagnostics_.error(name.span, "the module " + quote(alias.view()) + " is exported but not imported");
        }
        for (const Provision& provision : scope_.all()) {
            if (scope_.is_written_with(provision, alias) && is_in_scope_unqualified(*provision.entity)) {
                add(*provision.entity, name.span);
            }
        }
    }

    bool is_in_scope_unqualified(const Entity& entity) const {
        return std::ranges::any_of(
            scope_.spelled(namespace_of(entity), entity.name.text), [&](const Provision& provision) {
                return provision.entity->name == entity.name && scope_.is_written_with(provision, Symbol());
            });
    }

    const ast::Module& module_;
    Resolver& resolver_;
    const GlobalScope& scope_;
    Diagnostics& diagnostics_;
    std::unordered_map<Name, std::vector<const Entity*>> members_;
    std::unordered_map<Symbol, std::size_t> values_;  // Positions in `exports_`.
    std::unordered_map<Symbol, std::size_t> types_;
    std::vector<Entity> exports_;
};

}  // namespace

RenameInterface collect_exports(ast::Module& module, Resolver& resolver, Diagnostics& diagnostics) {
    if (module.exports) {
        ExportList list(module, resolver, diagnostics);
        for (ast::Item& item : *module.exports) list.add(item);
        return {module.name, list.take()};
    }
    RenameInterface interface {
        module.name, {}
    };
    for (const Provision& provision : resolver.globals.all()) {
        if (provision.import == nullptr) interface.exports.push_back(*provision.entity);
    }
    // An instance of an imported data family exports the family with its constructors.
    std::unordered_set<Name> families;
    for (const ast::DataDeclaration& data : module.data_types) {
        if (data.instance_head == nullptr) continue;
        const Entity* family = resolver.globals.find(Namespace::Type, ast::head_name(*data.instance_head).name);
        if (family != nullptr && family->name.module != module.name && families.insert(family->name).second)
            interface.exports.push_back(*family);
    }
    return interface;
}

}  // namespace mc::compiler
