#include "census/reduce/in_process.hpp"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>

namespace mc::census {
namespace {

// A queue of messages for each sender and receiver.
class PostOffice {
public:
    void send(std::size_t from, std::size_t to, std::string message) {
        const std::lock_guard lock(mutex_);
        queues_[{from, to}].push_back(std::move(message));
        arrival_.notify_all();
    }

    std::string receive(std::size_t from, std::size_t to) {
        std::unique_lock lock(mutex_);
        std::deque<std::string>& queue = queues_[{from, to}];
        arrival_.wait(lock, [&] { return !queue.empty(); });
        std::string message = std::move(queue.front());
        queue.pop_front();
        return message;
    }

private:
    std::mutex mutex_;
    std::condition_variable arrival_;
    std::map<std::pair<std::size_t, std::size_t>, std::deque<std::string>> queues_;
};

class InProcessCollectives final : public Collectives {
public:
    InProcessCollectives(std::shared_ptr<PostOffice> post, std::size_t member, std::size_t size)
        : post_(std::move(post)), member_(member), size_(size) {}

    Rank rank() const override { return static_cast<Rank>(member_); }
    std::size_t size() const override { return size_; }

    void barrier() override {
        std::string nothing;
        fold([](const std::string&) {}, [] { return std::string(); });
        broadcast(nothing);
    }

    void broadcast(std::string& bytes) override {
        if (!is_root()) bytes = post_->receive(tree_parent(member_), member_);
        for (const std::size_t child : tree_children(member_, size_)) post_->send(member_, child, bytes);
    }

    void fold(const Absorb& absorb, const Emit& emit) override {
        for (const std::size_t child : tree_children(member_, size_)) absorb(post_->receive(child, member_));
        if (!is_root()) post_->send(member_, tree_parent(member_), emit());
    }

    void merge_figures(std::span<Figure> figures) override {
        combine(figures, [](const Figure& a, const Figure& b) { return merge(a, b); });
    }

    void add_up(std::span<std::uint64_t> numbers) override { combine(numbers, std::plus<>()); }

private:
    template <class T>
    void combine(std::span<T> items, auto operation) {
        const auto absorb = [&](const std::string& message) {
            for (std::size_t index = 0; index < items.size(); ++index) {
                T theirs{};
                std::memcpy(&theirs, message.data() + index * sizeof(T), sizeof(T));
                items[index] = operation(items[index], theirs);
            }
        };
        fold(absorb, [&] {
            const auto* bytes = reinterpret_cast<const char*>(items.data());
            return std::string(bytes, bytes + items.size_bytes());
        });
    }

    std::shared_ptr<PostOffice> post_;
    std::size_t member_;
    std::size_t size_;
};

}  // namespace

std::vector<std::unique_ptr<Collectives>> in_process_collectives(std::size_t size) {
    const auto post = std::make_shared<PostOffice>();
    std::vector<std::unique_ptr<Collectives>> members;
    for (std::size_t member = 0; member < size; ++member)
        members.push_back(std::make_unique<InProcessCollectives>(post, member, size));
    return members;
}

}  // namespace mc::census
