// Reads CPython's frames, code objects and strings with no call to the interpreter, and so without the GIL. The process
// reads its own, and the monitor those of a thread that is asleep.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "native/protocol/python_layout.hpp"
#include "native/protocol/python_state.hpp"

namespace mc::native {

// Innermost first, with `PythonLine::kEntry` after each frame that C has called.
class PythonStack {
public:
    explicit PythonStack(std::span<Place> room) : room_(room) {}

    // Both say whether there was room. The last entry is kept for the mark of a stack that is cut short.
    bool add_entry() { return add(PythonLine{PythonLine::kEntry}.place()); }

    bool add_call(PythonLine line, PythonFunctionKind kind) {
        if (kind == PythonFunctionKind::Importer && top_level_ != nullptr) {
            PythonLine imported = PythonLine::at(*top_level_);
            imported.is_imported = true;
            *top_level_ = imported.place();
        }
        top_level_ = kind == PythonFunctionKind::TopLevel ? &room_[depth_] : nullptr;
        return kind == PythonFunctionKind::Importer || kind == PythonFunctionKind::Hidden || add(line.place());
    }

    std::span<const Place> finish(bool is_whole) {
        if (!is_whole) room_[depth_++] = Place::omitted();
        return room_.first(depth_);
    }

private:
    bool add(Place place) {
        if (depth_ + 1 == room_.size()) return false;
        room_[depth_++] = place;
        std::atomic_signal_fence(std::memory_order_seq_cst);  // It outlasts a fault.
        return true;
    }

    std::span<Place> room_;
    std::size_t depth_ = 0;
    Place* top_level_ = nullptr;  // The last call, if that was one.
};

// `Memory` has `at<T>(address)`. What it reads may be torn or freed, so every loop here has a bound.
template <class Memory>
class PythonReader {
public:
    static constexpr std::size_t kMostTableBytes = std::size_t{1} << 24;

    PythonReader(const PythonLayout& layout, std::uintptr_t code_type, Memory memory = {})
        : layout_(layout), code_type_(code_type), memory_(std::move(memory)) {}

    const PythonLayout& layout() const { return layout_; }
    std::uintptr_t word(std::uintptr_t address) const { return at<std::uintptr_t>(address); }

    template <class T>
    T at(std::uintptr_t address) const {
        return memory_.template at<T>(address);
    }

    // Calls `on_call(code, instruction)` and `on_entry()`, innermost first, while they give true. An instruction is an
    // offset in bytes. Says whether it got to the thread's first frame.
    bool walk(std::uintptr_t thread, auto&& on_call, auto&& on_entry) const {
        constexpr int kMostFrames = 1 << 16;
        constexpr std::uint8_t kOwnedByInterpreter = 3;
        constexpr std::uintptr_t kTagBits = 7;

        std::uintptr_t frame = word(thread + layout_.thread_frame);
        if (layout_.cframe_frame != PythonLayout::kNone && frame != 0) frame = word(frame + layout_.cframe_frame);
        for (int count = 0; frame != 0 && count < kMostFrames; ++count, frame = word(frame + layout_.frame_previous)) {
            if (layout_.minor_version >= 12 && at<std::uint8_t>(frame + layout_.frame_entry) >= kOwnedByInterpreter) {
                if (!on_entry()) return false;
                continue;
            }
            const std::uintptr_t code = word(frame + layout_.frame_code) & ~kTagBits;
            if (code == 0 || word(code + PythonLayout::kType) != code_type_) return false;
            if (!on_call(code, instruction_of(frame, code))) return false;
            const bool is_entry = layout_.minor_version == 11 ? at<std::uint8_t>(frame + layout_.frame_entry) != 0
                                                              : layout_.minor_version < 11;
            if (is_entry && !on_entry()) return false;
        }
        return frame == 0;
    }

    // An instruction that has no line takes that of the last one that has.
    std::uint32_t line_of(std::uintptr_t code, std::int64_t instruction) const {
        const std::uintptr_t bytes = word(code + layout_.code_lines);
        const std::uintptr_t start = bytes + PythonLayout::kBytesData;
        const Extent table{start, start + std::min<std::uint64_t>(length_of(bytes), kMostTableBytes)};
        const std::int64_t change =
            layout_.minor_version >= 11 ? change_by_locations(table, instruction) : change_by_pairs(table, instruction);
        return static_cast<std::uint32_t>(std::max<std::int64_t>(at<int>(code + layout_.code_first_line) + change, 0));
    }

    std::uint64_t length_of(std::uintptr_t object) const { return word(object + PythonLayout::kLength); }

    // In UTF-8, as far as it fits. The bytes of a file's name that were not UTF-8 come back as they were.
    std::string_view text_of(std::uintptr_t string, std::span<char> room) const {
        constexpr unsigned kCompact = 1U << 5;
        constexpr unsigned kAscii = 1U << 6;
        const unsigned state = at<std::uint8_t>(string + PythonLayout::kStringState);
        const unsigned width = state >> 2 & 7;
        if ((state & kCompact) == 0) return "?";
        std::uintptr_t next = string + ((state & kAscii) != 0 ? layout_.ascii_text : layout_.wide_text);
        std::size_t size = 0;
        for (std::uint64_t left = length_of(string); left > 0 && size + 4 <= room.size(); --left, next += width)
            size += encode(width == 1   ? at<std::uint8_t>(next)
                           : width == 2 ? at<std::uint16_t>(next)
                                        : at<std::uint32_t>(next),
                           room.subspan(size));
        return {room.data(), size};
    }

private:
    static std::size_t encode(std::uint32_t point, std::span<char> room) {
        const bool is_escaped_byte = point >= 0xDC80 && point <= 0xDCFF;
        const std::size_t size = point < 0x80 || is_escaped_byte ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
        for (std::size_t index = size - 1; index > 0; --index, point >>= 6)
            room[index] = static_cast<char>(0x80 | (point & 0x3F));
        room[0] = static_cast<char>(size == 1 ? point : 0xF00 >> size | point);
        return size;
    }

    std::int64_t instruction_of(std::uintptr_t frame, std::uintptr_t code) const {
        const std::uintptr_t field = frame + layout_.frame_instruction;
        if (layout_.minor_version >= 11) return static_cast<std::int64_t>(word(field) - code - layout_.code_bytes);
        return std::int64_t{at<int>(field)} * (layout_.minor_version == 10 ? 2 : 1);
    }

    // A pair is some bytes of code and a change of line. In 3.9 the change comes after those bytes, and in 3.10 before.
    std::int64_t change_by_pairs(Extent table, std::int64_t instruction) const {
        constexpr int kNoLine = -128;
        std::int64_t change = 0;
        for (std::int64_t end = 0; table.start + 2 <= table.end && end <= instruction; table.start += 2) {
            end += at<std::uint8_t>(table.start);
            const auto step = at<std::int8_t>(table.start + 1);
            if (layout_.minor_version == 9 ? end <= instruction : step != kNoLine) change += step;
        }
        return change;
    }

    // Only an entry's first byte has its top bit set. It has the entry's form and its number of instructions.
    std::int64_t change_by_locations(Extent table, std::int64_t instruction) const {
        constexpr unsigned kFirstOneLineForm = 10;
        constexpr unsigned kNoColumns = 13;
        constexpr unsigned kLongForm = 14;
        std::int64_t change = 0;
        for (std::int64_t end = 0; table.start < table.end && end <= instruction; ++table.start) {
            const unsigned first = at<std::uint8_t>(table.start);
            if (first < 0x80) continue;
            end += std::int64_t{2} * ((first & 7) + 1);
            const unsigned form = first >> 3 & 15;
            if (form == kNoColumns || form == kLongForm) change += signed_number_at(table.start + 1);
            if (form >= kFirstOneLineForm && form < kNoColumns) change += form - kFirstOneLineForm;
        }
        return change;
    }

    // Six bits a byte, lowest first. The lowest of all is the sign.
    std::int64_t signed_number_at(std::uintptr_t address) const {
        std::int64_t number = 0;
        for (unsigned shift = 0; shift < 36; shift += 6, ++address) {
            const auto byte = at<std::uint8_t>(address);
            number |= std::int64_t{byte & 0x3F} << shift;
            if ((byte & 0x40) == 0) break;
        }
        return number % 2 == 0 ? number / 2 : -(number / 2);
    }

    const PythonLayout& layout_;
    std::uintptr_t code_type_;
    Memory memory_;
};

// Of a code object. Longer ones are cut.
class PythonNames {
    std::array<char, 256> name_room_{};
    std::array<char, 1024> file_room_{};

public:
    PythonNames(const auto& reader, std::uintptr_t code)
        : name(reader.text_of(reader.word(code + reader.layout().code_name), name_room_)),
          file(reader.text_of(reader.word(code + reader.layout().code_file), file_room_)) {}

    PythonNames(const PythonNames&) = delete;
    PythonNames& operator=(const PythonNames&) = delete;

    PythonFunctionKind kind() const {
        if (file.starts_with("<frozen importlib._bootstrap") || file == "<frozen zipimport>")
            return PythonFunctionKind::Importer;
        if (file.empty() || file == "<frozen runpy>" || file.ends_with("/runpy.py")) return PythonFunctionKind::Hidden;
        return name == "<module>" ? PythonFunctionKind::TopLevel : PythonFunctionKind::Plain;
    }

    const std::string_view name;
    const std::string_view file;
};

}  // namespace mc::native
