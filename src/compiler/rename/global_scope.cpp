#include "compiler/rename/global_scope.hpp"

#include <algorithm>

namespace mc::compiler {
namespace {

std::size_t table_for(Namespace space) { return static_cast<std::size_t>(space); }

}  // namespace

void GlobalScope::add(const Provision& provision) {
    all_.push_back(provision);
    by_spelling_[table_for(namespace_of(*provision.entity))][provision.entity->spelling()].push_back(provision);
}

Entity& GlobalScope::define(Symbol text, EntityKind kind, const Span& span) {
    const Entity entity{{module_, text}, kind};
    Definition& definition = own_[table_for(namespace_of(entity))][text];
    definition = {entity, span};
    add({&definition.entity, nullptr});
    return definition.entity;
}

GlobalScope::Definition* GlobalScope::own(Namespace space, Symbol text) {
    auto& table = own_[table_for(space)];
    const auto found = table.find(text);
    return found != table.end() ? &found->second : nullptr;
}

const std::vector<Provision>& GlobalScope::spelled(Namespace space, Symbol text) const {
    static const std::vector<Provision> none;
    const auto& table = by_spelling_[table_for(space)];
    const auto found = table.find(ast::label_of(text));
    return found != table.end() ? found->second : none;
}

const Entity* GlobalScope::find(Namespace space, const Name& name) const {
    for (const Provision& provision : spelled(space, name.text)) {
        if (provision.entity->name == name) return provision.entity;
    }
    return nullptr;
}

const Entity* GlobalScope::find_member(const Name& parent, Symbol text) const {
    for (const Namespace space : {Namespace::Value, Namespace::Type}) {
        for (const Provision& provision : spelled(space, text)) {
            if (provision.entity->parent == parent) return provision.entity;
        }
    }
    return nullptr;
}

bool GlobalScope::is_written_with(const Provision& provision, Symbol qualifier) const {
    if (provision.import == nullptr) return qualifier.empty() || qualifier == written_name(module_);
    return qualifier.empty() ? !provision.import->is_qualified : qualifier == provision.import->alias;
}

std::vector<Provision> GlobalScope::lookup(Namespace space, const ast::Ident& use) const {
    std::vector<Provision> found;
    for (const Provision& provision : spelled(space, use.name.text)) {
        const auto is_same = [&](const Provision& other) { return other.entity->name == provision.entity->name; };
        if (is_written_with(provision, use.qualifier) && std::ranges::none_of(found, is_same))
            found.push_back(provision);
    }
    return found;
}

}  // namespace mc::compiler
