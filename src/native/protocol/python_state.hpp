// The part of the shared state that names Python's frames, so that the monitor can do so after the process has died.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "native/protocol/block.hpp"
#include "native/protocol/place.hpp"

namespace mc::native {

// A line of one of `PythonRecords::functions`, as a `Place`.
struct PythonLine {
    static constexpr std::uint32_t kModule = Place::kNoModule - 1;
    static constexpr unsigned kLineBits = 24;

    // These stand for no code object.
    static constexpr std::uint32_t kEntry = 0;        // Where C has called Python.
    static constexpr std::uint32_t kInterpreter = 1;  // Its own work, while no Python function runs.
    static constexpr std::uint32_t kUnlisted = 2;     // A function for which there was no room.
    static constexpr std::uint32_t kFirstFunction = 3;

    static constexpr PythonLine at(Place place) {
        return {static_cast<std::uint32_t>(place.offset() >> (kLineBits + 1)),
                static_cast<std::uint32_t>(place.offset() % (1U << kLineBits)), (place.offset() >> kLineBits & 1) != 0};
    }

    constexpr Place place() const {
        return {kModule,
                (std::uint64_t{function} << 1 | (is_imported ? 1 : 0)) << kLineBits | line % (1U << kLineBits)};
    }

    std::uint32_t function;
    std::uint32_t line = 0;
    bool is_imported = false;  // It is the top level of a module that an import is running.
};

enum class PythonFunctionKind : std::uint8_t {
    Plain,
    TopLevel,  // Of a module.
    Importer,  // A function of importlib's. It is not shown.
    Hidden,    // Nor is runpy, or a frame that the interpreter has made up.
};

struct PythonFunction {
    std::uint64_t digest;  // Of its names and its table of lines.
    std::uint32_t text;    // Where its name starts. Its file follows that, and both end in a null.
    PythonFunctionKind kind;
};

// Where the interpreter's own machine code is.
struct InterpreterCode {
    std::uint32_t module;
    Extent evaluator;     // The offsets of _PyEval_EvalFrameDefault.
    bool is_only_python;  // Or else an application has the interpreter linked in.
};

struct PythonRecords {
    static constexpr unsigned kFunctionBits = 16;

    std::atomic<int> minor_version;  // 0 unless an interpreter whose layout we know has been loaded.
    std::array<char, 16> unknown_version;
    InterpreterCode interpreter;
    std::uintptr_t code_type;  // The address of PyCode_Type.

    std::atomic<std::uint32_t> added_functions;
    std::atomic<std::uint32_t> text_bytes;
    std::array<PythonFunction, std::size_t{1} << kFunctionBits> functions;
    std::array<char, std::size_t{1} << 23> text;
};

}  // namespace mc::native
