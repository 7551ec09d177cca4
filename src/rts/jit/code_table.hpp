// Program::code while machine code is being written for it. See Note [Machine code].
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "rts/program/program.hpp"

namespace mc::rts::jit {

// A back end's name for somewhere in its code, until `resolve` makes it a count of bytes from the start.
using Place = std::uint32_t;

// The frame for one pattern of pending arguments. See Note [Applying].
struct ApplyFrame {
    std::uint32_t point;
    std::uint32_t count;
};

class CodeTable {
public:
    // Starts with the return points of the runtime's own frames, which still need their places.
    explicit CodeTable(Program& program);

    // These give the cell that a Link or a Descriptor names.
    std::uint32_t add_entry(Place place);
    std::uint32_t add_return_point(std::uint32_t layout, Place place);
    std::uint32_t latest_return_point() const { return static_cast<std::uint32_t>(cells_.size() - kHandlerCells); }
    // One whose code is shared, and goes on to the address in the cells after its own.
    std::uint32_t add_resumption(std::uint32_t layout, Place shared, Place next);

    // Adds it, and those for its tails, if they are new. They still need their places.
    ApplyFrame apply_frame(const std::vector<bool>& is_pointer);
    const std::map<std::vector<bool>, ApplyFrame>& apply_frames() const { return apply_frames_; }

    void set_place(std::uint32_t point, Place place) { places_.push_back({point, place}); }
    void resolve(std::invocable<Place> auto&& bytes_from_start) {
        for (Placed& placed : places_) placed.place = static_cast<Place>(bytes_from_start(placed.place));
    }

    // Replaces the program's code.
    void install(const std::uint8_t* start);

private:
    struct Placed {
        std::uint32_t cell;
        Place place;
    };

    std::uint32_t add_address();
    void describe_frame(std::uint32_t layout);

    Program& program_;
    std::vector<Cell> cells_;
    std::vector<Placed> places_;
    std::map<std::vector<bool>, ApplyFrame> apply_frames_;
};

}  // namespace mc::rts::jit
