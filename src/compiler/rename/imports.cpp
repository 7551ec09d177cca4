// Brings what a module imports into its scope.
#include <unordered_set>

#include <algorithm>
#include "compiler/rename/global_scope.hpp"
#include "compiler/rename/spelling.hpp"

namespace mc::compiler {
namespace {

// The exports that the list of one import names.
class ImportSelection {
public:
    ImportSelection(const ast::Import& import, const RenameInterface& interface, Diagnostics& diagnostics)
        : import_(import), interface_(interface), diagnostics_(diagnostics) {
        for (const Entity& entity : interface.exports) {
            (entity.is_type() ? types_ : values_)[entity.spelling()] = &entity;
            if (entity.parent.is_global()) members_[entity.parent].push_back(&entity);
        }
    }

    void add(const ast::Item& item) {
        const Entity* entity = find(item.kind == ast::ItemKind::Type ? types_ : values_, item.name);
        // In a hiding list, a bare `C` also means a constructor.
        if (import_.is_hiding && item.members.empty() && !item.has_all_members)
            selected_.insert(find(values_, item.name));
        if (entity == nullptr) return report_missing(item.name);
        selected_.insert(entity);
        if (item.has_all_members) {
            for (const Entity* member : members_[entity->name]) selected_.insert(member);
        }
        for (const ast::Ident& name : item.members) {
            const std::vector<const Entity*>& members = members_[entity->name];
            if (const auto member = std::ranges::find(members, name.name.text, &Entity::spelling);
                member != members.end()) {
                selected_.insert(*member);
            } else {
                report_missing(name, " as part of " + quote(item.name.spelling()));
            }
        }
    }

    bool contains(const Entity& entity) const { return selected_.contains(&entity); }

private:
    using Table = std::unordered_map<Symbol, const Entity*>;

    static const Entity* find(const Table& table, const ast::Ident& name) {
        const auto found = table.find(name.name.text);
        return found != table.end() ? found->second : nullptr;
    }

    // Hiding what is not there is harmless, and lets a program suit several versions of a library.
    void report_missing(const ast::Ident& name, const std::string& role = "") {
        if (import_.is_hiding) return;
        Diagnostic& error = diagnostics_.error(name.span, "the module " + quote(import_.module.view()) +
                                                              " does not export " + quote(name.spelling()) + role);
        if (const Entity* member = find(values_, name); member != nullptr && member->parent.is_global()) {
            const std::string parent = member->parent.text.str();
            error.add_hint("it belongs to " + quote(parent) + ", so import it with " + parent + "(..)");
        } else if (is_worth_a_suggestion(diagnostics_)) {
            ClosestSpelling closest(name.name.text);
            for (const Entity& entity : interface_.exports) closest.consider(entity.name.text);
            closest.add_hint_to(error);
        }
    }

    const ast::Import& import_;
    const RenameInterface& interface_;
    Diagnostics& diagnostics_;
    Table values_;
    Table types_;
    std::unordered_map<Name, std::vector<const Entity*>> members_;
    std::unordered_set<const Entity*> selected_;
};

}  // namespace

void add_imports(GlobalScope& scope, const std::vector<ast::Import>& imports, const RenameEnvironment& environment,
                 Diagnostics& diagnostics) {
    for (const ast::Import& import : imports) {
        const RenameInterface* interface = environment.find(import.module);
        if (interface == nullptr) {
            diagnostics.error(import.span, "cannot find the module " + quote(import.module.view()));
        } else if (!import.items) {
            for (const Entity& entity : interface->exports) scope.add_import(entity, import);
        } else {
            ImportSelection selection(import, *interface, diagnostics);
            for (const ast::Item& item : *import.items) selection.add(item);
            for (const Entity& entity : interface->exports) {
                if (selection.contains(entity) != import.is_hiding) scope.add_import(entity, import);
            }
        }
    }
}

}  // namespace mc::compiler
