// The numbers of Python's functions in the shared state. Any thread may ask at any time, from a signal handler too.
#pragma once

#include <cstdint>

#include "native/preload/python/interpreter.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native::python {

// It differs for a code object that has been given the address of one that was freed.
std::uint64_t identity_of(const Reader& reader, std::uintptr_t code);

// Equal code objects share a number, so a program that compiles the same text again and again takes no more room.
std::uint32_t function_of(const Reader& reader, std::uintptr_t code);

PythonFunctionKind kind_of(std::uint32_t function);

// `function` is that of `code`.
std::uint32_t line_of(const Reader& reader, std::uintptr_t code, std::uint32_t function, std::int64_t instruction);

// For a new shared state.
void forget_functions();

}  // namespace mc::native::python

#pragma GCC visibility pop
