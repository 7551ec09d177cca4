// Resolves the names and operators of a module. See Note [The renamed tree].
#pragma once

#include <functional>
#include <unordered_map>

#include "compiler/support/diagnostics.hpp"
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/syntax/module.hpp"

namespace mc::compiler {

// The name of a module as its own source spells it. One whose name is taken, by the libraries or by another package, is
// known as `PACKAGE:NAME`, so that the Names of the two differ.
inline Symbol written_name(Symbol module) {
    const std::size_t colon = module.view().rfind(':');
    return colon != std::string_view::npos ? Symbol(module.view().substr(colon + 1)) : module;
}

enum class EntityKind : std::uint8_t { Variable, Field, Method, Constructor, PatternSynonym, Type, Family, Class };

// A top-level thing that has a name, with all that an importer's renaming needs to know of it.
struct Entity {
    Name name;
    EntityKind kind = EntityKind::Variable;
    Name parent = {};  // The class of a method or family, or the type of a field, constructor or bundled synonym.
    ast::Fixity fixity = {};
    std::vector<Symbol> members = {};  // A constructor's or synonym's fields, a class's methods, a field's synonym.
    bool is_infix = false;             // A constructor declared between its fields.

    std::uint32_t arity = 0;      // Of a pattern synonym.
    bool has_builder = false;     // Likewise.
    bool has_own_result = false;  // Likewise. See Note [Pattern synonyms].

    bool is_type() const { return kind == EntityKind::Type || kind == EntityKind::Family || kind == EntityKind::Class; }
    Symbol spelling() const { return ast::label_of(name.text); }

    template <class Archive>
    void fields(Archive& archive) {
        archive(name, kind, parent, fixity, members, is_infix, arity, has_builder, has_own_result);
    }
};

struct RenameInterface {
    Symbol module;
    std::vector<Entity> exports;

    template <class Archive>
    void fields(Archive& archive) {
        archive(module, exports);
    }
};

// Renaming a module needs the interfaces of its direct imports only.
class RenameEnvironment {
public:
    void add(RenameInterface interface) {
        const Symbol module = interface.module;
        interfaces_[module] = std::move(interface);
    }

    const RenameInterface* find(Symbol module) const {
        const auto found = interfaces_.find(module);
        return found != interfaces_.end() ? &found->second : nullptr;
    }

    // For the hint to a name that is not in scope: the public modules that export a spelling, the best first.
    // The driver may set this; it is called only on the way to an error.
    std::function<std::vector<Symbol>(Symbol text, bool is_type)> modules_exporting;

private:
    std::unordered_map<Symbol, RenameInterface> interfaces_;
};

// The caller adds the result to the environment. After an error the tree is fit for no further pass.
RenameInterface rename(ast::Module& module, const RenameEnvironment& environment, Arena& arena,
                       Diagnostics& diagnostics);

}  // namespace mc::compiler
