// Where each version of CPython keeps what a stack needs, as its headers give that for a 64-bit build with a GIL.
#pragma once

#include <array>
#include <cstdint>

namespace mc::native {

struct PythonLayout {
    static constexpr int kNone = -1;

    // These are the same in every version.
    static constexpr int kType = 8;
    static constexpr int kLength = 16;       // Of bytes and of a string.
    static constexpr int kTypeName = 24;     // tp_name
    static constexpr int kObjectBytes = 32;  // tp_basicsize
    static constexpr int kBytesData = 32;
    static constexpr int kStringState = 32;

    int minor_version;

    int thread_frame;  // PyThreadState
    int cframe_frame;  // _PyCFrame, where the thread points to that instead.

    int frame_previous;
    int frame_code;
    int frame_instruction;
    int frame_entry;  // `is_entry` in 3.11, and `owner` later.

    int code_bytes;  // From 3.11 the bytecode starts there.
    int code_first_line;
    int code_file;
    int code_name;  // Qualified from 3.11.
    int code_lines;

    int ascii_text;
    int wide_text;
};

inline constexpr auto kPythonLayouts = std::to_array<PythonLayout>({
    {9, 24, PythonLayout::kNone, 24, 32, 104, PythonLayout::kNone, 176, 40, 104, 112, 120, 48, 72},
    {10, 24, PythonLayout::kNone, 24, 32, 96, PythonLayout::kNone, 176, 40, 104, 112, 120, 48, 72},
    {11, 56, 8, 48, 32, 56, 68, 184, 72, 112, 128, 136, 48, 72},
    {12, 56, 0, 8, 0, 56, 70, 192, 68, 112, 128, 136, 40, 56},
    {13, 72, PythonLayout::kNone, 8, 0, 56, 70, 200, 68, 112, 128, 136, 40, 56},
    {14, 72, PythonLayout::kNone, 8, 0, 56, 74, 208, 68, 112, 128, 136, 40, 56},
});

// Null if the version is not known.
constexpr const PythonLayout* python_layout(int minor_version) {
    for (const PythonLayout& layout : kPythonLayouts)
        if (layout.minor_version == minor_version) return &layout;
    return nullptr;
}

}  // namespace mc::native
