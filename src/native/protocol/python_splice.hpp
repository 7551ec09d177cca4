// One stack from a thread's native frames and its Python frames.
//
// Note [Mixed stacks]
// Each time that C calls Python, the interpreter's evaluator gets a native frame, and Python's stack gets an entry. So
// the Python frames up to each entry take the place of one of the evaluator's, and the interpreter's other frames go.
//
// The two counts may differ. A signal may have stopped the innermost evaluator before it had a Python frame, or the
// compiler may have moved part of the evaluator out of its symbol. They are then matched from the outermost, so the
// innermost Python frame is never lost. A stack that was cut short is matched from the innermost.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "native/protocol/python_state.hpp"

namespace mc::native {

// Both stacks are innermost first, and end in `Place::omitted()` if they were cut short. `place_of(frame)` need only be
// right for that mark and for the interpreter's module. The result goes to `add_native(frame)` and `add_place(place)`.
template <class Frame>
void splice_python(std::span<const Frame> native, std::span<const Place> python, const InterpreterCode& interpreter,
                   auto&& place_of, auto&& add_native, auto&& add_place) {
    constexpr Place kEntry = PythonLine{PythonLine::kEntry}.place();
    const auto is_interpreters = [&](const Frame& frame) { return place_of(frame).module() == interpreter.module; };
    const auto is_evaluator = [&](const Frame& frame) {
        return is_interpreters(frame) && interpreter.evaluator.contains(place_of(frame).offset());
    };
    const bool is_native_cut = !native.empty() && place_of(native.back()) == Place::omitted();
    const bool is_python_cut = !python.empty() && python.back() == Place::omitted();
    if (is_native_cut) native = native.first(native.size() - 1);

    // The frames from the outermost of the interpreter's inwards. A process's entry point is not the interpreter's.
    std::size_t inside = is_native_cut || native.empty() ? native.size() : native.size() - 1;
    while (inside > 0 && !is_native_cut &&
           !(interpreter.is_only_python ? is_interpreters(native[inside - 1]) : is_evaluator(native[inside - 1])))
        --inside;
    std::ptrdiff_t spare_entries = is_native_cut || is_python_cut ? 0
                                                                  : std::ranges::count(python, kEntry) -
                                                                        std::ranges::count_if(native, is_evaluator);

    auto next = python.begin();
    bool has_python = false;
    const auto add_up_to_entry = [&] {
        for (Place place{}; next != python.end() && (place = *next++) != kEntry; has_python = true) add_place(place);
    };
    for (const Frame& frame : native.first(inside)) {
        if (!is_interpreters(frame)) add_native(frame);
        if (!is_evaluator(frame)) continue;
        for (++spare_entries; spare_entries > 0; --spare_entries) add_up_to_entry();
        if (is_python_cut && next == python.end()) return;
    }
    while (next != python.end()) add_up_to_entry();
    if (is_python_cut) return;
    if (!has_python && std::ranges::any_of(native.first(inside), is_interpreters))
        add_place(PythonLine{PythonLine::kInterpreter}.place());
    if (!has_python && is_native_cut) add_place(Place::omitted());
    for (const Frame& frame : native.subspan(inside)) add_native(frame);
}

}  // namespace mc::native
