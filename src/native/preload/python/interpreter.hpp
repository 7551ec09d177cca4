// The CPython that the process has loaded, if it has.
//
// Note [Meeting the interpreter]
// It is found when its module is mapped, but cannot be called until the loader has relocated that. So it is identified
// by our constructor or, if dlopen loaded it, when an allocation's stack first shows that it runs. Until it has read
// PYTHONMALLOC it may still replace its allocator, and what we had allocated would go to the wrong one. So the rest
// waits for a pending call, which the first allocation under a Python frame asks for.
#pragma once

#include <atomic>
#include <cstring>
#include <initializer_list>

#include "native/preload/loader/loaded_module.hpp"
#include "native/protocol/python_reader.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native::python {

struct OwnMemory {
    template <class T>
    T at(std::uintptr_t address) const {
        T value;
        std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
        return value;
    }
};

using Reader = PythonReader<OwnMemory>;

enum class Stage { Absent, Mapped, Identifying, Identified, Running };

struct Interpreter {
    std::atomic<Stage> stage = Stage::Absent;  // One of an unknown version is absent.
    const link_map* map = nullptr;
    InterpreterCode code{};
    const PythonLayout* layout = nullptr;
    std::uintptr_t code_type = 0;
    void* (*own_thread_state)() = nullptr;

    void (*on_identified)() = nullptr;            // It may not have been initialised.
    int (*on_first_safe_point)(void*) = nullptr;  // In the main thread, with the GIL.
};

inline constinit Interpreter interpreter;

inline bool is_mapped() { return interpreter.stage.load(std::memory_order_relaxed) != Stage::Absent; }
inline bool is_identified() { return interpreter.stage.load(std::memory_order_acquire) >= Stage::Identified; }
inline int minor_version() { return is_identified() ? interpreter.layout->minor_version : 0; }
inline Reader reader() { return {*interpreter.layout, interpreter.code_type}; }

// What the interpreter exports under the name, or null.
void* address_of(const char* name);

// An application that has the interpreter linked in may export only part of it.
bool exports_all(std::initializer_list<const char*> names);

template <class T>
T* find(const char* name) {
    return reinterpret_cast<T*>(address_of(name));
}

// Null unless the module is an interpreter.
const Symbol* evaluator_in(const LoadedModule& module);

// With the modules locked.
void note_mapped(const LoadedModule& module, InterpreterCode code);
void forget_if_unloaded();

// Neither may be called from a signal handler. The first needs the interpreter to have been relocated.
void identify();
void note_running();

// Fills in a new shared state, which may be that of a fork's child.
void publish();

}  // namespace mc::native::python

#pragma GCC visibility pop
