// One rank's heap as a graph that describes itself: it holds no address, and needs neither the program nor the runtime.
//
// The numbers of the enumerations are stored in files. A reader takes one that it does not know as the first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "census/result.hpp"

namespace mc::rts::snapshot {

using ObjectId = std::uint32_t;  // From 1, breadth first from the roots.
inline constexpr ObjectId kNoObject = 0;

// How a printer treats an object.
enum class Role : std::uint32_t {
    Other,
    Constructor,
    Function,
    Thunk,
    Indirection,  // Stands for its first pointer.
    Variable,     // Holds its first pointer, if that is not null.
    Bytes,
    Array,
    Frames,  // Points to its frames, newest first, after its named fields.
    Frame,   // Its size is part of that of the object that it is in.
};

struct Field {
    enum class Kind : std::uint32_t { Word, Double, Pointer, WeakPointer };

    std::string name;  // Empty for a constructor's.
    Kind kind = Kind::Word;

    bool is_pointer() const { return kind == Kind::Pointer || kind == Kind::WeakPointer; }
};

// What objects have in common.
struct Shape {
    Role role = Role::Other;
    std::string kind;  // GHC's name, as `THUNK`; for a frame, as `Update frame`.
    std::string name;  // Of the constructor, or of the binding that the code is part of.
    std::string module;
    std::string type;
    std::string span;
    // Each takes the object's next pointer or next word. Pointers that are left over are its elements.
    std::vector<Field> fields;
};

// A node of the cost-centre tree. The first is MAIN, and every other comes after its parent.
struct Stack {
    std::uint32_t parent = 0;
    std::string name;  // Qualified.
    std::string span;
};

struct Root {
    ObjectId object = kNoObject;
    std::string name;
    bool is_last_resort = false;  // A path starts here only for an object that no other root reaches.
};

struct Global {
    ObjectId object = kNoObject;
    std::string name;  // Qualified.
};

struct ThreadEntry {
    std::uint64_t number = 0;
    ObjectId object = kNoObject;
    std::string name;
    std::string state;
    std::string backtrace;           // Left empty past the first few thousand threads.
    std::vector<ObjectId> chunks;    // Newest first.
    ObjectId exception = kNoObject;  // That it is handling or has died of,
    ObjectId unwound = kNoObject;    // and the frames that this took off its stack.
};

// The file's first section, which can be read alone.
struct Heading {
    std::string program;
    std::uint32_t rank = 0;
    std::string host;
    std::uint64_t job = 0;  // The same on all ranks of one run.
    std::string occasion;   // Why it was taken, as a phrase.
    std::string failure;    // The message and the backtrace, if the rank failed.
};

struct Tables {
    std::vector<Shape> shapes;
    std::vector<Stack> stacks;
    std::vector<Root> roots;
    std::vector<Global> globals;
    std::vector<ThreadEntry> threads;
    std::string thread_dump;
};

struct Object {
    std::uint32_t shape = 0;
    std::uint32_t stack = 0;  // Where it was born; for a frame, the one that it returns to.
    std::uint64_t size_bytes = 0;
    std::vector<ObjectId> pointers;
    std::vector<std::uint64_t> words;
    std::string_view bytes;  // The first mebibyte of them.
};

// Appends an object's encoding, which is relative to its own id.
void encode_object(std::string& encoded, ObjectId id, const Object& object);

// In one of these every index is in range and every object has the fields of its shape. Nothing else is promised: a
// file may hold any graph.
class Snapshot {
public:
    static census::Result<Snapshot> assemble(Heading heading, Tables tables, std::string encoded_objects);

    const Heading& heading() const { return heading_; }
    const Tables& tables() const { return tables_; }

    ObjectId last_id() const { return static_cast<ObjectId>(offsets_.size()); }
    Object object(ObjectId id) const;
    // Reuses the room in `object`.
    void read(ObjectId id, Object& object) const;

    // Costs the same whatever the object's size.
    const Shape& shape_of(ObjectId id) const;
    const Shape& shape_of(const Object& object) const { return tables_.shapes[object.shape]; }

private:
    bool index_objects();
    bool are_tables_sound() const;

    Heading heading_;
    Tables tables_;
    std::string encoded_;
    std::vector<std::size_t> offsets_;
};

}  // namespace mc::rts::snapshot
