// The work that lies between a message's arrival and the reply. It is inlined in the hooks, since a further frame
// would show in the ping-pong of bench/mpi-calls. The rest of these calls' work is in recorder.cpp.
//
// Note [A repeated send]
// What we do before a send delays its message, and what we do after it does not. So a send that has come from one stack
// many times running, and now comes from the same line and depth, goes first, and its stack is checked afterwards.
// Until then the monitor is shown the usual one.
//
// Note [A usual receive]
// Whatever is done after a message has come delays the reply. So a receive from one rank with one tag finds what it
// will add to beforehand.
#pragma once

#include <cstdint>

#include "native/preload/mpi/recorded_call.hpp"

#pragma GCC visibility push(hidden)

namespace mc::native {

struct Hook {
    std::uint32_t number;
    int (*function)(MC_WORDS(Word));
};

// What a hook was given. An Invocation takes longer to make.
struct FewWords {
    // The words that these calls lack may be anything. A stack has the hook's first instruction, whichever way it went.
    [[gnu::always_inline]] Invocation invocation_of(MpiCallId id, const void* frame = nullptr) const {
        return {MC_FEW_WORDS(), a, a, a, a, a, a, id, hook.number, frame, reinterpret_cast<char*>(hook.function) + 1};
    }

    Word a, b, c, d, e, f, g;
    Hook hook;
};

struct ReceiveCounts {
    MpiSite* site;
    MpiMessageCount* messages;  // Null if it is no usual receive.
};

// The hook itself calls each of these.
template <MpiCallId Id>
int record_send_in_full(const FewWords& given, SendOrigin origin);
template <MpiCallId Id>
int finish_repeated_send(Hook hook, const CallMark& mark, int error);
int record_receive_in_full(const FewWords& given);
ReceiveCounts prepare_usual_receive(const FewWords& given);
int finish_unusual_receive(const FewWords& given, const CallMark& mark, int error);

// `line` is where the hook returns to. Only the program's own call can come from the same place as its last.
template <MpiCallId Id>
[[gnu::always_inline]] inline int record_send(MC_FEW_WORDS(Word), Hook hook, const void* line) {
    CallMark mark;
    const SendOrigin origin{&mark, line};
    Caller* const caller = own_caller;
    if (caller == nullptr || caller->last_send.trusted != origin || shared_state() == nullptr ||
        call_count(*caller) % 2 != 0 || may_types_be_freed_meanwhile()) [[unlikely]]
        return record_send_in_full<Id>({MC_FEW_WORDS(), hook}, origin);
    const Invocation invocation = FewWords{MC_FEW_WORDS(), hook}.invocation_of(Id);
    MpiThreadRecord& record = caller->slot->mpi;
    record.envelope = envelope_of(invocation, mpi_call(Id));
    caller->last_send.count = b;
    caller->last_send.type = c;
    if (Id == MpiCallId::Isend) caller->last_send.request = g;
    enter_call(*caller, mark);
    show_start(record, Id, caller->last_send.site, read_ticks(true));
    return finish_repeated_send<Id>(hook, mark, invocation.with_few_words());
}

[[gnu::always_inline]] inline int record_receive(MC_FEW_WORDS(Word), Hook hook) {
    const FewWords given{MC_FEW_WORDS(), hook};
    const ReceiveCounts counts = prepare_usual_receive(given);
    if (counts.messages == nullptr) [[unlikely]]
        return record_receive_in_full(given);
    CallMark mark;
    enter_call(*own_caller, mark);
    show_start(own_caller->slot->mpi, MpiCallId::Recv, own_caller->slot->mpi.site, read_ticks(true));
    const int error = given.invocation_of(MpiCallId::Recv).with_few_words();
    const std::uint64_t end = read_ticks(true);
    Caller* const caller = caller_with(mark);
    if (caller == nullptr || has_failed(*caller, error) || may_calls_overlap.load(std::memory_order_relaxed))
        [[unlikely]]
        return finish_unusual_receive(given, mark, error);
    const std::uint64_t start = caller->slot->mpi.start;
    leave_call(*caller);
    add_call(*counts.site, start, end);
    ++counts.messages->received;
    return 0;
}

}  // namespace mc::native

#pragma GCC visibility pop
