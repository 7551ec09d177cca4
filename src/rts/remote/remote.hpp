// One machine's dealings with the others of its job. The machine calls in here between turns and while it collects.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "census/profile/rank_profile.hpp"
#include "rts/remote/frontier.hpp"
#include "rts/remote/holders.hpp"
#include "rts/remote/mailbox.hpp"
#include "rts/remote/pause.hpp"
#include "rts/remote/stealing.hpp"

namespace mc::rts {

class Remote {
public:
    // Before a machine loads the image: adds what `join` will need.
    static void prepare(bytecode::Image& image, const Options& options, std::size_t rank_count);
    // Collective. Null if the program has no use for one, and otherwise the machine's `remote` for as long as it lives.
    static std::unique_ptr<Remote> join(Machine& machine, std::size_t rank_count);

    Remote(Machine& machine, std::unique_ptr<remote::Transport> transport);
    Remote(const Remote&) = delete;
    Remote& operator=(const Remote&) = delete;
    ~Remote();

    // The main thread has been made, and has not run. On a rank that only takes sparks, it is given a wait instead.
    void start();

    // In place of Scheduler::take_next: deals with what has arrived, and sleeps for a moment if no thread can run.
    Thread* next_thread();
    // Whether another rank may yet wake a thread.
    bool is_expecting() const;

    void keep_roots(Collector& collector);
    // Once all that is alive has been kept.
    void sweep(Collector& collector);

    // Collective, once `Machine::run` has returned. When no rank has anything on the way, it adds the final counts.
    void finish(census::RankTotals& totals);
    void add_counts(census::RankTotals& totals) const;

    // Of a thread that `waits_for_rank`: "a message from rank 2 with tag 0".
    std::string describe_wait(const Thread& thread) const;

    void for_each_root(std::invocable<Ref> auto&& visit) const {
        for (const remote::RootTable* table : {&roots_, &letters_, &copies_}) {
            table->for_each([&](remote::Slot /*slot*/, Ref ref) { visit(ref); });
        }
        shipping.addresses.for_each_export([&](remote::Slot /*slot*/, Ref ref, const auto& /*loan*/) { visit(ref); });
    }
    // The same, by the reason for them. Only valid just after a major collection.
    const std::vector<remote::Holding>& holdings() const { return holdings_; }
    // Of a deep pass. It may lead to a job census, which will explain what is held for other ranks.
    void note_retention(const census::Retention& retention);

    // The ranks that run `main`.
    std::size_t world_size() const { return stealing_ ? 1 : link.size(); }
    void abort(int status);
    // Of this rank, or under --share-sparks of all. No thread may be in the interpreter.
    void take_census(const std::string& label);

private:
    bool poll();
    void dispatch(remote::Rank from, remote::Topic topic, remote::Reader packet);
    void end_run(int status);
    void when_idle();
    void join_census();
    void collect_garbage_everywhere();
    void list_holdings();
    bool is_worker() const { return stealing_ && !link.is_root(); }

    Machine& machine_;
    remote::RootTable roots_;
    remote::RootTable letters_;
    remote::RootTable copies_;

public:
    remote::Link link;
    remote::Frontier frontier;
    remote::Mailbox mailbox;
    remote::SparkPool sparks;
    remote::Shipping shipping;

private:
    std::optional<remote::Stealing> stealing_;  // Under --share-sparks.
    std::optional<remote::Root> stop_gate_;     // Of a worker, until rank 0 says that `main` has ended.
    remote::Holders holders_;
    std::vector<remote::Holding> holdings_;
    std::optional<std::string> due_census_;
    bool is_census_wanted_ = false;  // By this rank; on rank 0, by any.
    std::uint64_t next_census_ns_ = 0;
    remote::Pause idle_;
    bool was_running_ = false;
    bool has_run_since_major_ = false;
    bool is_in_census_ = false;
    bool is_finishing_ = false;
};

}  // namespace mc::rts
