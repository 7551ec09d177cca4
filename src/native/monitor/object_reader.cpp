#include "native/monitor/object_reader.hpp"

#include <array>
#include <bit>
#include <string_view>
#include <utility>

namespace mc::native {
namespace {

using namespace object_offset;

constexpr std::uint64_t kLongestObjectName = 1024;
constexpr unsigned kMostBaseTypes = 256;
constexpr std::uint64_t kMostVariables = 1 << 16;

constexpr auto kBuiltInKinds = std::to_array<std::pair<std::string_view, ObjectKind>>({
    {"array.array", ObjectKind::Array},
    {"async_generator", ObjectKind::Generator},
    {"bytearray", ObjectKind::ByteArray},
    {"bytes", ObjectKind::Scalar},
    {"cell", ObjectKind::Cell},
    {"code", ObjectKind::Code},
    {"collections.deque", ObjectKind::Deque},
    {"complex", ObjectKind::Scalar},
    {"coroutine", ObjectKind::Generator},
    {"dict", ObjectKind::Dict},
    {"float", ObjectKind::Scalar},
    {"frame", ObjectKind::Frame},
    {"frozenset", ObjectKind::Set},
    {"function", ObjectKind::Function},
    {"functools._lru_list_elem", ObjectKind::CacheLink},
    {"generator", ObjectKind::Generator},
    {"int", ObjectKind::Scalar},
    {"list", ObjectKind::List},
    {"module", ObjectKind::Module},
    {"numpy.ndarray", ObjectKind::NumpyArray},
    {"set", ObjectKind::Set},
    {"str", ObjectKind::String},
    {"tuple", ObjectKind::Tuple},
    {"type", ObjectKind::Class},
    {"weakcallableproxy", ObjectKind::WeakReference},
    {"weakproxy", ObjectKind::WeakReference},
    {"weakref", ObjectKind::WeakReference},
    {"weakref.CallableProxyType", ObjectKind::WeakReference},
    {"weakref.ProxyType", ObjectKind::WeakReference},
    {"weakref.ReferenceType", ObjectKind::WeakReference},
});

// A class of the program's may be called `cell`, but has no dot in its name.
ObjectKind kind_named(const std::string& name, std::uint64_t flags) {
    const auto* const found = std::ranges::find(kBuiltInKinds, name, &decltype(kBuiltInKinds)::value_type::first);
    const bool is_built_in = (flags & type_flag::kHeapType) == 0 || name.find('.') != std::string::npos;
    return found != kBuiltInKinds.end() && is_built_in ? found->second : ObjectKind::Other;
}

}  // namespace

ObjectReader::ObjectReader(int memory, const ObjectScans& interpreter)
    : python_(*python_layout(interpreter.minor_version), 0, CachedMemory(memory)),
      layout_(kObjectLayouts[python_layout(interpreter.minor_version) - kPythonLayouts.data()]),
      type_of_types_(interpreter.type_of_types) {
    static_assert(kObjectLayouts.size() == kPythonLayouts.size());
}

bool ObjectReader::is_type(Address address) {
    for (int level = 0; level < 4; ++level) {
        const Address metatype = type_address(address);
        if (metatype == type_of_types_) return true;
        if ((field(metatype, kTypeFlags) & type_flag::kMakesTypes) == 0) return false;
        address = metatype;
    }
    return false;
}

// The bits above a reference count tell it from most pointers.
const ObjectType* ObjectReader::type_of(Address object) {
    if (count_overflow(object) > 1) return nullptr;
    const Address type = type_address(object);
    if (const auto known = types_.find(type); known != types_.end()) return &known->second;
    return is_type(type) ? &types_.emplace(type, read_type(type)).first->second : nullptr;
}

bool ObjectReader::is(Address object, ObjectKind kind) {
    const ObjectType* const type = type_of(object);
    return type != nullptr && type->kind == kind;
}

ObjectType ObjectReader::read_type(Address address) {
    ObjectType type{.name = class_name(address),
                    .flags = field(address, kTypeFlags),
                    .basic_bytes = field(address, PythonLayout::kObjectBytes),
                    .built_in_bytes = kHeaderBytes,
                    .item_bytes = field(address, kTypeItemSize),
                    .dict_offset = static_cast<std::int64_t>(field(address, kTypeDictOffset)),
                    .weak_list_offset = static_cast<std::int64_t>(field(address, kTypeWeakListOffset))};
    if ((type.flags & type_flag::kCollected) != 0) type.prefix_bytes += 16;
    if ((type.flags & (type_flag::kManagedDict | type_flag::kManagedWeakList)) != 0 && version() >= 11)
        type.prefix_bytes += 16;
    for (unsigned level = 0; level < kMostBaseTypes && address != 0; ++level, address = field(address, kTypeBase)) {
        add_members(type, field(address, kTypeMembers));
        const ObjectKind kind =
            kind_named(c_string(field(address, PythonLayout::kTypeName)), field(address, kTypeFlags));
        if (kind == ObjectKind::Other) continue;
        type.kind = kind;
        type.built_in_bytes = field(address, PythonLayout::kObjectBytes);
        break;
    }
    return type;
}

void ObjectReader::add_members(ObjectType& type, Address members) {
    constexpr std::uint64_t kMemberBytes = 40;
    constexpr std::uint32_t kObjectOrNone = 6;
    constexpr std::uint32_t kObject = 16;
    for (Address member = members; member != 0 && member < members + kMostVariables && word(member) != 0;
         member += kMemberBytes)
        if (const std::uint32_t kind = half_word(member + 8); kind == kObject || kind == kObjectOrNone)
            type.members.try_emplace(word(member + 16), c_string(word(member)));
}

std::string ObjectReader::c_string(Address address) {
    std::string text;
    for (; text.size() < kLongestObjectName && byte(address) >= ' ' && byte(address) <= '~'; ++address)
        text += static_cast<char>(byte(address));
    return text;
}

std::string ObjectReader::text(Address string) {
    if (!is(string, ObjectKind::String)) return "";
    std::array<char, kLongestObjectName> room;
    return std::string(python_.text_of(string, room));
}

// An extension's class has its module in its C name. That of a class statement has nothing but the last part.
std::string ObjectReader::class_name(Address type) {
    std::string name = c_string(field(type, PythonLayout::kTypeName));
    if ((field(type, kTypeFlags) & type_flag::kHeapType) == 0 || name.find('.') != std::string::npos) return name;
    std::array<char, kLongestObjectName> room;
    return std::string(python_.text_of(field(type, layout_.cached_keys - 8), room));
}

void ObjectReader::add_names(std::vector<std::string>& names, Address tuple) {
    if (!is(tuple, ObjectKind::Tuple)) return;
    for (unsigned index = 0; index < std::min(field(tuple, kSize), kMostVariables); ++index)
        names.push_back(text(field(tuple, layout_.tuple_items + 8 * index)));
}

const CodeNames& ObjectReader::code(Address code) {
    const auto [known, is_new] = codes_.try_emplace(code);
    CodeNames& names = known->second;
    if (!is_new || !is(code, ObjectKind::Code)) return names;
    names = {text(field(code, stack_layout().code_name)), text(field(code, stack_layout().code_file)),
             half_word(code + stack_layout().code_first_line),
             std::min<std::uint32_t>(half_word(code + layout_.code_stack_size), kMostVariables)};
    if (version() >= 11) {
        add_names(names.variables, field(code, kCodeVariableNames));
    } else {
        for (const unsigned part : {kOldCodeLocalNames, kOldCodeCellNames, kOldCodeFreeNames})
            add_names(names.variables, field(code, part));
    }
    return names;
}

// In 3.12 one word is for either, and is odd for values.
Address ObjectReader::dict_of(Address object, const ObjectType& type) {
    Address dict = 0;
    if (version() >= 11 && (type.flags & type_flag::kManagedDict) != 0) {
        dict = word(object - 24);
    } else if (type.dict_offset > 0) {
        dict = word(object + type.dict_offset);
    } else if (type.dict_offset < 0 && version() < 12) {  // It follows the items, whose count may have a sign.
        const auto items = static_cast<std::int32_t>(half_word(object + kSize));
        const std::uint64_t bytes = type.basic_bytes + std::abs(std::int64_t{items}) * type.item_bytes;
        dict = word(object + (bytes + 7) / 8 * 8 + type.dict_offset);
    }
    return dict % 2 == 0 ? dict : 0;
}

Address ObjectReader::inline_values_of(Address object, const ObjectType& type) {
    if (version() < 11 || (type.flags & type_flag::kManagedDict) == 0 || dict_of(object, type) != 0) return 0;
    if (version() == 11) return word(object - 32);
    if (version() == 12) return word(object - 24) != 0 ? word(object - 24) + 1 : 0;
    const Address values = object + type.basic_bytes;
    const bool are_valid = (type.flags & type_flag::kInlineValues) != 0 && byte(values + 3) != 0;
    return are_valid ? values : 0;
}

// A dict that grows frees its old table before it has counted the entries of the new one.
ObjectReader::EntryTable ObjectReader::entries_of(Address keys, std::uint64_t least_count) {
    constexpr unsigned kMostSlotBits = 32;
    if (keys == 0) return {};
    const std::uint64_t slots = version() >= 11 ? std::uint64_t{1} << byte(keys + 8) % 64 : word(keys + 8);
    const std::uint64_t count = std::max(word(keys + (version() >= 11 ? 24 : 32)), least_count);
    if (!std::has_single_bit(slots) || slots >> kMostSlotBits != 0 || count > slots) return {};
    const std::uint64_t index_bytes = slots * (slots <= 0xFF ? 1 : slots <= 0xFFFF ? 2 : 4);
    const bool has_hashes = version() < 11 || byte(keys + 10) == 0;
    return {keys + (version() >= 11 ? 32 : 40) + index_bytes + (has_hashes ? 8 : 0), has_hashes ? 24U : 16U, count};
}

Address ObjectReader::value_for(Address dict, std::string_view key) {
    Address found = 0;
    for_each_entry(dict, [&](DictEntry entry) {
        if (found == 0 && field(entry.key, kSize) == key.size() && text(entry.key) == key) found = entry.value;
    });
    return found;
}

Address ObjectReader::innermost_frame(Address thread_state) {
    const PythonLayout& layout = stack_layout();
    const Address frame = word(thread_state + layout.thread_frame);
    return layout.cframe_frame == PythonLayout::kNone ? frame : word(frame + layout.cframe_frame);
}

}  // namespace mc::native
