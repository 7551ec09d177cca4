#include "bytecode/stamps.hpp"

#include <utility>

#include "bytecode/primitives.hpp"

namespace mc::bytecode {
namespace {

bool is_thunk(const Description& description) {
    return description.form == Form::Thunk || description.form == Form::Selector;
}

Value add_number(Image& image, std::uint64_t number) {
    image.numbers.push_back(number);
    return {Value::Kind::Number, static_cast<std::uint32_t>(image.numbers.size() - 1)};
}

// Rewrites the code of one procedure, once the descriptions say which objects have stamps.
class Stamper {
public:
    Stamper(Image& image, Value zero) : image_(image), zero_(zero) {}

    // A thunk is a black hole by the time that its code runs, so the code has to say how large it was.
    void note_entry(const Description& closure) {
        const std::uint32_t self = image_.procedures[closure.procedure].arity;
        note_use({Value::Kind::Pointer, self}, is_thunk(closure) ? add_number(image_, closure.size_words()) : zero_);
    }

    std::vector<std::uint32_t> rewrite(const std::vector<std::uint32_t>& old_code) && {
        std::vector<std::uint32_t> new_offsets(old_code.size() + 1);
        for (CodeReader reader(old_code); !reader.at_end();) {
            const std::uint32_t start = reader.offset();
            new_offsets[start] = size();
            note_uses(CodeReader(std::span(old_code).subspan(start)));
            const std::uint32_t copy = size();
            const Opcode opcode = reader.opcode();
            skip_operands(reader, opcode, copy - start);
            code_.insert(code_.end(), old_code.begin() + start, old_code.begin() + reader.offset());
            resize(opcode, copy);
        }
        new_offsets.back() = size();
        for (const std::uint32_t label : labels_) code_[label] = new_offsets[code_[label]];
        return std::move(code_);
    }

private:
    // A number in the new code that counts words of allocation to come.
    struct Distance {
        std::uint32_t place;
        std::uint32_t words_left;  // As they were without stamps.
    };

    std::uint32_t size() const { return static_cast<std::uint32_t>(code_.size()); }

    void note_use(Value object, Value size_words) {
        code_.insert(code_.end(),
                     {static_cast<std::uint32_t>(Opcode::Compute), 0, static_cast<std::uint32_t>(Primitive::NoteUse), 2,
                      object.word(), size_words.word()});
    }

    void note_uses(CodeReader reader) {
        const Opcode opcode = reader.opcode();
        if (opcode == Opcode::SwitchTag || opcode == Opcode::Unpack) {
            const Value object(Value::Kind::Pointer, reader.word());
            if (opcode == Opcode::SwitchTag || image_.descriptions[reader.word()].form == Form::Constructor)
                note_use(object, zero_);
        } else if (opcode == Opcode::Compute) {
            reader.list();
            if (static_cast<Primitive>(reader.word()) == Primitive::ConstructorTag)
                note_use(Value(reader.list()[0]), zero_);
        }
    }

    // Notes where the labels among them will be, once they have moved by `shift`.
    void skip_operands(CodeReader& reader, Opcode opcode, std::uint32_t shift) {
        for (const char letter : info(opcode).operands) {
            const std::uint32_t count = letter >= 'a' ? 1 : reader.word();
            for (std::uint32_t index = 0; index < count; ++index, reader.word())
                if (letter == 'l' || letter == 'L') labels_.push_back(reader.offset() + shift);
        }
    }

    // Of the instruction that was just copied to `start`.
    void resize(Opcode opcode, std::uint32_t start) {
        if (opcode == Opcode::Reserve || opcode == Opcode::Foresee) distances_.push_back({size() - 1, code_.back()});
        if (opcode != Opcode::Allocate) return;
        const Description& description = image_.descriptions[code_[start + 2]];
        const std::uint32_t stamp_words = description.has_stamp ? 1 : 0;
        std::erase_if(distances_, [](const Distance& distance) { return distance.words_left == 0; });
        for (Distance& distance : distances_) {
            distance.words_left -= description.size_words() - stamp_words;
            code_[distance.place] += stamp_words;
        }
        if (!description.has_stamp) return;
        ++code_[start + 3];
        code_.push_back(zero_.word());
    }

    Image& image_;
    Value zero_;
    std::vector<std::uint32_t> code_;
    std::vector<std::uint32_t> labels_;
    std::vector<Distance> distances_;
};

}  // namespace

void add_stamps(Image& image) {
    const Value zero = add_number(image, 0);
    std::vector<const Description*> closures(image.procedures.size(), nullptr);
    for (Description& description : image.descriptions) {
        description.has_stamp = is_thunk(description) || description.pointer_count + description.word_count > 0;
        if (description.has_stamp && description.procedure != kNone) closures[description.procedure] = &description;
    }
    for (StaticObject& object : image.statics)
        if (image.descriptions[object.description].has_stamp) object.payload.push_back(zero.word());

    for (std::size_t index = 0; index < image.procedures.size(); ++index) {
        Stamper stamper(image, zero);
        if (closures[index] != nullptr) stamper.note_entry(*closures[index]);
        image.procedures[index].code = std::move(stamper).rewrite(image.procedures[index].code);
    }
}

}  // namespace mc::bytecode
