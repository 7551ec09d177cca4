#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "census/profile/mpi_span.hpp"
#include "census/profile/stack_breakdowns.hpp"
#include "report/findings/findings.hpp"
#include "report/findings/host_use.hpp"
#include "report/formats/summary.hpp"
#include "report/html/page_data.hpp"

namespace mc::report {
namespace {

using census::kAllocated;
using census::kAllocations;
using census::kLive;
using census::kMpiCalls;
using census::kMpiTime;
using census::kRefused;
using census::kResident;
using census::kSent;
using census::kTime;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::uint64_t kMb = 1'000'000;
constexpr std::uint64_t kMs = 1'000'000;

using Path = std::vector<std::string>;

// One rank of a native program, which runs for 10 s. In a path, `[name]` is a region, what follows one is a part of it,
// `MPI_...` is MPI's, `lib...` is a library's and `x...` is a wrapper. A function's line follows a colon, or else
// is the length of its name.
class NativeRank {
public:
    explicit NativeRank(std::uint32_t rank) : number(rank) {
        totals().rank = census::Rank{rank};
        totals().host = "node";
        totals().end_nanoseconds = 10'000 * kMs;
        totals().host_memory_bytes = 64'000 * kMb;
        set({"[files]", "libc.so.6"}, kResident, 10 * kMb);
    }

    census::RankTotals& totals() { return profile_.totals; }

    void set(const Path& path, std::string_view metric, std::uint64_t value) {
        const census::StackId stack = stack_of(path);
        std::vector<std::uint64_t>& values = metrics_[metric];
        values.resize(std::max<std::size_t>(values.size(), stack + 1));
        values[stack] = value;
    }

    void allocate(const Path& path, std::uint64_t live, std::uint64_t resident, std::uint64_t blocks = 1) {
        set(path, kLive, live);
        set(path, kResident, resident);
        set(path, kAllocated, live);
        set(path, kAllocations, blocks);
    }

    // What is live at each second.
    void history(const Path& path, const std::vector<std::uint64_t>& megabytes, bool is_unfreed) {
        const census::StackId stack = stack_of(path);
        const census::BandId band = band_of({.stacks = {stack}});
        profile_.timeline.resize(megabytes.size());
        for (std::size_t second = 0; second < megabytes.size(); ++second) {
            census::Census& census = profile_.timeline[second];
            census.time_nanoseconds = 1000 * kMs * second;
            census.live_bytes += megabytes[second] * kMb;
            census.amounts.push_back({band, megabytes[second] * kMb});
        }
        if (is_unfreed)
            profile_.peak.push_back(
                {band_of({.breakdown = census::Breakdown::Unfreed, .stacks = {stack}}), megabytes.back() * kMb});
    }

    void lose(const Path& path, std::uint64_t bytes) {
        profile_.peak.push_back({band_of({.breakdown = census::Breakdown::Lost, .stacks = {stack_of(path)}}), bytes});
    }

    census::RankProfile finish() && {
        for (auto& [name, values] : metrics_) {
            values.resize(profile_.catalogue.stacks.size());
            profile_.set_metric({census::metric_named(name), std::move(values)});
        }
        totals().max_resident_bytes = totals().metrics[kResident];
        totals().peak_bytes = totals().metrics[kLive];
        census::add_stack_bands(profile_);
        return std::move(profile_);
    }

    std::uint32_t number;

private:
    static census::Frame frame_named(const std::string& name, bool is_in_region) {
        using census::FrameKind;
        using census::FrameOwner;
        if (name.starts_with('[')) return {FrameKind::Region, "", name.substr(1, name.size() - 2), ""};
        if (is_in_region) return {FrameKind::Data, "sim", name, ""};
        if (name.starts_with("MPI_")) return {FrameKind::Code, "MPI", name, "", 0, "", FrameOwner::Mpi};
        if (const std::size_t colon = name.find(':'); colon != std::string::npos)
            return {FrameKind::Code, "sim", name.substr(0, colon), "sim.c" + name.substr(colon), 0, "",
                    FrameOwner::User};
        if (name.starts_with("lib")) return {FrameKind::Code, name, "inner", "", 0, "", FrameOwner::Library};
        return {FrameKind::Code,      "sim", name, "sim.c:" + std::to_string(name.size()), 0, "", FrameOwner::User,
                name.starts_with('x')};
    }

    template <class Item>
    static std::uint32_t id_of(std::vector<Item>& items, const Item& item) {
        if (std::ranges::find(items, item) == items.end()) items.push_back(item);
        return static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
    }

    census::StackId stack_of(const Path& path) {
        census::Catalogue& catalogue = profile_.catalogue;
        census::StackId stack = census::kRootStack;
        for (const std::string& name : path)
            stack = id_of(catalogue.stacks, {stack, id_of(catalogue.frames, frame_named(name, path[0][0] == '['))});
        return stack;
    }

    census::BandId band_of(const census::Band& band) { return id_of(profile_.catalogue.bands, band); }

    census::RankProfile profile_;
    std::map<std::string_view, std::vector<std::uint64_t>> metrics_;
};

census::JobProfile native_job(std::uint32_t size, const std::function<void(NativeRank&)>& describe) {
    std::vector<census::RankProfile> ranks;
    for (std::uint32_t number = 0; number < size; ++number) {
        NativeRank rank(number);
        describe(rank);
        ranks.push_back(std::move(rank).finish());
    }
    census::Invocation invocation;
    invocation.program = "sim";
    invocation.runtime = census::Runtime::Native;
    return census::merge_ranks(invocation, ranks);
}

// Each finding's sentences, on one line.
std::vector<std::string> verdicts(const census::JobProfile& job) {
    std::vector<std::string> texts;
    for (const Finding& finding : findings(job)) {
        std::string& text = texts.emplace_back(finding.headline);
        for (const std::string& detail : finding.details) text += " " + detail;
        text += " " + finding.cure;
    }
    return texts;
}

auto is_only(const std::string& text) { return ElementsAre(HasSubstr(text)); }

TEST(NativeSummary, LeadsWithTheUsersLineThatHasMostInRam) {
    const census::JobProfile job = native_job(2, [](NativeRank& rank) {
        rank.allocate({"main", "start", "libblas.so.3"}, 400 * kMb, 4 * kMb);
        rank.allocate({"main", "fill_grid", "xmalloc"}, 50 * kMb, 50 * kMb);
        rank.set({"[files]", "libhuge.so"}, kResident, 60 * kMb);
        rank.set({"[static]", "table"}, kResident, 6 * kMb);
        rank.totals().counters.set(census::counter::kResidentPeakTime, 2000 * kMs);
        rank.totals().shared_pages = {{0, 0, 0, 70 * kMb}};
        rank.set({"main", "solve", "libm.so.6"}, kTime, 6000 * kMs);
        rank.set({"main", "fill_grid"}, kTime, 2000 * kMs);
        rank.set({"main", "halo", "MPI_Wait"}, kMpiTime, (1 + rank.number) * 1000 * kMs);
    });
    EXPECT_EQ(summary(job), R"(mpicensus: sim ran on 2 ranks for 10.00 s

  Peak memory  130.0 MB resident on rank 0, after 2.00 s; up to 190.0 MB on the host
  Made by      fill_grid (sim.c:9), through xmalloc: 50.0 MB on rank 0, 38% of its peak
  Balance      every rank peaks at 130.0 MB

  made by               share   resident       live                most   through
  fill_grid (sim.c:9)     38%   100.0 MB   100.0 MB   50.0 MB on rank 0   xmalloc
  static table             5%    12.0 MB          -    6.0 MB on rank 0
  start (sim.c:5)          3%     8.0 MB   800.0 MB    4.0 MB on rank 0   libblas.so

  Regions      files 70.0 MB (60.0 MB in libhuge.so), heap 54.0 MB, static 6.0 MB
  Time         16.00 s of CPU: 75% solve, 25% fill_grid
  In MPI       from 10% of the time on rank 0 to 20% on rank 1
  MPI calls    100% MPI_Wait at halo (sim.c:4)
  Allocated    900.0 MB: 89% start, 11% fill_grid
)");
}

TEST(NativeSummary, PassesOverMpisUsualMemoryAndNamesAFunctionOfManyArrays) {
    const auto job = [](std::size_t arrays) {
        return native_job(1, [&](NativeRank& rank) {
            rank.allocate({"main", "MPI_Init"}, kMb, 9 * kMb);
            rank.allocate({"main", "halo", "MPI_Send"}, 3 * kMb, 3 * kMb);
            for (std::size_t line = 1; line <= arrays; ++line)
                rank.allocate({"main", "build:" + std::to_string(line)}, 2 * kMb, 2 * kMb);
        });
    };
    EXPECT_THAT(summary(job(0)), HasSubstr("Made by      main (sim.c:4), in MPI_Init: 9.0 MB"));
    EXPECT_THAT(summary(job(2)), HasSubstr("Made by      build (sim.c:1): 2.0 MB"));
    EXPECT_THAT(summary(job(9)), HasSubstr("Made by      build (sim.c:1) and 8 more of its lines: 18.0 MB"));
}

TEST(HostUse, CountsSharedPagesOnce) {
    const auto total = [](const std::function<census::SharedPages(std::uint64_t)>& pages_of) {
        const auto describe = [&](NativeRank& rank) {
            rank.allocate({"main"}, 0, 190 * kMb);
            rank.totals().shared_pages = {pages_of(rank.number)};
        };
        return host_uses(native_job(4, describe)).at(0).resident_bytes / kMb;
    };
    // All read one table; each has a neighbour's part of a long segment; one has far more than the rest; and code.
    EXPECT_EQ(total([](auto) { return census::SharedPages{7, 0, 100 * kMb, 100 * kMb}; }), 500U);
    EXPECT_EQ(total([](auto) { return census::SharedPages{7, 0, 900 * kMb, 100 * kMb}; }), 600U);
    EXPECT_EQ(total([](auto rank) { return census::SharedPages{7, 0, 900 * kMb, (rank == 0 ? 90 : 10) * kMb}; }), 770U);
    EXPECT_EQ(total([](auto rank) { return census::SharedPages{0, 0, 0, (10 + rank) * kMb}; }), 767U);
}

TEST(NativeFindings, BlameAStaticArrayOnlyWhereItsCopiesFillAHost) {
    const auto job = [](std::uint64_t host_megabytes) {
        return native_job(2, [&](NativeRank& rank) {
            rank.set({"[static]", "table"}, kResident, 390 * kMb);
            rank.totals().host_memory_bytes = host_megabytes * kMb;
        });
    };
    EXPECT_THAT(verdicts(job(8000)), IsEmpty());
    EXPECT_THAT(summary(job(8000)), HasSubstr("Made by      static table: 390.0 MB on rank 0"));
    EXPECT_THAT(verdicts(job(1000)), is_only("80% of the memory of node; static table holds 390.0 MB on rank 0. Each"));
}

TEST(NativeFindings, BlameAWindowOnlyWhenARankOfItsFullHostIsKilled) {
    const auto job = [](std::uint32_t status) {
        return native_job(2, [&](NativeRank& rank) {
            if (rank.number == 0) rank.allocate({"main", "share", "MPI_Win_allocate_shared"}, 900 * kMb, 900 * kMb);
            rank.totals().host_memory_bytes = 1000 * kMb;
            rank.totals().exit_status = status;
        });
    };
    EXPECT_THAT(verdicts(job(0)), IsEmpty());
    EXPECT_THAT(verdicts(job(137)),
                is_only("share (sim.c:5), in MPI_Win_allocate_shared, holds 900.0 MB on rank 0. Make the window"));
}

TEST(NativeFindings, CallKeptMemoryFragmentationOnlyIfItRaisesThePeak) {
    const auto job = [](std::uint64_t later_megabytes) {
        return native_job(1, [&](NativeRank& rank) {
            rank.allocate({"main", "parse"}, 100 * kMb, 0, 25'000);
            rank.allocate({"main", "reserve"}, 400 * kMb, 0);
            rank.allocate({"main", "grid"}, 0, later_megabytes * kMb);
            rank.set({"[allocator]"}, kResident, 101 * kMb);
        });
    };
    EXPECT_THAT(verdicts(job(50)), is_only("keeps 101.0 MB, 63% of the peak; parse (sim.c:5) freed most"));
    EXPECT_THAT(verdicts(job(0)), IsEmpty());
}

TEST(NativeFindings, NameLargeStacks) {
    const auto job = [](std::uint64_t megabytes) {
        return native_job(1, [&](NativeRank& rank) { rank.set({"[stacks]"}, kResident, megabytes * kMb); });
    };
    EXPECT_THAT(verdicts(job(90)), is_only("Thread stacks hold 90.0 MB, 90% of the peak."));
    EXPECT_THAT(verdicts(job(8)), IsEmpty());
}

// Rank 1 sends rank 0 some messages, and MPI takes 40 MB on rank 0 during one call.
census::JobProfile job_where_mpi_grows(const std::string& call, std::uint64_t messages, std::uint64_t call_bytes = 8) {
    return native_job(2, [&](NativeRank& rank) {
        const Path path{"main", "await", call};
        if (rank.number == 0) rank.allocate(path, 40 * kMb, 40 * kMb);
        if (rank.number == 1) rank.totals().sent_to = {{census::Rank{0}, 40 * kMb, messages}};
        rank.set(path, kMpiCalls, 1);
        rank.set(path, kSent, call_bytes);
    });
}

TEST(NativeFindings, NameTheLineAtWhichUnexpectedMessagesPileUp) {
    for (const std::string call : {"MPI_Recv", "MPI_Barrier", "MPI_Allreduce"})
        EXPECT_THAT(verdicts(job_where_mpi_grows(call, 20'000)),
                    ElementsAre(AllOf(HasSubstr("40.0 MB on rank 0 for unexpected messages"),
                                      HasSubstr("await (sim.c:5) is in " + call), Not(HasSubstr("evenly")))));
}

TEST(NativeFindings, BlameASenderOnlyIfNoReceiverIsBehind) {
    const auto job = [](std::uint64_t receiver_megabytes) {
        return native_job(2, [&](NativeRank& rank) {
            const Path path{"main", "talk", rank.number == 0 ? "MPI_Recv" : "MPI_Isend"};
            rank.allocate(path, 0, (rank.number == 0 ? receiver_megabytes : 50) * kMb);
            rank.set(path, kMpiCalls, 20'000);
        });
    };
    EXPECT_THAT(verdicts(job(40)), is_only("on rank 0 for unexpected messages"));
    EXPECT_THAT(verdicts(job(0)), is_only("on rank 1 for sends that have yet to complete"));
}

TEST(NativeFindings, TakeNoOtherMemoryOfMpisForAFlood) {
    EXPECT_THAT(verdicts(job_where_mpi_grows("MPI_Init", 20'000)), IsEmpty());
    EXPECT_THAT(verdicts(job_where_mpi_grows("MPI_File_write_all", 20'000)), IsEmpty());
    EXPECT_THAT(verdicts(job_where_mpi_grows("MPI_Recv", 1)), IsEmpty());
    EXPECT_THAT(verdicts(job_where_mpi_grows("MPI_Allreduce", 20'000, 40 * kMb)), IsEmpty());
}

census::JobProfile job_keeping(std::string_view objects, std::uint64_t count, std::uint32_t size = 2) {
    return native_job(size, [&](NativeRank& rank) { rank.set({"main", "make", "MPI_Make"}, objects, count); });
}

TEST(NativeFindings, CountObjectsThatAreNeverFreed) {
    EXPECT_THAT(verdicts(job_keeping("datatypes", 30'000)),
                is_only("30,000 datatypes made by make (sim.c:4) are never freed on each rank."));
    for (const std::string_view objects : census::kMpiObjects) {
        EXPECT_THAT(verdicts(job_keeping(objects, 1000)), is_only("1,000 " + std::string(objects)));
        EXPECT_THAT(verdicts(job_keeping(objects, 26)), IsEmpty());
    }
    EXPECT_THAT(verdicts(job_keeping("requests", 2 * 199, 200)), IsEmpty());
}

TEST(NativeFindings, AllowAJobThatDiedTheObjectsThatItWasUsing) {
    const auto died = [](census::JobProfile job) {
        job.incident.emplace();
        return verdicts(job);
    };
    EXPECT_THAT(died(job_keeping("requests", 1000)), IsEmpty());
    EXPECT_THAT(died(job_keeping("communicators", 2045)), is_only("2,045 communicators made by make (sim.c:4)"));
}

TEST(NativeFindings, BlameAFailedAllocationOnlyIfTheJobSoonFails) {
    const auto job = [](std::uint32_t status, std::uint64_t end_ms) {
        return native_job(2, [&](NativeRank& rank) {
            if (rank.number == 1) rank.set({"main", "size_mesh", "xmalloc"}, kRefused, 7'200'000 * kMb);
            if (rank.number == 1) rank.totals().counters.set(census::counter::kLastRefusalTime, 1000 * kMs);
            rank.totals().exit_status = status;
            rank.totals().end_nanoseconds = end_ms * kMs;
        });
    };
    EXPECT_THAT(verdicts(job(3, 1100)), is_only("size_mesh (sim.c:9) was refused 7.2 TB on rank 1. The host allows"));
    EXPECT_THAT(verdicts(job(3, 90'000)), IsEmpty());
    EXPECT_THAT(verdicts(job(0, 1100)), IsEmpty());
    EXPECT_THAT(summary(job(0, 1100)), HasSubstr("Refused      size_mesh (sim.c:9) asked in vain"));
}

// All ranks peak early. The last of them then has this history, and is kept whole only in a small job.
census::JobProfile job_after_a_peak(const std::vector<std::uint64_t>& megabytes, bool is_unfreed,
                                    std::uint32_t size = 2) {
    return native_job(size, [&](NativeRank& rank) {
        rank.allocate({"main", "read_input"}, 300 * kMb, 300 * kMb);
        rank.history({"main", "read_input"}, {300, 0, 0, 0, 0, 0, 0, 0, 0, 0}, false);
        if (rank.number + 1 < size) return;
        rank.history({"main", "log_step", "xmalloc"}, megabytes, is_unfreed);
        rank.set({"main", "log_step", "xmalloc"}, kAllocations, 100);
        rank.totals().counters.set(census::counter::kLastResidentBytes, (10 + megabytes.back()) * kMb);
    });
}

TEST(NativeFindings, FindALeakBelowAnEarlierPeak) {
    const std::vector<std::uint64_t> leak{0, 0, 0, 4, 7, 10, 13, 16, 19, 22};
    EXPECT_THAT(verdicts(job_after_a_peak(leak, true)),
                ElementsAre(AllOf(HasSubstr("log_step (sim.c:8) makes grows steadily, to 22.0 MB on rank 1"),
                                  Not(HasSubstr("mpicensus why")))));
    EXPECT_THAT(verdicts(job_after_a_peak(leak, true, 70)), is_only("22.0 MB on rank 69"));
}

census::JobProfile job_that_loses(const Path& path, std::uint64_t bytes, std::uint32_t size = 2) {
    return native_job(size, [&](NativeRank& rank) {
        rank.allocate({"main", "fill_grid"}, 900 * kMb, 900 * kMb);
        rank.lose(path, rank.number + 1 == size ? 2 * bytes : bytes);
    });
}

TEST(NativeFindings, NameLostBlocksHoweverSmallTheirShare) {
    EXPECT_THAT(verdicts(job_that_loses({"main", "scratch", "xmalloc"}, kMb)),
                is_only("3.0 MB made by scratch (sim.c:7) is lost over all ranks, 2.0 MB of it on rank 1"));
    EXPECT_THAT(verdicts(job_that_loses({"main", "scratch"}, kMb, 70)), is_only("2.0 MB of it on rank 69"));
}

TEST(NativeFindings, LeaveOutWhatMpiLosesAndAFewBytes) {
    EXPECT_THAT(verdicts(job_that_loses({"main", "MPI_Init"}, kMb)), IsEmpty());
    const census::JobProfile job = job_that_loses({"main", "scratch"}, 500);
    EXPECT_THAT(verdicts(job), IsEmpty());
    EXPECT_THAT(all_clear(job), HasSubstr("Lost blocks were not looked for"));
}

TEST(NativeFindings, TakeNoOtherShapeForALeak) {
    EXPECT_THAT(verdicts(job_after_a_peak({0, 0, 0, 0, 0, 0, 0, 0, 0, 90}, true)), IsEmpty());
    EXPECT_THAT(verdicts(job_after_a_peak({0, 80, 81, 82, 84, 85, 86, 88, 89, 90}, true)), IsEmpty());
    EXPECT_THAT(verdicts(job_after_a_peak({0, 20, 40, 10, 30, 50, 20, 40, 60, 90}, true)), IsEmpty());
    EXPECT_THAT(verdicts(job_after_a_peak({10, 20, 30, 40, 50, 60, 60, 60, 60, 0}, false)), IsEmpty());
}

TEST(NativeFindings, JudgeImbalanceByWhatIsResident) {
    const auto job = [](std::uint64_t resident_megabytes) {
        return native_job(4, [&](NativeRank& rank) {
            const bool is_high = rank.number == 2;
            rank.allocate({"main", "cells", "xmalloc"}, (is_high ? 500 : 20) * kMb,
                          (is_high ? resident_megabytes : 20) * kMb);
        });
    };
    EXPECT_THAT(verdicts(job(20)), IsEmpty());
    EXPECT_THAT(verdicts(job(110)), is_only("rank 2 is 120.0 MB, 4.0 times the median; cells (sim.c:5) made 110.0 MB"));
}

// Each rank computes for 2 s. The last computes for `extra_ms` more, and the others wait in `call`.
census::JobProfile job_with_a_late_rank(std::uint32_t size, std::uint64_t extra_ms, std::uint64_t wait_ms,
                                        const std::string& call = "MPI_Allreduce") {
    return native_job(size, [&](NativeRank& rank) {
        const bool is_late = rank.number + 1 == size;
        rank.set({"main", "assemble", "burn"}, kTime, 1500 * kMs);
        rank.set({"main", "relax", "burn", "libm.so"}, kTime, (500 + (is_late ? extra_ms : 0)) * kMs);
        rank.set({"main", "exchange_halos", "MPI_Wait"}, kMpiTime, 3000 * kMs);
        rank.set({"main", "residual", call}, kMpiTime, is_late ? 0 : wait_ms * kMs);
    });
}

TEST(Straggler, IsNamedWithItsExtraWorkTheWaitAndTheSaving) {
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 2000, 2000)),
                ElementsAre("The job waits for rank 3, which computes for 4.00 s against 2.00 s on a typical rank. "
                            "The others each wait 2.00 s in MPI_Allreduce, at residual (sim.c:8). "
                            "Of rank 3's extra time, 2.00 s is in burn (sim.c:4), under relax (sim.c:5). "
                            "Dividing that work evenly would save about 1.50 s of the run's 10.00 s."));
}

TEST(Straggler, IsFoundAmongRanksThatWereNotKeptWhole) {
    const census::JobProfile job = job_with_a_late_rank(100, 2000, 2000);
    ASSERT_NE(job.roster.wholes.back().totals.rank, census::Rank{99});
    EXPECT_THAT(verdicts(job), ElementsAre(AllOf(HasSubstr("rank 99,"), HasSubstr("2.00 s is in burn"),
                                                 HasSubstr("under relax"), HasSubstr("at residual"))));
}

TEST(Straggler, NeedsBothExtraWorkAndWaitsForIt) {
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 0, 4000)), IsEmpty());
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 400, 4000)), IsEmpty());
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 2000, 0)), IsEmpty());
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 2000, 2000, "MPI_Init")), IsEmpty());
    EXPECT_THAT(verdicts(job_with_a_late_rank(4, 2000, 2000, "MPI_Finalize")), IsEmpty());
}

TEST(Straggler, IsNeitherAWorkerBesideAnIdleMasterNorARankOfAShortJob) {
    const auto job = [](std::uint32_t size, std::uint64_t work_ms) {
        return native_job(size, [&](NativeRank& rank) {
            rank.totals().end_nanoseconds = work_ms * kMs;
            rank.set(rank.number == 0 ? Path{"main", "MPI_Recv"} : Path{"main", "work"},
                     rank.number == 0 ? kMpiTime : kTime, work_ms * kMs);
        });
    };
    EXPECT_THAT(verdicts(job(3, 5000)), IsEmpty());
    EXPECT_THAT(verdicts(job(2, 200)), IsEmpty());
    EXPECT_THAT(verdicts(job(2, 5000)), is_only("The job waits for rank 1"));
}

// Rank 0 is off its core for 4 s of 10, while the others wait for `wait_ms`.
std::vector<std::string> verdicts_on_an_absent_rank(std::uint64_t wait_ms,
                                                    const std::function<void(NativeRank&)>& describe_rank_0) {
    return verdicts(native_job(4, [&](NativeRank& rank) {
        rank.set({"main", "relax"}, kTime, 6000 * kMs);
        rank.set({"main", "checkpoint", "MPI_Barrier"}, kMpiTime, rank.number == 0 ? 0 : wait_ms * kMs);
        if (rank.number == 0) describe_rank_0(rank);
    }));
}

void block_for_4_s(NativeRank& rank) { rank.totals().counters.set(census::kBlockedInSpan, 4000 * kMs); }

TEST(Straggler, MayBeBlockedInsteadOfComputing) {
    EXPECT_THAT(verdicts_on_an_absent_rank(4000, block_for_4_s),
                ElementsAre("The job waits for rank 0, which is blocked for 4.00 s against 0.0 ms on a typical rank. "
                            "The others each wait 4.00 s in MPI_Barrier, at checkpoint (sim.c:10). "
                            "Look for file I/O, a sleep or a child process on rank 0 before that call. "
                            "Without the delay, the run's 10.00 s would be about 4.00 s shorter."));
    EXPECT_THAT(verdicts_on_an_absent_rank(2000, block_for_4_s), IsEmpty());
}

TEST(Straggler, IsNamedWithWhereItIsBlockedForNoLongerThanItWas) {
    const auto write = [](NativeRank& rank) {
        block_for_4_s(rank);
        rank.set({"main", "assemble"}, census::kBlocked, 47 * kMs);
        rank.set({"main", "checkpoint", "burn"}, census::kBlocked, 4089 * kMs);
    };
    EXPECT_THAT(verdicts_on_an_absent_rank(4000, write),
                is_only("Of rank 0's extra time, 4.00 s is in burn (sim.c:4), under checkpoint (sim.c:10). Without"));
}

TEST(Straggler, IsNotARankThatWaitsForACoreOrForOurScans) {
    EXPECT_THAT(verdicts_on_an_absent_rank(4000, [](NativeRank&) {}), IsEmpty());
    const auto scan = [](NativeRank& rank) {
        block_for_4_s(rank);
        rank.totals().counters.set_pauses(census::counter::kRetainerPasses, {1, 3900 * kMs, 3900 * kMs});
    };
    EXPECT_THAT(verdicts_on_an_absent_rank(4000, scan), IsEmpty());
}

TEST(TrafficMatrix, OfALargeJobIsBoundedAndLosesNoBytes) {
    const census::JobProfile job = native_job(200, [](NativeRank& rank) {
        rank.totals().sent_to = {{census::Rank{(rank.number + 1) % 200}, 1000, 1}};
    });
    const nlohmann::json traffic = job_data(job).at("traffic");
    std::uint64_t bytes = 0;
    for (const nlohmann::json& cell : traffic.at("cells")) {
        bytes += cell.at("bytes").get<std::uint64_t>();
        EXPECT_LT(cell.at("from").get<int>(), 64);
    }
    EXPECT_EQ(bytes, 200'000U);
    EXPECT_EQ(traffic.at("groupSize").get<int>(), 4);
}

}  // namespace
}  // namespace mc::report
