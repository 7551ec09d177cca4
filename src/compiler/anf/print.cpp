#include "compiler/anf/print.hpp"

namespace mc::compiler::anf {
namespace {

std::string show(Atom atom);

template <class List>
std::string show_each(const List& atoms) {
    std::string text;
    for (const auto& atom : atoms) text += " " + show(atom);
    return text;
}

std::string show(Atom atom) {
    if (const Variable* variable = atom.variable()) {
        const bool is_label = variable->object != nullptr && variable->object->kind == Object::Kind::Block;
        const std::string stem = variable->is_stack ? "stack" : is_label ? "label" : variable->name.str();
        return stem + "_" + std::to_string(variable->id) + (variable->is_strict ? "!" : "");
    }
    if (const Definition* global = atom.global()) return "<" + global->name.qualified() + ">";
    if (const Object* constant = atom.constant()) {
        return "(" + constant->constructor->name.text.str() + show_each(constant->fields) + ")";
    }
    if (const auto* number = atom.as<Number>()) return std::to_string(static_cast<std::int64_t>(number->bits));
    if (const auto* text = atom.as<Text>()) return '"' + text->bytes.str() + '"';
    return atom.is_void() ? "void" : "CAF";
}

std::string show_stack(Atom stack) { return stack.is_void() ? "" : " on " + show(stack); }

std::string verb_of(const Operation& operation) {
    switch (operation.kind) {
    case Operation::Kind::Return: return "return";
    case Operation::Kind::Evaluate: return "evaluate";
    case Operation::Kind::Apply: return "apply";
    case Operation::Kind::Primitive: return std::string(info(operation.primitive).spelling);
    case Operation::Kind::Push:
        return (operation.counts_entry ? "push " : "push silently ") + operation.centre->label.str();
    case Operation::Kind::Adopt: return "adopt";
    case Operation::Kind::Jump: return "jump";
    }
    return {};
}

std::string show_operation(const Operation& operation) {
    return verb_of(operation) + show_each(operation.operands) + show_stack(operation.stack);
}

std::string head_of(const Object& object) {
    switch (object.kind) {
    case Object::Kind::Construct: return object.constructor->name.text.str() + show_each(object.fields);
    case Object::Kind::Function:
        return "function" + show_each(object.parameters) + " from " + show(object.caller_stack);
    case Object::Kind::Thunk: return "thunk";
    case Object::Kind::Block: return "block" + show_each(object.parameters);
    }
    return {};
}

std::string pattern_of(const Alternative& alternative) {
    if (alternative.constructor != nullptr)
        return alternative.constructor->name.text.str() + show_each(alternative.fields);
    return alternative.kind == Alternative::Kind::Number ? show(Number{alternative.number}) : "_";
}

class TermPrinter {
public:
    std::string text;

    void object(const std::string& name, const Object& object, std::size_t depth) {
        line(depth, name + " = " + head_of(object) + show_stack(object.birth));
        term(object.body, depth + 1);
    }

private:
    void line(std::size_t depth, const std::string& content) { text += std::string(2 * depth, ' ') + content + "\n"; }

    void term(const Term* step, std::size_t depth) {
        for (; step != nullptr; step = step->next) {
            switch (step->kind) {
            case Term::Kind::Let:
                for (Variable* variable : step->variables) {
                    object((step->is_recursive ? "letrec " : "let ") + show(variable), *variable->object, depth);
                }
                break;
            case Term::Kind::Bind:
                line(depth, "bind" + show_each(step->variables) + " = " + show_operation(step->operation));
                break;
            case Term::Kind::Tail: line(depth, show_operation(step->operation)); break;
            case Term::Kind::Switch:
                for (const Alternative& alternative : step->alternatives) {
                    line(depth, "case " + show(step->subject) + " of " + pattern_of(alternative));
                    term(alternative.body, step->alternatives.size() > 1 ? depth + 1 : depth);
                }
                break;
            case Term::Kind::Unreachable: line(depth, "unreachable"); break;
            }
        }
    }
};

}  // namespace

std::string print(const Name& name, const Object& object) {
    TermPrinter printer;
    printer.object(name.qualified(), object, 0);
    return std::move(printer.text);
}

}  // namespace mc::compiler::anf
