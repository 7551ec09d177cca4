// What every heap object has: a header word, a kind, and tagged pointers to it.
//
// Note [Pointer tags]
// The low three bits of a pointer say what is at its end. They are 0 exactly when it may still need evaluating: a
// thunk, or what a thunk has become. A constructor has its number plus one, and a function its arity, as far as
// kLargeTag, which says "look in the descriptor" and is also the tag of a partial application. The runtime's own
// unlifted objects have 1. A tag is given when an object is made and never changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mc::rts {

using Word = std::uint64_t;
inline constexpr std::size_t kWordBytes = sizeof(Word);

// A node of the cost-centre tree. Its top bit is never set, so a heap pass may borrow that.
enum class StackId : std::uint32_t { Main };

// How to find an object's size and pointers. See program/layout.hpp.
enum class Shape : std::uint8_t {
    Fields,     // A fixed size and one run of pointers, both in the descriptor.
    Arguments,  // A function and some of its arguments.
    Elements,   // A count and that many pointers.
    Bytes,      // A count and that many bytes.
    Frames,     // A piece of stack.
};

// clang-format off
#define MC_CLOSURE_KINDS(ROW) /* kind, layout in objects.hpp, shape, is a retainer, GHC's name */ \
    ROW(Constructor,        Closure,            Fields,    false, "CONSTR") \
    ROW(Function,           Closure,            Fields,    false, "FUN") \
    ROW(Thunk,              Thunk,              Fields,    true,  "THUNK") \
    ROW(Selector,           Thunk,              Fields,    true,  "THUNK_SELECTOR") \
    ROW(PartialApplication, PartialApplication, Arguments, false, "PAP") \
    ROW(Indirection,        Indirection,        Fields,    false, "IND") \
    ROW(BlackHole,          BlackHole,          Fields,    false, "BLACKHOLE") \
    ROW(Suspension,         Suspension,         Frames,    true,  "AP_STACK") \
    ROW(Failure,            Failure,            Fields,    true,  "RAISE") \
    ROW(FetchMe,            FetchMe,            Fields,    false, "FETCH_ME") \
    ROW(ByteArray,          ByteArray,          Bytes,     false, "ARR_WORDS") \
    ROW(CMemory,            ByteArray,          Bytes,     false, "C_MEMORY") \
    ROW(FrozenArray,        Array,              Elements,  false, "MUT_ARR_PTRS_FROZEN") \
    ROW(MutableArray,       Array,              Elements,  true,  "MUT_ARR_PTRS") \
    ROW(MutVar,             MutVar,             Fields,    true,  "MUT_VAR") \
    ROW(MVar,               MVar,               Fields,    true,  "MVAR") \
    ROW(TVar,               TVar,               Fields,    true,  "TVAR") \
    ROW(LoggedRead,         LoggedRead,         Fields,    false, "TVAR_WATCH_QUEUE") \
    ROW(LoggedWrite,        LoggedWrite,        Fields,    false, "TREC_CHUNK") \
    ROW(Weak,               Weak,               Fields,    true,  "WEAK") \
    ROW(Thread,             Thread,             Fields,    true,  "TSO") \
    ROW(StackChunk,         StackChunk,         Frames,    true,  "STACK") \
    ROW(Mentions,           Array,              Elements,  false, "SRT")
// clang-format on

enum class Kind : std::uint8_t {
#define MC_ROW(kind, ...) kind,
    MC_CLOSURE_KINDS(MC_ROW)
#undef MC_ROW
};

struct KindInfo {
    Shape shape;
    bool is_retainer;
    std::string_view name;
};

inline constexpr KindInfo kKinds[] = {
#define MC_ROW(kind, layout, shape, is_retainer, name) {Shape::shape, is_retainer, name},
    MC_CLOSURE_KINDS(MC_ROW)
#undef MC_ROW
};
inline constexpr std::uint32_t kKindCount = sizeof(kKinds) / sizeof(KindInfo);

constexpr const KindInfo& info(Kind kind) { return kKinds[static_cast<std::size_t>(kind)]; }

// A header names a descriptor by its byte offset in the program's table, which leaves the low bits for flags. The table
// starts with one descriptor for each Kind, and goes on with the image's descriptions.
inline constexpr std::uint32_t kDescriptorBytes = 64;
constexpr std::uint32_t descriptor_of(Kind kind) { return static_cast<std::uint32_t>(kind) * kDescriptorBytes; }

struct Closure {
    static constexpr std::uint32_t kForwarded = 1;   // During a collection: the header is the address of the copy.
    static constexpr std::uint32_t kRemembered = 2;  // It is in the remembered set.

    std::uint32_t descriptor_and_flags;
    StackId birth;

    std::uint32_t descriptor() const { return descriptor_and_flags & ~(kDescriptorBytes - 1); }

    // Only for the kinds that the runtime itself makes. Program::kind answers for every object.
    bool is(Kind kind) const { return descriptor() == descriptor_of(kind); }
    void become(Kind kind) { descriptor_and_flags = descriptor_of(kind) | (descriptor_and_flags & kRemembered); }

    // Word 0 is the header.
    Word* words() { return reinterpret_cast<Word*>(this); }
};
static_assert(sizeof(Closure) == kWordBytes);

inline constexpr Word kTagMask = 7;
inline constexpr Word kLargeTag = 7;
inline constexpr Word kUnliftedTag = 1;

// A tagged pointer, or null. See Note [Pointer tags].
struct Ref {
    Word bits;

    static Ref tagged(const Closure* closure, Word tag) { return {reinterpret_cast<Word>(closure) + tag}; }
    static Ref unevaluated(const Closure* closure) { return tagged(closure, 0); }
    static Ref unlifted(const Closure* closure) { return tagged(closure, kUnliftedTag); }

    Word tag() const { return bits & kTagMask; }
    bool is_evaluated() const { return tag() != 0; }
    explicit operator bool() const { return bits != 0; }
    bool operator==(const Ref&) const = default;

    template <class Object = Closure>
    Object* get() const {
        return reinterpret_cast<Object*>(bits & ~kTagMask);  // NOLINT(performance-no-int-to-ptr)
    }
    Closure* operator->() const { return get(); }
    Closure& operator*() const { return *get(); }
};

inline Ref& as_ref(Word& slot) { return reinterpret_cast<Ref&>(slot); }

// The word before an object that lies outside the heap's blocks and so never moves: a static object, a large one, a
// thread or a stack chunk.
struct Anchor {
    std::uint32_t static_index;  // Into Image::statics, or bytecode::kNone.
    bool is_condemned;           // The collection under way has not reached it yet.
    bool is_young;
    bool is_static;
    bool is_padded = false;  // The word before this has the start of its memory, which is earlier.

    static Anchor& of(Closure& closure) { return *reinterpret_cast<Anchor*>(closure.words() - 1); }
};
static_assert(sizeof(Anchor) == kWordBytes);

}  // namespace mc::rts
