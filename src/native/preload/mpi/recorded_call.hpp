// What is counted for one call of the program's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "native/preload/mpi/caller.hpp"
#include "native/preload/mpi/messages.hpp"
#include "native/preload/mpi/requests.hpp"
#include "native/preload/mpi/sent_bytes.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

inline void release(HeldHandle object, std::uint64_t serial) {
    HandleTable::Entry* const entry = handles.to_release(object.kind, object.handle, object.variable, serial);
    if (entry == nullptr) return;
    if (object.kind == MpiObject::Request) return free_request(*entry);
    if (entry->detail != kNoIndex) free_context(entry->detail);
    drop_object(*entry);
}

inline bool frees(const MpiCall& call) { return call.action == MpiAction::Free || call.action == MpiAction::Close; }

// MPI will report a null pointer.
inline HeldHandle object_of(const Invocation& invocation) {
    const void* const variable = invocation.pointer(invocation.call.object);
    return variable != nullptr ? HeldHandle::at(variable, invocation.call.object_kind) : HeldHandle{};
}

inline MpiEnvelope envelope_of(const Invocation& invocation, const MpiCall& call) {
    return {invocation.handle(call.context, call.context_kind),
            invocation.integer(call.destination),
            invocation.integer(call.send_tag),
            invocation.integer(call.source),
            invocation.integer(call.receive_tag),
            invocation.integer(call.root)};
}

inline void show_start(MpiThreadRecord& record, MpiCallId call, std::uint32_t site, std::uint64_t now) {
    record.site = site;
    record.start = now;
    record.call.store(call, std::memory_order_release);
}

inline void add_call(MpiSite& site, std::uint64_t start, std::uint64_t end) {
    ++site.calls;
    site.ticks += end - std::min(end, start);
}

// An outermost call of the program's. See Note [Calls in progress].
// `Id` is None if it is not a constant.
template <MpiCallId Id>
class RecordedCall {
public:
    RecordedCall(Invocation& invocation, Caller& caller)
        : invocation_(invocation), caller_(caller), record_(caller.slot->mpi) {}

    void start(std::uint32_t site) {
        record_.request_count = 0;
        if (abi.is_known()) [[likely]]
            prepare();
        show_start(record_, invocation_.id, site, ticks_now());
    }

    void finish(int error, std::uint64_t end) {
        const bool is_accepted = !has_failed(caller_, error);
        record_.call.store(MpiCallId::None, std::memory_order_release);
        bool has_progressed = !is_accepted || !call().is_poll || has_found_any();
        const bool is_counted = abi.is_known() && is_accepted && has_progressed;
        if (is_counted) ask_mpi();
        {
            const RecordsLock lock;
            MpiSite& site = records->sites.entries[record_.site];
            add_call(site, record_.start, end);
            if (call().status && requests_.count > 0 && has_progressed) {
                has_progressed = complete_requests(invocation_, requests_, is_accepted) || !call().is_poll;
            } else if (is_counted) {
                count(site);
            } else if (!is_accepted && abi.is_known()) {
                note_failure();
            }
        }
        if (has_progressed) return caller_.polls.note_progress(record_.polling);
        caller_.polls.note_failed_poll(record_, invocation_, requests_, end);
    }

private:
    const MpiCall& call() const { return Id != MpiCallId::None ? mpi_call(Id) : invocation_.call; }

    void prepare() {
        MpiEnvelope& envelope = record_.envelope;
        envelope = envelope_of(invocation_, call());
        if (call().type && may_types_be_freed_meanwhile()) type_size_ = size_of_derived_type(invocation_);
        if (call().requests) {
            copy_requests();
        } else if (call().status && call().action == MpiAction::Transfer) {
            if (is_wildcard(envelope)) lend_statuses(1);
        } else if (frees(call())) {
            requests_.serial = handles.serial();
            envelope.context = object_of(invocation_).handle;
        }
    }

    // MPI overwrites the handles of those that it completes.
    void copy_requests() {
        const int count = call().request_count ? invocation_.integer(call().request_count) : 1;
        const void* const given = call().is_by_value ? nullptr : invocation_.pointer(call().requests);
        if (count <= 0 || (given == nullptr && !call().is_by_value)) return;
        const std::size_t bytes = static_cast<std::size_t>(count) * abi.handle_bytes;
        void* const copy =
            bytes <= record_.requests.size() ? record_.requests.data() : caller_.requests.reserve<std::byte>(bytes);
        if (copy == nullptr) {
            records->has_lost_objects = records->has_lost_operations = true;
            return;
        }
        if (count > 1) {
            std::memcpy(copy, given, bytes);
        } else {
            const MpiHandle only = given != nullptr ? abi.handle_at(given, MpiObject::Request)
                                                    : invocation_.handle(call().requests, MpiObject::Request);
            const auto narrow = static_cast<std::uint32_t>(only);
            abi.is_narrow(MpiObject::Request) ? std::memcpy(copy, &narrow, sizeof narrow)
                                              : std::memcpy(copy, &only, sizeof only);
        }
        requests_ = {copy, static_cast<std::uint32_t>(count), handles.serial()};
        record_.request_count = requests_.count;
        if (call().status && wants_statuses(call())) lend_statuses(requests_.count);
    }

    // Only a status says whose message a wildcard has matched.
    void lend_statuses(std::size_t count) {
        Word& statuses = invocation_.words[call().status.position];
        if (statuses != abi.status_ignore) return;
        if (int* const ours = caller_.statuses.reserve<int>(count * abi.status.size))
            statuses = reinterpret_cast<Word>(ours);
    }

    bool has_found_any() const {
        return call().flag ? *invocation_.pointer<int>(call().flag) != 0
                           : *invocation_.pointer<int>(call().done_count) > 0;
    }

    // See Note [Our own calls].
    void ask_mpi() {
        if (call().type) bytes_ = sent_bytes(invocation_, call(), type_size_);
        if (call().action == MpiAction::Decode) add_decoded_types(invocation_, record_.site);
        if (call().object && call().context && call().action != MpiAction::Duplicate &&
            call().action != MpiAction::Connect)
            ask_for_members();
    }

    // A communicator that descends from a session cannot be compared with MPI_COMM_WORLD.
    void ask_for_members() {
        const MpiHandle communicator = object_of(invocation_).handle;
        const auto is_parent_known = [&] {
            const RecordsLock lock;
            return find_context(MpiObject::Communicator, record_.envelope.context) != nullptr;
        };
        if (communicator != abi.null_communicator && is_parent_known())
            membership_ = membership_of(communicator, caller_.ranks);
    }

    void count(MpiSite& site) {
        const MpiEnvelope& envelope = record_.envelope;
        MpiContext* const context = call().context ? find_context(call().context_kind, envelope.context) : nullptr;
        const std::int32_t world_destination =
            context != nullptr && call().destination ? records->world_rank(context->peers, envelope.destination) : -1;
        if (!call().is_persistent) {
            site.sent_bytes += bytes_;
            count_traffic(world_destination, bytes_);
        }
        if (context != nullptr) count_on(*context);
        if (call().new_request)
            add_request(invocation_, record_.site,
                        {0, invocation_.id, false, false, context != nullptr ? index_of(*context) : 0,
                         context != nullptr ? context->id : 0, envelope, world_destination,
                         context != nullptr ? context->collectives : 0, bytes_});
        if (call().action == MpiAction::Start) site.sent_bytes += start_requests(requests_);
        if (call().action == MpiAction::Cancel && requests_.count > 0) cancel_request(requests_[0]);
        if (call().object) count_object(context);
    }

    void count_on(MpiContext& context) {
        if (call().is_collective()) {
            ++context.collectives;
            context.last_collective = invocation_.id;
        } else if (call().action == MpiAction::Rename) {
            rename_context(context, invocation_.pointer<const char>(call().text));
        } else if (call().action == MpiAction::Transfer && !call().is_persistent) {
            if (call().destination) count_sent(context, record_.envelope);
            const bool has_status = invocation_.word(call().status) != abi.status_ignore;
            if (call().status)
                count_received(context, record_.envelope,
                               has_status ? invocation_.pointer<int>(call().status) : nullptr);
        }
    }

    void count_object(const MpiContext* parent) {
        const auto variable = static_cast<std::uintptr_t>(invocation_.word(call().object));
        if (!frees(call())) {
            const HeldHandle object = object_of(invocation_);
            const bool may_share = object.kind == MpiObject::Group || object.kind == MpiObject::Datatype;
            if (add_object(object, record_.site, may_share) == nullptr || parent == nullptr) return;
            if (call().action != MpiAction::Duplicate && membership_.local.empty()) return;
            const std::uint32_t context = add_context(invocation_, object.handle, *parent, membership_);
            handles.newest(key_kind(object.kind), object.handle)->detail = context;
            return;
        }
        MpiContext* const closed =
            call().is_collective() ? find_context(call().object_kind, record_.envelope.context) : nullptr;
        if (closed != nullptr) count_on(*closed);
        release({call().object_kind, record_.envelope.context, variable}, requests_.serial);
    }

    // A receive that fails, as when it is too short, may have matched a message all the same.
    void note_failure() const {
        if (call().action != MpiAction::Transfer || !call().status) return;
        if (MpiContext* const context = find_context(MpiObject::Communicator, record_.envelope.context))
            context->has_lost_counts = true;
    }

    Invocation& invocation_;
    Caller& caller_;
    MpiThreadRecord& record_;
    std::int64_t type_size_ = -1;
    std::uint64_t bytes_ = 0;
    RequestList requests_;
    Membership membership_;
};

}  // namespace mc::native

#pragma GCC visibility pop
