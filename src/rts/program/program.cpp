#include "rts/program/program.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "mpl/assert.hpp"
#include "rts/closure/objects.hpp"
#include "rts/cost/stacks.hpp"
#include "rts/memory/blocks.hpp"

namespace mc::rts {
namespace {

using bytecode::Form;
using bytecode::kNone;

constexpr std::array<std::uint32_t, 2> kLeadingPointers = {0, 1};

template <class Layout>
Descriptor runtime_descriptor(Kind kind) {
    Descriptor descriptor{};
    descriptor.kind = kind;
    descriptor.shape = info(kind).shape;
    descriptor.first_pointer = 1;
    descriptor.size_words = kWordsOf<Layout>;
    if constexpr (requires { Layout::kPointers; }) descriptor.pointer_count = Layout::kPointers;

    constexpr bool kIsEvaluable = std::is_base_of_v<Thunk, Layout> || std::is_same_v<Layout, Indirection> ||
                                  std::is_same_v<Layout, BlackHole> || std::is_same_v<Layout, Failure> ||
                                  std::is_same_v<Layout, FetchMe>;
    if (!kIsEvaluable) descriptor.pointer_tag = kind == Kind::PartialApplication ? kLargeTag : kUnliftedTag;
    return descriptor;
}

Kind kind_of_form(Form form) {
    switch (form) {
    case Form::Constructor: return Kind::Constructor;
    case Form::Function: return Kind::Function;
    case Form::Thunk: return Kind::Thunk;
    case Form::Selector: return Kind::Selector;
    }
    mpl::broken_invariant("description has no known form");
}

Descriptor program_descriptor(const bytecode::Image& image, const bytecode::Description& description) {
    if (description.size_words() > kBlockWords / 2) {
        throw std::runtime_error("a closure in " + description.module + "." + description.name + " has more than " +
                                 std::to_string(kBlockWords / 2) + " fields, which is the runtime's limit");
    }
    Descriptor descriptor{};
    descriptor.kind = kind_of_form(description.form);
    descriptor.shape = Shape::Fields;
    descriptor.pointer_count = description.pointer_count;
    descriptor.size_words = description.size_words();
    descriptor.first_pointer =
        description.form == Form::Thunk || description.form == Form::Selector ? kWordsOf<Thunk> : 1;
    descriptor.tag = description.tag;
    descriptor.description = &description;
    if (description.form == Form::Constructor) {
        descriptor.pointer_tag = std::min<Word>(description.tag + 1, kLargeTag);
        return descriptor;
    }
    const bytecode::Procedure& procedure = image.procedures[description.procedure];
    descriptor.arity = procedure.arity;
    descriptor.pointer_tag = std::min<Word>(procedure.arity, kLargeTag);
    descriptor.entry_frame = Program::layout_for(procedure.entry_frame);
    descriptor.partial_stack = procedure.partial_stack;
    return descriptor;
}

std::size_t member_count(const bytecode::Mentions& set) { return set.statics.size() + set.includes.size(); }

}  // namespace

Program::Program(const bytecode::Image& image, const CostCentreStacks& stacks) : image_(image), texts_(image.texts) {
    add_descriptors();
    place_statics();
    fill_statics(stacks);
    add_layouts();
}

void Program::add_descriptors() {
    descriptors_.reserve(kKindCount + image_.descriptions.size());
#define MC_ROW(kind, layout, ...) descriptors_.push_back(runtime_descriptor<layout>(Kind::kind));
    MC_CLOSURE_KINDS(MC_ROW)
#undef MC_ROW
    for (const bytecode::Description& description : image_.descriptions) {
        descriptors_.push_back(program_descriptor(image_, description));
    }
    for (Descriptor& descriptor : descriptors_) {
        descriptor.is_usual = descriptor.shape == Shape::Fields && descriptor.size_words >= 2 &&
                              descriptor.size_words <= kUsualObjectWords && descriptor.kind != Kind::Indirection &&
                              descriptor.kind != Kind::Selector;
    }
}

// Static objects may point to each other, so all are given their addresses before any is filled.
void Program::place_statics() {
    std::size_t total_words = 1 + Array::words_for(0);
    for (const bytecode::StaticObject& object : image_.statics) {
        total_words += 1 + descriptor_for(object.description).size_words;
    }
    for (const bytecode::Mentions& set : image_.mentions) total_words += 1 + Array::words_for(member_count(set));
    static_memory_.resize(total_words);

    Word* free = static_memory_.data();
    const auto place = [&](std::uint32_t index, std::uint32_t header, std::size_t size) {
        auto* const closure = reinterpret_cast<Closure*>(free + 1);
        free += 1 + size;
        *closure = {header, StackId::Main};
        Anchor::of(*closure) = {.static_index = index, .is_condemned = false, .is_young = false, .is_static = true};
        statics_.push_back(Ref::tagged(closure, describe(*closure).pointer_tag));
    };
    for (std::uint32_t index = 0; index < image_.statics.size(); ++index) {
        const std::uint32_t description = image_.statics[index].description;
        place(index, header_for(description), descriptor_for(description).size_words);
    }
    for (const bytecode::Mentions& set : image_.mentions) {
        place(kNone, descriptor_of(Kind::Mentions), Array::words_for(member_count(set)));
    }
    place(kNone, descriptor_of(Kind::Mentions), Array::words_for(0));  // For `nothing`.
}

void Program::fill_statics(const CostCentreStacks& stacks) {
    for (std::size_t index = 0; index < image_.statics.size(); ++index) {
        const bytecode::StaticObject& object = image_.statics[index];
        Closure& closure = *statics_[index];
        if (object.cost_centre != kNone) closure.birth = stacks.root(object.cost_centre);
        Word* field = closure.words() + describe(closure).first_pointer;
        for (const std::uint32_t value : object.payload) *field++ = constant(bytecode::Value(value));
    }
    for (std::uint32_t index = 0; index < image_.mentions.size(); ++index) {
        const bytecode::Mentions& set = image_.mentions[index];
        auto& array = *mentions(index).get<Array>();
        array.count = member_count(set);
        Ref* member = array.elements().data();
        for (const std::uint32_t object : set.statics) *member++ = statics_[object];
        for (const std::uint32_t included : set.includes) *member++ = mentions(included);
    }
    for (Descriptor& descriptor : descriptors_) {
        if (descriptor.description == nullptr || descriptor.kind == Kind::Constructor) continue;
        descriptor.mentions = mentions(image_.procedures[descriptor.description->procedure].mentions);
    }
}

void Program::add_layouts() {
    layouts_.reserve(kFrameKindCount + image_.frames.size());
    for (std::uint32_t index = 0; index < kFrameKindCount; ++index) {
        const FrameKindInfo& row = kFrameKinds[index];
        layouts_.push_back({static_cast<FrameKind>(index), row.size_words,
                            std::span<const std::uint32_t>(kLeadingPointers).first(row.pointer_count), Ref{}});
        const auto size_bytes = static_cast<Cell>(row.size_words * kWordBytes);
        code_.insert(code_.end(), {index, size_bytes + Cell{kWordBytes}, size_bytes});
        code_.resize(code_.size() + kHandlerCells);
    }
    for (const bytecode::Frame& frame : image_.frames) {
        layouts_.push_back({FrameKind::Code, frame.size, frame.pointers, mentions(frame.mentions)});
    }
}

Ref Program::mentions(std::uint32_t set) const { return set == kNone ? Ref{} : statics_[image_.statics.size() + set]; }

std::uint32_t Program::add_apply_layout(std::uint32_t size_words, std::vector<std::uint32_t> pointers) {
    layouts_.push_back({FrameKind::Apply, size_words, apply_pointers_.emplace_back(std::move(pointers)), Ref{}});
    return static_cast<std::uint32_t>(layouts_.size() - 1);
}

const bytecode::Frame* Program::image_frame(Frame frame) const {
    if (frame.kind() != FrameKind::Code) return nullptr;
    return &image_.frames[static_cast<std::size_t>(frame.layout - layouts_.data()) - kFrameKindCount];
}

void Program::reset_static(std::uint32_t index) {
    statics_[index]->descriptor_and_flags = header_for(image_.statics[index].description);
}

Word Program::constant(bytecode::Value value) const {
    using ValueKind = bytecode::Value::Kind;
    switch (value.kind()) {
    case ValueKind::Static: return statics_[value.index()].bits;
    case ValueKind::Number: return image_.numbers[value.index()];
    case ValueKind::Text: return reinterpret_cast<Word>(texts_[value.index()]);
    case ValueKind::Void: return nothing().bits;
    case ValueKind::Pointer:
    case ValueKind::Word: break;
    }
    mpl::broken_invariant("a register was used as a constant");
}

// A partial application may add its own arguments to those of an Apply, and the runtime a few frames of its own.
void Program::set_frame_room(std::size_t largest_frame_words) {
    constexpr std::size_t kRuntimeFrameWords = 24;
    std::size_t arity = 0;
    for (const bytecode::Procedure& procedure : image_.procedures)
        arity = std::max<std::size_t>(arity, procedure.arity);
    frame_room_words = largest_frame_words + arity + kRuntimeFrameWords;
}

void Program::set_entry_points(std::span<const std::uint32_t> cell_of_procedure) {
    for (Descriptor& descriptor : descriptors_) {
        if (descriptor.description == nullptr || descriptor.kind == Kind::Constructor) continue;
        descriptor.entry = code() + cell_of_procedure[descriptor.description->procedure];
    }
}

void Program::set_machine_code(std::span<const void* const> of_procedure, const void* of_indirection,
                               const void* of_others) {
    for (Descriptor& descriptor : descriptors_) {
        if (descriptor.description == nullptr) {
            descriptor.machine_code = descriptor.kind == Kind::Indirection ? of_indirection : of_others;
        } else if (descriptor.kind != Kind::Constructor) {
            descriptor.machine_code = of_procedure[descriptor.description->procedure];
        }
    }
}

}  // namespace mc::rts
