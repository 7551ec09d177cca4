#include "compiler/anf/check.hpp"

#include <span>
#include <unordered_map>

#include "compiler/anf/print.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::anf {
namespace {

class FormChecker {
public:
    std::string fault;

    void object(const Object& object) {
        if (object.body != nullptr ? object.kind != Object::Kind::Block : !object.birth.is_void()) stack(object.birth);
        if (object.kind == Object::Kind::Construct) return construct(object);
        const std::size_t mark = in_scope_.size();
        const bool is_closure = object.kind != Object::Kind::Block;
        if (is_closure) ++closure_depth_;
        bind(object.parameters);
        if (object.caller_stack != nullptr) bind({&object.caller_stack, 1});
        term(object.body);
        if (is_closure) --closure_depth_;
        leave(mark);
    }

private:
    struct Binding {
        bool is_in_scope = true;
        std::size_t closure_depth = 0;
    };

    void require(bool holds, const char* claim, const Variable* variable = nullptr) {
        if (holds || !fault.empty()) return;
        fault = claim + (variable != nullptr ? " (variable " + std::to_string(variable->id) + ")" : "");
    }

    void bind(std::span<Variable* const> variables) {
        for (const Variable* variable : variables) {
            require(bindings_.emplace(variable, Binding{true, closure_depth_}).second, "bound twice", variable);
            in_scope_.push_back(variable);
        }
    }

    void leave(std::size_t mark) {
        for (; in_scope_.size() > mark; in_scope_.pop_back()) bindings_[in_scope_.back()].is_in_scope = false;
    }

    static bool is_label(const Variable* variable) {
        return variable != nullptr && variable->object != nullptr && variable->object->kind == Object::Kind::Block;
    }

    void in_scope(const Variable* variable) {
        const auto found = bindings_.find(variable);
        require(found != bindings_.end() && found->second.is_in_scope, "used outside its scope", variable);
    }

    void value(Atom atom) {
        if (const Variable* variable = atom.variable()) {
            in_scope(variable);
            require(!is_label(variable), "a label is used as a value", variable);
        }
    }

    void stack(Atom atom) {
        value(atom);
        const Variable* variable = atom.variable();
        require(variable != nullptr ? variable->is_stack : atom.as<RootStack>() != nullptr, "not a stack", variable);
    }

    void matches(Atom atom, Representation wanted) {
        value(atom);
        require(atom.is_void() || is_pointer(representation_of(atom)) == is_pointer(wanted),
                "a pointer and a word are confused", atom.variable());
    }

    void construct(const Object& object) {
        const std::vector<Representation>& wanted = object.constructor->fields;
        require(object.fields.size() == wanted.size(), "a constructor has the wrong number of fields");
        for (std::size_t i = 0; i < std::min(wanted.size(), object.fields.size()); ++i)
            matches(object.fields[i], wanted[i]);
    }

    void jump(const Operation& operation) {
        const Variable* label = operation.operands.front().variable();
        require(is_label(label), "a jump goes to something that is not a block", label);
        if (!is_label(label)) return;
        in_scope(label);
        require(bindings_[label].closure_depth == closure_depth_, "a jump leaves its closure", label);
        const std::vector<Variable*>& parameters = label->object->parameters;
        require(parameters.size() + 1 == operation.operands.size(), "a jump has the wrong number of arguments", label);
        for (std::size_t i = 1; i < std::min(parameters.size() + 1, operation.operands.size()); ++i) {
            matches(operation.operands[i], parameters[i - 1]->representation);
        }
    }

    void primitive(const Operation& operation) {
        const bytecode::PrimitiveInfo& row = info(operation.primitive);
        if (row.may_collect) stack(operation.stack);
        std::size_t count = 0;
        for (const Atom operand : operation.operands) {
            if (operand.is_void() || count++ >= row.operands.size()) continue;
            matches(operand, row.operands[count - 1] == 'p' ? Representation::Lifted : Representation::Word);
        }
        require(count == row.operands.size(), "a primitive has the wrong number of operands");
    }

    void operation(const Operation& operation) {
        switch (operation.kind) {
        case Operation::Kind::Jump: return jump(operation);
        case Operation::Kind::Primitive: return primitive(operation);
        case Operation::Kind::Evaluate: return matches(operation.operands.front(), Representation::Lifted);
        case Operation::Kind::Apply:
        case Operation::Kind::Push:
        case Operation::Kind::Adopt: stack(operation.stack); break;
        case Operation::Kind::Return: break;
        }
        for (const Atom operand : operation.operands) value(operand);
    }

    void let(const Term& step) {
        if (step.is_recursive) bind(step.variables);
        for (const Variable* variable : step.variables) object(*variable->object);
        if (!step.is_recursive) bind(step.variables);
    }

    void branch(const Term& step) {
        value(step.subject);
        for (const Alternative& alternative : step.alternatives) {
            const std::size_t mark = in_scope_.size();
            bind(alternative.fields);
            term(alternative.body);
            leave(mark);
        }
    }

    void term(const Term* step) {
        for (; step != nullptr; step = step->next) {
            switch (step->kind) {
            case Term::Kind::Let: let(*step); break;
            case Term::Kind::Bind:
                require(step->operation.kind != Operation::Kind::Jump, "a jump is not in tail position");
                operation(step->operation);
                bind(step->variables);
                break;
            case Term::Kind::Tail: return operation(step->operation);
            case Term::Kind::Switch: return branch(*step);
            case Term::Kind::Unreachable: return;
            }
        }
        require(false, "a term has no end");
    }

    std::unordered_map<const Variable*, Binding> bindings_;
    std::vector<const Variable*> in_scope_;
    std::size_t closure_depth_ = 0;
};

}  // namespace

void check(const Name& name, const Object& object, std::string_view pass) {
    FormChecker checker;
    checker.object(object);
    if (checker.fault.empty()) return;
    broken_invariant("after " + std::string(pass) + ": " + checker.fault + ", in\n" + print(name, object));
}

}  // namespace mc::compiler::anf
