#include "report/formats/hosts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "census/text/columns.hpp"
#include "report/query/units.hpp"

namespace mc::report {
namespace {

constexpr std::size_t kListedHosts = 10;
constexpr double kFullHostPercent = 75;

struct HostUse {
    std::string name;
    std::size_t rank_count = 0;
    std::uint64_t peak_bytes = 0;
    std::uint64_t resident_bytes = 0;
    std::uint64_t allowed_bytes = 0;

    double percent_used() const { return percent(resident_bytes, allowed_bytes); }
};

std::vector<HostUse> fullest_hosts(const census::JobProfile& job) {
    std::map<std::string, HostUse> by_name;
    for (const census::RankTotals& rank : job.roster.totals) {
        HostUse& host = by_name.try_emplace(rank.host, HostUse{rank.host}).first->second;
        ++host.rank_count;
        host.peak_bytes += rank.peak_bytes;
        host.resident_bytes += rank.max_resident_bytes;
        host.allowed_bytes = std::max(host.allowed_bytes, rank.host_memory_bytes);
    }
    std::vector<HostUse> hosts;
    for (const auto& [name, host] : by_name) {
        if (host.allowed_bytes != 0) hosts.push_back(host);
    }
    std::ranges::stable_sort(hosts, std::greater<>(), &HostUse::percent_used);
    return hosts;
}

}  // namespace

std::string hosts_table(const census::JobProfile& job) {
    const std::vector<HostUse> hosts = fullest_hosts(job);
    if (hosts.empty()) return "";
    census::Columns table(">>>>><", "  ");
    table.add({"ranks", "peaks", "resident", "allowed", "used", "host"});
    for (const HostUse& host : std::span(hosts).first(std::min(hosts.size(), kListedHosts))) {
        table.add({fmt::to_string(host.rank_count), size_text(host.peak_bytes), size_text(host.resident_bytes),
                   size_text(host.allowed_bytes), fmt::format("{:.0f}%", host.percent_used()), host.name});
    }
    const std::string rest = hosts.size() > kListedHosts
                                 ? fmt::format("  and {} less full\n", grouped_digits(hosts.size() - kListedHosts))
                                 : "";
    return "Hosts\n" + table.text("  ") + rest + "\n";
}

std::string full_host_warning(const census::JobProfile& job) {
    std::vector<HostUse> hosts = fullest_hosts(job);
    std::erase_if(hosts, [](const HostUse& host) { return host.percent_used() < kFullHostPercent; });
    if (hosts.empty()) return "";
    const HostUse& host = hosts.front();
    return fmt::format("{} has up to {} resident, {:.0f}% of the {} that it allows{}", host.name,
                       size_text(host.resident_bytes), host.percent_used(), size_text(host.allowed_bytes),
                       hosts.size() > 1 ? fmt::format("; {} hosts are nearly full", hosts.size()) : "");
}

std::string shared_core_warning(const census::JobProfile& job) {
    std::map<std::pair<std::string, std::uint32_t>, std::vector<census::Rank>> by_core;
    for (const census::RankTotals& rank : job.roster.totals) {
        if (rank.is_bound && rank.core) by_core[{rank.host, *rank.core}].push_back(rank.rank);
    }
    std::erase_if(by_core, [](const auto& core) { return core.second.size() == 1; });
    if (by_core.empty()) return "";
    const auto& [core, ranks] =
        *std::ranges::max_element(by_core, {}, [](const auto& each) { return each.second.size(); });
    return fmt::format("{} are bound to one core, core {} of {}, and take turns on it{}", ranks_text(ranks),
                       core.second, core.first,
                       by_core.size() > 1 ? fmt::format("; {} cores are shared", by_core.size()) : "");
}

}  // namespace mc::report
