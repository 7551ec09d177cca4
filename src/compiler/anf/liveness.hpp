// Which variables each closure captures, and where each variable is used for the last time.
#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/anf/anf.hpp"

namespace mc::compiler::anf {

// In order of id.
using VariableSet = std::vector<Variable*>;

bool contains(const VariableSet& set, const Variable* variable);
// Whether it is a variable that was missing.
bool add_to(VariableSet& set, Atom atom);
void remove_from(VariableSet& set, const std::vector<Variable*>& variables);
VariableSet united(const VariableSet& a, const VariableSet& b);
VariableSet intersected(const VariableSet& a, const VariableSet& b);

class Liveness {
public:
    // Of a function or thunk, whose body is analysed at the first call. Its birth stack is among them if it is used.
    const VariableSet& free_variables(const Object& closure);

    // The rest answer for the body of a closure that has been analysed.

    // For the first step of a closure, a block or an alternative.
    const VariableSet& live_before(const Term* first) const { return live_before_.at(first); }
    // What must survive a jump to this block, beside its arguments.
    const VariableSet& needed_by(const Variable* label) const { return needed_by_.at(label); }
    // What a Let or Bind uses or binds, and no later step needs.
    const std::vector<Variable*>& dying_at(const Term* step) const { return dying_at_.at(step); }

private:
    // A probe finds what a loop needs. Its other findings are wrong until that is known, and a second walk mends them.
    enum class Walk : std::uint8_t { Probe, Record };

    VariableSet walk(const Term* first, Walk mode);
    VariableSet walk_last(const Term& step, Walk mode);
    void walk_blocks(const Term& let, Walk mode);
    void walk_back_over(const Term& step, VariableSet& live);

    std::unordered_map<const Object*, VariableSet> free_;
    std::unordered_map<const Term*, VariableSet> live_before_;
    std::unordered_map<const Variable*, VariableSet> needed_by_;
    std::unordered_map<const Term*, std::vector<Variable*>> dying_at_;
};

}  // namespace mc::compiler::anf
