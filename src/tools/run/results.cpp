#include "tools/run/results.hpp"

#include "census/profile/breakdown_names.hpp"
#include "report/formats/json.hpp"
#include "report/formats/statistics.hpp"

namespace mc::tools {
namespace {

std::vector<ReportFile> report_files(const std::string& program_name, const RtsFlags& flags) {
    const std::string& stem = flags.stem.empty() ? program_name : flags.stem;
    std::vector<ReportFile> reports;
    if (flags.prof_as_json) {
        reports.push_back({stem + ".prof", [](const auto& job) { return report::json_report(job); }});
    } else if (flags.prof) {
        reports.push_back(
            {stem + ".prof", [detail = *flags.prof](const auto& job) { return report::prof_report(job, detail); }});
    }
    for (const census::Breakdown breakdown : flags.heap_profiles) {
        const std::string infix =
            breakdown == flags.heap_profiles[0] ? "" : "." + std::string(name_of(breakdown).rts_flag.substr(1));
        reports.push_back({stem + infix + ".hp", [breakdown, &flags](const auto& job) {
                               return report::hp_report(job, breakdown, flags.label_width);
                           }});
        if (breakdown == census::Breakdown::Retainer)
            reports.push_back({stem + ".retainers", [](const auto& job) { return report::retainer_legend(job); }});
    }
    return reports;
}

}  // namespace

std::shared_ptr<const census::JobFiles> files_of_job(const std::string& profile_path, const std::string& program_name,
                                                     const RtsFlags& flags) {
    return job_files(profile_path, report_files(program_name, flags));
}

supervisor::Delivery deliver_results(const census::JobProfile& job, const census::JobFiles& files,
                                     const RtsFlags& flags) {
    return deliver_profile(job, files, report_files(job.invocation.program, flags),
                           flags.statistics ? report::runtime_statistics(job) + "\n" : "");
}

}  // namespace mc::tools
