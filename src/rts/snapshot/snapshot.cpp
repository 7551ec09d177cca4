#include "rts/snapshot/snapshot.hpp"

#include <algorithm>
#include <utility>

#include "census/store/wire_format.hpp"

namespace mc::rts::snapshot {
namespace {

// A pointer is stored as its distance from the object, plus one so that 0 is null. Most take one byte.
std::uint64_t encode_pointer(ObjectId from, ObjectId to) {
    return to == kNoObject ? 0 : 1 + census::protobuf::to_zigzag(std::int64_t{to} - std::int64_t{from});
}

// Throws `census::protobuf::Malformed` at whatever is malformed.
class Decoder {
public:
    Decoder(const std::string& encoded, std::size_t offset) : rest_(std::string_view(encoded).substr(offset)) {}

    std::size_t remaining() const { return rest_.size(); }

    std::uint32_t index() { return static_cast<std::uint32_t>(at_most(UINT32_MAX)); }

    void read(ObjectId id, Object& object) {
        object.shape = index();
        object.stack = index();
        object.size_bytes = number();
        object.pointers.resize(count());
        for (ObjectId& pointer : object.pointers) pointer = pointer_from(id);
        object.words.resize(count());
        for (std::uint64_t& word : object.words) word = number();
        const std::size_t size = count();
        object.bytes = census::protobuf::take_bytes(rest_, size);
    }

private:
    std::uint64_t number() { return census::protobuf::take_varint(rest_); }

    static std::uint64_t checked(std::uint64_t value, std::uint64_t limit) {
        if (value > limit) throw census::protobuf::Malformed();
        return value;
    }

    std::uint64_t at_most(std::uint64_t limit) { return checked(number(), limit); }

    // Of things that take at least a byte each, so damage cannot ask for much memory.
    std::size_t count() {
        const std::uint64_t value = number();
        return checked(value, remaining());
    }

    ObjectId pointer_from(ObjectId id) {
        const std::uint64_t stored = number();
        if (stored == 0) return kNoObject;
        const auto distance = static_cast<std::uint64_t>(census::protobuf::from_zigzag(stored - 1));
        return static_cast<ObjectId>(checked(id + distance, UINT32_MAX));
    }

    std::string_view rest_;
};

}  // namespace

void encode_object(std::string& encoded, ObjectId id, const Object& object) {
    const auto add = [&](std::uint64_t number) { census::protobuf::add_varint(encoded, number); };
    add(object.shape);
    add(object.stack);
    add(object.size_bytes);
    add(object.pointers.size());
    for (const ObjectId pointer : object.pointers) add(encode_pointer(id, pointer));
    add(object.words.size());
    for (const std::uint64_t word : object.words) add(word);
    add(object.bytes.size());
    encoded += object.bytes;
}

census::Result<Snapshot> Snapshot::assemble(Heading heading, Tables tables, std::string encoded_objects) {
    Snapshot snapshot;
    snapshot.heading_ = std::move(heading);
    snapshot.tables_ = std::move(tables);
    snapshot.encoded_ = std::move(encoded_objects);
    try {
        if (!snapshot.index_objects()) return census::Problem{"an object does not agree with the tables"};
    } catch (const census::protobuf::Malformed&) {
        return census::Problem{"an object is malformed"};
    }
    if (!snapshot.are_tables_sound()) return census::Problem{"its tables do not agree"};
    return snapshot;
}

bool Snapshot::index_objects() {
    std::vector<std::size_t> pointer_counts;
    for (const Shape& shape : tables_.shapes) {
        pointer_counts.push_back(static_cast<std::size_t>(std::ranges::count_if(shape.fields, &Field::is_pointer)));
    }
    Decoder decoder(encoded_, 0);
    Object object;
    ObjectId highest = kNoObject;
    while (decoder.remaining() != 0 && last_id() < INT32_MAX) {
        offsets_.push_back(encoded_.size() - decoder.remaining());
        decoder.read(last_id(), object);
        if (object.shape >= tables_.shapes.size() || object.stack >= tables_.stacks.size()) return false;
        const std::size_t pointer_count = pointer_counts[object.shape];
        const std::size_t word_count = shape_of(object).fields.size() - pointer_count;
        if (object.pointers.size() < pointer_count || object.words.size() < word_count) return false;
        for (const ObjectId pointer : object.pointers) highest = std::max(highest, pointer);
    }
    return decoder.remaining() == 0 && highest <= last_id();
}

bool Snapshot::are_tables_sound() const {
    for (std::size_t index = 1; index < tables_.stacks.size(); ++index) {
        if (tables_.stacks[index].parent >= index) return false;
    }
    const auto exists = [&](ObjectId id) { return id != kNoObject && id <= last_id(); };
    const auto is_sound = [&](const ThreadEntry& thread) {
        return exists(thread.object) && std::ranges::all_of(thread.chunks, exists) && thread.exception <= last_id() &&
               thread.unwound <= last_id();
    };
    return std::ranges::all_of(tables_.roots, exists, &Root::object) &&
           std::ranges::all_of(tables_.globals, exists, &Global::object) &&
           std::ranges::all_of(tables_.threads, is_sound);
}

Object Snapshot::object(ObjectId id) const {
    Object object;
    read(id, object);
    return object;
}

void Snapshot::read(ObjectId id, Object& object) const { Decoder(encoded_, offsets_[id - 1]).read(id, object); }

const Shape& Snapshot::shape_of(ObjectId id) const {
    return tables_.shapes[Decoder(encoded_, offsets_[id - 1]).index()];
}

}  // namespace mc::rts::snapshot
