#include "native/preload/python/interpreter.hpp"

#include <charconv>
#include <string_view>

#include "native/preload/signal_safe/state.hpp"

namespace mc::native::python {
namespace {

void* address_in(const link_map* map, const char* name) {
    const LoadedModule module(map);
    const Symbol* const symbol = module.find(name);
    return symbol != nullptr ? module.address_of(*symbol) : nullptr;
}

// A build without the GIL, or one that traces references, has larger objects.
const PythonLayout* layout_for(std::string_view version) {
    int minor = 0;
    if (version.starts_with("3.")) std::from_chars(version.data() + 2, version.data() + version.size(), minor);
    const PythonLayout* const layout = python_layout(minor);
    const bool fits = layout != nullptr &&
                      exports_all({"PyCode_Type", "PyGILState_GetThisThreadState", "Py_AddPendingCall"}) &&
                      OwnMemory().at<long>(interpreter.code_type + PythonLayout::kObjectBytes) == layout->code_bytes;
    return fits ? layout : nullptr;
}

}  // namespace

// A program that refers to a library's variable may have its own copy, which the library then uses.
void* address_of(const char* name) {
    if (interpreter.map == nullptr) return nullptr;
    void* const copy = address_in(first_module(), name);
    return copy != nullptr ? copy : address_in(interpreter.map, name);
}

bool exports_all(std::initializer_list<const char*> names) {
    return std::ranges::all_of(names, [](const char* name) { return address_of(name) != nullptr; });
}

const Symbol* evaluator_in(const LoadedModule& module) {
    if (module.find("Py_GetVersion") == nullptr) return nullptr;
    const Symbol* const evaluator = module.find("_PyEval_EvalFrameDefault");
    return evaluator != nullptr ? evaluator : module.find("PyEval_EvalFrameEx");
}

void note_mapped(const LoadedModule& module, InterpreterCode code) {
    interpreter.map = module.map();
    interpreter.code = code;
    interpreter.stage = Stage::Mapped;
}

void forget_if_unloaded() {
    for (const link_map* map = first_module(); map != nullptr; map = map->l_next)
        if (map == interpreter.map && evaluator_in(LoadedModule(map)) != nullptr) return;
    interpreter.stage = Stage::Absent;
    interpreter.map = nullptr;
    publish();
}

void identify() {
    if (Stage before = Stage::Mapped; !interpreter.stage.compare_exchange_strong(before, Stage::Identifying)) return;
    const std::string_view version = find<const char*()>("Py_GetVersion")();
    interpreter.code_type = reinterpret_cast<std::uintptr_t>(address_of("PyCode_Type"));
    interpreter.own_thread_state = find<void*()>("PyGILState_GetThisThreadState");
    interpreter.layout = layout_for(version);
    interpreter.stage = interpreter.layout != nullptr ? Stage::Identified : Stage::Absent;
    publish();
    if (interpreter.layout != nullptr) return interpreter.on_identified();
    auto& shown = shared_state()->python.unknown_version;
    std::memcpy(shown.data(), version.data(), std::min({version.find(' '), version.size(), shown.size() - 1}));
}

void note_running() {
    if (Stage before = Stage::Identified; !interpreter.stage.compare_exchange_strong(before, Stage::Running)) return;
    find<int(int (*)(void*), void*)>("Py_AddPendingCall")(interpreter.on_first_safe_point, nullptr);
}

void publish() {
    if (shared_state() == nullptr) return;
    PythonRecords& records = shared_state()->python;
    records.interpreter = interpreter.code;
    records.code_type = interpreter.code_type;
    records.minor_version = minor_version();
}

}  // namespace mc::native::python
