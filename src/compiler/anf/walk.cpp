#include "compiler/anf/walk.hpp"

#include <array>

namespace mc::compiler::anf {
namespace {

void add_size(const Term* term, std::uint32_t limit, std::uint32_t& size) {
    for (; term != nullptr && size <= limit; term = term->next) {
        size += 1 + static_cast<std::uint32_t>(term->operation.operands.size() / 3);
        for (const Alternative& alternative : term->alternatives) add_size(alternative.body, limit, size);
        if (term->kind != Term::Kind::Let) continue;
        for (const Variable* variable : term->variables) {
            size += static_cast<std::uint32_t>(variable->object->fields.size() / 3);
            add_size(variable->object->body, limit, size);
        }
    }
}

}  // namespace

bool is_comparison(bytecode::Primitive primitive) {
    using enum bytecode::Primitive;
    constexpr std::array kComparisons = {
        IntEqual,   IntNotEqual,   IntLess,         IntLessEqual,       IntGreater,  IntGreaterEqual,
        WordLess,   WordLessEqual, WordGreater,     WordGreaterEqual,   DoubleEqual, DoubleNotEqual,
        DoubleLess, DoubleGreater, DoubleLessEqual, DoubleGreaterEqual,
    };
    return std::find(kComparisons.begin(), kComparisons.end(), primitive) != kComparisons.end();
}

Representation representation_of(Atom atom) {
    if (const Variable* variable = atom.variable()) return variable->representation;
    if (atom.global() != nullptr || atom.constant() != nullptr) return Representation::Lifted;
    return atom.is_void() ? Representation::Void : Representation::Word;
}

bool fits(Atom atom, const Variable* variable) {
    const Representation given = representation_of(atom);
    const Representation wanted = variable->representation;
    if (given == Representation::Void || wanted == Representation::Void) {
        return wanted == Representation::Void || is_pointer(wanted);
    }
    return is_pointer(given) == is_pointer(wanted);
}

std::optional<Atom> yielded_by(const Term& step) {
    const Operation& operation = step.operation;
    const bool yields = operation.kind == Operation::Kind::Return || operation.kind == Operation::Kind::Evaluate;
    if (step.kind != Term::Kind::Tail || !yields || operation.operands.size() != 1) return std::nullopt;
    return operation.operands.front();
}

std::optional<Selection> as_selection(const Object& thunk) {
    if (thunk.kind != Object::Kind::Thunk) return std::nullopt;
    const Term& first = *thunk.body;
    if (first.kind != Term::Kind::Bind || first.operation.kind != Operation::Kind::Evaluate) return std::nullopt;
    Variable* whole = first.operation.operands.front().variable();
    const Term& branch = *first.next;
    if (whole == nullptr || first.variables.size() != 1 || branch.subject != Atom(first.variables.front()) ||
        branch.alternatives.size() != 1) {
        return std::nullopt;
    }
    const Alternative& only = branch.alternatives.front();
    if (only.constructor == nullptr || only.constructor->family_size != 1) return std::nullopt;
    const Operation& result = only.body->operation;
    const bool yields = result.kind == Operation::Kind::Evaluate || result.kind == Operation::Kind::Return;
    if (only.body->kind != Term::Kind::Tail || !yields || result.operands.size() != 1) return std::nullopt;
    const auto field = std::find(only.fields.begin(), only.fields.end(), result.operands.front().variable());
    if (field == only.fields.end() || (*field)->representation != Representation::Lifted) return std::nullopt;
    return Selection{whole, only.constructor, static_cast<std::size_t>(field - only.fields.begin())};
}

std::uint32_t size_of(const Term* term, std::uint32_t limit) {
    std::uint32_t size = 0;
    add_size(term, limit, size);
    return size;
}

}  // namespace mc::compiler::anf
