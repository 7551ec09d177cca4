// Remembers where each thread last threw a C++ exception. If nothing catches it, the stack may by then be unwound.
#include <algorithm>
#include <cstring>
#include <exception>
#include <typeinfo>

#include "native/preload/hooks/start.hpp"
#include "native/preload/loader/next.hpp"
#include "native/preload/tracker/threads.hpp"

namespace mc::native {
namespace {

constinit Next<void(void*, const std::type_info*, void (*)(void*))> next_throw("__cxa_throw");

// All are of the library that has the hook.
const std::type_info* (*current_exception_type)() = nullptr;
const std::type_info* standard_exception =
    nullptr;  // Null unless its type_info is the one that we were compiled against.

void describe_exception(CrashRecord& crash) {
    const std::type_info* const type = next_throw.is_known() ? current_exception_type() : nullptr;
    if (type == nullptr) return;
    std::strncpy(crash.exception_type.data(), type->name(), crash.exception_type.size() - 1);
    const ThreadStorage* const storage = this_thread.storage;
    if (storage == nullptr || storage->last_throw.type != type) return;

    const Throw& thrown = storage->last_throw;
    crash.throw_site = thrown.site;
    crash.throw_depth = thrown.depth;
#ifdef __GLIBCXX__
    if (void* object = thrown.object; standard_exception != nullptr && standard_exception->__do_catch(type, &object, 1))
        std::strncpy(crash.message.data(), static_cast<std::exception*>(object)->what(), crash.message.size() - 1);
#endif
}

void remember_throw(void* object, const std::type_info* type) {
    if (this_thread.is_busy || shared_state() == nullptr || own_storage() == nullptr) return;
    Throw& thrown = this_thread.storage->last_throw;
    thrown.type = type;
    thrown.object = object;
    thrown.depth = 0;
    this_thread.is_busy = true;
    survives([&] {
        const std::span<const Place> stack = own_stack();
        const std::size_t depth = std::min(stack.size(), thrown.site.size());
        std::copy_n(stack.begin(), depth, thrown.site.begin());
        if (depth < stack.size()) thrown.site.back() = Place::omitted();
        thrown.depth = depth;
    });
    this_thread.is_busy = false;
}

void hooked_throw(void* object, const std::type_info* type, void (*destroy)(void*)) {
    remember_throw(object, type);
    next_throw(object, type, destroy);
}

}  // namespace

void hook_exceptions(const LoadedModule& module) {
    void* const current_type = original_definition(module, "__cxa_current_exception_type");
    if (next_throw.is_known() || current_type == nullptr) return;
    current_exception_type = reinterpret_cast<decltype(current_exception_type)>(current_type);
    standard_exception = module.find("_ZNKSt9type_info10__do_catchEPKS_PPvj") != nullptr
                             ? static_cast<const std::type_info*>(original_definition(module, "_ZTISt9exception"))
                             : nullptr;
    next_throw.redirect(module, hooked_throw);
    this_process.describe_exception = describe_exception;
}

}  // namespace mc::native
