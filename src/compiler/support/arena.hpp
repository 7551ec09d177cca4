// Owns the nodes of the compiler's trees, so that they can point at each other freely.
#pragma once

#include <memory_resource>
#include <type_traits>
#include <utility>
#include <vector>

namespace mc::compiler {

class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    ~Arena() {
        for (const Cleanup& cleanup : cleanups_) cleanup.destroy(cleanup.object);
    }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        T* object = new (memory_.allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
        if constexpr (!std::is_trivially_destructible_v<T>) {
            cleanups_.push_back({object, [](void* dead) { static_cast<T*>(dead)->~T(); }});
        }
        return object;
    }

private:
    struct Cleanup {
        void* object;
        void (*destroy)(void*);
    };

    std::pmr::monotonic_buffer_resource memory_;
    std::vector<Cleanup> cleanups_;
};

}  // namespace mc::compiler
