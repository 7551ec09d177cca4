// Reads single objects of a stopped Python process. Any address may be wrong, so every read is checked and bounded.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "native/monitor/object_layout.hpp"
#include "native/monitor/process_memory.hpp"
#include "native/protocol/object_scans.hpp"
#include "native/protocol/python_reader.hpp"

namespace mc::native {

using Address = std::uintptr_t;

// The built-in type that a type derives from, if its objects are read in a way of their own.
enum class ObjectKind : std::uint8_t {
    Other,
    Scalar,
    String,
    ByteArray,
    Array,
    NumpyArray,
    Tuple,
    List,
    Deque,
    Set,
    Dict,
    Function,
    Code,
    Cell,
    Frame,
    Generator,
    Module,
    Class,
    WeakReference,
    CacheLink,
};

struct ObjectType {
    std::string name;
    ObjectKind kind = ObjectKind::Other;
    std::uint64_t flags = 0;
    std::uint64_t basic_bytes = 0;
    std::uint64_t built_in_bytes = 0;  // Of the type that `kind` stands for.
    std::uint64_t item_bytes = 0;
    unsigned prefix_bytes = 0;  // Before an object, in its block.
    std::int64_t dict_offset = 0;
    std::int64_t weak_list_offset = 0;
    std::map<std::uint64_t, std::string> members{};  // Its slots, by offset.
};

struct CodeNames {
    std::string function;
    std::string file;
    std::uint32_t first_line = 0;
    std::uint32_t stack_size = 0;
    std::vector<std::string> variables{};  // As a frame has them, with the free ones last.
};

struct DictEntry {
    Address key;
    Address value;
};

class ObjectReader {
public:
    // The version must be one that is known.
    ObjectReader(int memory, const ObjectScans& interpreter);

    const ObjectLayout& layout() const { return layout_; }
    const PythonLayout& stack_layout() const { return python_.layout(); }
    int version() const { return stack_layout().minor_version; }

    Address word(Address address) const { return python_.word(address); }
    std::uint32_t half_word(Address address) const { return python_.at<std::uint32_t>(address); }
    std::uint8_t byte(Address address) const { return python_.at<std::uint8_t>(address); }
    Address field(Address object, unsigned offset) const { return word(object + offset); }
    Address type_address(Address object) const { return field(object, PythonLayout::kType); }
    std::uint32_t reference_count(Address object) const {
        return count_overflow(object) != 0 ? UINT32_MAX : half_word(object);
    }

    // Null unless there is an object at this address.
    const ObjectType* type_of(Address object);
    bool is(Address object, ObjectKind kind);

    // In UTF-8, and cut if it is long. Empty unless it is a string.
    std::string text(Address string);

    std::string class_name(Address type);
    const CodeNames& code(Address code);  // With no function's name if it is not code.

    // Null if it has none. It may have attributes without one: see `for_each_inline_attribute`.
    Address dict_of(Address object, const ObjectType& type);
    Address inline_values_of(Address object, const ObjectType& type);

    void for_each_entry(Address dict, auto&& visit) {
        for_each_entry(field(dict, object_offset::kDictKeys), field(dict, object_offset::kDictValues),
                       field(dict, object_offset::kSize), visit);
    }

    void for_each_inline_attribute(Address object, Address values, auto&& visit) {
        for_each_entry(field(type_address(object), layout_.cached_keys), values, 0, visit);
    }

    Address value_for(Address dict, std::string_view key);

    Address innermost_frame(Address thread_state);

    // A frame's words may have a tag in their low bits.
    Address frame_word(Address address) { return word(address) & ~Address{1}; }
    const CodeNames& code_of_frame(Address frame) { return code(frame_word(frame + stack_layout().frame_code)); }

private:
    struct EntryTable {
        Address first_key;
        std::uint64_t entry_bytes;
        std::uint64_t count;
    };

    // An extension that was built for an older version counts references to immortal objects too, past 32 bits.
    std::uint32_t count_overflow(Address object) const { return word(object) >> 32 & 0xFFFF; }

    EntryTable entries_of(Address keys, std::uint64_t least_count);
    std::string c_string(Address address);
    bool is_type(Address address);
    ObjectType read_type(Address type);
    void add_members(ObjectType& type, Address members);
    void add_names(std::vector<std::string>& names, Address tuple);

    // `values` is null unless the keys are shared.
    void for_each_entry(Address keys, Address values, std::uint64_t used, auto&& visit) {
        const EntryTable table = entries_of(keys, values == 0 ? used : 0);
        const bool has_header = values != 0 && version() >= 13;
        const std::uint64_t count = has_header ? std::min<std::uint64_t>(table.count, byte(values)) : table.count;
        for (std::uint64_t index = 0; index < count; ++index) {
            const Address key = table.first_key + index * table.entry_bytes;
            if (const Address value = word(values == 0 ? key + 8 : values + 8 * (index + (has_header ? 1 : 0))))
                visit(DictEntry{word(key), value});
        }
    }

    PythonReader<CachedMemory> python_;
    const ObjectLayout& layout_;
    Address type_of_types_;
    std::unordered_map<Address, ObjectType> types_;
    std::unordered_map<Address, CodeNames> codes_;
};

}  // namespace mc::native
