// Stand-ins for the clock, the sockets and the job's files. Time passes only when a test says so.
#pragma once

#include <deque>
#include <map>
#include <utility>

#include "supervisor/job_context.hpp"
#include "supervisor/job_storage.hpp"
#include "supervisor/server.hpp"

namespace mc::supervisor {

class SimulatedTime final : public TimeSource {
public:
    static constexpr milliseconds kTick{10};

    Clock::time_point now() const override { return now_; }

    // Calls `step` now and after each tick, until it gives true or `limit` has passed. Gives the milliseconds taken, or
    // `kNever`.
    static constexpr int kNever = -1;
    int until(auto&& step, milliseconds limit = std::chrono::minutes(3)) {
        for (milliseconds taken(0);; taken += kTick, now_ += kTick) {
            if (step()) return static_cast<int>(taken.count());
            if (taken >= limit) return kNever;
        }
    }

    void pass(milliseconds time) { now_ += time; }

private:
    Clock::time_point now_{std::chrono::hours(1)};
};

// A supervisor's end of a connection.
struct SimulatedClient {
    std::vector<mpl::Message> sent;  // And not yet read.
    std::vector<mpl::Message> received;
    bool has_closed = false;

    void send(Topic topic, std::string_view body) {
        sent.push_back({static_cast<std::uint64_t>(topic), std::string(body)});
    }

    std::vector<std::string> bodies(Topic topic) const {
        std::vector<std::string> found;
        for (const mpl::Message& message : received)
            if (topic_of(message) == topic) found.push_back(message.body);
        return found;
    }
};

class SimulatedNetwork {
public:
    // The network must outlive it.
    std::unique_ptr<Server> server() { return std::make_unique<Acceptor>(*this); }
    SimulatedClient& connect() { return clients_.emplace_back(); }

private:
    class ServerEnd final : public Connection {
    public:
        explicit ServerEnd(SimulatedClient& client) : client_(client) {}

        void send(Topic topic, std::string_view body) override {
            client_.received.push_back({static_cast<std::uint64_t>(topic), std::string(body)});
        }

        // As with a socket, a close shows only once all that came before it has been read.
        std::vector<mpl::Message> exchange() override {
            is_closed_ = client_.has_closed;
            return std::exchange(client_.sent, {});
        }

        bool is_closed() const override { return is_closed_; }
        pollfd interest() const override { return {-1, 0, 0}; }

    private:
        SimulatedClient& client_;
        bool is_closed_ = false;
    };

    class Acceptor final : public Server {
    public:
        explicit Acceptor(SimulatedNetwork& network) : network_(network) {}

        std::unique_ptr<Connection> accept() override {
            if (accepted_ == network_.clients_.size()) return nullptr;
            return std::make_unique<ServerEnd>(network_.clients_[accepted_++]);
        }

        pollfd interest() const override { return {-1, 0, 0}; }

    private:
        SimulatedNetwork& network_;
        std::size_t accepted_ = 0;
    };

    std::deque<SimulatedClient> clients_;
};

struct SimulatedFolder final : NoticeFolder {
    std::string name = "job.census.parts/1";
    std::map<std::string, std::string> files;
    bool is_writable = true;
    // Runs once, just before the next `create`, as another host might.
    std::function<void()> before_create;

    const std::string& path() const override { return name; }
    bool make() override { return is_writable; }
    void remove_if_empty() override {}

    bool write(const std::string& file, std::string_view bytes) override {
        if (is_writable) files[file] = bytes;
        return is_writable;
    }

    bool create(const std::string& file, std::string_view bytes) override {
        if (before_create) std::exchange(before_create, nullptr)();
        return is_writable && files.emplace(file, bytes).second;
    }

    std::optional<std::string> read(const std::string& file) const override {
        return files.contains(file) ? std::optional(files.at(file)) : std::nullopt;
    }

    std::vector<std::string> names() const override {
        std::vector<std::string> all;
        all.reserve(files.size());
        for (const auto& [file, bytes] : files) all.push_back(file);
        return all;
    }

    void remove(const std::string& file) override { files.erase(file); }
};

// One host's view of the job's files.
struct SimulatedStorage final : JobStorage {
    struct Report final : PendingReport {
        explicit Report(const SimulatedStorage& owner, std::uint32_t exit_status)
            : storage(owner), status(exit_status) {}
        std::optional<std::uint32_t> poll() override {
            return storage.is_reporter_busy ? std::nullopt : std::optional(status);
        }

        const SimulatedStorage& storage;
        std::uint32_t status;
    };

    explicit SimulatedStorage(std::shared_ptr<SimulatedFolder> shared) : folder(std::move(shared)) {}

    FileMailbox mailbox() const override { return FileMailbox(folder); }
    std::optional<std::string> find_profile_of_rank_0() const override { return profile_of_rank_0; }
    FileTime time_of_profile() const override { return {}; }

    std::unique_ptr<PendingReport> start_report(const ReportRequest& request, std::vector<RankReport> reports,
                                                FileTime /*profile_time*/) override {
        std::vector<std::string>& states = reported_states.emplace_back();
        for (const RankReport& report : reports) states.push_back(report.state);
        return std::make_unique<Report>(*this, request.exit_status);
    }

    std::shared_ptr<SimulatedFolder> folder;
    std::optional<std::string> profile_of_rank_0;
    bool is_reporter_busy = false;
    std::vector<std::vector<std::string>> reported_states;  // For each report that was started, each rank's.
};

inline JobContext simulated_context(const TimeSource& time, std::uint32_t rank, std::uint32_t job_size) {
    SupervisorOptions options;
    options.profile_path = "simulated.census";
    JobContext context{options, {"1", ""}, Rank{rank}, job_size};
    context.start = time.now();
    return context;
}

// Reports are waited for 6 s after the grace period.
inline ReportRequest failure_request(std::uint64_t id, std::uint32_t exit_status = 139, std::uint32_t grace_ms = 0) {
    return {id, census::IncidentKind::Failure, "", exit_status, grace_ms, 6000};
}

inline ReportRequest stacks_inquiry(std::uint64_t id) { return {id, census::IncidentKind::Inquiry, "", 0, 0, 6000}; }

inline RankReport report_of(std::uint32_t rank, std::uint64_t request) {
    RankReport report;
    report.request = request;
    report.rank = Rank{rank};
    report.state = "answered";
    return report;
}

}  // namespace mc::supervisor
