// The functions that our hooks stand in front of.
#pragma once

#include <atomic>

// All else in the library is hidden.
#define MC_HOOK extern "C" [[gnu::visibility("default")]]

namespace mc::native {

// The definition that the program would have used without us. Null only while the search for one is itself allocating.
void* find_next(const char* name);

// Whether an address is in the module that serves malloc.
bool is_in_allocator(const void* address);

template <class Signature>
class Next;

template <class Result, class... Parameters>
class Next<Result(Parameters...)> {
public:
    using Function = Result (*)(Parameters...);

    explicit constexpr Next(const char* name) : name_(name) {}

    Function function() {
        const Function known = function_.load(std::memory_order_relaxed);
        return known != nullptr ? known : find();
    }

    Result operator()(Parameters... arguments) {
        const Function known = function_.load(std::memory_order_relaxed);
        return known != nullptr ? known(arguments...) : find_and_call(arguments...);
    }

private:
    [[gnu::cold, gnu::noinline]] Function find() {
        const auto found = reinterpret_cast<Function>(find_next(name_));
        if (found != nullptr) function_.store(found, std::memory_order_relaxed);
        return found;
    }

    [[gnu::cold, gnu::noinline]] Result find_and_call(Parameters... arguments) {
        const Function found = find();
        return found != nullptr ? found(arguments...) : Result();
    }

    std::atomic<Function> function_ = nullptr;
    const char* name_;
};

}  // namespace mc::native
