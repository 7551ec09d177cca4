// The top-level names that a module can see: its own and those it imports.
#pragma once

#include "compiler/rename/rename.hpp"

namespace mc::compiler {

enum class Namespace : std::uint8_t { Value, Type };

inline Namespace namespace_of(const Entity& entity) { return entity.is_type() ? Namespace::Type : Namespace::Value; }

// One way in which an entity is in scope.
struct Provision {
    const Entity* entity;
    const ast::Import* import;  // Null for the module's own.
};

class GlobalScope {
public:
    struct Definition {
        Entity entity;
        Span span;
    };

    explicit GlobalScope(Symbol module) : module_(module) {}

    Symbol module() const { return module_; }

    // Both must outlive the scope.
    void add_import(const Entity& entity, const ast::Import& import) { add({&entity, &import}); }
    Entity& define(Symbol text, EntityKind kind, const Span& span);

    Definition* own(Namespace space, Symbol text);
    // Under any qualifier.
    const std::vector<Provision>& spelled(Namespace space, Symbol text) const;
    const std::vector<Provision>& all() const { return all_; }
    // Null unless it is in scope under some qualifier.
    const Entity* find(Namespace space, const Name& name) const;
    const Entity* find_member(const Name& parent, Symbol text) const;
    // One provision for each entity that the identifier may mean; more than one is an ambiguity.
    std::vector<Provision> lookup(Namespace space, const ast::Ident& use) const;

    bool is_written_with(const Provision& provision, Symbol qualifier) const;

private:
    void add(const Provision& provision);

    Symbol module_;
    std::vector<Provision> all_;
    // Keyed by spelling alone, so that an import costs one entry a name whatever its qualifiers.
    std::unordered_map<Symbol, std::vector<Provision>> by_spelling_[2];
    std::unordered_map<Symbol, Definition> own_[2];
};

// imports.cpp
void add_imports(GlobalScope& scope, const std::vector<ast::Import>& imports, const RenameEnvironment& environment,
                 Diagnostics& diagnostics);

// definitions.cpp. These give the top-level binders their Names: first the types and classes with their members, then
// the variables. The second also gives all of them their fixities.
class Resolver;
void add_type_definitions(Resolver& names, ast::Module& module, Diagnostics& diagnostics);
void add_value_definitions(GlobalScope& scope, ast::Module& module, Diagnostics& diagnostics);

}  // namespace mc::compiler
