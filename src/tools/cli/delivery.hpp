// What is done with a job's merged profile: its files are written and its summary made.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>
#include "census/store/job_files.hpp"
#include "supervisor/supervisor.hpp"

namespace mc::tools {

// One that is written beside the profile.
struct ReportFile {
    std::string path;
    std::function<std::string(const census::JobProfile&)> render;
};

// Call it as the process starts, before any fork.
std::shared_ptr<const census::JobFiles> job_files(const std::string& profile_path,
                                                  const std::vector<ReportFile>& reports = {});

// Writes the profile and the reports, and gives the summary, after `preface`. A report that cannot be written gets a
// warning in it, and costs neither the other files nor the job its status.
supervisor::Delivery deliver_profile(const census::JobProfile& job, const census::JobFiles& files,
                                     const std::vector<ReportFile>& reports = {}, const std::string& preface = "");

// For a program that did not start. Silent unless there is an older profile, which might be taken for this run's.
void say_nothing_was_recorded(const census::JobFiles& files);

}  // namespace mc::tools
