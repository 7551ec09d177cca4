#include "census/incident/messages.hpp"

#include "census/store/protobuf.hpp"

namespace mc::census {

template <>
struct Schema<WorldPosition> {
    static void visit(auto& position, auto&& field) {
        field(1, position.rank);
        field(2, position.size);
    }
};

template <>
struct Schema<Enrolment> {
    static void visit(auto& enrolment, auto&& field) {
        field(1, enrolment.rank);
        field(2, enrolment.is_rank_from_mpi);
        field(3, enrolment.profile_path);
    }
};

template <>
struct Schema<ThreadStack> {
    static void visit(auto& stack, auto&& field) { field(1, stack.calls); }
};

template <>
struct Schema<Sighting> {
    static void visit(auto& sighting, auto&& field) {
        field(1, sighting.threads);
        field(2, sighting.thread_dump);
        field(3, sighting.interpreted);
    }
};

template <>
struct Schema<LastWords> {
    static void visit(auto& words, auto&& field) {
        field(1, words.cause);
        field(2, words.exit_status);
        field(3, words.stack);
        field(4, words.thread_dump);
        field(5, words.is_mpi_error);
    }
};

template <>
struct Schema<Alarm> {
    static void visit(auto& alarm, auto&& field) {
        field(1, alarm.id);
        field(2, alarm.kind);
        field(3, alarm.headline);
        field(4, alarm.exit_status);
        field(5, alarm.grace_ms);
        field(6, alarm.patience_ms);
    }
};

template <>
struct Schema<Testimony> {
    static void visit(auto& testimony, auto&& field) {
        field(1, testimony.alarm);
        field(2, testimony.rank);
        field(3, testimony.host);
        field(4, testimony.failure);
        field(5, testimony.sighting);
        field(6, testimony.state);
        field(7, testimony.profile);
        field(8, testimony.is_profile_whole);
        field(9, testimony.is_profile_written);
        field(10, testimony.has_warned);
        field(11, testimony.has_ended_well);
    }
};

template <>
struct Schema<Stall> {
    static void visit(auto& stall, auto&& field) {
        field(1, stall.rank);
        field(2, stall.progress);
    }
};

template <>
struct Schema<Notice> {
    static void visit(auto& notice, auto&& field) {
        field(1, notice.testimonies);
        field(2, notice.stalls);
    }
};

template <class Record>
std::string encode_message(const Record& record) {
    return protobuf::encode(record);
}

template <class Record>
std::optional<Record> decode_message(std::string_view body) {
    try {
        return protobuf::decode<Record>(body);
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

std::string renumbered_profile(const std::string& profile, Rank rank) {
    std::optional<RawProfile> decoded = profile.empty() ? std::nullopt : decode_message<RawProfile>(profile);
    if (!decoded) return profile;
    decoded->totals.rank = rank;
    return encode_message(*decoded);
}

template std::string encode_message(const WorldPosition&);
template std::string encode_message(const Enrolment&);
template std::string encode_message(const Sighting&);
template std::string encode_message(const LastWords&);
template std::string encode_message(const Alarm&);
template std::string encode_message(const Testimony&);
template std::string encode_message(const Stall&);
template std::string encode_message(const Notice&);
template std::string encode_message(const RawProfile&);
template std::optional<WorldPosition> decode_message(std::string_view);
template std::optional<Enrolment> decode_message(std::string_view);
template std::optional<Notice> decode_message(std::string_view);
template std::optional<Sighting> decode_message(std::string_view);
template std::optional<LastWords> decode_message(std::string_view);
template std::optional<Alarm> decode_message(std::string_view);
template std::optional<Testimony> decode_message(std::string_view);
template std::optional<Stall> decode_message(std::string_view);

}  // namespace mc::census
