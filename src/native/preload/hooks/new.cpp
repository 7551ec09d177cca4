// Operators new and delete. The C++ library's call malloc and free, and are simply jumped to. An allocator such as
// jemalloc has its own, which do not.
#include <cstddef>
#include <new>

#include "native/preload/hooks/allocation.hpp"
#include "native/preload/hooks/next.hpp"

namespace mc::native {
namespace {

template <class... Others>
class NextNew {
public:
    explicit constexpr NextNew(const char* name) : next_(name) {}

    void* operator()(std::size_t bytes, Others... others) {
        const auto plain = plain_.load(std::memory_order_relaxed);
        return plain != nullptr ? plain(bytes, others...) : allocate(bytes, others...);
    }

private:
    using Operator = Next<void*(std::size_t, Others...)>;

    [[gnu::noinline]] void* allocate(std::size_t bytes, Others... others) {
        const typename Operator::Function function = next_.function();
        if (is_in_allocator(reinterpret_cast<void*>(function)))
            return allocate_unless_seen(bytes, [&] { return function(bytes, others...); });
        plain_ = function;
        return function(bytes, others...);
    }

    Operator next_;
    std::atomic<typename Operator::Function> plain_ = nullptr;
};

}  // namespace
}  // namespace mc::native

// NOLINTBEGIN(misc-new-delete-overloads): the check does not see through the tables.
#define MC_WITHOUT_PARENTHESES(...) __VA_ARGS__

#define MC_NEW(OPERATOR, SYMBOL, TYPES, PARAMETERS, ARGUMENTS, EXCEPTIONS)               \
    [[gnu::visibility("default")]] void* operator OPERATOR PARAMETERS EXCEPTIONS {       \
        static constinit mc::native::NextNew<MC_WITHOUT_PARENTHESES TYPES> next(SYMBOL); \
        return next ARGUMENTS;                                                           \
    }

#define MC_DELETE(OPERATOR, SYMBOL, PARAMETERS, ARGUMENTS)                      \
    [[gnu::visibility("default")]] void operator OPERATOR PARAMETERS noexcept { \
        static constinit mc::native::Next<void PARAMETERS> next(SYMBOL);        \
        mc::native::before_release(block);                                      \
        next ARGUMENTS;                                                         \
    }

using Size = std::size_t;
using Alignment = std::align_val_t;
using NoThrow = const std::nothrow_t&;

// The symbols are those of the Itanium ABI where size_t is unsigned long.
#define MC_OPERATORS(NEW, NEW_SYMBOL, DELETE, DELETE_SYMBOL)                                                       \
    MC_NEW(NEW, NEW_SYMBOL, (), (Size size), (size), )                                                             \
    MC_NEW(NEW, NEW_SYMBOL "RKSt9nothrow_t", (NoThrow), (Size size, NoThrow tag), (size, tag), noexcept)           \
    MC_NEW(NEW, NEW_SYMBOL "St11align_val_t", (Alignment), (Size size, Alignment to), (size, to), )                \
    MC_NEW(NEW, NEW_SYMBOL "St11align_val_tRKSt9nothrow_t", (Alignment, NoThrow),                                  \
           (Size size, Alignment to, NoThrow tag), (size, to, tag), noexcept)                                      \
    MC_DELETE(DELETE, DELETE_SYMBOL, (void* block), (block))                                                       \
    MC_DELETE(DELETE, DELETE_SYMBOL "m", (void* block, Size size), (block, size))                                  \
    MC_DELETE(DELETE, DELETE_SYMBOL "RKSt9nothrow_t", (void* block, NoThrow tag), (block, tag))                    \
    MC_DELETE(DELETE, DELETE_SYMBOL "St11align_val_t", (void* block, Alignment to), (block, to))                   \
    MC_DELETE(DELETE, DELETE_SYMBOL "mSt11align_val_t", (void* block, Size size, Alignment to), (block, size, to)) \
    MC_DELETE(DELETE, DELETE_SYMBOL "St11align_val_tRKSt9nothrow_t", (void* block, Alignment to, NoThrow tag),     \
              (block, to, tag))

MC_OPERATORS(new, "_Znwm", delete, "_ZdlPv")
MC_OPERATORS(new[], "_Znam", delete[], "_ZdaPv")
// NOLINTEND(misc-new-delete-overloads)
