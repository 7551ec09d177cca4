#include "compiler/anf/copy.hpp"

#include "compiler/anf/builder.hpp"

namespace mc::compiler::anf {
namespace {

class Copier {
public:
    Copier(Arena& arena, const Substitution& free) : make_(arena), free_(free) {}

    Object* object(const Object& original) {
        auto* made = make_.arena().make<Object>(original);
        made->raised = nullptr;
        rename(made->birth);
        for (Atom& field : made->fields) rename(field);
        for (Variable*& parameter : made->parameters) rebind(parameter);
        if (made->caller_stack != nullptr) rebind(made->caller_stack);
        made->body = term(original.body);
        return made;
    }

private:
    Term* term(const Term* original) {
        Term* first = nullptr;
        for (Term** hole = &first; original != nullptr; original = original->next, hole = &(*hole)->next) {
            *hole = make_.arena().make<Term>(*original);
            step(**hole, *original);
        }
        return first;
    }

    void step(Term& made, const Term& original) {
        for (Atom& operand : made.operation.operands) rename(operand);
        rename(made.operation.stack);
        rename(made.subject);
        for (Variable*& variable : made.variables) rebind(variable);
        if (made.kind == Term::Kind::Let) {
            for (std::size_t i = 0; i < made.variables.size(); ++i) {
                made.variables[i]->object = object(*original.variables[i]->object);
            }
        }
        for (Alternative& alternative : made.alternatives) {
            for (Variable*& field : alternative.fields) rebind(field);
            alternative.body = term(alternative.body);
        }
    }

    void rebind(Variable*& variable) {
        Variable* fresh = make_.variable_like(*variable);
        bound_[variable] = fresh;
        variable = fresh;
    }

    void rename(Atom& atom) const {
        const Variable* variable = atom.variable();
        if (variable == nullptr) return;
        if (const auto bound = bound_.find(variable); bound != bound_.end()) {
            atom = bound->second;
        } else if (const auto free = free_.find(variable); free != free_.end()) {
            atom = free->second;
        }
    }

    Builder make_;
    const Substitution& free_;
    std::unordered_map<const Variable*, Variable*> bound_;
};

}  // namespace

Object* copy(const Object& object, Arena& arena, const Substitution& substitution) {
    return Copier(arena, substitution).object(object);
}

}  // namespace mc::compiler::anf
