#include "native/preload/mpi/recorder.hpp"

#include <algorithm>
#include <utility>

#include "native/preload/mpi/recorded_call.hpp"
#include "native/preload/tracker/threads.hpp"

namespace mc::native {

namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local Caller* own_caller = nullptr;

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
bool is_abandoned(const Caller& caller, const volatile std::uint64_t* own_mark) {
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

// Note [A repeated send]
// What we do before a send delays its message, and what we do after it does not. So a send that has come from one stack
// many times running, and now comes from the same line and depth, goes first, and its stack is checked afterwards.
// Until then the monitor is shown the usual one.
constexpr std::uint32_t kRepeatsTrusted = 100;

constexpr bool is_send(MpiCallId id) { return id == MpiCallId::Send || id == MpiCallId::Isend; }

bool is_between_calls(const Caller* caller) {
    return caller != nullptr && !this_thread.is_busy && shared_state() != nullptr && call_count(*caller) % 2 == 0;
}

bool is_repeated_send(const Caller* caller, const void* frame, const void* line) {
    return is_between_calls(caller) && caller->last_send.repeats >= kRepeatsTrusted && caller->last_send.line == line &&
           caller->last_send.frame == frame && !may_types_be_freed_meanwhile();
}

void note_send(const void* frame, const void* line) {
    Caller* const caller = own_caller;
    if (!is_between_calls(caller) || !records->uses_counter) return;
    const std::uint32_t site = caller->slot->mpi.site;
    const std::uint32_t repeats = caller->last_send.site == site ? caller->last_send.repeats + 1 : 0;
    caller->last_send = {frame, line, site, std::min(repeats, kRepeatsTrusted)};
}

// What the hook of a frequent call was given. An Invocation takes longer to make.
struct FewWords {
    // The words that these calls lack may be anything.
    Invocation invocation_of(MpiCallId id) const {
        return {MC_FEW_WORDS(), a, a, a, a, a, a, id, hook, frame, static_cast<const void* const*>(frame)[1]};
    }

    Word a, b, c, d, e, f, g;
    std::uint32_t hook;
    const void* frame;
    const void* line;
};

template <MpiCallId Id>
[[gnu::noinline, gnu::flatten]] int record_in_full(const FewWords& given) {
    Invocation invocation = given.invocation_of(Id);
    const int error = record<Id>(invocation);
    if (is_send(Id)) note_send(given.frame, given.line);
    return error;
}

template <MpiCallId Id>
[[gnu::noinline, gnu::flatten]] int finish_late(const FewWords& given, InsideCall& inside, int error) {
    if (!inside.is_current()) return error;
    const std::uint64_t end = ticks_now();
    Caller& caller = *inside.caller();
    Invocation invocation = given.invocation_of(Id);
    const std::uint32_t site = is_send(Id) ? caller.sites.site_of(invocation) : kNoIndex;
    if (site != kNoIndex) caller.slot->mpi.site = site;
    RecordedCall<Id>(invocation, caller).finish(error, end);
    inside.leave();
    if (is_send(Id)) note_send(given.frame, given.line);
    return error;
}

template <MpiCallId Id>
int record_send(const FewWords& given) {
    const Invocation invocation = given.invocation_of(Id);
    Caller* const caller = own_caller;
    if (!is_repeated_send(caller, given.frame, given.line)) [[unlikely]]
        return record_in_full<Id>(given);
    MpiThreadRecord& record = caller->slot->mpi;
    InsideCall inside(*caller);
    record.envelope = envelope_of(invocation, mpi_call(Id));
    show_start(record, Id, caller->last_send.site, read_ticks(true));
    return finish_late<Id>(given, inside, invocation.with_few_words());
}

// Note [A usual receive]
// Whatever is done after a message has come delays the reply. So a receive from one rank with one tag finds what it
// will add to beforehand.
struct ReceiveCounts {
    MpiSite* site;
    MpiMessageCount* messages;
};

// Null if it is not one.
[[gnu::noinline, gnu::flatten]] ReceiveCounts prepare_usual_receive(const FewWords& given) {
    if (!is_between_calls(own_caller) || !abi.is_known() || may_calls_overlap || !records->uses_counter) return {};
    Caller& caller = *own_caller;
    MpiThreadRecord& record = caller.slot->mpi;
    const Invocation invocation = given.invocation_of(MpiCallId::Recv);
    record.envelope = envelope_of(invocation, mpi_call(MpiCallId::Recv));
    record.request_count = 0;
    record.site = caller.sites.site_of(invocation);
    if (record.site == kNoIndex) return {};
    caller.polls.note_progress(record.polling);
    return {&records->sites.entries[record.site], expected_count(record.envelope)};
}

int record_receive(const FewWords& given) {
    const ReceiveCounts counts = prepare_usual_receive(given);
    if (counts.messages == nullptr) [[unlikely]]
        return record_in_full<MpiCallId::Recv>(given);
    InsideCall inside(*own_caller);
    show_start(own_caller->slot->mpi, MpiCallId::Recv, own_caller->slot->mpi.site, read_ticks(true));
    const int error = given.invocation_of(MpiCallId::Recv).with_few_words();
    if (!inside.is_current() || has_failed(*own_caller, error) || may_calls_overlap.load(std::memory_order_relaxed))
        [[unlikely]]
        return finish_late<MpiCallId::Recv>(given, inside, error);
    const std::uint64_t start = own_caller->slot->mpi.start;
    inside.leave();
    add_call(*counts.site, start, read_ticks(true));
    ++counts.messages->received;
    return 0;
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
        caller->slot->mpi.call = MpiCallId::None;
        step(*caller);
    }
    enter(*caller);
}

void InsideCall::enter(Caller& caller) {
    caller.mark = &mark_;
    mark_ = ~step(caller);
    caller_ = &caller;
}

InsideCall::InsideCall(MpiCallId untimed) : InsideCall() {
    if (caller_ == nullptr) return;
    caller_->polls.note_progress(caller_->slot->mpi.polling);
    caller_->slot->mpi.call = untimed;
}

InsideCall::~InsideCall() {
    if (is_current()) leave();
}

void InsideCall::leave() {
    Thread& slot = *std::exchange(caller_, nullptr)->slot;
    slot.mpi.call.store(MpiCallId::None, std::memory_order_relaxed);
    slot.mpi_calls.store(~mark_ + 1, std::memory_order_release);
}

// The child of a fork in a callback has its parent's records.
bool InsideCall::is_current() const {
    return caller_ != nullptr && caller_ == own_caller && shared_state() != nullptr && mark_ == mark_of(*caller_);
}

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
[[gnu::flatten, gnu::hot]] int record_frequent_call(MC_FEW_WORDS(Word), std::uint32_t hook, const void* line) {
    const FewWords given{MC_FEW_WORDS(), hook, __builtin_frame_address(0), line};
    if constexpr (is_send(Id)) {
        return record_send<Id>(given);
    } else if constexpr (Id == MpiCallId::Recv) {
        return record_receive(given);
    } else {
        Invocation invocation = given.invocation_of(Id);
        return record<Id>(invocation);
    }
}

#define MC_ROW(NAME) template int record_frequent_call<MpiCallId::NAME>(MC_FEW_WORDS(Word), std::uint32_t, const void*);
MC_FREQUENT_MPI_CALLS(MC_ROW)
#undef MC_ROW

[[gnu::flatten, gnu::hot]] int record_sendrecv(MC_WORDS(Word), std::uint32_t hook) {
    Invocation invocation(MC_WORDS(), MpiCallId::Sendrecv, hook, __builtin_frame_address(0),
                          __builtin_return_address(0));
    return record<MpiCallId::Sendrecv>(invocation);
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
