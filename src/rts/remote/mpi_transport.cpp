#include <mpi.h>

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <utility>

#include "mpl/topology.hpp"
#include "rts/remote/pause.hpp"
#include "rts/remote/transport.hpp"

namespace mc::rts::remote {
namespace {

// On MPI_COMM_WORLD, since a communicator of our own would cost a blocking collective. The program has no way to MPI
// but through us.
constexpr int kPacketTag = 7100;
constexpr int kBlockTag = 7101;

bool has_completed(MPI_Request& request) {
    int is_complete = 0;
    MPI_Test(&request, &is_complete, MPI_STATUS_IGNORE);
    return is_complete != 0;
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait, and requests that one function completes.
class MpiTransport final : public Transport {
public:
    MpiTransport() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    Rank rank() const override { return static_cast<Rank>(rank_); }
    std::size_t size() const override { return static_cast<std::size_t>(size_); }

    std::vector<Location> locations() override {
        const mpl::Placement placement = mpl::current_placement();
        const Location here{static_cast<std::int32_t>(std::hash<std::string>()(placement.host)), placement.numa_node};
        std::vector<Location> all(size());
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Iallgather(&here, sizeof here, MPI_BYTE, all.data(), sizeof here, MPI_BYTE, MPI_COMM_WORLD, &request);
        for (const Pause pause; !has_completed(request);) pause.sleep();
        return all;
    }

    Transfer send(Rank to, Packet packet) override {
        auto& [transfer, started] = start();
        started.packet = std::move(packet);
        MPI_Isend(started.packet.data(), static_cast<int>(started.packet.size()), MPI_UINT64_T, static_cast<int>(to),
                  kPacketTag, MPI_COMM_WORLD, &started.request);
        return transfer;
    }

    Transfer send_block(Rank to, std::span<const Word> words) override {
        auto& [transfer, started] = start();
        MPI_Isend(words.data(), static_cast<int>(words.size()), MPI_UINT64_T, static_cast<int>(to), kBlockTag,
                  MPI_COMM_WORLD, &started.request);
        return transfer;
    }

    Transfer receive_block(Rank from, std::span<Word> words) override {
        auto& [transfer, started] = start();
        MPI_Irecv(words.data(), static_cast<int>(words.size()), MPI_UINT64_T, static_cast<int>(from), kBlockTag,
                  MPI_COMM_WORLD, &started.request);
        return transfer;
    }

    std::optional<Delivery> receive() override {
        forget_oldest_done();
        do {
            if (std::optional<Delivery> delivery = take_arrived()) return delivery;
        } while (start_next_arrival());
        return std::nullopt;
    }

    bool is_done(Transfer transfer) override {
        const auto found = started_.find(transfer);
        if (found == started_.end()) return true;
        if (!has_completed(found->second.request)) return false;
        started_.erase(found);
        return true;
    }

    bool is_all_done() override {
        forget_oldest_done();
        return started_.empty();
    }

private:
    struct Started {
        MPI_Request request = MPI_REQUEST_NULL;
        Packet packet;
    };

    struct Arriving {
        MPI_Request request = MPI_REQUEST_NULL;
        Delivery delivery;
    };

    std::pair<const Transfer, Started>& start() {
        forget_oldest_done();
        return *started_.try_emplace(started_.end(), Transfer{++transfer_count_});
    }

    void forget_oldest_done() {
        while (!started_.empty() && has_completed(started_.begin()->second.request)) started_.erase(started_.begin());
    }

    bool start_next_arrival() {
        int is_found = 0;
        MPI_Message message = MPI_MESSAGE_NULL;
        MPI_Status status;
        // A probe that finds nothing drives progress, and only the next one sees what that brought in.
        for (int attempt = 0; attempt < 2 && is_found == 0; ++attempt) {
            MPI_Improbe(MPI_ANY_SOURCE, kPacketTag, MPI_COMM_WORLD, &is_found, &message, &status);
        }
        if (is_found == 0) return false;
        int count = 0;
        MPI_Get_count(&status, MPI_UINT64_T, &count);
        Arriving& arriving = arriving_.emplace_back();
        arriving.delivery = {static_cast<Rank>(status.MPI_SOURCE), Packet(static_cast<std::size_t>(count))};
        MPI_Imrecv(arriving.delivery.packet.data(), count, MPI_UINT64_T, &message, &arriving.request);
        return true;
    }

    // A long packet may still be on its way when a later one is complete.
    std::optional<Delivery> take_arrived() {
        std::vector<Rank> unfinished;
        for (auto arriving = arriving_.begin(); arriving != arriving_.end(); ++arriving) {
            if (std::ranges::count(unfinished, arriving->delivery.from) != 0) continue;
            if (has_completed(arriving->request)) {
                Delivery delivery = std::move(arriving->delivery);
                arriving_.erase(arriving);
                return delivery;
            }
            unfinished.push_back(arriving->delivery.from);
        }
        return std::nullopt;
    }

    int rank_ = 0;
    int size_ = 0;
    std::uint64_t transfer_count_ = 0;
    std::map<Transfer, Started> started_;
    std::list<Arriving> arriving_;
};
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

}  // namespace

std::unique_ptr<Transport> mpi_transport() { return std::make_unique<MpiTransport>(); }

}  // namespace mc::rts::remote
