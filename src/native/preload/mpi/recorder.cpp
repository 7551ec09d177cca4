#include "native/preload/mpi/recorder.hpp"

#include <algorithm>
#include <utility>

#include "native/preload/mpi/quick_calls.hpp"
#include "native/preload/mpi/recorded_call.hpp"
#include "native/preload/tracker/threads.hpp"

namespace mc::native {

namespace {

std::atomic<bool> has_second_caller_or_session = false;

// Null for a thread of MPI's own, or if there is no room.
[[gnu::noinline]] Caller* add_caller() {
    static constinit std::atomic<bool> has_first = false;
    own_storage();
    Thread* const slot = this_thread.slot;
    if (slot == nullptr || slot->is_of_mpi) return nullptr;
    MpiThreadRecord& record = slot->mpi;
    if (record.own_state.start == 0) record.own_state = extent_of(map_table<Caller>(1));
    if (record.own_state.start == 0) return nullptr;
    if (has_first.exchange(true)) may_calls_overlap = has_second_caller_or_session = true;
    own_caller = reinterpret_cast<Caller*>(record.own_state.start);
    own_caller->slot = slot;
    own_caller->failed_call = 0;
    own_caller->last_send = {};
    own_caller->polls = {};
    own_caller->sites.forget_all();
    record.call = MpiCallId::None;
    record.polling.is_idle = false;
    record.thread = slot->id.load();
    return own_caller;
}

// An error handler may throw or jump out of a call. A call that is really inside another is deeper in the stack, and
// finds the outer one's mark as it was.
bool is_abandoned(const Caller& caller, const CallMark* own_mark) {
    constexpr std::uintptr_t kSameStackBytes = std::uintptr_t{1} << 16;
    const auto outer = reinterpret_cast<std::uintptr_t>(caller.mark);
    const auto own = reinterpret_cast<std::uintptr_t>(own_mark);
    return own >= outer || (outer - own < kSameStackBytes && *caller.mark != mark_of(caller));
}

// It comes from MPI itself or from a callback of the program's, which may free what the program made.
[[gnu::noinline]] int make_inner_call(const Invocation& invocation) {
    const MpiCall& call = invocation.call;
    const bool is_followed =
        !this_thread.is_busy && shared_state() != nullptr && own_caller != nullptr &&
        own_caller->slot->mpi.call != MpiCallId::None && abi.is_known() &&
        (call.action == MpiAction::Decode || (call.object && call.object_kind != MpiObject::Request));
    if (!is_followed) return invocation();
    const HeldHandle freed = frees(call) ? object_of(invocation) : HeldHandle{};
    const std::uint64_t serial = handles.serial();
    const int error = invocation();
    if (has_failed(*own_caller, error)) return error;
    if (call.action == MpiAction::Decode) {
        add_decoded_types(invocation, kNoIndex);
    } else if (const RecordsLock lock; frees(call)) {
        release(freed, serial);
    } else if (call.object_kind == MpiObject::Group) {
        add_inner_reference(object_of(invocation));
    }
    return error;
}

template <MpiCallId Id>
int record(Invocation& invocation) {
    const InsideCall inside;
    Caller* const caller = inside.caller();
    if (caller == nullptr) [[unlikely]]
        return make_inner_call(invocation);
    if ((Id == MpiCallId::None || mpi_call(Id).is_poll) && caller->polls.is_measuring())
        caller->polls.note_entry(ticks_now());
    const std::uint32_t site = caller->sites.site_of(invocation);
    if (site == kNoIndex) [[unlikely]]
        return invocation();
    RecordedCall<Id> call(invocation, *caller);
    call.start(site);
    const int error = Id == MpiCallId::None || Id == MpiCallId::Sendrecv ? invocation() : invocation.with_few_words();
    if (inside.is_current()) [[likely]]
        call.finish(error, ticks_now());
    return error;
}

bool is_between_calls(const Caller* caller) {
    return caller != nullptr && !this_thread.is_busy && shared_state() != nullptr && call_count(*caller) % 2 == 0;
}

// See Note [A repeated send].
void note_send(SendOrigin origin) {
    constexpr std::uint32_t kRepeatsTrusted = 100;
    Caller* const caller = own_caller;
    if (!is_between_calls(caller) || !records->uses_counter) return;
    const std::uint32_t site = caller->slot->mpi.site;
    const std::uint32_t repeats =
        caller->last_send.site == site ? std::min(caller->last_send.repeats + 1, kRepeatsTrusted) : 0;
    caller->last_send = {repeats == kRepeatsTrusted ? origin : SendOrigin{}, site, repeats};
}

}  // namespace

InsideCall::InsideCall() {
    if (this_thread.is_busy || shared_state() == nullptr || records == nullptr) [[unlikely]]
        return;
    Caller* const caller = own_caller != nullptr ? own_caller : add_caller();
    if (caller == nullptr) [[unlikely]]
        return;
    if (call_count(*caller) % 2 != 0) [[unlikely]] {
        if (!is_abandoned(*caller, &mark_)) return;
        leave_call(*caller);
    }
    enter_call(*caller, mark_);
    caller_ = caller;
}

InsideCall::InsideCall(MpiCallId untimed) : InsideCall() {
    if (caller_ == nullptr) return;
    caller_->polls.note_progress(caller_->slot->mpi.polling);
    caller_->slot->mpi.call = untimed;
}

InsideCall::~InsideCall() {
    if (is_current()) leave_call(*caller_);
}

bool InsideCall::is_current() const { return caller_ != nullptr && caller_with(mark_) != nullptr; }

void open_mpi_records(const LoadedModule& mpi) {
    choose_abi(mpi);
    records = &shared_state()->mpi;
    records->constants = static_cast<const MpiConstants&>(abi);
    records->is_open = true;
    handles.show_in(records->handle_table);
    prepare_for_polling();
}

void note_world_started() {
    if (!abi.is_known()) return;
    const int rank = answer_of(-1, abi.ask.rank, abi.world);
    const int size = answer_of(0, abi.ask.size, abi.world);
    if (rank < 0 || size == 0) return;
    shared_state()->mpi_rank = rank;
    shared_state()->mpi_size = size;
    // MPI_THREAD_MULTIPLE is 3 or more in every ABI.
    const bool is_multiple = answer_of(3, abi.ask.thread_level) >= 3;
    const RecordsLock lock;
    add_predefined_contexts(rank, size);
    may_calls_overlap = is_multiple || has_second_caller_or_session;
}

void note_session_starting() { may_calls_overlap = has_second_caller_or_session = true; }

[[gnu::flatten]] int record_call(Invocation& invocation) { return record<MpiCallId::None>(invocation); }

template <MpiCallId Id>
[[gnu::flatten, gnu::hot]] int record_frequent_call(MC_FEW_WORDS(Word), std::uint32_t hook) {
    Invocation invocation(MC_FEW_WORDS(), a, a, a, a, a, a, Id, hook, __builtin_frame_address(0),
                          __builtin_return_address(0));
    return record<Id>(invocation);
}

#define MC_ROW(NAME) template int record_frequent_call<MpiCallId::NAME>(MC_FEW_WORDS(Word), std::uint32_t);
MC_FREQUENT_MPI_CALLS(MC_ROW)
#undef MC_ROW

[[gnu::flatten, gnu::hot]] int record_sendrecv(MC_WORDS(Word), std::uint32_t hook) {
    Invocation invocation(MC_WORDS(), MpiCallId::Sendrecv, hook, __builtin_frame_address(0),
                          __builtin_return_address(0));
    return record<MpiCallId::Sendrecv>(invocation);
}

template <MpiCallId Id>
[[gnu::flatten]] int record_send_in_full(const FewWords& given, SendOrigin origin) {
    Invocation invocation = given.invocation_of(Id, __builtin_frame_address(0));
    const int error = record<Id>(invocation);
    note_send(origin);
    return error;
}

template <MpiCallId Id>
[[gnu::flatten]] int finish_repeated_send(Hook hook, const CallMark& mark, int error) {
    const std::uint64_t end = ticks_now();
    Caller* const caller = caller_with(mark);
    if (caller == nullptr) return error;
    MpiThreadRecord& record = caller->slot->mpi;
    const LastSend& send = caller->last_send;
    const MpiEnvelope& envelope = record.envelope;
    const auto context = static_cast<Word>(envelope.context);
    Invocation invocation =
        FewWords{0, send.count, send.type, envelope.destination, envelope.send_tag, context, send.request, hook}
            .invocation_of(Id, __builtin_frame_address(0));
    if (const std::uint32_t site = caller->sites.site_of(invocation); site != kNoIndex) record.site = site;
    RecordedCall<Id>(invocation, *caller).finish(error, end);
    leave_call(*caller);
    note_send(send.trusted);
    return error;
}

template int record_send_in_full<MpiCallId::Send>(const FewWords&, SendOrigin);
template int record_send_in_full<MpiCallId::Isend>(const FewWords&, SendOrigin);
template int finish_repeated_send<MpiCallId::Send>(Hook, const CallMark&, int);
template int finish_repeated_send<MpiCallId::Isend>(Hook, const CallMark&, int);

[[gnu::flatten]] int record_receive_in_full(const FewWords& given) {
    Invocation invocation = given.invocation_of(MpiCallId::Recv, __builtin_frame_address(0));
    return record<MpiCallId::Recv>(invocation);
}

[[gnu::flatten]] ReceiveCounts prepare_usual_receive(const FewWords& given) {
    if (!is_between_calls(own_caller) || !abi.is_known() || may_calls_overlap || !records->uses_counter) return {};
    Caller& caller = *own_caller;
    MpiThreadRecord& record = caller.slot->mpi;
    const Invocation invocation = given.invocation_of(MpiCallId::Recv, __builtin_frame_address(0));
    record.envelope = envelope_of(invocation, mpi_call(MpiCallId::Recv));
    record.request_count = 0;
    record.site = caller.sites.site_of(invocation);
    if (record.site == kNoIndex) return {};
    caller.polls.note_progress(record.polling);
    return {&records->sites.entries[record.site], expected_count(record.envelope)};
}

int finish_unusual_receive(const FewWords& given, const CallMark& mark, int error) {
    Caller* const caller = caller_with(mark);
    if (caller == nullptr) return error;
    Invocation invocation = given.invocation_of(MpiCallId::Recv);
    RecordedCall<MpiCallId::Recv>(invocation, *caller).finish(error, ticks_now());
    leave_call(*caller);
    return error;
}

void note_error_raised() {
    if (own_caller != nullptr && shared_state() != nullptr) own_caller->failed_call = call_count(*own_caller);
}

int yield_between_polls(int (*yield)()) {
    Caller* const caller = own_caller;
    if (caller == nullptr || !caller->polls.is_measuring() || shared_state() == nullptr || call_count(*caller) % 2 != 0)
        return yield();
    const std::uint64_t start = ticks_now();
    const int result = yield();
    caller->polls.note_yield(ticks_now() - start);
    return result;
}

}  // namespace mc::native
