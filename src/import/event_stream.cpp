#include "import/event_stream.hpp"

#include <fmt/format.h>

namespace mc::import {
namespace {

constexpr std::uint16_t kEndOfEvents = 0xffff;
constexpr std::int32_t kVariableSize = 0xffff;
constexpr std::uint32_t kLongestHeaderText = 1 << 16;
constexpr std::size_t kInfoTableStrings = 6;
constexpr std::size_t kLargestInfoTable = std::size_t{8} << 16;

}  // namespace

void EventStream::append(std::string_view bytes) {
    if (part_ >= Part::End) return;
    buffer_.erase(0, place_).append(bytes);
    dropped_bytes_ += place_;
    start_ = place_ = 0;
}

void EventStream::note_damage(std::string_view what) {
    damage_ = what;
    part_ = Part::Damaged;
}

EventFields EventStream::unread() {
    start_ = place_;
    return EventFields({buffer_.data() + place_, buffer_.size() - place_});
}

// Moves past what has been read, if it was all there.
bool EventStream::accept(const EventFields& fields) {
    if (!fields.is_short()) place_ = buffer_.size() - fields.rest().size();
    return !fields.is_short();
}

bool EventStream::read_header_item() {
    EventFields fields = unread();
    bool is_right = true;
    const auto expect = [&](std::string_view mark) {
        const std::string_view found = fields.bytes(mark.size());
        is_right = is_right && mark.starts_with(found);
    };
    const auto skip_text = [&] {
        const auto size = fields.number<std::uint32_t>();
        is_right = is_right && size <= kLongestHeaderText;
        fields.bytes(size);
    };
    Part next = Part::Types;
    if (part_ == Part::Start) {
        expect("hdrbhetb");
    } else if (fields.rest().starts_with('h')) {
        expect("hetehdredatb");
        next = Part::Events;
    } else {
        expect({"etb\0", 4});
        const auto type = fields.number<std::uint16_t>();
        const auto size = fields.number<std::uint16_t>();
        skip_text();  // A description,
        skip_text();  // and room for extensions.
        expect({"ete\0", 4});
        if (!fields.is_short()) {
            sizes_.resize(std::max(sizes_.size(), type + std::size_t{1}), kUndeclared);
            sizes_[type] = size;
        }
    }
    if (!is_right) note_damage("the eventlog's header is damaged");
    if (!is_right || !accept(fields)) return false;
    part_ = next;
    return true;
}

// GHC 9.6 declares a byte more than it writes, and the length of a very long event wraps around. So the strings say
// where this one ends, unless it is declared to be longer still, as one with a new field would be.
bool EventStream::take_info_table(EventFields& fields, std::size_t declared_size, Event& event) {
    EventFields content = fields;
    content.number<std::uint64_t>();
    for (std::size_t count = 0; count < kInfoTableStrings; ++count) content.string();
    const std::size_t size = fields.rest().size() - content.rest().size();
    if (content.is_short() && size < kLargestInfoTable) return false;
    const bool ends_with_strings = static_cast<std::uint16_t>(declared_size - size) <= 1;
    if (size >= kLargestInfoTable || (!ends_with_strings && declared_size < size)) {
        note_damage("the description of an info table is longer than it is declared to be");
        return false;
    }
    event.payload = fields.bytes(ends_with_strings ? size : declared_size).substr(0, size);
    return accept(fields);
}

bool EventStream::next(Event& event) {
    while (part_ < Part::Events)
        if (!read_header_item()) return false;
    if (part_ != Part::Events) return false;

    EventFields fields = unread();
    const auto type = fields.number<std::uint16_t>();
    if (fields.is_short()) return false;
    std::int32_t size = size_of(type);
    if (type == kEndOfEvents) {
        part_ = Part::End;
        return false;
    }
    if (size == kUndeclared) {
        note_damage(fmt::format(
            "the header has no events of type {}; the eventlog is damaged, as when several ranks write to one file",
            type));
        return false;
    }
    event.type = EventType{type};
    event.time_nanoseconds = fields.number<std::uint64_t>();
    if (size == kVariableSize) size = fields.number<std::uint16_t>();
    if (event.type == EventType::InfoTable) return take_info_table(fields, size, event);
    event.payload = fields.bytes(size);
    return accept(fields);
}

}  // namespace mc::import
