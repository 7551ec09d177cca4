// Makes core nodes.
//
// Note [Atoms]
// An atom is an expression that binds nothing and costs nothing to repeat: a Local, a Global, a Literal, or a Results
// of atoms. Each variable of the source stands for an atom, so a variable pattern needs no code. No core variable holds
// an unboxed tuple: its atom has a variable for each component, and `flatten` spreads those wherever values are passed.
#pragma once

#include <vector>

#include "compiler/core/core.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::desugaring {

using Expressions = std::vector<core::Expression*>;
using Variables = std::vector<const core::Variable*>;

inline constexpr core::Type kWordType{core::Representation::Word, {}};
inline constexpr core::Type kVoidType{core::Representation::Void, {}};
inline constexpr core::Type kUnliftedType{core::Representation::Unlifted, {}};

inline bool is_lifted(const core::Type& type) { return type.representation == core::Representation::Lifted; }
bool is_atom(const core::Expression& expression);

// Appends the expression or, if it is a Results, its components.
void flatten(core::Expression* expression, Expressions& values);
// The variables of atoms that are made of Locals.
Variables variables_of(const Expressions& atoms);

core::Alternative on_constructor(const core::Constructor* constructor, Variables fields, core::Expression* body);
core::Alternative on_word(std::uint64_t value, core::Expression* body);
core::Alternative on_default(core::Expression* body);

class Builder {
public:
    explicit Builder(Arena& arena) : arena_(arena) {}

    core::Expression* node(decltype(core::Expression::node) node, const core::Type& type);
    core::Expression* fresh_local(Symbol name, const core::Type& type, bool is_dictionary = false);
    core::Expression* word(std::uint64_t bits);
    core::Expression* address(std::string bytes);
    core::Expression* state_token();
    core::Expression* results(const Expressions& values);

    core::Expression* apply(core::Expression* function, Expressions arguments, const core::Type& type);
    core::Expression* call(const Name& function, Expressions arguments, const core::Type& type);
    core::Expression* construct(const core::Constructor* constructor, Expressions fields);
    core::Expression* primitive(bytecode::Primitive primitive, Expressions atoms, const core::Type& type = kWordType);
    core::Expression* lambda(const Expressions& parameters, core::Expression* body, core::RunsOn runs_on,
                             const core::Type& type);

    core::Expression* let(std::vector<core::LocalBinding> bindings, core::Expression* body);
    core::Expression* choose(core::Expression* scrutinee, std::vector<core::Alternative> alternatives);
    // `if_zero` or `otherwise`, as a word says.
    core::Expression* test(core::Expression* word, core::Expression* if_zero, core::Expression* otherwise);

    // Gives the variables of a fresh atom their values, lazily if they are lifted.
    core::Expression* bind(core::Expression* atom, core::Expression* value, core::Expression* body);
    // Likewise, but always evaluates.
    core::Expression* evaluate(core::Expression* atom, core::Expression* value, core::Expression* body);

private:
    Arena& arena_;
};

}  // namespace mc::compiler::desugaring
