#include "compiler/emit/tables.hpp"

#include <algorithm>

#include "compiler/anf/walk.hpp"

namespace mc::compiler::emit {
namespace {

using namespace anf;
using bytecode::Form;
using bytecode::Value;

template <class Row>
std::uint32_t append_row(std::vector<Row>& table, Row row) {
    table.push_back(std::move(row));
    return static_cast<std::uint32_t>(table.size() - 1);
}

// `make` gives the row for a key that is new. It must not add to the same table.
template <class Index, class Row, class Make>
std::uint32_t row_for(Index& index, const typename Index::key_type& key, std::vector<Row>& table, Make make) {
    const auto [entry, is_new] = index.try_emplace(key, static_cast<std::uint32_t>(table.size()));
    if (is_new) table.push_back(make());
    return entry->second;
}

std::uint32_t count_pointers(std::span<const Representation> fields) {
    return static_cast<std::uint32_t>(std::count_if(fields.begin(), fields.end(), is_pointer));
}

std::uint32_t count_words(std::span<const Representation> fields) {
    const auto voids = static_cast<std::size_t>(std::count(fields.begin(), fields.end(), Representation::Void));
    return static_cast<std::uint32_t>(fields.size() - voids) - count_pointers(fields);
}

bool holds_pointer(const Variable* variable) { return is_pointer(variable->representation); }

}  // namespace

std::uint32_t payload_index(const Constructor& constructor, std::size_t field) {
    const auto before = std::span(constructor.fields).first(field);
    if (is_pointer(constructor.fields[field])) return count_pointers(before);
    return count_pointers(constructor.fields) + count_words(before);
}

std::vector<Atom> payload_of(const Object& construct) {
    std::vector<Atom> payload;
    for (const bool pointers : {true, false}) {
        for (std::size_t i = 0; i < construct.fields.size(); ++i) {
            const Representation field = construct.constructor->fields[i];
            if (field != Representation::Void && is_pointer(field) == pointers) payload.push_back(construct.fields[i]);
        }
    }
    return payload;
}

Value Tables::constant(Atom atom) {
    if (Definition* global = atom.global()) return {Value::Kind::Static, static_of(*global)};
    if (const Object* object = atom.constant()) return {Value::Kind::Static, static_of(*object)};
    if (const auto* number = atom.as<Number>()) {
        return {Value::Kind::Number, row_for(numbers_, number->bits, image.numbers, [&] { return number->bits; })};
    }
    if (const auto* text = atom.as<Text>()) {
        return {Value::Kind::Text, row_for(texts_, text->bytes, image.texts, [&] { return text->bytes.str(); })};
    }
    return {Value::Kind::Void, 0};
}

std::uint32_t Tables::static_of(Definition& definition) {
    return row_for(definitions_, &definition, image.statics, [&] {
        unfilled_.push_back(&definition);
        return bytecode::StaticObject();
    });
}

std::uint32_t Tables::static_of(const Object& constant) {
    if (const auto known = constants_.find(&constant); known != constants_.end()) return known->second;
    bytecode::StaticObject object = constructed(constant);
    return constants_[&constant] = row_for(constants_by_content_, {object.description, object.payload}, image.statics,
                                           [&] { return object; });
}

bytecode::StaticObject Tables::constructed(const Object& construct) {
    bytecode::StaticObject object;
    object.description = description_of(*construct.constructor);
    for (const Atom field : payload_of(construct)) object.payload.push_back(constant(field).word());
    return object;
}

void Tables::fill(std::uint32_t index, Definition& definition) {
    const Object& object = object_of(definition);
    bytecode::StaticObject made;
    if (object.kind == Object::Kind::Construct) {
        made = constructed(object);
    } else {
        made.description = code_of(object, nullptr, definition).description;
    }
    if (object.kind == Object::Kind::Thunk) made.cost_centre = caf_cost_centre(object.birth.as<RootStack>()->module);
    made.name = definition.source_name().qualified();
    image.statics[index] = std::move(made);
}

std::uint32_t Tables::description_of(const Constructor& constructor) {
    return row_for(constructors_, &constructor, image.descriptions, [&] {
        bytecode::Description description;
        description.pointer_count = count_pointers(constructor.fields);
        description.word_count = count_words(constructor.fields);
        description.tag = constructor.tag;
        description.name = constructor.name.text.str();
        description.module = constructor.name.module.str();
        description.type = constructor.type.str();
        for (const Representation field : constructor.fields) {
            if (field == Representation::Void) continue;
            description.field_kinds += is_pointer(field) ? 'p' : field == Representation::Double ? 'd' : 'w';
        }
        return description;
    });
}

bytecode::Description Tables::describe(const Code& code) const {
    bytecode::Description description;
    description.form = code.object->kind == Object::Kind::Function ? Form::Function : Form::Thunk;
    if (const auto selection = as_selection(*code.object); selection && code.captures.size() == 1) {
        description.form = Form::Selector;
        description.tag = payload_index(*selection->constructor, selection->field);
    }
    description.pointer_count =
        static_cast<std::uint32_t>(std::count_if(code.captures.begin(), code.captures.end(), holds_pointer));
    description.word_count = static_cast<std::uint32_t>(code.captures.size()) - description.pointer_count;
    description.stack_count = static_cast<std::uint32_t>(std::ranges::count_if(code.captures, &Variable::is_stack));
    description.procedure = code.procedure;
    description.name = code.within->source_name().text.str();
    description.module = code.within->name.module.str();
    description.type = code.object->type.str();
    return description;
}

const Code& Tables::code_of(const Object& closure, Variable* self, const Definition& within) {
    Code& code = codes_[&closure];
    if (code.object != nullptr) return code;
    code.object = &closure;
    code.self = self;
    code.within = &within;
    code.captures = liveness.free_variables(closure);
    code.needs_closure = !code.captures.empty() || closure.kind == Object::Kind::Thunk;
    // The birth stack is in the header.
    std::erase_if(code.captures, [&](Variable* each) { return each == self || closure.birth == Atom(each); });
    const auto words = std::stable_partition(code.captures.begin(), code.captures.end(), holds_pointer);
    std::stable_partition(words, code.captures.end(), [](const Variable* each) { return !each->is_stack; });
    code.procedure = append_row(image.procedures, {});
    code.description = append_row(image.descriptions, describe(code));
    unwritten_.push_back(&code);
    return code;
}

std::uint32_t Tables::cost_centre(const CostCentre& centre) {
    return row_for(cost_centres_, {centre.module, centre.label, centre.span}, image.cost_centres, [&] {
        return bytecode::CostCentre{centre.label.str(), centre.module.str(), centre.span.str(), false};
    });
}

std::uint32_t Tables::caf_cost_centre(Symbol module) {
    return row_for(caf_cost_centres_, module, image.cost_centres, [&] {
        return bytecode::CostCentre{"CAF", module.str(), "<entire-module>", true};
    });
}

const CostCentre* Tables::top_of(Atom stack) const {
    const auto found = tops_.find(stack.variable());
    return found != tops_.end() ? found->second : nullptr;
}

std::int32_t Tables::line_index(Atom stack, const Site& site) {
    const CostCentre* top = top_of(stack);
    if (top == nullptr || site.centre == nullptr || site.line == top->first_line || site.centre->span != top->span ||
        site.centre->label != top->label) {
        return 0;
    }
    const std::uint32_t centre = cost_centre(*top);
    std::vector<std::uint32_t>& lines = image.cost_centres[centre].further_lines;
    const std::size_t index = line_indexes_.try_emplace({centre, site.line}, lines.size()).first->second;
    if (index == bytecode::CostCentre::kMaxLines) return 0;
    if (index == lines.size()) lines.push_back(site.line);
    return static_cast<std::int32_t>(index + 1);
}

std::uint32_t Tables::add_frame(bytecode::Frame frame) { return append_row(image.frames, std::move(frame)); }

const Code* Tables::next_code() {
    for (; !unfilled_.empty(); unfilled_.pop_front()) fill(definitions_.at(unfilled_.front()), *unfilled_.front());
    if (unwritten_.empty()) return nullptr;
    const Code* code = unwritten_.front();
    unwritten_.pop_front();
    return code;
}

}  // namespace mc::compiler::emit
