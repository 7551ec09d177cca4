#include "compiler/anf/liveness.hpp"

#include <algorithm>
#include <iterator>

namespace mc::compiler::anf {
namespace {

bool comes_before(const Variable* a, const Variable* b) { return a->id < b->id; }

}  // namespace

bool add_to(VariableSet& set, Atom atom) {
    Variable* variable = atom.variable();
    if (variable == nullptr) return false;
    const auto place = std::lower_bound(set.begin(), set.end(), variable, comes_before);
    if (place != set.end() && *place == variable) return false;
    set.insert(place, variable);
    return true;
}

void remove_from(VariableSet& set, const std::vector<Variable*>& variables) {
    for (const Variable* variable : variables) {
        const auto place = std::lower_bound(set.begin(), set.end(), variable, comes_before);
        if (place != set.end() && *place == variable) set.erase(place);
    }
}

VariableSet united(const VariableSet& a, const VariableSet& b) {
    VariableSet both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both), comes_before);
    return both;
}

VariableSet intersected(const VariableSet& a, const VariableSet& b) {
    VariableSet common;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(common), comes_before);
    return common;
}

bool contains(const VariableSet& set, const Variable* variable) {
    return variable != nullptr && std::binary_search(set.begin(), set.end(), variable, comes_before);
}

const VariableSet& Liveness::free_variables(const Object& closure) {
    if (const auto known = free_.find(&closure); known != free_.end()) return known->second;
    VariableSet free = walk(closure.body, Walk::Record);
    remove_from(free, closure.parameters);
    if (closure.caller_stack != nullptr) remove_from(free, {closure.caller_stack});
    return free_[&closure] = std::move(free);
}

VariableSet Liveness::walk(const Term* first, Walk mode) {
    std::vector<const Term*> steps;
    const Term* last = first;
    for (; last->next != nullptr; last = last->next) {
        if (last->binds_blocks()) {
            walk_blocks(*last, mode);
        } else {
            steps.push_back(last);
        }
    }
    VariableSet live = walk_last(*last, mode);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) walk_back_over(**step, live);
    return live_before_[first] = std::move(live);
}

void Liveness::walk_blocks(const Term& let, Walk mode) {
    for (const Variable* label : let.variables) needed_by_[label] = {};
    VariableSet needed;
    for (const Variable* label : let.variables) {
        VariableSet live = walk(label->object->body, let.is_recursive ? Walk::Probe : mode);
        remove_from(live, label->object->parameters);
        needed = united(needed, live);
    }
    for (const Variable* label : let.variables) needed_by_[label] = needed;
    if (!let.is_recursive || mode == Walk::Probe) return;
    for (const Variable* label : let.variables) walk(label->object->body, Walk::Record);
}

VariableSet Liveness::walk_last(const Term& step, Walk mode) {
    VariableSet live;
    for (const Alternative& alternative : step.alternatives) {
        VariableSet inside = walk(alternative.body, mode);
        remove_from(inside, alternative.fields);
        live = live.empty() ? std::move(inside) : united(live, inside);
    }
    add_to(live, step.subject);
    const Operation& operation = step.operation;
    const bool jumps = operation.kind == Operation::Kind::Jump;
    if (jumps) live = needed_by_.at(operation.operands.front().variable());
    for (std::size_t i = jumps ? 1 : 0; i < operation.operands.size(); ++i) add_to(live, operation.operands[i]);
    add_to(live, operation.stack);
    return live;
}

void Liveness::walk_back_over(const Term& step, VariableSet& live) {
    std::vector<Variable*> dying;
    const auto use = [&](Atom atom) {
        if (add_to(live, atom)) dying.push_back(atom.variable());
    };
    for (Variable* variable : step.variables) use(variable);
    for (const Atom operand : step.operation.operands) use(operand);
    use(step.operation.stack);
    for (const Variable* variable : step.variables) {
        if (step.kind != Term::Kind::Let) break;
        const Object& object = *variable->object;
        use(object.birth);
        for (const Atom field : object.fields) use(field);
        if (object.body == nullptr) continue;
        for (Variable* captured : free_variables(object)) use(captured);
    }
    remove_from(live, step.variables);
    dying_at_[&step] = std::move(dying);
}

}  // namespace mc::compiler::anf
