// An image laid out in memory: its descriptors, frame layouts, static objects and threaded code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "bytecode/image.hpp"
#include "rts/closure/closure.hpp"
#include "rts/closure/frame.hpp"
#include "rts/program/texts.hpp"

namespace mc::rts {

class CostCentreStacks;

// What the collector and the interpreter need to know about an object, in one cache line.
struct alignas(kDescriptorBytes) Descriptor {
    Kind kind;
    Shape shape;
    std::uint8_t pointer_tag;    // See Note [Pointer tags].
    std::uint8_t first_pointer;  // In words from the header. This and the next two are for Shape::Fields.
    std::uint32_t pointer_count;
    std::uint32_t size_words;
    std::uint32_t tag;          // A constructor's number, or the payload word that a selector selects.
    std::uint32_t arity;        // This and the next two are for functions.
    std::uint32_t entry_frame;  // A frame layout.
    bytecode::PartialStack partial_stack;
    bool is_usual;  // A few fields, which the collector just copies.
    const Cell* entry;
    const void* machine_code;  // Under the JIT, what calls or evaluates it. See Note [Machine code].
    Ref mentions;
    const bytecode::Description* description;  // Null for the kinds that the runtime itself makes.
};
static_assert(sizeof(Descriptor) == kDescriptorBytes);

inline constexpr std::size_t kUsualObjectWords = 6;

inline const Descriptor& describe(const Descriptor* table, const Closure& closure) {
    return *reinterpret_cast<const Descriptor*>(reinterpret_cast<const char*>(table) + closure.descriptor());
}

class Program {
public:
    // The image must outlive this. Until it is translated the code has only the runtime's own return points.
    Program(const bytecode::Image& image, const CostCentreStacks& stacks);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const bytecode::Image& image() const { return image_; }

    std::span<const Descriptor> descriptors() const { return descriptors_; }
    static std::uint32_t descriptor_index(const Closure& closure) { return closure.descriptor() / kDescriptorBytes; }
    static std::uint32_t header_for(std::uint32_t description) { return (kKindCount + description) * kDescriptorBytes; }
    const Descriptor& describe(const Closure& closure) const { return rts::describe(descriptors_.data(), closure); }
    const Descriptor& descriptor_for(std::uint32_t description) const { return descriptors_[kKindCount + description]; }
    Kind kind(const Closure& closure) const { return describe(closure).kind; }

    const FrameLayout& layout(std::uint32_t index) const { return layouts_[index]; }
    static std::uint32_t layout_for(std::uint32_t image_frame) { return kFrameKindCount + image_frame; }
    std::uint32_t add_apply_layout(std::uint32_t size_words, std::vector<std::uint32_t> pointers);

    // The frame whose link is the word before `top`.
    Frame frame_below(Word* top) const {
        const FrameLayout& found = layouts_[ReturnPoint::before(code() + Link{top[-1]}.return_point()).layout];
        return {top - 1 - found.size_words, &found};
    }
    // Null unless it is a FrameKind::Code.
    const bytecode::Frame* image_frame(Frame frame) const;

    // Those of the image in its order, and then one of Kind::Mentions for each of its sets. Each has an Anchor.
    std::span<const Ref> statics() const { return statics_; }
    Ref well_known(bytecode::WellKnown which) const {
        return statics_[image_.well_known[static_cast<std::size_t>(which)]];
    }
    // Makes a CAF that nothing mentions any more forget its value.
    void reset_static(std::uint32_t index);

    // A harmless pointer, which stands for a state token and for a result that must not be used.
    Ref nothing() const { return statics_.back(); }

    const Texts& texts() const { return texts_; }

    // The word for a Value that is not a register.
    Word constant(bytecode::Value value) const;

    const Cell* code() const { return code_.data(); }
    std::vector<Cell>& editable_code() { return code_; }
    void set_entry_points(std::span<const std::uint32_t> cell_of_procedure);
    void set_machine_code(std::span<const void* const> of_procedure, const void* of_indirection, const void* of_others);

    // From the most that a procedure itself writes.
    void set_frame_room(std::size_t largest_frame_words);

    // The most words that can be written above a frame's start between two stack checks.
    std::size_t frame_room_words = 0;
    // The most words that one Reserve asks for.
    std::size_t largest_reserve_words = 0;

private:
    void add_descriptors();
    void place_statics();
    void fill_statics(const CostCentreStacks& stacks);
    void add_layouts();
    Ref mentions(std::uint32_t set) const;

    std::vector<Descriptor> descriptors_;
    std::vector<Cell> code_;
    std::vector<FrameLayout> layouts_;
    const bytecode::Image& image_;
    Texts texts_;
    std::deque<std::vector<std::uint32_t>> apply_pointers_;
    std::vector<Word> static_memory_;
    std::vector<Ref> statics_;
};

}  // namespace mc::rts
