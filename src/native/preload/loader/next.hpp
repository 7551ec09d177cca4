// The functions that our hooks stand in front of. A hook can be reached only where there is one.
#pragma once

#include <atomic>

#include "native/preload/loader/redirect.hpp"

// For a function of the C library's. All else in the library is hidden: see Note [Redirected definitions].
#define MC_EXPORTED extern "C" [[gnu::visibility("default")]]

namespace mc::native {

// The first of the libraries after ours that defines the name. They are never unloaded, as the C library is among them.
const link_map* next_definer(const char* name);

// Null if there is none.
void* next_definition(const char* name);

template <class Signature>
class Next;

template <class Result, class... Parameters>
class Next<Result(Parameters...)> {
public:
    using Function = Result (*)(Parameters...);

    explicit constexpr Next(const char* name) : name_(name) {}

    Result operator()(Parameters... arguments) {
        void* const known = function_.load(std::memory_order_relaxed);
        return known != nullptr ? reinterpret_cast<Function>(known)(arguments...) : find_and_call(arguments...);
    }

    // For a hook that is not exported. An alias must be the same code as the function.
    void redirect(const LoadedModule& module, Function hook, const char* alias = nullptr) {
        native::redirect(module, alias != nullptr ? alias : name_, reinterpret_cast<void*>(hook), function_);
    }

    // For one that stands in front of the C library, or of a library that has taken its place.
    void redirect_next(Function hook) {
        if (const link_map* const map = next_definer(name_)) redirect(LoadedModule(map), hook);
    }

    const char* name() const { return name_; }
    bool is_known() const { return function_ != nullptr; }

private:
    [[gnu::cold, gnu::noinline]] Result find_and_call(Parameters... arguments) {
        function_ = next_definition(name_);
        return reinterpret_cast<Function>(function_.load())(arguments...);
    }

    std::atomic<void*> function_ = nullptr;
    const char* name_;
};

// Lets a library that was opened with RTLD_DEEPBIND reach one of our exported hooks, if that calls the C library's own.
void redirect_to_export(const char* name);

}  // namespace mc::native
