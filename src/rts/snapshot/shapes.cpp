#include "rts/snapshot/shapes.hpp"

#include <string>
#include <vector>

#include "mpl/assert.hpp"
#include "rts/closure/objects.hpp"

namespace mc::rts::snapshot {
namespace {

struct Manner {
    Role role;
    std::vector<std::string> pointers{};  // Any more are numbered.
    std::vector<std::string> words{};     // Of the runtime's own kinds, only these are kept.
};

Manner manner_of(Kind kind) {
    switch (kind) {
    case Kind::Constructor: return {Role::Constructor};
    case Kind::Function: return {Role::Function};
    case Kind::Thunk: return {Role::Thunk};
    case Kind::Selector: return {Role::Thunk, {"selectee"}};
    case Kind::PartialApplication: return {Role::Function, {"function"}};
    case Kind::Indirection: return {Role::Indirection, {"target"}};
    case Kind::BlackHole: return {Role::Other};
    case Kind::Suspension: return {Role::Frames};
    case Kind::Failure: return {Role::Other, {"exception"}};
    case Kind::FetchMe: return {Role::Other, {"gate", "original"}};
    case Kind::CMemory: return {Role::Other, {}, {"length"}};
    case Kind::ByteArray: return {Role::Bytes, {}, {"length"}};
    case Kind::FrozenArray:
    case Kind::MutableArray:
    case Kind::Mentions: return {Role::Array};
    case Kind::MutVar: return {Role::Variable, {"value"}};
    case Kind::MVar: return {Role::Variable, {"value", "waiters"}, {"taker"}};
    case Kind::TVar: return {Role::Variable, {"committed", "current", "watchers"}};
    case Kind::LoggedRead: return {Role::Other, {"variable", "earlier", "thread", "next", "previous"}};
    case Kind::LoggedWrite: return {Role::Other, {"variable", "earlier", "overwritten"}};
    case Kind::Weak: return {Role::Other, {"value", "finalizer"}};
    case Kind::Thread:
        return {Role::Other,
                {"stack", "label", "blocked_on", "next", "previous", "throwers", "hole_waiters", "reads", "writes",
                 "raised"},
                {"number"}};
    case Kind::StackChunk: return {Role::Frames, {"below"}};
    }
    mpl::broken_invariant("closure has no known kind");
}

std::vector<std::string> pointer_names(FrameKind kind) {
    switch (kind) {
    case FrameKind::Code:
    case FrameKind::Apply:
    case FrameKind::Underflow:
    case FrameKind::Stop:
    case FrameKind::RestoreMask: return {};
    case FrameKind::Update: return {"thunk"};
    case FrameKind::Catch: return {"handler"};
    case FrameKind::Atomically:
    case FrameKind::Begin: return {"transaction"};
    case FrameKind::CatchRetry: return {"alternative", "log"};
    case FrameKind::CatchStm: return {"handler", "log"};
    case FrameKind::Evaluate:
    case FrameKind::Return: return {"value"};
    case FrameKind::Run: return {"action"};
    case FrameKind::Handle: return {"handler", "exception"};
    case FrameKind::TakeMVar:
    case FrameKind::ReadMVar:
    case FrameKind::PutMVar: return {"mvar", "value"};
    case FrameKind::ThrowTo: return {"thread", "exception"};
    }
    mpl::broken_invariant("frame has no known kind");
}

std::string name_or_number(const std::vector<std::string>& names, std::size_t index, const char* noun) {
    return index < names.size() ? names[index] : noun + (" " + std::to_string(index));
}

void add_constructor_fields(Shape& shape, const bytecode::Description& description) {
    for (const char letter : description.field_kinds) {
        using enum Field::Kind;
        shape.fields.push_back({"", letter == 'p' ? Pointer : letter == 'd' ? Double : Word});
    }
}

}  // namespace

Shape shape_of(const Program& program, const Descriptor& descriptor) {
    const Manner manner = manner_of(descriptor.kind);
    Shape shape;
    shape.role = manner.role;
    shape.kind = info(descriptor.kind).name;
    const bytecode::Description* const description = descriptor.description;
    if (description == nullptr) {
        if (descriptor.kind == Kind::BlackHole) shape.fields.push_back({"owner", Field::Kind::WeakPointer});
        if (descriptor.kind == Kind::Weak) shape.fields.push_back({"key", Field::Kind::WeakPointer});
        for (const std::string& name : manner.pointers) shape.fields.push_back({name, Field::Kind::Pointer});
        for (const std::string& name : manner.words) shape.fields.push_back({name, Field::Kind::Word});
        return shape;
    }
    shape.name = description->name;
    shape.module = description->module;
    shape.type = description->type;
    if (descriptor.kind == Kind::Constructor) {
        add_constructor_fields(shape, *description);
        return shape;
    }
    shape.span = program.image().procedures[description->procedure].span;
    for (std::size_t index = 0; index < description->pointer_count + description->word_count; ++index) {
        const Field::Kind kind = index < description->pointer_count ? Field::Kind::Pointer : Field::Kind::Word;
        shape.fields.push_back({name_or_number(manner.pointers, index, "capture"), kind});
    }
    if (descriptor.mentions) shape.fields.push_back({"code", Field::Kind::Pointer});
    return shape;
}

Shape shape_of(const Program& program, Frame frame) {
    Shape shape;
    shape.role = Role::Frame;
    shape.kind = std::string(info(frame.kind()).name) + " frame";
    if (const bytecode::Frame* const code = program.image_frame(frame)) shape.span = code->span;
    const std::vector<std::string> names = pointer_names(frame.kind());
    for (const std::uint32_t index : frame.layout->pointers) {
        shape.fields.push_back({name_or_number(names, index, "slot"), Field::Kind::Pointer});
    }
    if (frame.layout->mentions) shape.fields.push_back({"code", Field::Kind::Pointer});
    return shape;
}

std::optional<Ref> untraced_pointer(Closure& closure) {
    if (closure.is(Kind::BlackHole)) return Ref::unlifted(static_cast<BlackHole&>(closure).owner);
    if (closure.is(Kind::Weak)) return static_cast<Weak&>(closure).key;
    return std::nullopt;
}

}  // namespace mc::rts::snapshot
