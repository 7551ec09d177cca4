// An image's code as text, for `-ddump-bytecode`.
#include "bytecode/image.hpp"
#include "bytecode/primitives.hpp"

namespace mc::bytecode {
namespace {

std::string show_value(const Image& image, Value value) {
    const std::uint32_t index = value.index();
    switch (value.kind()) {
    case Value::Kind::Pointer: return "p" + std::to_string(index);
    case Value::Kind::Word: return "w" + std::to_string(index);
    case Value::Kind::Static: {
        const StaticObject& object = image.statics[index];
        return "<" + (object.name.empty() ? image.descriptions[object.description].name : object.name) + ">";
    }
    case Value::Kind::Number: return "#" + std::to_string(static_cast<std::int64_t>(image.numbers[index]));
    case Value::Kind::Text: return '"' + image.texts[index] + '"';
    case Value::Kind::Void: break;
    }
    return "void";
}

std::string show_frame(const Frame& frame) {
    std::string text = "[" + std::to_string(frame.size) + ":";
    for (const std::uint32_t pointer : frame.pointers) text += " p" + std::to_string(pointer);
    return text + "]";
}

std::string show_procedure(const Image& image, std::uint32_t index) {
    return image.procedures[index].name + "/" + std::to_string(index);
}

std::string show_operand(const Image& image, char letter, std::uint32_t word) {
    switch (letter) {
    case 'r':
    case 's': return "r" + std::to_string(word);
    case 'v': return show_value(image, Value(word));
    case 'l': return "@" + std::to_string(word);
    case 'f': return show_frame(image.frames[word]);
    case 'p': return show_procedure(image, word);
    case 'c': return image.cost_centres[word].module + "." + image.cost_centres[word].label;
    case 'o': return std::string(info(static_cast<Primitive>(word)).spelling);
    case 'd':
    case 't': {
        const Description& description = image.descriptions[word];
        return description.procedure == kNone ? description.name : show_procedure(image, description.procedure);
    }
    default: return std::to_string(word);
    }
}

}  // namespace

std::string disassemble(const Image& image) {
    std::string text;
    for (std::uint32_t index = 0; index < image.procedures.size(); ++index) {
        const Procedure& procedure = image.procedures[index];
        text += show_procedure(image, index) + ", arity " + std::to_string(procedure.arity) + "\n";
        for (CodeReader reader(procedure.code); !reader.at_end(); text += "\n") {
            text += "  " + std::to_string(reader.offset()) + "\t";
            const Opcode opcode = reader.opcode();
            text += info(opcode).name;
            reader.operands(opcode,
                            [&](char letter, std::uint32_t word) { text += " " + show_operand(image, letter, word); });
        }
    }
    return text;
}

}  // namespace mc::bytecode
