#include "supervisor/notice_folder.hpp"

namespace mc::supervisor {
namespace {

class JournalNotices final : public NoticeFolder {
public:
    explicit JournalNotices(census::Journal journal) : journal_(std::move(journal)) {}

    const std::string& path() const override { return journal_.folder(); }
    bool make() override { return !journal_.make_folder(); }
    void remove_if_empty() override { journal_.remove_if_empty(); }

    bool write(const std::string& name, std::string_view bytes) override { return journal_.write_notice(name, bytes); }
    bool create(const std::string& name, std::string_view bytes) override {
        return journal_.create_notice(name, bytes);
    }
    std::optional<std::string> read(const std::string& name) const override { return journal_.read_notice(name); }
    std::vector<std::string> names() const override { return journal_.notice_names(); }
    void remove(const std::string& name) override { journal_.remove_notice(name); }

private:
    census::Journal journal_;
};

}  // namespace

std::shared_ptr<NoticeFolder> notice_folder_of(census::Journal journal) {
    return std::make_shared<JournalNotices>(std::move(journal));
}

}  // namespace mc::supervisor
