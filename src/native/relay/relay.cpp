// Lends the rank's MPI to its monitor for the reduce. This is the only part of ours in the program that calls MPI.
#include <poll.h>

#include <array>
#include <chrono>
#include <vector>

#include "census/reduce/mpi_collectives.hpp"
#include "mpl/side_stack.hpp"
#include "native/protocol/relay_entry.hpp"
#include "native/protocol/relay_messages.hpp"

namespace mc::native {
namespace {

using namespace std::chrono_literals;

// A peer may need this rank's progress before it can come to vote. That starts after a late rank would have had its no,
// and stops well before any peer's time is up. See Note [No progress once a peer finalises].
constexpr auto kProgressStart = 300ms;
constexpr auto kProgressEnd = 800ms;

template <class T>
void reduce_items(census::Collectives& job, void (census::Collectives::*operation)(std::span<T>), std::string& bytes) {
    std::vector<T> items(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
    (job.*operation)(items);
    bytes = job.is_root() ? as_text(std::span(items)) : "";
}

void carry_out(census::Collectives& job, int socket, Parcel& order) {
    const auto absorb = [&](const std::string& theirs) { send_parcel(socket, Word::Absorb, theirs); };
    const auto emit = [&] {
        send_parcel(socket, Word::Emit);
        return receive_parcel(socket).bytes;
    };
    if (order.word == Word::Barrier) job.barrier();
    if (order.word == Word::Broadcast) job.broadcast(order.bytes);
    if (order.word == Word::Fold) job.fold(absorb, emit);
    if (order.word == Word::MergeFigures) reduce_items(job, &census::Collectives::merge_figures, order.bytes);
    if (order.word == Word::AddUp) reduce_items(job, &census::Collectives::add_up, order.bytes);
    send_parcel(socket, Word::Done, order.bytes);
}

// Says whether all ranks are to reduce. The monitor decides within seconds.
bool awaits_agreement(int socket) {
    send_parcel(socket, Word::Loaded);
    const auto start = std::chrono::steady_clock::now();
    for (pollfd answer{socket, POLLIN, 0}; poll(&answer, 1, 1) <= 0;) {
        const auto waited = std::chrono::steady_clock::now() - start;
        if (waited > kProgressStart && waited < kProgressEnd) census::make_mpi_progress();
    }
    return receive_parcel(socket).word == Word::Agreed;
}

void serve_monitor(census::Collectives& job, int socket) {
    const std::array<std::uint64_t, 2> position{number_of(job.rank()), job.size()};
    send_parcel(socket, Word::Ready, as_text(std::span<const std::uint64_t>(position)));
    for (Parcel order; (order = receive_parcel(socket)).word != Word::Leave;) carry_out(job, socket, order);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] RelayEntry mpicensus_relay;

void mpicensus_relay(int socket) {
    constexpr std::size_t kStackBytes = std::size_t{1} << 20;
    try {
        if (!awaits_agreement(socket)) return;
        mpl::SideStack stack;
        stack.run(kStackBytes, [&] {
            try {
                census::use_borrowed_mpi([&](census::Collectives& job) { serve_monitor(job, socket); },
                                         [&] { stack.abandon(); });
            } catch (const std::exception&) {
                stack.abandon();
            }
        });
    } catch (const std::exception&) {  // The ranks have not agreed, as a rule.
        return;
    }
}

}  // namespace mc::native
