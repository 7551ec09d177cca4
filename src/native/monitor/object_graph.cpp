#include "native/monitor/object_graph.hpp"

#include <algorithm>
#include <cctype>

namespace mc::native {
namespace {

using namespace object_offset;

// The keys of a larger dict are data rather than names.
constexpr std::uint64_t kMostNamedKeys = 64;
constexpr std::size_t kLongestNamedKey = 32;

constexpr std::uint64_t kMostEarlyBytes = 512;  // A larger block comes from malloc, which is always recorded.

// What `-X dev` puts before a block: its size, a letter and this. One that malloc serves has two.
constexpr unsigned kGuardBytes = 16;
constexpr std::uint64_t kGuardPattern = 0xFDFDFDFDFDFDFD;

bool is_word_like(const std::string& key) {
    return !key.empty() && key.size() <= kLongestNamedKey && std::ranges::all_of(key, [](unsigned char character) {
        return std::isalpha(character) != 0 || character == '_' || character == ' ' || character >= 0x80;
    });
}

}  // namespace

ObjectGraph::ObjectGraph(ScannedHeap& heap, ObjectReader& reader, NameTable& names)
    : heap_(heap),
      reader_(reader),
      names_(names),
      nodes_(heap.blocks.size()),
      any_item_(names.id_of(kAnyItem)),
      key_(names.id_of("key")),
      buffer_(names.id_of("buffer")) {
    find_objects();
    read_new_objects();
}

void ObjectGraph::read_new_objects() {
    for (; read_count_ < size(); ++read_count_) {
        if (type_of(read_count_) == nullptr) continue;
        const std::uint64_t first = references_.size();
        read_object(read_count_);
        nodes_[read_count_].first_reference = first;
        nodes_[read_count_].reference_count = references_.size() - first;
    }
}

void ObjectGraph::finish(ProcessMemory& memory) {
    read_new_objects();
    for (BlockId block = 0; block < size(); ++block) {
        if (type_of(block) != nullptr || nodes_[block].is_read) continue;
        nodes_[block].first_reference = references_.size();
        read_other_block(block, memory);
        nodes_[block].reference_count = references_.size() - nodes_[block].first_reference;
    }
}

// A block is an object if it has a type where an object of that type would start.
void ObjectGraph::find_objects() {
    std::vector<Address> dicts_of_attributes;
    for (BlockId block = 0; block < size(); ++block) {
        unsigned guard_bytes = 0;
        while (guard_bytes < 2 * kGuardBytes && guard_bytes + kGuardBytes < heap_.blocks[block].bytes &&
               reader_.word(heap_.blocks[block].address + guard_bytes + 8) >> 8 == kGuardPattern)
            guard_bytes += kGuardBytes;
        for (const unsigned prefix : {16, 0, 32}) {
            const std::uint8_t offset = prefix + guard_bytes;
            if (heap_.blocks[block].bytes < offset + kHeaderBytes) continue;
            const ObjectType* const type = reader_.type_of(heap_.blocks[block].address + offset);
            if (type == nullptr || type->prefix_bytes != prefix) continue;
            nodes_[block] = {.type = type, .offset = offset};
            if (const Address dict = reader_.dict_of(object_in(block), *type)) dicts_of_attributes.push_back(dict);
            break;
        }
    }
    for (const Address dict : dicts_of_attributes)
        if (const BlockId block = block_of_object(dict); block != kNoBlock) nodes_[block].has_attributes = true;
}

BlockId ObjectGraph::block_of_object(Address object) {
    const BlockId block = heap_.block_at(object);
    if (block == kNoBlock) return early_object_at(object);
    return type_of(block) != nullptr && object_in(block) == object ? block : kNoBlock;
}

void ObjectGraph::expect_dying(Address object) {
    if (heap_.block_at(object) == kNoBlock) early_object_at(object, /*may_be_dying=*/true);
}

// A type that is a C variable is shorter than its own type says.
BlockId ObjectGraph::early_object_at(Address object, bool may_be_dying) {
    constexpr Address kLowestAddress = 1 << 16;
    if (object < kLowestAddress || object % 16 != 0 || object >> 56 != 0) return kNoBlock;
    const ObjectType* const type = reader_.type_of(object);
    if (type == nullptr || type->prefix_bytes == 0 || type->kind == ObjectKind::Class) return kNoBlock;
    if (reader_.reference_count(object) == 0 && !may_be_dying && !early_objects_.contains(object)) return kNoBlock;
    const auto [known, is_new] = early_objects_.try_emplace(object, size());
    if (is_new) {
        heap_.blocks.push_back({object - type->prefix_bytes, 0, 0, false});
        nodes_.push_back({.type = type, .offset = static_cast<std::uint8_t>(type->prefix_bytes)});
    }
    return known->second;
}

Address ObjectGraph::end_of(BlockId block) const {
    if (block < heap_.recorded_count()) return heap_.blocks[block].extent().end;
    return object_in(block) +
           (type_of(block)->kind == ObjectKind::Other ? type_of(block)->basic_bytes : kMostEarlyBytes);
}

BlockId ObjectGraph::content_of_cell(BlockId block) {
    return type_of(block)->kind == ObjectKind::Cell ? block_of_object(reader_.field(object_in(block), kCellContent))
                                                    : kNoBlock;
}

NameId ObjectGraph::description_of(BlockId block) {
    const ObjectType& type = *type_of(block);
    const Address object = object_in(block);
    const ObjectLayout& layout = reader_.layout();
    if (type.kind == ObjectKind::Class) return names_.id_of("class " + reader_.class_name(object));
    if (type.kind == ObjectKind::Function)
        return names_.id_of("function " + reader_.code(reader_.field(object, layout.function_code)).function);
    if (type.kind == ObjectKind::Generator)
        return names_.id_of(type.name + " " + reader_.text(reader_.field(object, layout.generator_name)));
    if (type.kind == ObjectKind::Frame) {
        const Address frame = reader_.version() >= 11 ? reader_.field(object, kFrameObjectFrame) : object;
        return names_.id_of("frame of " + reader_.code_of_frame(frame).function);
    }
    const auto [known, is_new] = known_names_.try_emplace(&type.name);
    if (is_new) known->second = names_.id_of(type.kind == ObjectKind::CacheLink ? "cache entry" : type.name);
    return known->second;
}

NameId ObjectGraph::name_for_key(Address key, bool is_attribute) {
    if (!reader_.is(key, ObjectKind::String)) return any_item_;
    const auto [known, is_new] = key_names_.try_emplace(key + (is_attribute ? 1 : 0), any_item_);
    if (const std::string text = is_new ? reader_.text(key) : ""; is_attribute ? !text.empty() : is_word_like(text))
        known->second = names_.id_of(is_attribute ? "." + text : "['" + text + "']");
    return known->second;
}

void ObjectGraph::add(BlockId target, NameId name, Hold hold) {
    if (target != kNoBlock) references_.push_back({target, name, hold});
}

void ObjectGraph::add_possible(BlockId target, Address word) {
    constexpr std::uint64_t kLongestHeaderBytes = 4096;
    add(target, kNoName, word - heap_.blocks[target].address <= kLongestHeaderBytes ? Hold::Possible : Hold::Faint);
}

void ObjectGraph::add_object(Address object, NameId name, Hold hold) { add(block_of_object(object), name, hold); }

// Its owner says which of its words count. Gives how many bytes may be read from this address on.
std::uint64_t ObjectGraph::add_storage(Address storage, NameId name) {
    const BlockId block = heap_.block_at(storage);
    if (block == kNoBlock) return storage != 0 && is_owner_alive_ ? kMostEarlyBytes : 0;
    if (type_of(block) != nullptr && (storage != heap_.blocks[block].address || !is_owner_alive_)) return 0;
    if (is_owner_alive_) nodes_[block] = {.is_read = true};
    add(block, name, name == kNoName ? Hold::Part : Hold::Certain);
    return heap_.blocks[block].address + heap_.blocks[block].bytes - storage;
}

void ObjectGraph::add_words(Address start, std::uint64_t count, std::uint64_t stride, NameId name) {
    for (std::uint64_t index = 0; index < count; ++index) add_object(reader_.word(start + index * stride), name);
}

void ObjectGraph::read_object(BlockId block) {
    const ObjectType& type = *type_of(block);
    const Address object = object_in(block);
    const Address end = end_of(block);
    const auto field = [&](unsigned offset) { return reader_.field(object, offset); };
    is_owner_alive_ = reader_.reference_count(object) != 0;
    if ((type.flags & type_flag::kHeapType) != 0)
        add_object(reader_.type_address(object), names_.id_of(".__class__"), Hold::Possible);
    read_attributes(object, type);

    switch (type.kind) {
    case ObjectKind::Other:
    case ObjectKind::Code:
    case ObjectKind::Module:
    case ObjectKind::Class: return read_fields(block, kHeaderBytes);
    case ObjectKind::Function: return read_function(block);
    case ObjectKind::Scalar: break;
    case ObjectKind::String: read_string(block); break;
    case ObjectKind::ByteArray: add_storage(field(kByteArrayBuffer), buffer_); break;
    case ObjectKind::Array: add_storage(field(kArrayBuffer), buffer_); break;
    case ObjectKind::NumpyArray: read_numpy_array(object); break;
    case ObjectKind::Tuple: {
        const Address items = object + reader_.layout().tuple_items;
        add_words(items, std::min(field(kSize), (std::max(items, end) - items) / 8), 8, any_item_);
        break;
    }
    case ObjectKind::List:
        add_words(field(kListItems), std::min(field(kSize), add_storage(field(kListItems)) / 8), 8, any_item_);
        break;
    case ObjectKind::Deque: read_deque(object); break;
    case ObjectKind::Set: {
        const Address table = field(kSetTable);
        const std::uint64_t bytes = table > object && table < end ? end - table : add_storage(table);
        add_words(table, std::min(field(kSetMask) + 1, bytes / 16), 16, any_item_);
        break;
    }
    case ObjectKind::Dict: read_dict(object, nodes_[block].has_attributes); break;
    case ObjectKind::Cell: add_object(field(kCellContent), names_.id_of(".cell_contents"), Hold::Possible); break;
    case ObjectKind::Frame: read_frame_object(block); break;
    case ObjectKind::Generator: read_generator(object); break;
    case ObjectKind::WeakReference: add_object(field(kWeakCallback), names_.id_of(".__callback__")); break;
    case ObjectKind::CacheLink:
        add_object(field(kCacheLinkKey), key_);
        add_object(field(kCacheLinkResult), names_.id_of("result"));
        break;
    }
    if (type.item_bytes == 0) read_fields(block, type.built_in_bytes);
}

// Of a type that is not known, any word that is the address of an object is taken for a reference to it.
void ObjectGraph::read_fields(BlockId block, std::uint64_t first_offset) {
    const ObjectType& type = *type_of(block);
    const Address object = object_in(block);
    std::uint64_t end = end_of(block) - object;
    if (type.item_bytes == 0 || type.kind != ObjectKind::Other) end = std::min(end, type.basic_bytes);
    for (std::uint64_t offset = first_offset; offset + 8 <= end; offset += 8) {
        if (std::cmp_equal(offset, type.weak_list_offset) || std::cmp_equal(offset, type.dict_offset)) continue;
        const Address word = reader_.word(object + offset);
        const BlockId target = heap_.block_at(word);
        if (target != kNoBlock && type_of(target) == nullptr) {
            add_possible(target, word);
        } else if (target != kNoBlock && type_of(target)->kind == ObjectKind::CacheLink) {
            continue;  // The cache's dict has them all.
        } else if (const auto member = type.members.find(offset); member != type.members.end()) {
            const auto [known, is_new] = known_names_.try_emplace(&member->second);
            if (is_new) known->second = names_.id_of("." + member->second);
            add_object(word, known->second);
        } else {
            add_object(word, kNoName);
        }
    }
}

void ObjectGraph::read_attributes(Address object, const ObjectType& type) {
    if (const BlockId dict = block_of_object(reader_.dict_of(object, type)); dict != kNoBlock) {
        nodes_[dict].has_attributes = true;
        add(dict, kNoName, Hold::Part);
    }
    const Address values = reader_.inline_values_of(object, type);
    if (values == 0 || (reader_.version() < 13 && add_storage(values) == 0)) return;
    reader_.for_each_inline_attribute(object, values, [&](DictEntry entry) {
        if (const BlockId value = block_of_object(entry.value); value != kNoBlock)
            add(value, name_for_key(entry.key, true), Hold::Certain);
    });
}

// It may have copies of its text in other blocks. The first bytes of its own text may look like a pointer too.
void ObjectGraph::read_string(BlockId block) {
    constexpr std::uint8_t kCompactAscii = 0x60;
    const Address string = object_in(block);
    const PythonLayout& layout = reader_.stack_layout();
    const bool is_plain = (reader_.byte(string + PythonLayout::kStringState) & kCompactAscii) == kCompactAscii;
    const Address end = std::min(end_of(block), string + (is_plain ? layout.ascii_text : layout.wide_text + 8));
    for (Address at = string + PythonLayout::kStringState + 8; at + 8 <= end; at += 8)
        add(heap_.block_starting_at(reader_.word(at)), kNoName, Hold::Possible);
}

// Keys that are shared belong to a class.
void ObjectGraph::read_dict(Address dict, bool has_attributes) {
    const Address values = reader_.field(dict, kDictValues);
    if (add_storage(values != 0 ? values : reader_.field(dict, kDictKeys)) == 0 && values == 0) return;
    if (values != 0) add(heap_.block_starting_at(reader_.field(dict, kDictKeys)), kNoName, Hold::Possible);
    const bool has_names = has_attributes || reader_.field(dict, kSize) <= kMostNamedKeys;
    reader_.for_each_entry(dict, [&](DictEntry entry) {
        if (values == 0) add_object(entry.key, key_, has_attributes ? Hold::Possible : Hold::Certain);
        if (const BlockId value = block_of_object(entry.value); value != kNoBlock)
            add(value, has_names ? name_for_key(entry.key, has_attributes) : any_item_, Hold::Certain);
    });
}

// Each of its blocks has a link, the items and another link.
void ObjectGraph::read_deque(Address deque) {
    constexpr std::uint64_t kItemsOfBlock = 64;
    Address part = reader_.field(deque, kDequeFirstBlock);
    std::uint64_t first = reader_.field(deque, kDequeFirstIndex);
    std::uint64_t left = std::min(reader_.field(deque, kSize), size() * kItemsOfBlock);
    for (; first < kItemsOfBlock && add_storage(part) >= 8 * (kItemsOfBlock + 2); first = 0) {
        const std::uint64_t count = std::min(left, kItemsOfBlock - first);
        add_words(part + 8 * (1 + first), count, 8, any_item_);
        if ((left -= count) == 0) return;
        part = reader_.word(part + 8 * (1 + kItemsOfBlock));
    }
}

// Records and numpy's own strings may have pointers anywhere.
void ObjectGraph::read_numpy_array(Address array) {
    constexpr std::uint64_t kOwnsData = 4;
    const Address data_type = reader_.field(array, kNumpyDataType);
    const Address data = reader_.field(array, kNumpyData);
    const char kind = static_cast<char>(reader_.field(data_type, kNumpyKind) & 0xFF);
    add_storage(reader_.field(array, kNumpyDimensions));
    add_object(reader_.field(array, kNumpyBase), names_.id_of(".base"));
    add_object(data_type, names_.id_of(".dtype"), Hold::Possible);
    add(heap_.block_at(reader_.field(array, kNumpyBufferInfo)), kNoName, Hold::Possible);
    if ((reader_.field(array, kNumpyFlags) & kOwnsData) == 0) return;
    if (kind == 'V' || kind == 'T') return add(heap_.block_at(data), buffer_, Hold::Certain);
    const std::uint64_t bytes = add_storage(data, buffer_);
    if (kind == 'O') add_words(data, bytes / 8, 8, any_item_);
}

// The first name of a target is the one that is shown.
void ObjectGraph::read_function(BlockId block) {
    const Address function = object_in(block);
    const ObjectLayout& layout = reader_.layout();
    add_object(reader_.field(function, layout.function_defaults), names_.id_of(".__defaults__"));
    add_object(reader_.field(function, layout.function_defaults + 8), names_.id_of(".__kwdefaults__"));
    if (const Address closure = reader_.field(function, layout.function_defaults + 16);
        is_owner_alive_ && reader_.is(closure, ObjectKind::Tuple)) {
        const std::vector<std::string>& names = reader_.code(reader_.field(function, layout.function_code)).variables;
        const std::uint64_t count = std::min<std::uint64_t>(reader_.field(closure, kSize), names.size());
        for (unsigned index = 0; index < count; ++index)
            if (const BlockId cell = block_of_object(reader_.field(closure, layout.tuple_items + 8 * index));
                cell != kNoBlock)
                add(content_of_cell(cell), names_.id_of("nonlocal " + names[names.size() - count + index]),
                    Hold::Certain);
    }
    read_fields(block, kHeaderBytes);
}

void ObjectGraph::read_frame(Address frame) {
    const ObjectLayout& layout = reader_.layout();
    for_each_variable(frame, [&](const std::string& name, BlockId block) {
        add(block, names_.id_of("local " + name), Hold::Certain);
    });
    for_each_stacked_value(frame,
                           [&](Address, BlockId block) { add(block, names_.id_of("temporary"), Hold::Possible); });
    for (const unsigned offset :
         {static_cast<unsigned>(reader_.stack_layout().frame_code), layout.frame_globals, layout.frame_names})
        add_object(reader_.frame_word(frame + offset), kNoName, Hold::Possible);
}

// Since 3.11 it has the variables only once the call has ended.
void ObjectGraph::read_frame_object(BlockId block) {
    if (!is_owner_alive_) return;
    const Address object = object_in(block);
    const bool is_frame = reader_.version() < 11;
    const Address frame = is_frame ? object : reader_.field(object, kFrameObjectFrame);
    if (frame >= object && frame < end_of(block)) read_frame(frame);
    add_object(is_frame ? reader_.word(frame + reader_.stack_layout().frame_previous)
                        : reader_.field(object, kFrameObjectCaller),
               names_.id_of(".f_back"), Hold::Possible);
}

// One that has ended leaves its variables as they were.
void ObjectGraph::read_generator(Address generator) {
    constexpr std::uint8_t kCleared = 4;
    const ObjectLayout& layout = reader_.layout();
    const Address frame = generator + layout.generator_frame;
    if (reader_.version() < 11) {
        add_object(reader_.word(frame), kNoName, Hold::Part);
    } else if (reader_.byte(frame - 5) != kCleared && is_owner_alive_) {
        read_frame(frame);
    }
    add_object(reader_.field(generator, layout.generator_name + 8), names_.id_of("exception"), Hold::Possible);
}

void ObjectGraph::read_other_block(BlockId block, ProcessMemory& memory) {
    const Address start = heap_.blocks[block].address;
    const Extent extent{start, start + heap_.blocks[block].bytes};
    Address last = 0;
    const auto add_word = [&](Address word) {
        const BlockId target = heap_.block_at(word);
        if (target == kNoBlock || target == block || std::exchange(last, word) == word) return;
        if (type_of(target) == nullptr || word >= object_in(target)) add_possible(target, word);
    };
    if (extent.size() <= CachedMemory::kLineBytes) {
        for (Address at = (start + 7) / 8 * 8; at + 8 <= extent.end; at += 8) add_word(reader_.word(at));
    } else {
        std::uint64_t touched_bytes = 0;
        memory.for_each_piece(extent, [&](Address, std::span<const Address> words) {
            touched_bytes += words.size_bytes();
            std::ranges::for_each(words, add_word);
        });
        nodes_[block].is_hardly_touched = touched_bytes < extent.size() / 8;
    }
}

}  // namespace mc::native
