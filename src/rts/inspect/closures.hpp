// Objects and threads as the runtime lays them out.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rts/inspect/values.hpp"

namespace mc::rts::inspect {

class ClosurePrinter {
public:
    explicit ClosurePrinter(const Snapshot& snapshot);

    // `@12 THUNK Main.f (Main.hs:3:7-12)`
    std::string title(ObjectId id) const;

    // The start of its value if it has one, and otherwise its title.
    std::string glimpse(ObjectId id) const;

    // The title, the size, the birth stack, and a line for each field and for so many elements.
    std::string closure(ObjectId id, std::size_t limit) const;

    // Chunk by chunk and frame by frame, newest first, up to so many frames.
    std::string thread(const snapshot::ThreadEntry& thread, std::size_t limit) const;

private:
    std::string stack_text(std::uint32_t stack) const;
    std::string field_lines(const snapshot::Object& object, std::size_t limit, const std::string& indent) const;
    std::string frame_lines(ObjectId holder, std::size_t& limit) const;

    const Snapshot& snapshot_;
    std::unordered_map<ObjectId, std::string_view> global_names_;
};

// The pointer fields of a shape, in order.
std::vector<const snapshot::Field*> pointer_fields(const snapshot::Shape& shape);

// What an object of this shape calls its pointer with this index: `value`, `field 2`, `element 7`.
std::string pointer_name(const snapshot::Shape& shape, std::size_t index);

}  // namespace mc::rts::inspect
