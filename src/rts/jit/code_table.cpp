#include "rts/jit/code_table.hpp"

#include <cstring>
#include <utility>

namespace mc::rts::jit {

CodeTable::CodeTable(Program& program) : program_(program), cells_(program.editable_code()) {}

std::uint32_t CodeTable::add_address() {
    cells_.resize(cells_.size() + kHandlerCells);
    return static_cast<std::uint32_t>(cells_.size() - kHandlerCells);
}

void CodeTable::describe_frame(std::uint32_t layout) {
    const auto size_bytes = static_cast<Cell>(program_.layout(layout).size_words * kWordBytes);
    cells_.insert(cells_.end(), {layout, size_bytes + Cell{kWordBytes}, size_bytes});
}

std::uint32_t CodeTable::add_entry(Place place) {
    const std::uint32_t cell = add_address();
    set_place(cell, place);
    return cell;
}

std::uint32_t CodeTable::add_return_point(std::uint32_t layout, Place place) {
    describe_frame(layout);
    return add_entry(place);
}

std::uint32_t CodeTable::add_resumption(std::uint32_t layout, Place shared, Place next) {
    const std::uint32_t point = add_return_point(layout, shared);
    add_entry(next);
    return point;
}

// The cells after the address are those that `apply_slowly` reads.
ApplyFrame CodeTable::apply_frame(const std::vector<bool>& is_pointer) {
    if (const auto known = apply_frames_.find(is_pointer); known != apply_frames_.end()) return known->second;
    ApplyFrame frame{0, 0};
    for (auto first = is_pointer.end(); first != is_pointer.begin();) {
        const auto [entry, is_new] = apply_frames_.try_emplace(std::vector<bool>(--first, is_pointer.end()));
        if (is_new) {
            const std::uint32_t count = frame.count + 1;
            std::vector<std::uint32_t> pointers;
            for (std::uint32_t index = 0; index < count; ++index) {
                if (first[index]) pointers.push_back(index);
            }
            describe_frame(program_.add_apply_layout(count, std::move(pointers)));
            entry->second = {add_address(), count};
            cells_.insert(cells_.end(), {count, frame.point});
        }
        frame = entry->second;
    }
    return frame;
}

void CodeTable::install(const std::uint8_t* start) {
    for (const auto& [cell, place] : places_) {
        const std::uint8_t* const address = start + place;
        std::memcpy(&cells_[cell], &address, sizeof address);
    }
    program_.editable_code() = std::move(cells_);
}

}  // namespace mc::rts::jit
