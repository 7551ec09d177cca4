#include "rts/profile/slices.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "rts/program/layout.hpp"

namespace mc::rts {
namespace {

constexpr std::uint64_t kLeastSlicedBytes = 256;
constexpr std::uint64_t kPartsPerUsedPart = 4;

// An array or two may be input that is still being parsed. Those count only if next to nothing of them is used, and
// the slices leave out the end, which is what a parser has still to read.
constexpr std::size_t kLeastOfManyArrays = 3;
constexpr std::uint64_t kPartsPerUsedPartOfFew = 1000;

struct SliceType {
    std::string_view module_prefix;
    std::string_view constructor;
    std::uint64_t item_bytes;
};

// A Vector does not say how wide its items are. Narrow ones count as words, which can only hide waste.
constexpr std::array<SliceType, 3> kSliceTypes{
    {{"Data.ByteString.", "BS", 1}, {"Data.Text.", "Text", 4}, {"Data.Vector.", "Vector", kWordBytes}}};

struct Slice {
    Closure* array;
    std::uint64_t bytes;
    std::uint64_t end_bytes;
};

struct ArrayUse {
    StackId slicer;
    std::uint64_t size_bytes;
    std::uint64_t used_bytes = 0;
    bool uses_end = false;
};

std::uint64_t payload_bytes(Closure& array) {
    return array.is(Kind::ByteArray) ? static_cast<ByteArray&>(array).size_bytes
                                     : static_cast<Array&>(array).count * kWordBytes;
}

// Knows the constructors that are an array, an offset and a length.
class SliceReader {
public:
    explicit SliceReader(const Program& program) {
        for (const Descriptor& descriptor : program.descriptors()) item_bytes_.push_back(item_bytes_of(descriptor));
    }

    bool has_any() const { return std::ranges::max(item_bytes_) > 0; }

    std::optional<Slice> read(Closure& closure) const {
        const std::uint64_t item_bytes = item_bytes_[Program::descriptor_index(closure)];
        if (item_bytes == 0) return std::nullopt;
        Word* const fields = closure.words() + 1;
        if (!can_be_sliced(*as_ref(fields[0]))) return std::nullopt;
        return Slice{as_ref(fields[0]).get(), fields[2] * item_bytes, (fields[1] + fields[2]) * item_bytes};
    }

private:
    static std::uint64_t item_bytes_of(const Descriptor& descriptor) {
        const bytecode::Description* const description = descriptor.description;
        if (description == nullptr || description->field_kinds != "pww") return 0;
        for (const SliceType& type : kSliceTypes)
            if (description->name == type.constructor && description->module.starts_with(type.module_prefix))
                return type.item_bytes;
        return 0;
    }

    std::vector<std::uint64_t> item_bytes_;  // By descriptor; 0 for what is no slice.
};

}  // namespace

SlicedArrays find_sliced_arrays(const Machine& machine) {
    const SliceReader reader(machine.program);
    if (!reader.has_any()) return {};

    std::unordered_map<const Closure*, ArrayUse> uses;
    machine.heap.for_each_object([&](Closure& closure) {
        const std::optional<Slice> slice = reader.read(closure);
        const std::uint64_t size_bytes = slice ? payload_bytes(*slice->array) : 0;
        if (!slice || size_bytes < kLeastSlicedBytes || slice->bytes * kPartsPerUsedPart >= size_bytes) return;
        ArrayUse& use = uses.try_emplace(slice->array, ArrayUse{closure.birth, size_bytes}).first->second;
        use.slicer = std::min(use.slicer, closure.birth);
        use.used_bytes += slice->bytes;
        use.uses_end = use.uses_end || slice->end_bytes >= size_bytes;
    });
    std::erase_if(uses,
                  [](const auto& use) { return use.second.used_bytes * kPartsPerUsedPart >= use.second.size_bytes; });
    if (uses.empty()) return {};

    machine.heap.for_each_object([&](Closure& closure) {
        const std::optional<Slice> slice = reader.read(closure);
        if (slice && slice->bytes * kPartsPerUsedPart < payload_bytes(*slice->array)) return;
        for_each_pointer(machine.program, closure, [&](Ref target) {
            if (target.tag() == kUnliftedTag && can_be_sliced(*target)) uses.erase(target.get());
        });
    });

    SlicedArrays sliced;
    for (const auto& [array, use] : uses)
        if (uses.size() >= kLeastOfManyArrays ||
            (!use.uses_end && use.used_bytes * kPartsPerUsedPartOfFew < use.size_bytes))
            sliced.emplace(array, use.slicer);
    return sliced;
}

}  // namespace mc::rts
