#include "census/reduce/wire.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>

#include "census/profile/schema.hpp"

// The long tables go as one block of bytes.
BOOST_IS_BITWISE_SERIALIZABLE(mc::census::Stack)

namespace mc::census {
namespace {

template <class Archive, class T>
void archive_member(Archive& archive, T& member) {
    archive& member;
}

template <class Archive, class T>
void archive_member(Archive& archive, std::optional<T>& member) {
    bool is_set = member.has_value();
    T value = member.value_or(T{});
    archive& is_set& value;
    if constexpr (Archive::is_loading::value) member = is_set ? std::optional(value) : std::nullopt;
}

template <class Record>
std::string save_archive(const Record& record) {
    std::ostringstream stream;
    boost::archive::binary_oarchive(stream, boost::archive::no_codecvt) << record;
    return std::move(stream).str();
}

template <class Record>
Record load_archive(const std::string& bytes) {
    std::istringstream stream(bytes);
    Record record;
    boost::archive::binary_iarchive(stream, boost::archive::no_codecvt) >> record;
    return record;
}

}  // namespace

// Boost finds this by argument-dependent lookup.
template <class Archive, HasSchema Record>
void serialize(Archive& archive, Record& record, const unsigned /*version*/) {
    Schema<Record>::visit(record, [&](int /*number*/, auto& member) { archive_member(archive, member); });
}

std::string to_wire(const Keys& keys) { return save_archive(keys); }
std::string to_wire(const Roster& roster) { return save_archive(roster); }

Keys keys_from_wire(const std::string& bytes) { return load_archive<Keys>(bytes); }
Roster roster_from_wire(const std::string& bytes) { return load_archive<Roster>(bytes); }

}  // namespace mc::census
