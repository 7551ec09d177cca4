#include "rts/trace/backtrace.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "rts/trace/trail.hpp"

namespace mc::rts {
namespace {

struct Extent {
    std::string_view file;
    std::pair<unsigned, unsigned> first;  // A line and a column.
    std::pair<unsigned, unsigned> last;

    bool covers(const Extent& inner) const { return file == inner.file && first <= inner.first && inner.last <= last; }
};

// One of `F:(1,2)-(3,4)`, `F:1:2-4` and `F:1:2`.
std::optional<Extent> extent_of(const std::string& span) {
    std::size_t colon = span.rfind(':');
    if (colon != std::string::npos && !span.ends_with(')')) colon = span.rfind(':', colon - 1);
    if (colon == std::string::npos) return std::nullopt;
    Extent extent{std::string_view(span).substr(0, colon), {}, {}};
    auto& [file, first, last] = extent;
    const char* const numbers = span.c_str() + colon;
    // NOLINTBEGIN(cert-err34-c): the compiler wrote these numbers.
    if (std::sscanf(numbers, ":(%u,%u)-(%u,%u)", &first.first, &first.second, &last.first, &last.second) == 4) {
        return extent;
    }
    const int count = std::sscanf(numbers, ":%u:%u-%u", &first.first, &first.second, &last.second);
    // NOLINTEND(cert-err34-c)
    last = {first.first, count == 3 ? last.second : first.second};
    return count >= 2 ? std::optional(extent) : std::nullopt;
}

bool covers(const std::string& outer, const Extent& inner) {
    const std::optional<Extent> extent = extent_of(outer);
    return extent && extent->covers(inner);
}

// The row with the smallest span that is written around the place.
template <class Row>
const Row* innermost(const std::vector<Row>& rows, const Extent& place, auto span_of) {
    const Row* found = nullptr;
    std::optional<Extent> smallest;
    for (const Row& row : rows) {
        const std::optional<Extent> extent = extent_of(std::invoke(span_of, row));
        if (!extent || !extent->covers(place) || (smallest && extent->covers(*smallest))) continue;
        found = &row;
        smallest = extent;
    }
    return found;
}

// For a frame that is not on its own function's stack: that has no cost centre, or has not pushed it yet.
void name_by_place(const bytecode::Image& image, const Extent& place, BacktraceFrame& frame) {
    const std::string none;
    const auto code_span = [&](const bytecode::Description& description) -> const std::string& {
        return description.procedure == bytecode::kNone ? none : image.procedures[description.procedure].span;
    };
    if (const auto* const centre = innermost(image.cost_centres, place, &bytecode::CostCentre::span)) {
        frame.label = centre->label;
        frame.module = centre->module;
    } else if (const auto* const code = innermost(image.descriptions, place, code_span)) {
        frame.label = code->name;
        frame.module = code->module;
    }
}

BacktraceFrame name_frame(const Machine& machine, const Step& step) {
    const bytecode::Image& image = machine.program.image();
    BacktraceFrame frame{.label = "?", .module = "", .span = "", .relation = step.relation};
    if (machine.stacks.has_user_cost_centre(step.stack)) {
        const bytecode::CostCentre& centre = image.cost_centres[machine.stacks[step.stack].cost_centre];
        frame.label = centre.label;
        frame.module = centre.module;
        frame.span = centre.span;
    }
    if (step.place == bytecode::kNone) return frame;

    const std::string& span = image.frames[step.place].span;
    if (const std::optional<Extent> place = extent_of(span); place && !covers(frame.span, *place)) {
        name_by_place(image, *place, frame);
    }
    frame.span = span;
    return frame;
}

}  // namespace

Backtrace name_frames(const Machine& machine, Trail trail) {
    Backtrace backtrace;
    for (const Step& step : trail.finish()) {
        switch (step.kind) {
        case Step::Kind::Frame: backtrace.push_back(name_frame(machine, step)); break;
        case Step::Kind::Repeat:
            backtrace.back().cycle_length = step.cycle_length;
            backtrace.back().repeats = step.count;
            break;
        case Step::Kind::Gap: backtrace.back().omitted = step.count; break;
        }
    }
    return backtrace;
}

Backtrace backtrace_of(const Machine& machine, const Thread& thread) {
    if (thread.has_ended()) return {};
    Trail trail(machine, Link{thread.chunk().top[-1]}.stack());
    trail.add_stack_of(thread);
    return name_frames(machine, std::move(trail));
}

Backtrace backtrace_of(const Machine& machine, StackId stack) { return name_frames(machine, Trail(machine, stack)); }

Backtrace current_backtrace(const Machine& machine) { return backtrace_of(machine, machine.registers.stack()); }

std::string_view lead_in(Relation relation) {
    switch (relation) {
    case Relation::Contains: return "";
    case Relation::Forced: return "forced by ";
    case Relation::Called: return "called by ";
    }
    mpl::broken_invariant("frame has no known relation");
}

std::string frame_text(const BacktraceFrame& frame) {
    return fmt::format("{}{}{} ({})", frame.module, frame.module.empty() ? "" : ".", frame.label, frame.span);
}

std::string backtrace_text(const Backtrace& backtrace, std::size_t indent) {
    std::string text;
    const auto add_line = [&](const std::string& line) { text += std::string(indent, ' ') + line + "\n"; };
    for (const BacktraceFrame& frame : backtrace) {
        const std::string line = std::string(lead_in(frame.relation)) + frame_text(frame);
        const bool repeats_alone = frame.repeats > 1 && frame.cycle_length == 1;
        add_line(repeats_alone ? fmt::format("{}, {} times", line, frame.repeats) : line);
        if (frame.cycle_length > 1) {
            add_line(fmt::format("... the last {} frames, {} times", frame.cycle_length, frame.repeats));
        }
        if (frame.omitted > 0) add_line(fmt::format("... {} more frames", frame.omitted));
    }
    return text;
}

}  // namespace mc::rts
