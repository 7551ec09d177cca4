#include "native/preload/hooks/python.hpp"

#include <cstring>

#include "native/preload/python/frames.hpp"
#include "native/preload/python/functions.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/modules.hpp"

namespace mc::native {
namespace {

InterpreterCode code_of(const LoadedModule& module, const Symbol& evaluator) {
    const Place start = place_of(reinterpret_cast<std::uintptr_t>(module.address_of(evaluator)));
    return {start.module(), {start.offset(), start.offset() + evaluator.st_size}, is_named_python(path_of(start))};
}

int at_first_safe_point(void* /*unused*/) {
    if (shared_state() == nullptr) return 0;
    hook_python_objects();
    hook_python_exceptions();
    return 0;
}

}  // namespace

bool is_named_python(const char* path) {
    const char* const last_slash = std::strrchr(path, '/');
    return std::strstr(last_slash != nullptr ? last_slash : path, "python") != nullptr;
}

void look_for_python(const LoadedModule& module) {
    const Symbol* const evaluator = python::interpreter.map == nullptr ? python::evaluator_in(module) : nullptr;
    if (evaluator == nullptr || shared_state() == nullptr) return;
    python::interpreter.on_identified = hook_python_arenas;
    python::interpreter.on_first_safe_point = at_first_safe_point;
    this_process.python_frames = python::own_frames;
    python::note_mapped(module, code_of(module, *evaluator));
}

void record_python_again() {
    if (!python::is_mapped() || shared_state() == nullptr) return;
    const LoadedModule module(python::interpreter.map);
    python::interpreter.code = code_of(module, *python::evaluator_in(module));
    python::forget_functions();
    python::publish();
}

}  // namespace mc::native
