#include "rts/profile/shape_names.hpp"

namespace mc::rts {
namespace {

std::string kind_name(const Descriptor& descriptor) { return std::string(info(descriptor.kind).name); }

}  // namespace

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
