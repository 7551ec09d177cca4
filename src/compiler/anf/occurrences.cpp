#include "compiler/anf/occurrences.hpp"

#include <algorithm>
#include <span>

#include "compiler/anf/walk.hpp"

namespace mc::compiler::anf {
namespace {

// How many of each construct lie between the start of the analysis and some place.
struct Depth {
    std::uint32_t functions = 0;
    std::uint32_t thunks = 0;
    std::uint32_t effects = 0;
};

// The references among the bindings of one recursive Let.
struct GroupGraph {
    static constexpr std::size_t kInBody = SIZE_MAX;

    std::vector<std::vector<std::size_t>> edges;
    std::vector<std::size_t> reached;  // In the order found; each one's object is analysed in turn.
    std::vector<bool> is_reached;
    std::size_t current = kInBody;

    explicit GroupGraph(std::size_t size) : edges(size), is_reached(size) {}

    void refer_to(std::size_t member) {
        if (current != kInBody) edges[current].push_back(member);
        if (!is_reached[member]) reached.push_back(member);
        is_reached[member] = true;
    }
};

// Tarjan's algorithm. Components come out with each after those that it refers to.
class GroupComponents {
public:
    explicit GroupComponents(const GroupGraph& graph) : graph_(graph), order_(graph.edges.size(), kUnseen) {
        for (const std::size_t member : graph.reached) {
            if (order_[member] == kUnseen) visit(member);
        }
    }

    std::vector<std::vector<std::size_t>> components;

private:
    static constexpr std::size_t kUnseen = SIZE_MAX;
    static constexpr std::size_t kPlaced = SIZE_MAX - 1;

    std::size_t visit(std::size_t member) {
        const std::size_t position = order_[member] = path_.size();
        path_.push_back(member);
        std::size_t lowest = position;
        for (const std::size_t next : graph_.edges[member]) {
            lowest = std::min(lowest, order_[next] == kUnseen ? visit(next) : order_[next]);
        }
        if (lowest < position) return lowest;
        components.emplace_back(path_.begin() + static_cast<std::ptrdiff_t>(position), path_.end());
        for (const std::size_t placed : components.back()) order_[placed] = kPlaced;
        path_.resize(position);
        return kPlaced;
    }

    const GroupGraph& graph_;
    std::vector<std::size_t> order_;
    std::vector<std::size_t> path_;
};

class OccurrenceAnalysis {
public:
    explicit OccurrenceAnalysis(Arena& arena) : arena_(arena) {}

    void object(Object& object, Depth depth, bool is_recursive) {
        use(object.birth, depth);
        for (const Atom field : object.fields) use(field, depth);
        if (object.body == nullptr) return;
        if (object.kind == Object::Kind::Thunk) {
            ++depth.thunks;
        } else if (object.kind == Object::Kind::Function || is_recursive) {
            ++depth.functions;
        }
        bind(object.parameters, depth);
        if (object.caller_stack != nullptr) bind({&object.caller_stack, 1}, depth);
        term(object.body, depth);
    }

private:
    struct Binder {
        const Variable* variable;
        Depth depth;
        std::uint32_t effects_at_jumps = 0;
        GroupGraph* group = nullptr;
        std::size_t member = 0;
    };

    void bind(std::span<Variable* const> variables, Depth depth) {
        for (Variable* variable : variables) {
            variable->occurrence = {};
            variable->slot = static_cast<std::uint32_t>(binders_.size());
            binders_.push_back({variable, depth});
        }
    }

    // Gives null for anything but a variable that is bound within the analysed object.
    Occurrence* use(Atom atom, Depth depth) {
        Variable* variable = atom.variable();
        if (variable == nullptr || variable->slot >= binders_.size()) return nullptr;
        Binder& binder = binders_[variable->slot];
        if (binder.variable != variable) return nullptr;
        Occurrence& occurrence = variable->occurrence;
        ++occurrence.count;
        occurrence.is_repeatable |= depth.functions > binder.depth.functions;
        occurrence.is_suspended |= depth.thunks > binder.depth.thunks;
        occurrence.is_past_effect |= depth.effects > binder.depth.effects;
        binder.effects_at_jumps = std::max(binder.effects_at_jumps, depth.effects);
        if (binder.group != nullptr) binder.group->refer_to(binder.member);
        // Any use may turn into one of the raised twin, and there is no telling how many will.
        Variable* twin = variable->object != nullptr ? variable->object->raised : nullptr;
        if (Occurrence* of_twin = twin != nullptr ? use(twin, depth) : nullptr) ++of_twin->count;
        return &occurrence;
    }

    void operation(const Operation& operation, Depth depth) {
        use(operation.stack, depth);
        const bool is_applied = operation.kind == Operation::Kind::Apply;
        bool is_head = is_applied || operation.kind == Operation::Kind::Evaluate;
        for (const Atom operand : operation.operands) {
            Occurrence* occurrence = use(operand, depth);
            if (std::exchange(is_head, false) && occurrence != nullptr) {
                occurrence->is_inspected = true;
                occurrence->is_applied |= is_applied;
            }
        }
    }

    void term(Term*& hole, Depth depth) {
        Term& step = *hole;
        switch (step.kind) {
        case Term::Kind::Let: return step.is_recursive ? recursive_let(hole, depth) : plain_let(hole, depth);
        case Term::Kind::Bind: return binding(hole, depth);
        case Term::Kind::Tail: return operation(step.operation, depth);
        case Term::Kind::Switch:
            if (Occurrence* subject = use(step.subject, depth)) subject->is_inspected = true;
            for (Alternative& alternative : step.alternatives) {
                bind(alternative.fields, depth);
                term(alternative.body, depth);
            }
            return;
        case Term::Kind::Unreachable: return;
        }
    }

    void binding(Term*& hole, Depth depth) {
        Term& step = *hole;
        Depth after = depth;
        if (is_effect(step.operation)) ++after.effects;
        bind(step.variables, after);
        term(step.next, after);
        const auto is_used = [](const Variable* result) { return result->occurrence.count > 0; };
        if (is_discardable(step.operation) && std::none_of(step.variables.begin(), step.variables.end(), is_used)) {
            hole = step.next;
        } else {
            operation(step.operation, depth);
        }
    }

    // A block runs after whatever effects came before the jumps to it.
    Depth depth_inside(const Variable& variable, Depth depth) const {
        if (variable.object->kind == Object::Kind::Block) depth.effects = binders_[variable.slot].effects_at_jumps;
        return depth;
    }

    void plain_let(Term*& hole, Depth depth) {
        Term& step = *hole;
        Variable& variable = *step.variables.front();
        bind(step.variables, depth);
        term(step.next, depth);
        if (variable.occurrence.count == 0) {
            hole = step.next;
        } else {
            object(*variable.object, depth_inside(variable, depth), false);
        }
    }

    void recursive_let(Term*& hole, Depth depth) {
        const std::vector<Variable*> members = std::move(hole->variables);
        GroupGraph graph(members.size());
        bind(members, depth);
        for (std::size_t i = 0; i < members.size(); ++i) {
            binders_[members[i]->slot].group = &graph;
            binders_[members[i]->slot].member = i;
        }
        hole = hole->next;
        term(hole, depth);
        for (std::size_t i = 0; i < graph.reached.size(); ++i) {
            graph.current = graph.reached[i];
            Variable& member = *members[graph.current];
            object(*member.object, depth_inside(member, depth), true);
        }
        const GroupComponents found(graph);
        for (auto component = found.components.rbegin(); component != found.components.rend(); ++component) {
            auto* step = arena_.make<Term>();
            step->kind = Term::Kind::Let;
            for (const std::size_t member : *component) step->variables.push_back(members[member]);
            const std::vector<std::size_t>& edges = graph.edges[component->front()];
            step->is_recursive =
                component->size() > 1 || std::count(edges.begin(), edges.end(), component->front()) > 0;
            step->next = hole;
            hole = step;
        }
    }

    Arena& arena_;
    std::vector<Binder> binders_;
};

}  // namespace

void analyse_occurrences(Object& object, Arena& arena) { OccurrenceAnalysis(arena).object(object, {}, false); }

}  // namespace mc::compiler::anf
