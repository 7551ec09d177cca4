// Small images written by hand, so that the runtime can be tested without the compiler.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "bytecode/image.hpp"
#include "bytecode/primitives.hpp"

namespace mc::rts::test {

using bytecode::Form;
using bytecode::Opcode;
using bytecode::Primitive;

constexpr std::uint32_t pointer(std::uint32_t index) {
    return bytecode::Value(bytecode::Value::Kind::Pointer, index).word();
}
constexpr std::uint32_t word(std::uint32_t index) { return bytecode::Value(bytecode::Value::Kind::Word, index).word(); }
constexpr std::uint32_t object(std::uint32_t index) {
    return bytecode::Value(bytecode::Value::Kind::Static, index).word();
}

// One word of code, or a count and a list.
struct Operand {
    // NOLINTBEGIN(google-explicit-constructor)
    Operand(std::uint32_t value) : words{value} {}
    Operand(Opcode opcode) : words{static_cast<std::uint32_t>(opcode)} {}
    Operand(Primitive primitive) : words{static_cast<std::uint32_t>(primitive)} {}
    Operand(std::vector<std::uint32_t> list) : words(std::move(list)) {
        words.insert(words.begin(), static_cast<std::uint32_t>(words.size()));
    }
    // NOLINTEND(google-explicit-constructor)

    std::vector<std::uint32_t> words;
};
using List = std::vector<std::uint32_t>;

// Procedure 0 is `main`. Each well-known value is a constructor whose tag is its index.
class ImageBuilder {
public:
    static constexpr std::uint32_t kRegisters = 16;

    ImageBuilder() {
        image.main = add_static(describe(Form::Function, 0, 0, add_procedure(1)));
        for (std::uint32_t tag = 0; tag <= static_cast<std::uint32_t>(bytecode::WellKnown::FlushHandles); ++tag) {
            image.well_known.push_back(add_static(describe(Form::Constructor, 0, 0, bytecode::kNone, tag)));
        }
    }

    std::uint32_t number(std::int64_t value) {
        image.numbers.push_back(static_cast<std::uint64_t>(value));
        return bytecode::Value(bytecode::Value::Kind::Number, last(image.numbers)).word();
    }

    std::uint32_t frame(std::uint32_t size, List pointers = {}) {
        image.frames.push_back({size, std::move(pointers), bytecode::kNone, ""});
        return last(image.frames);
    }

    std::uint32_t add_procedure(std::uint32_t arity, List pointer_arguments = {}) {
        bytecode::Procedure& procedure = image.procedures.emplace_back();
        procedure.arity = arity;
        procedure.register_count = kRegisters;
        procedure.entry_frame = frame(arity + 1, std::move(pointer_arguments));
        return last(image.procedures);
    }

    std::uint32_t describe(Form form, std::uint32_t pointers, std::uint32_t words,
                           std::uint32_t procedure = bytecode::kNone, std::uint32_t tag = 0) {
        image.descriptions.push_back({form, pointers, words, 0, tag, procedure, "test", "Test", ""});
        return last(image.descriptions);
    }

    std::uint32_t add_static(std::uint32_t description, List payload = {}) {
        image.statics.push_back({description, std::move(payload), bytecode::kNone, ""});
        return last(image.statics);
    }

    // Gives the offset of its last word, for `land`.
    std::size_t emit(std::uint32_t procedure, std::initializer_list<Operand> operands) {
        List& code = image.procedures[procedure].code;
        for (const Operand& operand : operands) code.insert(code.end(), operand.words.begin(), operand.words.end());
        return code.size() - 1;
    }

    // Makes the label at this offset name the next instruction.
    void land(std::uint32_t procedure, std::size_t label) {
        List& code = image.procedures[procedure].code;
        code[label] = static_cast<std::uint32_t>(code.size());
    }

    void exit_with(std::uint32_t procedure, std::uint32_t value) {
        emit(procedure, {Opcode::TailInvoke, Primitive::Exit, List{value}});
    }

    bytecode::Image image;

private:
    template <class Element>
    static std::uint32_t last(const std::vector<Element>& table) {
        return static_cast<std::uint32_t>(table.size() - 1);
    }
};

}  // namespace mc::rts::test
