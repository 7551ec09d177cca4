#include "supervisor/messages.hpp"

#include "census/store/protobuf.hpp"

namespace mc::census {

template <>
struct Schema<Communicator> {
    static void visit(auto& communicator, auto&& field) {
        field(1, communicator.id);
        field(2, communicator.name);
        field(3, communicator.members);
        field(4, communicator.collectives);
        field(5, communicator.last_collective);
    }
};

template <>
struct Schema<Operation> {
    static void visit(auto& operation, auto&& field) {
        field(1, operation.kind);
        field(2, operation.call);
        field(3, operation.communicator);
        field(4, operation.peer);
        field(5, operation.tag);
        field(6, operation.number);
    }
};

template <>
struct Schema<Wait> {
    static void visit(auto& wait, auto&& field) {
        field(1, wait.call);
        field(2, wait.needs_all);
        field(3, wait.is_polling);
        field(4, wait.operations);
    }
};

template <>
struct Schema<MessageCount> {
    static void visit(auto& count, auto&& field) {
        field(1, count.communicator);
        field(2, count.peer);
        field(3, count.tag);
        field(4, count.sent);
        field(5, count.received);
    }
};

template <>
struct Schema<RankWaits> {
    static void visit(auto& rank, auto&& field) {
        field(1, rank.waits);
        field(2, rank.pending);
        field(3, rank.messages);
        field(4, rank.has_all_messages);
        field(5, rank.communicators);
    }
};

template <>
struct Schema<supervisor::FailedAllocation> {
    static void visit(auto& allocation, auto&& field) {
        field(1, allocation.bytes);
        field(2, allocation.stack);
        field(3, allocation.age_nanoseconds);
    }
};

template <>
struct Schema<supervisor::MergeRecord> {
    static void visit(auto& merge, auto&& field) {
        field(1, merge.id);
        field(2, merge.unwritten);
        field(3, merge.summary);
    }
};

template <>
struct Schema<supervisor::WorldPosition> {
    static void visit(auto& position, auto&& field) {
        field(1, position.rank);
        field(2, position.size);
    }
};

template <>
struct Schema<supervisor::Registration> {
    static void visit(auto& registration, auto&& field) {
        field(1, registration.rank);
        field(2, registration.is_rank_from_mpi);
        field(3, registration.profile_path);
    }
};

template <>
struct Schema<supervisor::ThreadStack> {
    static void visit(auto& stack, auto&& field) { field(1, stack.calls); }
};

template <>
struct Schema<supervisor::StackSample> {
    static void visit(auto& sample, auto&& field) {
        field(1, sample.threads);
        field(2, sample.thread_dump);
        field(3, sample.interpreted);
        field(4, sample.waits);
    }
};

template <>
struct Schema<supervisor::FailureRecord> {
    static void visit(auto& record, auto&& field) {
        field(1, record.cause);
        field(2, record.exit_status);
        field(3, record.stack);
        field(4, record.thread_dump);
        field(5, record.is_mpi_error);
    }
};

template <>
struct Schema<supervisor::ReportRequest> {
    static void visit(auto& request, auto&& field) {
        field(1, request.id);
        field(2, request.kind);
        field(3, request.headline);
        field(4, request.exit_status);
        field(5, request.grace_ms);
        field(6, request.timeout_ms);
    }
};

template <>
struct Schema<supervisor::RankReport> {
    static void visit(auto& report, auto&& field) {
        field(1, report.request);
        field(2, report.rank);
        field(3, report.host);
        field(4, report.failure);
        field(5, report.sample);
        field(6, report.state);
        field(7, report.profile);
        field(8, report.is_profile_whole);
        field(9, report.is_profile_written);
        field(10, report.has_warned);
        field(11, report.has_ended_well);
        field(12, report.failed_allocation);
    }
};

template <>
struct Schema<supervisor::Stall> {
    static void visit(auto& stall, auto&& field) {
        field(1, stall.rank);
        field(2, stall.progress);
    }
};

template <>
struct Schema<supervisor::MemoryHolder> {
    static void visit(auto& holder, auto&& field) {
        field(1, holder.bytes);
        field(2, holder.stack);
    }
};

template <>
struct Schema<supervisor::RankStatus> {
    static void visit(auto& status, auto&& field) {
        field(1, status.request);
        field(2, status.rank);
        field(3, status.host);
        field(4, status.state);
        field(5, status.has_finished);
        field(6, status.sample);
        field(7, status.resident_bytes);
        field(8, status.peak_resident_bytes);
        field(9, status.allowed_bytes);
        field(10, status.bytes_per_second);
        field(11, status.run_nanoseconds);
        field(12, status.mpi_nanoseconds);
        field(13, status.holders);
        field(14, status.are_holders_resident);
    }
};

template <>
struct Schema<supervisor::NodeMessage> {
    static void visit(auto& notice, auto&& field) {
        field(1, notice.reports);
        field(2, notice.stalls);
        field(3, notice.statuses);
    }
};

}  // namespace mc::census

namespace mc::supervisor {

template <class Record>
std::string encode_message(const Record& record) {
    return census::protobuf::encode(record);
}

template <class Record>
std::optional<Record> decode_message(std::string_view body) {
    try {
        return census::protobuf::decode<Record>(body);
    } catch (const census::protobuf::Malformed&) {
        return std::nullopt;
    }
}

std::string renumbered_profile(const std::string& profile, Rank rank) {
    std::optional<census::RawProfile> decoded =
        profile.empty() ? std::nullopt : decode_message<census::RawProfile>(profile);
    if (!decoded) return profile;
    decoded->totals.rank = rank;
    return encode_message(*decoded);
}

template std::string encode_message(const WorldPosition&);
template std::string encode_message(const Registration&);
template std::string encode_message(const StackSample&);
template std::string encode_message(const FailureRecord&);
template std::string encode_message(const ReportRequest&);
template std::string encode_message(const RankReport&);
template std::string encode_message(const Stall&);
template std::string encode_message(const RankStatus&);
template std::string encode_message(const FailedAllocation&);
template std::string encode_message(const MergeRecord&);
template std::string encode_message(const NodeMessage&);
template std::string encode_message(const census::RawProfile&);
template std::optional<WorldPosition> decode_message(std::string_view);
template std::optional<Registration> decode_message(std::string_view);
template std::optional<NodeMessage> decode_message(std::string_view);
template std::optional<StackSample> decode_message(std::string_view);
template std::optional<FailureRecord> decode_message(std::string_view);
template std::optional<ReportRequest> decode_message(std::string_view);
template std::optional<RankReport> decode_message(std::string_view);
template std::optional<Stall> decode_message(std::string_view);
template std::optional<RankStatus> decode_message(std::string_view);
template std::optional<census::RawProfile> decode_message(std::string_view);
template std::optional<FailedAllocation> decode_message(std::string_view);
template std::optional<MergeRecord> decode_message(std::string_view);

}  // namespace mc::supervisor
