// An exception that has ended Python's main program. The interpreter then prints it and shuts down as it would alone.
#include <algorithm>
#include <cstring>

#include "native/preload/hooks/python.hpp"
#include "native/preload/loader/loaded_module.hpp"
#include "native/preload/python/frames.hpp"
#include "native/preload/python/functions.hpp"
#include "native/preload/signal_safe/crash_record.hpp"
#include "native/preload/signal_safe/kernel_signals.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/modules.hpp"

namespace mc::native {
namespace {

using python::find;

// PyTracebackObject, which is the same in every version.
struct Traceback {
    std::array<void*, 2> header;
    const Traceback* inner;
    void* frame;
    int instruction;
    int line;  // Negative if it is to be found from the instruction.
};

struct Uncaught {
    const char* type;
    const char* message;
    const Traceback* outermost;
};

void let_go(void* object) { find<void(void*)>("Py_DecRef")(object); }

// The interpreter also prints an exception, and goes on, at a prompt and for an extension that has no way to raise it.
bool ends_the_program() {
    const char* const inspect = getenv("PYTHONINSPECT");
    const int* const inspect_flag = find<int>("Py_InspectFlag");
    std::array<Place, 2> frames{};
    return thread_id() == this_process.id && python::own_frames(frames).empty() &&
           find<void*(const char*)>("PySys_GetObject")("ps1") == nullptr &&
           (inspect == nullptr || inspect[0] == '\0') && (inspect_flag == nullptr || *inspect_flag == 0);
}

// A traceback leads inwards, so each call is put before the last. The innermost stay if they do not all fit.
void copy_traceback(const Traceback* outermost, Trace& trace) {
    const python::Reader memory = python::reader();
    std::size_t count = 0;
    for (const Traceback* entry = outermost; entry != nullptr; entry = entry->inner) ++count;
    std::size_t depth = 0;
    if (count >= trace.python.size()) trace.python[depth++] = Place::omitted();
    for (const Traceback* entry = outermost; entry != nullptr; entry = entry->inner) {
        if (count-- >= trace.python.size()) continue;
        void* const code = find<void*(void*)>("PyFrame_GetCode")(entry->frame);
        const auto address = reinterpret_cast<std::uintptr_t>(code);
        const std::uint32_t function = python::function_of(memory, address);
        const std::uint32_t line = entry->line > 0 ? entry->line : memory.line_of(address, entry->instruction);
        let_go(code);
        const PythonFunctionKind kind = python::kind_of(function);
        if (kind == PythonFunctionKind::Plain || kind == PythonFunctionKind::TopLevel)
            trace.python[depth++] = PythonLine{function, line}.place();
    }
    std::ranges::reverse(std::span(trace.python).first(depth));
    trace.python_depth = depth;
}

void describe(CrashRecord& crash, const void* data) {
    const Uncaught& exception = *static_cast<const Uncaught*>(data);
    std::strncpy(crash.exception_type.data(), exception.type, crash.exception_type.size() - 1);
    std::strncpy(crash.message.data(), exception.message, crash.message.size() - 1);
    crash.trace.depth = 0;
    crash.trace.omitted = 0;
    copy_traceback(exception.outermost, crash.trace);
}

// The event has the hook, the type, the exception and its traceback. Ctrl-C is a signal, and is reported as that.
int on_audit_event(const char* event, void* arguments, void* /*data*/) {
    if (std::strcmp(event, "sys.excepthook") != 0 || own_shared_state() == nullptr || !ends_the_program()) return 0;
    const auto argument = [&](long index) { return find<void*(void*, long)>("PyTuple_GetItem")(arguments, index); };
    if (find<int(void*, void*)>("PyErr_GivenExceptionMatches")(argument(1), *find<void*>("PyExc_KeyboardInterrupt")) !=
        0)
        return 0;

    void* const text = find<void*(void*)>("PyObject_Str")(argument(2));
    const char* const message = text != nullptr ? find<const char*(void*)>("PyUnicode_AsUTF8")(text) : nullptr;
    find<void()>("PyErr_Clear")();
    const auto field = [](const void* object, int offset) {
        return python::OwnMemory().at<const char*>(reinterpret_cast<std::uintptr_t>(object) + offset);
    };
    const bool has_traceback = field(argument(3), PythonLayout::kType) == find<char>("PyTraceBack_Type");
    const Uncaught exception{field(argument(1), PythonLayout::kTypeName), message != nullptr ? message : "",
                             has_traceback ? static_cast<const Traceback*>(argument(3)) : nullptr};
    write_crash_record(CrashRecord::Kind::PythonException, 1, describe, &exception);
    let_go(text);
    return 0;
}

}  // namespace

// An application that embeds the interpreter may go on after any exception.
void hook_python_exceptions() {
    if (!is_named_python(module_numbered(0).path.data()) || !python::exports_all({"Py_RunMain"})) return;
    using Hook = int(const char*, void*, void*);
    if (find<int(Hook*, void*)>("PySys_AddAuditHook")(on_audit_event, nullptr) != 0) find<void()>("PyErr_Clear")();
}

}  // namespace mc::native
