// Remembers where each thread last threw a C++ exception. If nothing catches it, the stack may by then be unwound.
#include <algorithm>
#include <cstring>
#include <exception>
#include <typeinfo>

#include "native/preload/hooks/next.hpp"
#include "native/preload/tracker/recording.hpp"
#include "native/preload/tracker/threads.hpp"

namespace mc::native {
namespace {

constinit Next<void(void*, const std::type_info*, void (*)(void*))> next_throw("__cxa_throw");
constinit Next<const std::type_info*()> current_exception_type("__cxa_current_exception_type");

// The type of std::exception. Null unless the C++ library is the one whose type_info we were compiled against.
const std::type_info* standard_exception = nullptr;

void describe_exception(CrashRecord& crash) {
    const std::type_info* const type = current_exception_type();
    if (type == nullptr) return;
    std::strncpy(crash.exception_type.data(), type->name(), crash.exception_type.size() - 1);
    const Workspace* const workspace = this_thread.workspace;
    if (workspace == nullptr || workspace->last_throw.type != type) return;

    const Throw& thrown = workspace->last_throw;
    crash.throw_site = thrown.site;
    crash.throw_depth = thrown.depth;
#ifdef __GLIBCXX__
    if (void* object = thrown.object; standard_exception != nullptr && standard_exception->__do_catch(type, &object, 1))
        std::strncpy(crash.message.data(), static_cast<std::exception*>(object)->what(), crash.message.size() - 1);
#endif
}

// A signal handler cannot search, so that is done at the first throw.
void find_library() {
    if (current_exception_type.function() == nullptr) return;
    if (find_next("_ZNKSt9type_info10__do_catchEPKS_PPvj") != nullptr)
        standard_exception = static_cast<const std::type_info*>(find_next("_ZTISt9exception"));
    this_process.describe_exception = describe_exception;
}

void remember_throw(void* object, const std::type_info* type) {
    if (this_thread.is_busy || !is_recording_started() || own_workspace() == nullptr) return;
    if (this_process.describe_exception == nullptr) find_library();
    Workspace& workspace = *this_thread.workspace;
    Throw& thrown = workspace.last_throw;
    thrown.type = type;
    thrown.object = object;
    thrown.depth = 0;
    this_thread.is_busy = true;
    survives([&] {
        const std::span<const Place> stack = workspace.unwinder.unwind();
        const std::size_t depth = std::min(stack.size(), thrown.site.size());
        std::copy_n(stack.begin(), depth, thrown.site.begin());
        if (depth < stack.size()) thrown.site.back() = Place::omitted();
        thrown.depth = depth;
    });
    this_thread.is_busy = false;
}

}  // namespace

MC_HOOK void hooked_throw(void* object, const std::type_info* type, void (*destroy)(void*)) asm("__cxa_throw");

void hooked_throw(void* object, const std::type_info* type, void (*destroy)(void*)) {
    remember_throw(object, type);
    next_throw(object, type, destroy);
}

}  // namespace mc::native
