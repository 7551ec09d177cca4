// A failure that is the user's to mend, as a value.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace mc::census {

struct Problem {
    std::string message;  // Says where and what, without a final full stop or newline.
};

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Problem problem) : problem_(std::move(problem)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() { return value_.value(); }  // NOLINT(bugprone-unchecked-optional-access): throws if misused.
    T* operator->() { return &**this; }
    const Problem& problem() const { return problem_; }

private:
    std::optional<T> value_;
    Problem problem_;
};

}  // namespace mc::census
