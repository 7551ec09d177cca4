// Moves allocations down, so that a branch pays only for what it uses.
#include "compiler/anf/builder.hpp"
#include "compiler/anf/copy.hpp"
#include "compiler/anf/liveness.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

// Beyond this many, the waiting allocations are written, which keeps the pass linear.
constexpr std::size_t kMaxSinking = 32;

class Sinker {
public:
    Sinker(Object& root, Arena& arena) : arena_(arena) { liveness_.free_variables(root); }

    void body_of(Object& object) {
        if (object.body != nullptr) term(object.body, {});
    }

private:
    using Lets = std::vector<const Term*>;

    void add_uses(const Term& let, VariableSet& uses) {
        for (const Variable* member : let.variables) {
            for (const Atom field : member->object->fields) add_to(uses, field);
            if (member->object->body != nullptr) uses = united(uses, liveness_.free_variables(*member->object));
        }
    }

    static bool binds_any(const Term& let, const VariableSet& set) {
        return std::any_of(let.variables.begin(), let.variables.end(),
                           [&](const Variable* each) { return contains(set, each); });
    }

    // Writes the waiting Lets that `needed` names or `must_stop` picks, and those that they use.
    template <class MustStop>
    void settle(Lets& waiting, VariableSet needed, MustStop must_stop, Builder& out) {
        Lets settled;
        for (auto let = waiting.rbegin(); let != waiting.rend(); ++let) {
            if (!binds_any(**let, needed) && !must_stop(**let)) continue;
            add_uses(**let, needed);
            settled.push_back(std::exchange(*let, nullptr));
        }
        std::erase(waiting, nullptr);
        for (auto let = settled.rbegin(); let != settled.rend(); ++let)
            out.let((*let)->variables, (*let)->is_recursive);
    }

    // A thunk waits for no call: while it does not exist, the collector cannot select through it nor a census see it.
    static bool stops_at(const Term& let, const Operation& operation) {
        const Object& object = *let.variables.front()->object;
        const bool changes_stack = operation.kind == Operation::Kind::Push || operation.kind == Operation::Kind::Adopt;
        if (changes_stack) return !object.birth.is_void();
        if (object.kind == Object::Kind::Construct)
            return operation.kind == Operation::Kind::Apply && !object.birth.is_void();
        return operation.kind == Operation::Kind::Apply || is_effect(operation) || as_selection(object).has_value();
    }

    void term(Term*& hole, Lets waiting) {
        Term* step = hole;
        Builder out(arena_, &hole);
        for (Term* next = nullptr; step != nullptr; step = next) {
            next = step->next;
            VariableSet needed;
            if (step->kind == Term::Kind::Let) {
                for (const Variable* member : step->variables) body_of(*member->object);
                if (!step->binds_blocks()) {
                    if (waiting.size() == kMaxSinking)
                        settle(
                            waiting, {}, [](const Term&) { return true; }, out);
                    waiting.push_back(step);
                    continue;
                }
                needed = liveness_.needed_by(step->variables.front());
            }
            for (const Atom operand : step->operation.operands) add_to(needed, operand);
            add_to(needed, step->subject);
            const bool is_binding = step->kind == Term::Kind::Bind;
            settle(
                waiting, std::move(needed),
                [&](const Term& let) { return is_binding && stops_at(let, step->operation); }, out);
            if (step->kind == Term::Kind::Switch) return branch(*step, std::move(waiting), out);
            out.append(step);
        }
    }

    // A constructor may be built in several branches. A closure's code would be copied, so it goes into one at most.
    void branch(Term& step, Lets waiting, Builder& out) {
        std::vector<VariableSet> needs;
        for (const Alternative& alternative : step.alternatives)
            needs.push_back(liveness_.live_before(alternative.body));
        VariableSet shared;
        for (auto let = waiting.rbegin(); let != waiting.rend(); ++let) {
            std::size_t count = 0;
            for (VariableSet& need : needs) {
                if (!binds_any(**let, need)) continue;
                ++count;
                add_uses(**let, need);
            }
            Variable* first = (*let)->variables.front();
            if (count > 1 && ((*let)->is_recursive || first->object->body != nullptr)) add_to(shared, first);
        }
        settle(
            waiting, std::move(shared), [](const Term&) { return false; }, out);
        out.append(&step);
        for (std::size_t i = 0; i < needs.size(); ++i) {
            Lets wanted = waiting;
            std::erase_if(wanted, [&](const Term* let) { return !binds_any(*let, needs[i]); });
            term(step.alternatives[i].body, std::move(wanted));
        }
    }

    Arena& arena_;
    Liveness liveness_;
};

}  // namespace

Object* sink_allocations(Object& object, Arena& arena) {
    Sinker(object, arena).body_of(object);
    return copy(object, arena);  // Gives each copy of a Let a variable of its own.
}

}  // namespace mc::compiler::optimise
