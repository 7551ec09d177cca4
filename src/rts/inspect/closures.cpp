#include "rts/inspect/closures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "census/text/columns.hpp"
#include "census/text/units.hpp"

namespace mc::rts::inspect {
namespace {

using snapshot::Field;
using snapshot::kNoObject;
using snapshot::Object;
using snapshot::Role;
using snapshot::Shape;

constexpr std::size_t kGlimpseBudget = 8;
constexpr std::size_t kGlimpseWidth = 80;

std::string field_name(const Shape& shape, const Field& field) {
    return field.name.empty() ? fmt::format("field {}", &field - shape.fields.data()) : field.name;
}

}  // namespace

std::vector<const Field*> pointer_fields(const Shape& shape) {
    std::vector<const Field*> fields;
    for (const Field& field : shape.fields) {
        if (field.is_pointer()) fields.push_back(&field);
    }
    return fields;
}

std::string pointer_name(const Shape& shape, std::size_t index) {
    const std::vector<const Field*> fields = pointer_fields(shape);
    if (index < fields.size()) return field_name(shape, *fields[index]);
    const char* const noun = shape.role == Role::Frames     ? "frame"
                             : shape.role == Role::Function ? "argument"
                                                            : "element";
    return fmt::format("{} {}", noun, index - fields.size());
}

ClosurePrinter::ClosurePrinter(const Snapshot& snapshot) : snapshot_(snapshot) {
    for (const auto& global : snapshot.tables().globals) global_names_.emplace(global.object, global.name);
}

std::string ClosurePrinter::title(ObjectId id) const {
    const Shape& shape = snapshot_.shape_of(id);
    std::string text = fmt::format("@{} {}", id, shape_text(shape));
    if (shape.role == Role::Frame) {
        const std::uint32_t stack = snapshot_.object(id).stack;
        if (stack != 0) text += " in " + snapshot_.tables().stacks[stack].name;
    }
    if (!shape.span.empty()) text += " (" + shape.span + ")";
    if (const auto global = global_names_.find(id); global != global_names_.end()) {
        text += fmt::format(", which is {}", global->second);
    }
    return text;
}

// Innermost first.
std::string ClosurePrinter::stack_text(std::uint32_t stack) const {
    const auto& stacks = snapshot_.tables().stacks;
    std::string text = stacks[stack].name;
    if (!stacks[stack].span.empty()) text += " (" + stacks[stack].span + ")";
    while (stack != 0 && stacks[stack].parent != 0) {
        stack = stacks[stack].parent;
        text += " < " + stacks[stack].name;
    }
    return text;
}

std::string ClosurePrinter::glimpse(ObjectId id) const {
    if (id == kNoObject) return "null";
    const Role role = snapshot_.shape_of(id).role;
    if (role != Role::Constructor && role != Role::Indirection) return title(id);
    return fmt::format("@{} {}", id, census::shortened(value_text(snapshot_, id, kGlimpseBudget), kGlimpseWidth));
}

std::string ClosurePrinter::field_lines(const Object& object, std::size_t limit, const std::string& indent) const {
    const Shape& shape = snapshot_.shape_of(object);
    census::Columns lines("<<", "  ");
    std::size_t pointer = 0;
    std::size_t word = 0;
    for (const Field& field : shape.fields) {
        std::string text =
            field.is_pointer() ? glimpse(object.pointers[pointer++]) : word_text(object.words[word++], field.kind);
        if (field.kind == Field::Kind::WeakPointer) text += " (not kept alive by this)";
        lines.add({field_name(shape, field), std::move(text)});
    }
    for (const std::size_t end = pointer + std::min(limit, object.pointers.size() - pointer); pointer < end;
         ++pointer) {
        lines.add({pointer_name(shape, pointer), glimpse(object.pointers[pointer])});
    }
    if (pointer < object.pointers.size()) {
        lines.add({"...", census::grouped_digits(object.pointers.size() - pointer) + " more"});
    }
    if (!object.bytes.empty()) lines.add({"bytes", bytes_text(object.bytes, limit)});
    return lines.text(indent);
}

std::string ClosurePrinter::closure(ObjectId id, std::size_t limit) const {
    const Object object = snapshot_.object(id);
    const Shape& shape = snapshot_.shape_of(object);
    return fmt::format("{}\n{} bytes{}, {} {}\n{}", title(id), census::grouped_digits(object.size_bytes),
                       shape.type.empty() ? "" : " of type " + shape.type,
                       shape.role == Role::Frame ? "returns to" : "made by", stack_text(object.stack),
                       field_lines(object, limit, "  "));
}

std::string ClosurePrinter::frame_lines(ObjectId holder, std::size_t& limit) const {
    const Object object = snapshot_.object(holder);
    const std::size_t first = pointer_fields(snapshot_.shape_of(object)).size();
    std::string text = census::counted(object.pointers.size() - first, "frame") + "\n";
    for (std::size_t index = first; index < object.pointers.size(); ++index, --limit) {
        if (limit == 0)
            return text + fmt::format("  ... {} more\n", census::grouped_digits(object.pointers.size() - index));
        const ObjectId frame = object.pointers[index];
        if (frame != kNoObject) text += "  " + title(frame) + "\n" + field_lines(snapshot_.object(frame), 0, "      ");
    }
    return text;
}

std::string ClosurePrinter::thread(const snapshot::ThreadEntry& thread, std::size_t limit) const {
    std::string text = fmt::format("{}, @{}: {}\n{}", thread.name, thread.object, thread.state, thread.backtrace);
    if (thread.exception != kNoObject) text += "Exception " + glimpse(thread.exception) + "\n";
    if (thread.unwound != kNoObject) {
        text += fmt::format("Unwound by it, @{}: {}", thread.unwound, frame_lines(thread.unwound, limit));
    }
    for (std::size_t index = 0; index < thread.chunks.size(); ++index) {
        if (limit == 0) return text + "... " + census::counted(thread.chunks.size() - index, "more chunk") + "\n";
        const ObjectId chunk = thread.chunks[index];
        text += fmt::format("Chunk {} of {}, @{}, {} bytes: {}", index + 1, thread.chunks.size(), chunk,
                            census::grouped_digits(snapshot_.object(chunk).size_bytes), frame_lines(chunk, limit));
    }
    return text;
}

}  // namespace mc::rts::inspect
