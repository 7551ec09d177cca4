#include "rts/profile/shape_names.hpp"

namespace mc::rts {
namespace {

std::string kind_name(const Descriptor& descriptor) { return std::string(info(descriptor.kind).name); }

// By its type alone if that says as much, and otherwise as in `Bin (Map)`.
std::string constructor_words(const bytecode::Description& constructor) {
    const std::string& name = constructor.name;
    if (name == ":") return "list cell";
    if (name == "(,)") return "pair";
    if (name.starts_with("(,")) return "tuple";
    if (constructor.type.empty() || constructor.type == name) return name;
    if (name.ends_with('#') || constructor.type == "Integer") return constructor.type;
    return name + " (" + constructor.type + ")";
}

// The compiler calls an instance `$fShowTree`, its methods `$fShowTree$show`, and a default method `$dmshow`.
std::string binding_words(const std::string& name) {
    if (name.starts_with("$dm")) return name.substr(3);
    if (!name.starts_with("$f")) return name;
    const std::size_t method = name.find('$', 1);
    return method != std::string::npos ? name.substr(method + 1) : "instance " + name.substr(2);
}

}  // namespace

census::Frame frame_of(const bytecode::CostCentre& centre) {
    census::Frame frame{centre.is_caf ? census::FrameKind::Caf : census::FrameKind::Code, centre.module, centre.label,
                        centre.span};
    if (!centre.is_caf) frame.owner = census::FrameOwner::User;
    return frame;
}

census::Step step_of(const Descriptor& descriptor) {
    using census::StepKind;
    const bytecode::Description* description = descriptor.description;
    switch (descriptor.kind) {
    case Kind::MutVar: return {StepKind::Mutable, "IORef"};
    case Kind::MVar: return {StepKind::Mutable, "MVar"};
    case Kind::TVar: return {StepKind::Mutable, "TVar"};
    case Kind::MutableArray: return {StepKind::Mutable, "mutable array"};
    case Kind::FrozenArray: return {StepKind::Data, "array"};
    case Kind::CMemory: return {StepKind::Data, "C memory"};
    case Kind::ByteArray: return {StepKind::Data, "byte array"};
    case Kind::PartialApplication: return {StepKind::Function, "a partial application"};
    case Kind::Suspension: return {StepKind::Thunk, "an interrupted evaluation"};
    case Kind::BlackHole: return {StepKind::Data, "thunk under evaluation"};
    case Kind::Thread: return {StepKind::Data, "thread"};
    case Kind::StackChunk: return {StepKind::Data, "stack"};
    case Kind::Weak: return {StepKind::Data, "weak pointer"};
    default: break;
    }
    if (description == nullptr) return {StepKind::Data, kind_name(descriptor)};
    if (descriptor.kind == Kind::Constructor) return {StepKind::Data, constructor_words(*description)};
    return {descriptor.kind == Kind::Function ? StepKind::Function : StepKind::Thunk, binding_words(description->name)};
}

std::string description_name(const Descriptor& descriptor) {
    const bytecode::Description* description = descriptor.description;
    if (description == nullptr) return kind_name(descriptor);
    if (descriptor.kind == Kind::Constructor) return description->name;
    return "<" + description->module + "." + description->name + ">";
}

std::string type_name(const Descriptor& descriptor) {
    if (descriptor.description == nullptr) return kind_name(descriptor);
    if (!descriptor.description->type.empty()) return descriptor.description->type;
    return descriptor.kind == Kind::Function ? "->*" : "*";
}

std::string closure_type_name(const Descriptor& descriptor) {
    const bytecode::Description* description = descriptor.description;
    if (description == nullptr || descriptor.kind == Kind::Selector) return kind_name(descriptor);
    if (descriptor.kind == Kind::Constructor) return description->module + "." + description->name;
    // GHC has a closure type for each payload of one or two words, and one for all the rest.
    const std::uint32_t payload_words = description->pointer_count + description->word_count;
    if (payload_words == 0 || payload_words > 2) return kind_name(descriptor);
    return kind_name(descriptor) + "_" + std::to_string(description->pointer_count) + "_" +
           std::to_string(description->word_count);
}

}  // namespace mc::rts
