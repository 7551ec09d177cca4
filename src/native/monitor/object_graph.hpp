// The blocks of a Python process, with the references between them and what the program calls each.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "native/monitor/object_reader.hpp"
#include "native/monitor/scanned_heap.hpp"

namespace mc::native {

using NameId = std::uint32_t;
inline constexpr NameId kNoName = 0;

class NameTable {
public:
    NameTable() { id_of(""); }

    NameId id_of(const std::string& name) {
        const auto [place, is_new] = ids_.try_emplace(name, static_cast<NameId>(names_.size()));
        if (is_new) names_.push_back(&place->first);
        return place->second;
    }

    const std::string& operator[](NameId id) const { return *names_[id]; }

private:
    std::unordered_map<std::string, NameId> ids_;
    std::vector<const std::string*> names_;
};

enum class Hold : std::uint8_t {
    Part,      // The target is how its owner is stored, as a list's items or an instance's dict are.
    Certain,   // It is read by the layout of a type, or is the very address of an object.
    Possible,  // A word that may be left over, or a link that says little. It counts only if nothing else holds.
    Faint,     // A word that points far into a block, as any number might. It only keeps that from being lost.
};

struct Reference {
    BlockId target;
    NameId name;  // `.grid`, `[*]`, `local rows`
    Hold hold;
};

// For the items of a container. `['u']` is shown as this if little is held by that name.
inline constexpr const char* kAnyItem = "[*]";

// Note [Early objects]
// The interpreter makes some objects before its allocator has our hooks, and its free lists hand their memory on to the
// program: the user's first list may well be one. So a container that is referred to and was not recorded is added to
// the heap as a block of no bytes.
class ObjectGraph {
public:
    // It reads the recorded objects.
    ObjectGraph(ScannedHeap& heap, ObjectReader& reader, NameTable& names);

    // Reads the other blocks, and the early objects that have been found since. None may be added afterwards.
    void finish(ProcessMemory& memory);

    BlockId size() const { return static_cast<BlockId>(nodes_.size()); }

    // Null unless the block is an object.
    const ObjectType* type_of(BlockId block) const { return nodes_[block].type; }
    Address object_in(BlockId block) const { return heap_.blocks[block].address + nodes_[block].offset; }

    // `kNoBlock` unless an object is at this very address. It may add an early one.
    BlockId block_of_object(Address object);

    // For one that was held a moment ago. Any other early object with no references is taken for free memory.
    void expect_dying(Address object);

    std::span<const Reference> references_of(BlockId block) const {
        return std::span(references_).subspan(nodes_[block].first_reference, nodes_[block].reference_count);
    }

    // Whether it is large, and most of its pages have never been used.
    bool is_hardly_touched(BlockId block) const { return nodes_[block].is_hardly_touched; }

    // `list`, `generator rows_of`, `class Grid`. Only for an object.
    NameId description_of(BlockId block);

    // Calls `visit(name, block)` for a frame's variables, and for the content of those that are cells.
    void for_each_variable(Address frame, auto&& visit) {
        Address slot = frame + reader_.layout().frame_variables;
        for (const std::string& name : reader_.code_of_frame(frame).variables) {
            if (const BlockId block = block_of_object(reader_.frame_word(slot)); block != kNoBlock) {
                visit(name, block);
                if (const BlockId content = content_of_cell(block); content != kNoBlock) visit(name, content);
            }
            slot += sizeof slot;
        }
    }

    // Calls `visit(slot, block)` for its stack of values. The top of that is not known, so some are left over.
    void for_each_stacked_value(Address frame, auto&& visit) {
        const CodeNames& code = reader_.code_of_frame(frame);
        Address slot = frame + reader_.layout().frame_variables + code.variables.size() * sizeof slot;
        for (std::uint32_t index = 0; index < code.stack_size; ++index, slot += sizeof slot)
            if (const BlockId block = block_of_object(reader_.frame_word(slot)); block != kNoBlock) visit(slot, block);
    }

private:
    struct Node {
        const ObjectType* type = nullptr;
        std::uint64_t first_reference = 0;
        std::uint32_t reference_count = 0;
        std::uint8_t offset = 0;  // Of the object in the block.
        bool is_hardly_touched = false;
        bool is_read = false;  // With its owner, or it has no pointers.
        bool has_attributes = false;
    };

    void find_objects();
    void read_new_objects();
    BlockId early_object_at(Address object, bool may_be_dying = false);
    Address end_of(BlockId block) const;
    BlockId content_of_cell(BlockId block);
    NameId name_for_key(Address key, bool is_attribute);

    void add(BlockId target, NameId name, Hold hold);
    void add_possible(BlockId target, Address word);
    void add_object(Address object, NameId name, Hold hold = Hold::Certain);
    std::uint64_t add_storage(Address storage, NameId name = kNoName);
    void add_words(Address start, std::uint64_t count, std::uint64_t stride, NameId name);

    void read_object(BlockId block);
    void read_fields(BlockId block, std::uint64_t first_offset);
    void read_attributes(Address object, const ObjectType& type);
    void read_string(BlockId block);
    void read_dict(Address dict, bool has_attributes);
    void read_deque(Address deque);
    void read_numpy_array(Address array);
    void read_function(BlockId block);
    void read_frame(Address frame);
    void read_frame_object(BlockId block);
    void read_generator(Address generator);
    void read_other_block(BlockId block, ProcessMemory& memory);

    ScannedHeap& heap_;
    ObjectReader& reader_;
    NameTable& names_;
    std::vector<Node> nodes_;
    BlockId read_count_ = 0;
    std::vector<Reference> references_;
    std::unordered_map<Address, BlockId> early_objects_;
    std::unordered_map<Address, NameId> key_names_;  // An attribute's is at an odd address.
    std::unordered_map<const std::string*, NameId> known_names_;
    bool is_owner_alive_ = true;  // The object being read. One that is not may point to what is now another's.
    NameId any_item_, key_, buffer_;
};

}  // namespace mc::native
